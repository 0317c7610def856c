package dev.baton.executor.contract;

import static dev.baton.testing.Eventually.eventually;
import static java.util.concurrent.TimeUnit.DAYS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.baton.testing.Background;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Shutdown and termination. */
@ParameterizedClass
@EnumSource(Implementation.class)
class PoolShutdownContractTest extends PoolFixture {
    PoolShutdownContractTest(Implementation implementation) {
        super(implementation);
    }

    @Test
    void anUnusedPoolTerminatesAtOnce() {
        Pool pool = pool(1, 1, 1);
        assertThat(pool.isShutdown()).isFalse();
        assertThat(pool.isTerminating()).isFalse();
        pool.shutdown();
        assertThat(pool.isTerminated()).isTrue();
        assertThat(pool.isTerminating()).isFalse();
        assertThat(pool.prestartCoreThread()).isFalse();
        assertThat(pool.toString()).contains("Terminated");
    }

    @Test
    void shutdownFinishesAcceptedTasksAndRejectsNewOnes() throws Exception {
        Pool pool = pool(1, 1, UNBOUNDED);
        Blocker blocker = occupyWorker(pool);
        Probe queued = new Probe();
        pool.execute(queued);
        pool.shutdown();
        assertThat(pool.isShutdown()).isTrue();
        assertThat(pool.isTerminating()).isTrue();
        assertThat(pool.awaitTermination(1, MILLISECONDS)).isFalse();
        assertThat(pool.toString()).contains("Shutting down");
        assertThatThrownBy(() -> pool.execute(queued)).isInstanceOf(RejectedExecutionException.class);
        blocker.release();
        awaitTerminated(pool);
        assertThat(blocker.wasInterrupted()).isFalse();
        assertThat(queued.runners()).hasSize(1);
        assertThat(pool.getCompletedTaskCount()).isEqualTo(2);
    }

    @Test
    void shutdownEndsIdleWorkersWhileAnotherIsBusy() {
        Pool pool = pool(3, 3, UNBOUNDED);
        growIdleWorkers(pool, 3);
        occupyWorker(pool);
        pool.shutdown();
        awaitPoolSize(pool, 1);
    }

    @Test
    void shutdownNowInterruptsWorkersAndReturnsTheRestUncancelled() throws Exception {
        Pool pool = pool(1, 1, UNBOUNDED);
        Blocker blocker = occupyWorker(pool);
        Probe probe = new Probe();
        pool.execute(probe);
        Future<?> future = pool.submit(probe);
        assertThat(pool.shutdownNow()).containsExactly(probe, (Runnable) future);
        awaitTerminated(pool);
        assertThat(blocker.wasInterrupted()).isTrue();
        assertThat(probe.runners()).isEmpty();
        assertThat(future.isDone()).isFalse();
        assertThat(pool.getQueue()).isEmpty();
    }

    @Test
    void aTaskWhoseWorkerStartsAfterShutdownNowIsInterrupted() throws Exception {
        Pool pool = pool(1, 1, UNBOUNDED);
        CompletableFuture<Void> stopped = new CompletableFuture<>();
        pool.setThreadFactory(worker -> newThread(() -> {
            stopped.join();
            Thread.interrupted();
            worker.run();
        }));
        Blocker blocker = new Blocker();
        pool.execute(blocker);
        pool.shutdownNow();
        stopped.complete(null);
        awaitTerminated(pool);
        assertThat(blocker.wasInterrupted()).isTrue();
    }

    @Test
    void shutdownNowReturnsTasksThatTheQueueWillNotDrain() {
        Pool pool = pool(0, 1, new HeldBackQueue());
        Probe probe = new Probe();
        pool.execute(probe);
        assertThat(pool.shutdownNow()).containsExactly(probe);
        assertThat(pool.getQueue()).isEmpty();
    }

    @Test
    void theWorkerThatTakesTheLastTaskWakesThoseThatMissedIt() throws Exception {
        HeldBackQueue queue = new HeldBackQueue();
        Pool pool = pool(3, 3, queue);
        pool.prestartAllCoreThreads();
        Probe probe = new Probe();
        pool.execute(probe);
        shutDownAndLetWorkersWaitAgain(pool);
        queue.release();
        awaitTerminated(pool);
        assertThat(probe.runners()).hasSize(1);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void takingOutTheLastTaskLetsThePoolTerminate(boolean byPurge) throws Exception {
        Pool pool = pool(2, 2, new HeldBackQueue());
        pool.prestartAllCoreThreads();
        Future<?> future = pool.submit(new Probe());
        shutDownAndLetWorkersWaitAgain(pool);
        if (byPurge) {
            future.cancel(false);
            pool.purge();
        } else {
            assertThat(pool.remove((Runnable) future)).isTrue();
        }
        awaitTerminated(pool);
    }

    private void shutDownAndLetWorkersWaitAgain(Pool pool) {
        awaitParkedWorkers();
        pool.shutdown();
        eventually("the workers take their interrupt", () -> threads.stream().noneMatch(Thread::isInterrupted));
        awaitParkedWorkers();
    }

    @Test
    void shutdownWhileAThreadIsBeingMadeStillTerminates() {
        Pool pool = pool(1, 1, UNBOUNDED);
        pool.setThreadFactory(worker -> {
            pool.shutdown();
            return newThread(worker);
        });
        assertThatThrownBy(() -> pool.execute(new Probe())).isInstanceOf(RejectedExecutionException.class);
        assertThat(pool.isTerminated()).isTrue();
    }

    @Test
    void terminatedRunsOnceBeforeEveryWaiterWakes() {
        Pool pool = pool(2, 2, UNBOUNDED);
        AtomicInteger calls = new AtomicInteger();
        pool.useHooks(new Pool.Hooks() {
            @Override
            public void terminated() {
                calls.incrementAndGet();
            }
        });
        growIdleWorkers(pool, 2);
        List<Background<Boolean>> waiters = Stream.generate(
                        () -> Background.call(() -> pool.awaitTermination(1, DAYS) && calls.get() == 1)
                                .awaitBlocked())
                .limit(3)
                .toList();
        pool.shutdown();
        assertThat(waiters).allMatch(Background::result);
        pool.shutdown();
        pool.shutdownNow();
        assertThat(calls).hasValue(1);
    }

    @Test
    void awaitTerminationIsInterruptible() {
        Pool pool = pool(1, 1, 1);
        Background<Boolean> waiter =
                Background.call(() -> pool.awaitTermination(1, DAYS)).awaitBlocked();
        waiter.thread().interrupt();
        assertThat(waiter.failure()).isInstanceOf(InterruptedException.class);
    }
}
