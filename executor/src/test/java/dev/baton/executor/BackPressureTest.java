package dev.baton.executor;

import static dev.baton.testing.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.baton.queues.LinkedBlockingQueue;
import dev.baton.testing.Background;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class BackPressureTest extends FeatureScenario {
    @Test
    void aSubmitterWaitsForRoom() throws Exception {
        ThreadPoolExecutor pool = full(threads(1).blockWhenFull());
        Background<Future<String>> submitter =
                Background.call(() -> pool.submit(() -> "ran")).awaitBlocked();
        gate.countDown();
        assertThat(submitter.result().get()).isEqualTo("ran");
    }

    @Test
    void manySubmittersLoseNothing() {
        for (int capacity : new int[] {0, 1, 8}) {
            ThreadPoolExecutor pool = start(threads(2).queueCapacity(capacity).blockWhenFull());
            AtomicInteger ran = new AtomicInteger();
            List<Background<Void>> submitters = new ArrayList<>();
            for (int submitter = 0; submitter < 4; submitter++) {
                submitters.add(Background.run(() -> Collections.<Runnable>nCopies(1_000, ran::incrementAndGet)
                        .forEach(pool::execute)));
            }
            submitters.forEach(Background::result);
            pool.close();
            assertThat(ran).hasValue(4_000);
            assertThat(pool.stats().submitted()).isEqualTo(4_000);
        }
    }

    @Test
    void aTimedWaitEndsInRejection() {
        ThreadPoolExecutor pool = full(threads(1).blockWhenFull(Duration.ofMillis(30)));
        long start = System.nanoTime();
        assertThatThrownBy(() -> pool.execute(NOTHING))
                .isInstanceOf(RejectedExecutionException.class)
                .hasMessageContaining("within 30 ms");
        assertThat(Duration.ofNanos(System.nanoTime() - start)).isGreaterThanOrEqualTo(Duration.ofMillis(30));
    }

    @Test
    void shutdownRejectsABlockedSubmitterAndItsTaskNeverRuns() {
        ThreadPoolExecutor pool = full(threads(1).blockWhenFull());
        AtomicInteger ran = new AtomicInteger();
        Background<Void> submitter =
                Background.run(() -> pool.execute(ran::incrementAndGet)).awaitBlocked();
        pool.shutdown();
        assertThat(submitter.failure()).isInstanceOf(RejectedExecutionException.class);
        gate.countDown();
        pool.close();
        assertThat(ran).hasValue(0);
    }

    @Test
    void anInterruptRejectsAndStaysSet() {
        ThreadPoolExecutor pool = full(threads(1).blockWhenFull());
        Background<Boolean> submitter = Background.call(() -> {
            assertThatThrownBy(() -> pool.execute(NOTHING)).hasMessageContaining("interrupted");
            return Thread.interrupted();
        });
        submitter.awaitBlocked().thread().interrupt();
        assertThat(submitter.result()).isTrue();
    }

    @Test
    void aWorkerNeverBlocksOnItsOwnPool() {
        ThreadPoolExecutor pool = start(threads(1).queueCapacity(1).blockWhenFull());
        Future<?> parent = pool.submit(() -> {
            pool.execute(NOTHING);
            pool.execute(NOTHING);
        });
        assertThatThrownBy(parent::get)
                .hasCauseInstanceOf(RejectedExecutionException.class)
                .hasMessageContaining("own workers");
    }

    @Test
    void timedInvocationsKeepTheirOwnTimeLimit() throws Exception {
        ThreadPoolExecutor pool = full(threads(1).blockWhenFull());
        List<Callable<Integer>> tasks = List.of(() -> 1, () -> 2);
        assertThat(pool.invokeAll(tasks, 20, TimeUnit.MILLISECONDS)).hasSize(2).allMatch(Future::isCancelled);
        assertThatThrownBy(() -> pool.invokeAny(tasks, 20, TimeUnit.MILLISECONDS))
                .isInstanceOf(TimeoutException.class);
        assertThatThrownBy(() -> pool.invokeAny(tasks.subList(0, 1), 20, TimeUnit.MILLISECONDS))
                .isInstanceOf(TimeoutException.class);
    }

    @Test
    void blockedSubmittersTakeTurnsToLookAndFindRoomThatGetQueueMakes() {
        Set<Thread> lookers = ConcurrentHashMap.newKeySet();
        @SuppressWarnings("serial")
        LinkedBlockingQueue<Runnable> queue = new LinkedBlockingQueue<>(1) {
            @Override
            public boolean offer(Runnable task) {
                lookers.add(Thread.currentThread());
                return super.offer(task);
            }
        };
        ThreadPoolExecutor pool = start(threads(1).queue(queue).blockWhenFull());
        occupy(pool);
        pool.execute(NOTHING);
        List<Background<Void>> submitters = new ArrayList<>();
        for (int submitter = 0; submitter < 20; submitter++) {
            submitters.add(Background.run(() -> pool.execute(NOTHING)).awaitBlocked());
        }
        lookers.clear();
        eventually("several have had a turn", () -> lookers.size() >= 3);
        eventually(
                "all but one wait in line",
                () -> submitters.stream()
                                .filter(submitter -> Stream.of(
                                                submitter.thread().getStackTrace())
                                        .anyMatch(frame -> frame.getMethodName().equals("tryLock")))
                                .count()
                        == 19);
        queue.setCapacity(21);
        submitters.forEach(Background::result);
    }

    @Test
    void aWaitForAWorkerThatIsHeldUpKeepsToTheLimit() throws Exception {
        ThreadPoolExecutor pool = start(threads(1)
                .queueCapacity(0)
                .blockWhenFull(Duration.ofMillis(1))
                .taskListener((task, waited, ran) -> waitAtGate()));
        pool.submit(NOTHING).get();
        // Were each of these to wait as long as it would without a limit, the test would run out of time.
        for (int round = 0; round < 100; round++) {
            assertThatThrownBy(() -> pool.execute(NOTHING)).hasMessageContaining("within 1 ms");
        }
    }

    private ThreadPoolExecutor full(PoolBuilder builder) {
        ThreadPoolExecutor pool = start(builder.queueCapacity(1));
        occupy(pool);
        pool.execute(NOTHING);
        return pool;
    }
}
