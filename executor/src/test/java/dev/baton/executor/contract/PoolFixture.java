package dev.baton.executor.contract;

import static dev.baton.testing.Eventually.PATIENCE_SECONDS;
import static dev.baton.testing.Eventually.eventually;
import static java.util.concurrent.TimeUnit.DAYS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;

/** Makes pools whose threads a test can watch, and checks that each of them terminates afterwards. */
abstract class PoolFixture {
    static final int UNBOUNDED = Integer.MAX_VALUE;

    final Implementation implementation;
    final List<Thread> threads = new CopyOnWriteArrayList<>();
    final List<Throwable> uncaught = new CopyOnWriteArrayList<>();
    private final List<Pool> pools = new CopyOnWriteArrayList<>();

    PoolFixture(Implementation implementation) {
        this.implementation = implementation;
    }

    /** A pool whose keep-alive time is too long to hide a lost wake-up. */
    final Pool pool(int core, int maximum, int capacity) {
        return pool(core, maximum, implementation.queue(capacity));
    }

    final Pool pool(int core, int maximum, BlockingQueue<Runnable> queue) {
        Pool pool = implementation.pool(core, maximum, 1, DAYS, queue);
        pool.setThreadFactory(this::newThread);
        pools.add(pool);
        return pool;
    }

    final Thread newThread(Runnable worker) {
        Thread thread = new Thread(worker);
        thread.setDaemon(true);
        thread.setUncaughtExceptionHandler((failed, failure) -> uncaught.add(failure));
        threads.add(thread);
        return thread;
    }

    @CanIgnoreReturnValue
    static Blocker occupyWorker(Pool pool) {
        Blocker blocker = new Blocker();
        pool.execute(blocker);
        return blocker.awaitStarted();
    }

    /** Grows a pool with a hand-off queue to {@code size} workers, and waits until all are parked without a task. */
    final void growIdleWorkers(Pool pool, int size) {
        Blocker blocker = new Blocker();
        for (int i = 0; i < size; i++) {
            pool.execute(blocker);
        }
        blocker.release();
        eventually("the tasks complete", () -> pool.getCompletedTaskCount() == size);
        awaitParkedWorkers();
    }

    final void awaitParkedWorkers() {
        eventually(
                "the workers park",
                () -> threads.stream().allMatch(thread -> switch (thread.getState()) {
                    case WAITING, TIMED_WAITING, TERMINATED -> true;
                    default -> false;
                }));
    }

    static void awaitPoolSize(Pool pool, int size) {
        eventually("the pool has " + size + " workers", () -> pool.getPoolSize() == size);
    }

    static void shutDownAndAwait(Pool pool) throws InterruptedException {
        pool.shutdown();
        awaitTerminated(pool);
    }

    static void awaitTerminated(Pool pool) throws InterruptedException {
        assertThat(pool.awaitTermination(PATIENCE_SECONDS, SECONDS))
                .as("%s terminates", pool)
                .isTrue();
    }

    @AfterEach
    final void stopPools() throws InterruptedException {
        for (Pool pool : pools) {
            pool.shutdownNow();
            awaitTerminated(pool);
            assertThat(pool.getPoolSize()).isZero();
        }
        eventually("every worker thread ends", () -> threads.stream().noneMatch(Thread::isAlive));
    }
}
