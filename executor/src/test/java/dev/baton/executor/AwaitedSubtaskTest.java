package dev.baton.executor;

import static dev.baton.testing.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.baton.testing.Background;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

/** Workers that wait for their own pool: a logged deadlock by default, and inline running on request. */
class AwaitedSubtaskTest extends FeatureScenario {
    @Test
    void aDeadlockIsLoggedOnceWithEveryStack() {
        ThreadPoolExecutor pool = start(threads(2).name("stuck"));
        CyclicBarrier bothRunning = new CyclicBarrier(2);
        Callable<Integer> parent = () -> {
            bothRunning.await();
            return pool.submit(() -> 1).get();
        };
        List<Future<Integer>> parents = List.of(pool.submit(parent), pool.submit(parent));
        eventually("the deadlock is logged", () -> !logOf(pool).isEmpty());
        pool.shutdownGracefully(Duration.ZERO, Duration.ofSeconds(20));
        parents.forEach(future -> assertThatThrownBy(future::get).isInstanceOf(ExecutionException.class));
        assertThat(logOf(pool)).hasSize(1);
        assertThat(logOf(pool).get(0).getFormattedMessage())
                .contains("deadlocked", "\"stuck-1\"", "\"stuck-2\"", "AwaitedSubtaskTest");
    }

    @Test
    void waitsThatCanEndAreNotADeadlock() throws Exception {
        ThreadPoolExecutor pool = start(threads(2));
        Future<?> parent = pool.submit(() -> {
            for (int round = 0; round < 2_000; round++) {
                pool.submit(NOTHING).get();
            }
            return null;
        });
        parent.get();
        occupy(pool);
        Future<?> timed = pool.submit(() -> pool.submit(NOTHING).get(20, TimeUnit.MILLISECONDS));
        assertThatThrownBy(timed::get).hasCauseInstanceOf(TimeoutException.class);
        assertThat(logOf(pool)).isEmpty();
    }

    @Test
    void recursionFinishesOnAFixedPoolWithOneCallOfEachHookPerTask() throws Exception {
        AtomicInteger before = new AtomicInteger();
        AtomicInteger after = new AtomicInteger();
        ThreadPoolExecutor pool = manage(new ThreadPoolExecutor(threads(3).runAwaitedTasksInline()) {
            @Override
            protected void beforeExecute(Thread thread, Runnable task) {
                before.incrementAndGet();
            }

            @Override
            protected void afterExecute(Runnable task, Throwable thrown) {
                after.incrementAndGet();
            }
        });
        assertThat(pool.submit(() -> leaves(pool, 10)).get()).isEqualTo(1024);
        pool.close();
        assertThat(before).hasValue(2047);
        assertThat(after).hasValue(2047);
        assertThat(pool.stats().completed()).isEqualTo(2047);
        assertThat(logOf(pool)).isEmpty();
    }

    @Test
    void invokeAllAndInvokeAnyRunInlineToo() throws Exception {
        ThreadPoolExecutor pool = start(threads(1).runAwaitedTasksInline());
        List<Callable<Integer>> tasks = List.of(() -> 1, () -> 2);
        assertThat(pool.submit(() -> pool.invokeAll(tasks).get(1).get()).get()).isEqualTo(2);
        assertThat(pool.submit(() -> pool.invokeAny(tasks)).get()).isEqualTo(1);
    }

    @Test
    void invokeAnyLeavesItsTasksToIdleWorkers() throws Exception {
        ThreadPoolExecutor pool = start(threads(8).runAwaitedTasksInline());
        pool.prestartAllCoreThreads();
        Semaphore deaf = new Semaphore(0);
        Callable<String> stuck = () -> {
            deaf.acquireUninterruptibly();
            return "stuck";
        };
        try {
            assertThat(pool.submit(() -> pool.invokeAny(List.of(stuck, () -> "fast")))
                            .get())
                    .isEqualTo("fast");
        } finally {
            deaf.release();
        }
    }

    @Test
    void theWinnerOfInvokeAnyInterruptsALoserThatRunsInline() throws Exception {
        ThreadPoolExecutor pool = start(threads(2).runAwaitedTasksInline());
        occupy(pool);
        Callable<String> stuck = () -> {
            gate.countDown();
            waitFor(new CountDownLatch(1));
            return "stuck";
        };
        Future<String> parent = pool.submit(() -> pool.invokeAny(List.of(stuck, () -> "fast")) + Thread.interrupted());
        assertThat(parent.get()).isEqualTo("fastfalse");
    }

    @Test
    void cancellingAnInlineTaskDoesNotInterruptItsWaiter() throws Exception {
        ThreadPoolExecutor pool = start(threads(1).runAwaitedTasksInline());
        CountDownLatch started = new CountDownLatch(1);
        FutureTask<Object> child = new FutureTask<>(() -> {
            started.countDown();
            waitAtGate();
            return null;
        });
        Future<Boolean> waiterInterrupted = pool.submit(() -> {
            pool.execute(child);
            assertThatThrownBy(child::get).isInstanceOf(CancellationException.class);
            return Thread.interrupted();
        });
        waitFor(started);
        assertThat(child.cancel(true)).isTrue();
        gate.countDown();
        assertThat(waiterInterrupted.get()).isFalse();
    }

    @Test
    void aThreadOutsideThePoolNeverRunsATaskInline() {
        ThreadPoolExecutor pool = start(threads(1).name("inside").runAwaitedTasksInline());
        occupy(pool);
        Future<String> future = pool.submit(() -> Thread.currentThread().getName());
        Background<String> waiter = Background.<String>call(future::get).awaitBlocked();
        gate.countDown();
        assertThat(waiter.result()).isEqualTo("inside-1");
    }

    private static int leaves(ThreadPoolExecutor pool, int depth) throws Exception {
        if (depth == 0) {
            return 1;
        }
        Future<Integer> left = pool.submit(() -> leaves(pool, depth - 1));
        Future<Integer> right = pool.submit(() -> leaves(pool, depth - 1));
        return left.get() + right.get();
    }
}
