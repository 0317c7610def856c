package dev.baton.executor.contract;

import static dev.baton.testing.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatNullPointerException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.baton.testing.Background;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.Future;
import java.util.concurrent.PriorityBlockingQueue;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Running, removing and rejecting tasks. */
@ParameterizedClass
@EnumSource(Implementation.class)
class PoolExecutionContractTest extends PoolFixture {
    PoolExecutionContractTest(Implementation implementation) {
        super(implementation);
    }

    @Test
    void refusesNullTasks() {
        Pool pool = pool(1, 1, 1);
        assertThatNullPointerException().isThrownBy(() -> pool.execute(null));
        assertThatNullPointerException()
                .isThrownBy(() -> pool.submit((Runnable) null).get());
        assertThatNullPointerException()
                .isThrownBy(() -> pool.submit((Callable<?>) null).get());
        assertThat(threads).isEmpty();
    }

    @Test
    void tasksThatWaitForEachOtherGetEveryWorkerAfterAStreamThatOneCouldServe() throws Exception {
        Pool pool = pool(4, 4, Integer.MAX_VALUE);
        for (int round = 0; round < 50; round++) {
            for (int task = 0; task < 10_000; task++) {
                pool.execute(() -> {});
            }
            CyclicBarrier together = new CyclicBarrier(4);
            Callable<Integer> arrive = together::await;
            List<Integer> arrivals = new ArrayList<>();
            for (Future<Integer> arrival : pool.invokeAll(List.of(arrive, arrive, arrive, arrive))) {
                arrivals.add(arrival.get());
            }
            assertThat(arrivals).containsExactlyInAnyOrder(0, 1, 2, 3);
        }
    }

    @Test
    void runsEachTaskOfManySubmittersExactlyOnce() throws Exception {
        Pool pool = pool(1, 3, 8);
        pool.usePolicy(Pool.Policy.CALLER_RUNS);
        int each = 5_000;
        AtomicIntegerArray runs = new AtomicIntegerArray(4 * each);
        IntStream.range(0, 4)
                .mapToObj(submitter -> Background.run(() -> IntStream.range(submitter * each, (submitter + 1) * each)
                        .forEach(task -> pool.execute(() -> runs.incrementAndGet(task)))))
                .toList()
                .forEach(Background::result);
        shutDownAndAwait(pool);
        assertThat(IntStream.range(0, runs.length()).filter(task -> runs.get(task) != 1))
                .isEmpty();
        assertThat(pool.getLargestPoolSize()).isLessThanOrEqualTo(3);
    }

    @Test
    void queuedTasksRunInTheOrderOfTheQueue() throws Exception {
        record Ranked(int rank, List<Integer> order) implements Runnable {
            @Override
            public void run() {
                order.add(rank);
            }
        }
        Pool pool = pool(1, 1, new PriorityBlockingQueue<>(4, Comparator.comparing(task -> ((Ranked) task).rank())));
        Blocker blocker = occupyWorker(pool);
        List<Integer> order = new CopyOnWriteArrayList<>();
        IntStream.of(3, 1, 2).forEach(rank -> pool.execute(new Ranked(rank, order)));
        blocker.release();
        shutDownAndAwait(pool);
        assertThat(order).containsExactly(1, 2, 3);
    }

    @Test
    void hooksSurroundEachTaskOnce() throws Exception {
        Pool pool = pool(1, 1, UNBOUNDED);
        List<List<Object>> calls = new CopyOnWriteArrayList<>();
        pool.useHooks(new Pool.Hooks() {
            @Override
            public void beforeExecute(Thread thread, Runnable task) {
                calls.add(List.of("before", task, thread));
            }

            @Override
            public void afterExecute(Runnable task, Throwable failure) {
                calls.add(Arrays.asList("after", task, failure));
            }
        });
        Error failure = new Error("planned");
        Runnable failing = () -> {
            throw failure;
        };
        Future<?> submitted = pool.submit(failing);
        assertThatThrownBy(submitted::get).hasCause(failure);
        pool.execute(failing);
        shutDownAndAwait(pool);
        assertThat(calls)
                .containsExactly(
                        List.of("before", submitted, threads.get(0)),
                        Arrays.asList("after", submitted, null),
                        List.of("before", failing, threads.get(0)),
                        List.of("after", failing, failure));
    }

    @Test
    void aTaskThatThrowsEndsItsThreadAndAnotherTakesOver() {
        Pool pool = pool(1, 1, UNBOUNDED);
        Blocker blocker = occupyWorker(pool);
        RuntimeException failure = new IllegalStateException("planned");
        pool.execute(() -> {
            throw failure;
        });
        Probe next = new Probe();
        pool.execute(next);
        blocker.release();
        eventually("all three complete", () -> pool.getCompletedTaskCount() == 3 && !uncaught.isEmpty());
        assertThat(uncaught).containsExactly(failure);
        assertThat(next.runners()).containsExactly(threads.get(1));
        assertThat(pool.getPoolSize()).isEqualTo(1);
    }

    @Test
    void anInterruptDoesNotReachTheNextTask() throws Exception {
        Pool pool = pool(1, 1, UNBOUNDED);
        Blocker blocker = occupyWorker(pool);
        pool.execute(() -> Thread.currentThread().interrupt());
        Future<Boolean> interrupted = pool.submit(Thread::interrupted);
        blocker.release();
        assertThat(interrupted.get()).isFalse();
    }

    @Test
    void anIdleWorkerSurvivesAnInterrupt() {
        Pool pool = pool(1, 1, UNBOUNDED);
        growIdleWorkers(pool, 1);
        threads.get(0).interrupt();
        Probe probe = new Probe();
        pool.execute(probe);
        probe.awaitRun();
        assertThat(probe.runners()).containsExactly(threads.get(0));
    }

    @Test
    void removeAndPurgeTakeTasksOutOfTheQueue() throws Exception {
        Pool pool = pool(1, 1, UNBOUNDED);
        Blocker blocker = occupyWorker(pool);
        Probe dropped = new Probe();
        Probe kept = new Probe();
        pool.execute(dropped);
        pool.execute(kept);
        pool.submit(dropped).cancel(false);
        assertThat(pool.remove(dropped)).isTrue();
        assertThat(pool.remove(dropped)).isFalse();
        assertThat(pool.remove(blocker)).isFalse();
        pool.purge();
        assertThat(pool.getQueue()).containsExactly(kept);
        blocker.release();
        shutDownAndAwait(pool);
        assertThat(dropped.runners()).isEmpty();
        assertThat(kept.runners()).hasSize(1);
    }

    @ParameterizedTest
    @EnumSource(names = "ABORT", mode = EnumSource.Mode.EXCLUDE)
    void aSaturatedPoolFollowsItsPolicy(Pool.Policy policy) throws Exception {
        Pool pool = pool(1, 1, 1);
        pool.usePolicy(policy);
        Blocker blocker = occupyWorker(pool);
        Probe oldest = new Probe();
        Probe newest = new Probe();
        pool.execute(oldest);
        pool.execute(newest);
        blocker.release();
        shutDownAndAwait(pool);
        assertThat(oldest.runners()).isEqualTo(policy == Pool.Policy.DISCARD_OLDEST ? List.of() : threads);
        assertThat(newest.runners())
                .isEqualTo(
                        switch (policy) {
                            case CALLER_RUNS -> List.of(Thread.currentThread());
                            case DISCARD_OLDEST -> threads;
                            default -> List.of();
                        });
    }

    @ParameterizedTest
    @EnumSource(names = "ABORT", mode = EnumSource.Mode.EXCLUDE)
    void afterShutdownTheQuietPoliciesDropTheNewTask(Pool.Policy policy) {
        Pool pool = pool(1, 1, 1);
        pool.usePolicy(policy);
        occupyWorker(pool);
        Probe queued = new Probe();
        pool.execute(queued);
        pool.shutdown();
        Probe late = new Probe();
        pool.execute(late);
        assertThat(late.runners()).isEmpty();
        assertThat(pool.getQueue()).containsExactly(queued);
    }

    @Test
    void aHandlerReceivesTheTaskAndThePool() {
        Pool pool = pool(1, 1, 0);
        List<Object> received = new ArrayList<>();
        pool.useHandler((task, source) -> received.addAll(List.of(task, source)));
        occupyWorker(pool);
        Probe probe = new Probe();
        pool.execute(probe);
        assertThat(received).containsExactly(probe, pool);
    }
}
