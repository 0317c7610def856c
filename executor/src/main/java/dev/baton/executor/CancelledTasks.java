package dev.baton.executor;

import dev.baton.sync.ReentrantLock;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Clears cancelled futures out of the queue, in batches.
 *
 * <p>Removing each as it is cancelled would search the queue every time. Instead the queue is swept when a submitter
 * finds it full, and when there have been enough cancellations to account for half of it. In the second case each
 * cancellation pays for two steps of the sweep, so any number of them, in any order, take linear time.
 */
final class CancelledTasks {
    private static final int SMALLEST_BATCH = 64;

    private final ThreadPoolExecutor pool;
    private final boolean enabled;
    private final AtomicLong cancellations = new AtomicLong();
    private final ReentrantLock sweeping = new ReentrantLock();

    /** The cancellations that a finished sweep has dealt with. Written under the lock. */
    private volatile long swept;

    CancelledTasks(ThreadPoolExecutor pool, boolean enabled) {
        this.pool = pool;
        this.enabled = enabled;
    }

    /** Notes a cancelled future that may be in the queue, and sweeps if enough have gathered. */
    void noteCancellation() {
        if (enabled) {
            long cancellation = cancellations.incrementAndGet();
            long unswept = cancellation - swept;
            if (unswept >= SMALLEST_BATCH && unswept >= pool.backlog.size() / 2) {
                sweepUpTo(cancellation);
            }
        }
    }

    /**
     * Sweeps if there may be anything to find, and tells whether a refused submitter should try again. It should even
     * if nothing was left to sweep, since somebody else's sweep may have finished after the refusal.
     */
    boolean reclaimRoom() {
        long latest = cancellations.get();
        if (swept < latest) {
            sweepUpTo(latest);
        }
        return latest > 0;
    }

    private void sweepUpTo(long cancellation) {
        sweeping.lock();
        try {
            if (swept < cancellation) {
                long latest = cancellations.get();
                pool.backlog
                        .removeIf(task -> task instanceof FutureTask<?> future && future.isCancelled())
                        .forEach(pool.events::taskRemoved);
                swept = latest;
            }
        } finally {
            sweeping.unlock();
        }
        pool.tasksRemoved();
    }
}
