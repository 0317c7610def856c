package dev.baton.executor;

import static dev.baton.testing.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatNullPointerException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.baton.testing.Background;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.function.IntToLongFunction;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.slf4j.MDC;

class ForkJoinTest extends StealingFixture {
    private static long sum(WorkStealingPool pool, int from, int to, int leftPercent, IntToLongFunction leaf) {
        if (to - from == 1) {
            return leaf.applyAsLong(from);
        }
        int middle = from + Math.max(1, (to - from) * leftPercent / 100);
        return pool.forkJoin(
                () -> sum(pool, from, middle, leftPercent, leaf),
                () -> sum(pool, middle, to, leftPercent, leaf),
                Long::sum);
    }

    /** Runs {@code right} on another worker than the left side, which holds on until then. */
    private static <T> T stolen(WorkStealingPool pool, Supplier<T> right) {
        CountDownLatch started = new CountDownLatch(1);
        return pool.forkJoin(
                () -> {
                    waitFor(started);
                    return null;
                },
                () -> {
                    started.countDown();
                    return right.get();
                },
                (nothing, result) -> result);
    }

    private static void awaitParkedOnFuture(Thread thread) {
        eventually(thread + " waits", () -> LockSupport.getBlocker(thread) instanceof Future);
    }

    private static int fail(RuntimeException failure) {
        throw failure;
    }

    @ParameterizedTest
    @CsvSource({"1, 50", "2, 50", "2, 5", "2, 95", "8, 50", "8, 5", "8, 95"})
    void everyLeafCountsOnce(int size, int leftPercent) {
        WorkStealingPool pool = stealing(threads(size));
        assertThat(sum(pool, 0, 100_000, leftPercent, leaf -> leaf)).isEqualTo(4_999_950_000L);
        assertAccountedFor(pool);
    }

    @Test
    void refusesNull() {
        WorkStealingPool pool = stealing(1);
        assertThatNullPointerException()
                .isThrownBy(() -> pool.forkJoin(() -> 1, null, Integer::sum))
                .withMessage("right");
        assertAccountedFor(pool, 0);
    }

    @ParameterizedTest
    @CsvSource({"1, 0", "2, 200"})
    void withNobodyToStealThereAreFewForks(int size, int mostForks) {
        AtomicInteger decorated = new AtomicInteger();
        WorkStealingPool pool = stealing(threads(size).taskDecorator(task -> {
            decorated.incrementAndGet();
            return task;
        }));
        if (size == 2) {
            occupy(pool);
        }
        assertThat(sum(pool, 0, 65_536, 50, leaf -> 1)).isEqualTo(65_536);
        assertThat(decorated.get() - size).isLessThanOrEqualTo(mostForks);
    }

    @Test
    void everyIdleWorkerGetsALeaf() {
        WorkStealingPool pool = stealing(8);
        CountDownLatch together = new CountDownLatch(8);
        assertThat(sum(pool, 0, 8, 50, leaf -> {
                    together.countDown();
                    waitFor(together);
                    return 1;
                }))
                .isEqualTo(8);
    }

    @Test
    void aParkedJoinerWakesToHelpItsThief() {
        WorkStealingPool pool = stealing(2);
        CompletableFuture<Thread> joiner = new CompletableFuture<>();
        Thread helper = pool.supplyAsync(() -> {
                    joiner.complete(Thread.currentThread());
                    return stolen(pool, () -> {
                        awaitParkedOnFuture(joiner.join());
                        return stolen(pool, Thread::currentThread);
                    });
                })
                .join();
        assertThat(helper).isSameAs(joiner.join());
        assertAccountedFor(pool, 3);
    }

    @Test
    void aWorkerInGetHelpsWithTheForksOfTheAwaitedTask() throws Exception {
        WorkStealingPool pool = stealing(2);
        CompletableFuture<Thread> waiter = new CompletableFuture<>();
        Future<Thread> awaited = pool.submit(() -> {
            awaitParkedOnFuture(waiter.join());
            return stolen(pool, Thread::currentThread);
        });
        Future<Thread> helper = pool.submit(() -> {
            waiter.complete(Thread.currentThread());
            return awaited.get();
        });
        assertThat(helper.get()).isSameAs(waiter.get());
    }

    @Test
    void aStolenSideHasItsForkersContextAndNeverExpires() throws Exception {
        WorkStealingPool pool =
                stealing(threads(2).taskDecorator(TaskDecorator.mdc()).queueTimeout(Duration.ofNanos(1)));
        // A task put straight into the queue has no time of submission.
        FutureTask<String> task = new FutureTask<>(() -> {
            MDC.put("request", "mine");
            return stolen(pool, () -> MDC.get("request"));
        });
        pool.prestartCoreThread();
        pool.getQueue().add(task);
        assertThat(task.get()).isEqualTo("mine");
    }

    // Failures.

    @ParameterizedTest
    @ValueSource(ints = {1, 2})
    void theLeftFailureComesWithTheRightOne(int size) {
        WorkStealingPool pool = stealing(size);
        RuntimeException left = new IllegalStateException("left");
        RuntimeException right = new IllegalArgumentException("right");
        assertThatThrownBy(() -> pool.forkJoin(() -> fail(left), () -> fail(right), List::of))
                .isSameAs(left)
                .hasSuppressedException(right);
        assertThatThrownBy(() -> pool.forkJoin(() -> 1, () -> fail(right), List::of))
                .isSameAs(right);
        assertAccountedFor(pool);
    }

    @Test
    void aFailureAndAnInterruptBothWaitForTheStolenSide() {
        WorkStealingPool pool = stealing(2);
        CountDownLatch started = new CountDownLatch(1);
        CompletableFuture<Thread> forker = new CompletableFuture<>();
        Background<Boolean> caller = Background.call(() -> {
            Thread.currentThread().interrupt();
            assertThatThrownBy(() -> pool.forkJoin(
                            () -> {
                                waitFor(started);
                                forker.complete(Thread.currentThread());
                                return fail(new IllegalStateException("left"));
                            },
                            () -> {
                                started.countDown();
                                waitAtGate();
                                return 1;
                            },
                            List::of))
                    .hasMessage("left");
            return Thread.interrupted();
        });
        awaitParkedOnFuture(forker.join());
        assertThat(caller.isDone()).isFalse();
        gate.countDown();
        assertThat(caller.result()).isTrue();
    }

    @Test
    void failingLeavesAreNotAllKept() {
        WorkStealingPool pool = stealing(2);
        Throwable thrown = catchThrowable(() -> sum(pool, 0, 1024, 50, leaf -> fail(new RuntimeException("" + leaf))));
        assertThat(thrown).hasMessage("0");
        assertThat(thrown.getSuppressed()).hasSize(1);
    }

    private static int endless(WorkStealingPool pool) {
        return pool.forkJoin(() -> endless(pool), () -> endless(pool), Integer::sum);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 4})
    void aStackOverflowReachesTheCallerAndThePoolLivesOn(int size) {
        WorkStealingPool pool = stealing(size);
        assertThatThrownBy(() -> endless(pool)).isInstanceOf(StackOverflowError.class);
        assertThat(sum(pool, 0, 1000, 50, leaf -> 1)).isEqualTo(1000);
    }

    // Shutdown and rejection.

    @Test
    void afterShutdownAForkJoinStillRunsInParallel() throws Exception {
        WorkStealingPool pool = stealing(2);
        Future<Integer> result = pool.submit(() -> {
            pool.shutdown();
            return stolen(pool, () -> 1);
        });
        assertThat(result.get()).isOne();
        assertAccountedFor(pool, 2);
        assertThatThrownBy(() -> stolen(pool, () -> 1)).isInstanceOf(RejectedExecutionException.class);
    }

    @Test
    void shutdownNowLeavesARunningCallItsForksAndReleasesAQueuedOne() {
        WorkStealingPool pool = stealing(2);
        occupy(pool);
        CountDownLatch started = new CountDownLatch(1);
        Background<Long> running = Background.call(() -> sum(pool, 0, 64, 50, leaf -> {
            started.countDown();
            waitAtGate();
            return 1;
        }));
        waitFor(started);
        Background<Long> queued = Background.call(() -> sum(pool, 0, 64, 50, leaf -> 1));
        awaitParkedOnFuture(queued.thread());
        assertThat(pool.getQueue()).hasSize(1);

        assertThat(pool.shutdownNow()).isEmpty();
        assertThat(queued.failure()).isInstanceOf(CancellationException.class);
        assertThat(running.result()).isEqualTo(64);
        assertAccountedFor(pool);
    }

    @Test
    void shutdownNowReleasesAQueuedCallThatASubclassHasWrappedAndLeavesARunningOne() {
        WorkStealingPool pool = wrappingEachTask(threads(1));
        CountDownLatch started = new CountDownLatch(1);
        Background<Long> running = Background.call(() -> sum(pool, 0, 2, 50, leaf -> {
            started.countDown();
            waitAtGate();
            return 1;
        }));
        waitFor(started);
        Background<Long> queued = Background.call(() -> sum(pool, 0, 2, 50, leaf -> 1));
        awaitParkedOnFuture(queued.thread());

        assertThat(pool.shutdownNow()).isEmpty();
        assertThat(queued.failure()).isInstanceOf(CancellationException.class);
        assertThat(running.result()).isEqualTo(2);
    }

    @Test
    void aWrappedCallThatIsDiscardedOrExpiresReleasesItsCaller() {
        WorkStealingPool discarding =
                wrappingEachTask(threads(1).queueCapacity(1).rejectionHandler(new ThreadPoolExecutor.DiscardPolicy()));
        occupy(discarding);
        discarding.execute(NOTHING);
        assertThat(Background.call(() -> sum(discarding, 0, 2, 50, leaf -> 1)).failure())
                .isInstanceOf(CancellationException.class);

        WorkStealingPool expiring = wrappingEachTask(threads(1).queueTimeout(Duration.ofNanos(1)));
        assertThat(Background.call(() -> sum(expiring, 0, 2, 50, leaf -> 1)).failure())
                .isInstanceOf(CancellationException.class);
    }

    private WorkStealingPool wrappingEachTask(PoolBuilder settings) {
        return (WorkStealingPool) manage(new WorkStealingPool(settings) {
            @Override
            public void execute(Runnable task) {
                super.execute(() -> task.run());
            }
        });
    }

    @Test
    void underCallerRunsTheCallerComputesBothSides() {
        WorkStealingPool pool =
                stealing(threads(1).queueCapacity(1).rejectionHandler(new ThreadPoolExecutor.CallerRunsPolicy()));
        occupy(pool);
        pool.execute(NOTHING);
        assertThat(sum(pool, 0, 16, 50, leaf -> 1)).isEqualTo(16);
    }
}
