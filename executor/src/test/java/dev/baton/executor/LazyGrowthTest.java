package dev.baton.executor;

import static dev.baton.testing.Eventually.eventually;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.net.URL;
import java.net.URLClassLoader;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A work-stealing pool starts no thread that it does not need, and every one that it does. */
class LazyGrowthTest extends StealingFixture {
    private static final ThreadFactory FAILING = worker -> {
        throw new IllegalStateException("no thread");
    };

    private static Optional<Thread> watchdogOf(ThreadPoolExecutor pool) {
        return Thread.getAllStackTraces().keySet().stream()
                .filter(thread -> thread.getName().equals(pool.getName() + "-watchdog"))
                .findAny();
    }

    @Test
    void tasksThatComeOneAtATimeShareOneThread() throws Exception {
        WorkStealingPool pool = stealing(64);
        for (int task = 0; task < 20; task++) {
            Thread worker = pool.submit(Thread::currentThread).get();
            eventually("the worker sleeps", () -> worker.getState() == Thread.State.TIMED_WAITING);
        }
        assertThat(pool.getLargestPoolSize()).isOne();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aUsersThreadThatStallsHoldsUpOnlyItsOwnTask(boolean byOverride) throws Exception {
        AtomicInteger calls = new AtomicInteger();
        ThreadFactory factory = worker -> new Thread(
                calls.incrementAndGet() > 1
                        ? worker
                        : () -> {
                            waitAtGate();
                            worker.run();
                        });
        ThreadPoolExecutor pool = byOverride
                ? manage(new WorkStealingPool(2) {
                    @Override
                    public ThreadFactory getThreadFactory() {
                        return factory;
                    }
                })
                : stealing(threads(2).unboundedQueue().threadFactory(factory));
        pool.execute(NOTHING);
        assertThat(pool.submit(() -> 1).get()).isOne();
    }

    @Test
    void aFactoryThatThrowsReachesTheSubmitter() {
        WorkStealingPool pool = stealing(2);
        occupy(pool);
        pool.setThreadFactory(FAILING);
        assertThatThrownBy(() -> pool.execute(NOTHING)).hasMessage("no thread");
        assertThat(logOf(pool)).isEmpty();
    }

    @Test
    void onceAStartHasThrownSubmittersStartTheThreads() throws Exception {
        WorkStealingPool pool = stealing(2);
        ThreadFactory own = pool.getThreadFactory();
        pool.setThreadFactory(FAILING);
        assertThatThrownBy(() -> pool.execute(NOTHING)).hasMessage("no thread");
        pool.setThreadFactory(own);
        Thread first = pool.submit(Thread::currentThread).get();
        eventually("the worker sleeps", () -> first.getState() == Thread.State.TIMED_WAITING);
        assertThat(pool.submit(Thread::currentThread).get()).isNotSameAs(first);
    }

    @Test
    void aWorkerThatIsYetToStartCountsAsFree() {
        WorkStealingPool pool = stealing(2);
        occupy(pool);
        assertThat(pool.workers().hasWorkerToSpare()).isTrue();
        occupy(pool);
        assertThat(pool.workers().hasWorkerToSpare()).isFalse();
    }

    @Test
    void theWatchdogRestsWhileNoJobWaitsAndIsWokenForTheNext() throws Exception {
        WorkStealingPool pool = stealing(1);
        for (int spares = 1; spares <= 3; spares++) {
            CompletableFuture<Integer> awaited = new CompletableFuture<>();
            for (int blocked = 0; blocked < spares; blocked++) {
                pool.execute(awaited::join);
            }
            assertThat(pool.submit(() -> awaited.complete(1)).get()).isTrue();
            Thread watchdog = watchdogOf(pool).orElseThrow();
            eventually("the watchdog rests", () -> watchdog.getState() == Thread.State.WAITING);
        }
    }

    @Test
    void theWatchdogDoesNotKeepTheFirstSubmittersClassLoader() throws Exception {
        WorkStealingPool pool = stealing(1);
        try (URLClassLoader plugin = new URLClassLoader(new URL[0])) {
            Thread submitter = new Thread(new ThreadGroup("plugin"), () -> pool.execute(NOTHING));
            submitter.setContextClassLoader(plugin);
            submitter.start();
            submitter.join();
        }
        Thread watchdog = watchdogOf(pool).orElseThrow();
        assertThat(watchdog.getContextClassLoader())
                .isSameAs(Thread.currentThread().getContextClassLoader());
        assertThat(watchdog.getThreadGroup()).isSameAs(Thread.currentThread().getThreadGroup());
    }

    @Test
    void aJobThatCountedOnAWorkerThatFailsToStartGetsASpare() throws Exception {
        WorkStealingPool pool = stealing(2);
        CompletableFuture<Integer> awaited = new CompletableFuture<>();
        Future<Integer> waiter = pool.submit(awaited::join);
        Thread watchdog = watchdogOf(pool).orElseThrow();
        eventually("the worker waits", () -> awaited.getNumberOfDependents() == 1);
        eventually("the watchdog rests", () -> watchdog.getState() == Thread.State.WAITING);
        ThreadFactory own = pool.getThreadFactory();
        pool.setThreadFactory(worker -> {
            pool.setThreadFactory(own);
            pool.execute(() -> awaited.complete(1));
            return null;
        });
        assertThat(pool.prestartCoreThread()).isFalse();
        assertThat(waiter.get()).isOne();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void tasksThatWaitForEachOtherGetTheWholeParallelism(boolean shutsDownAtOnce) {
        for (int round = 0; round < 50; round++) {
            WorkStealingPool pool = stealing(threads(6).unboundedQueue());
            CountDownLatch together = new CountDownLatch(6);
            for (int task = 0; task < 6; task++) {
                pool.execute(() -> {
                    together.countDown();
                    waitFor(together);
                });
            }
            if (shutsDownAtOnce) {
                pool.shutdown();
            }
            waitFor(together);
            assertAccountedFor(pool, 6);
        }
    }

    @Test
    void aNewBoundedPoolAcceptsItsCoreSizePlusItsCapacity() {
        WorkStealingPool pool = stealing(threads(3)
                .queueCapacity(1)
                .threadFactory(worker -> new Thread(() -> {
                    waitAtGate();
                    worker.run();
                })));
        for (int task = 0; task < 4; task++) {
            pool.execute(NOTHING);
        }
        assertThatThrownBy(() -> pool.execute(NOTHING)).isInstanceOf(RejectedExecutionException.class);
        gate.countDown();
        assertAccountedFor(pool, 4);
    }

    @Test
    void aFactoryThatHasRefusedIsAskedAgainForTheNextTask() throws Exception {
        AtomicInteger calls = new AtomicInteger();
        WorkStealingPool pool = stealing(threads(2)
                .unboundedQueue()
                .threadFactory(worker -> calls.incrementAndGet() == 2 ? null : new Thread(worker)));
        pool.execute(this::waitAtGate);
        eventually("the worker is busy", () -> pool.getActiveCount() == 1);
        Future<?> stranded = pool.submit(NOTHING);
        eventually("the factory has refused", () -> pool.workers().factoryRefused());
        assertThat(pool.submit(() -> 1).get()).isOne();
        assertThat(stranded.get()).isNull();
    }

    @ParameterizedTest
    @ValueSource(strings = {"offer", "timed offer", "put"})
    void aTaskPutStraightIntoTheQueueGetsASpare(String call) throws Exception {
        WorkStealingPool pool = stealing(1);
        CompletableFuture<Integer> awaited = new CompletableFuture<>();
        Future<Integer> waiter = pool.submit(awaited::join);
        eventually("the worker waits", () -> awaited.getNumberOfDependents() == 1);
        BlockingQueue<Runnable> queue = pool.getQueue();
        Runnable task = () -> awaited.complete(1);
        switch (call) {
            case "offer" -> assertThat(queue.offer(task)).isTrue();
            case "timed offer" -> assertThat(queue.offer(task, 1, SECONDS)).isTrue();
            default -> queue.put(task);
        }
        assertThat(waiter.get()).isOne();
        assertThat(watchdogOf(pool)).isPresent();
        pool.close();
        eventually("the watchdog ends", () -> watchdogOf(pool).isEmpty());
    }
}
