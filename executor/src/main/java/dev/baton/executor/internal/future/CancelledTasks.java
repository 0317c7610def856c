package dev.baton.executor.internal.future;

import dev.baton.executor.internal.backlog.Backlog;
import dev.baton.sync.ReentrantLock;
import dev.baton.sync.internal.StackGuard;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Predicate;

/**
 * Clears cancelled futures out of the backlog.
 *
 * <p>Removing each as it is cancelled would search the queue every time. Instead the queue is swept once there have
 * been enough cancellations to account for half of it, so that each pays for two steps of the sweep. A submitter that
 * finds the queue full removes just the one that it needs.
 */
public final class CancelledTasks {
    private static final int SMALLEST_BATCH = 64;

    private final Backlog backlog;
    private final Predicate<Runnable> claim;
    private final Runnable afterRemoval;
    private final ReentrantLock sweeping = new ReentrantLock();
    private final AtomicLong cancelled = new AtomicLong();
    private final AtomicLong departed = new AtomicLong();

    /** The cancellations that a finished search of the whole queue has dealt with. Written under the lock. */
    private volatile long swept;

    /** The claim accepts a job that may go, and accounts for it. Each removal is reported: it may end the pool. */
    public CancelledTasks(Backlog backlog, Predicate<Runnable> claim, Runnable afterRemoval) {
        this.afterRemoval = afterRemoval;
        this.backlog = backlog;
        this.claim = claim;
    }

    /** Notes a cancelled future in the queue, and sweeps if enough have gathered. */
    public void noteCancellation() {
        long cancellation = cancelled.incrementAndGet();
        long unswept = cancellation - swept;
        if (unswept < SMALLEST_BATCH || unswept < backlog.size() / 2 || backlog.isLockedByCaller()) {
            return;
        }
        StackGuard.reserve();
        sweeping.lock();
        try {
            if (swept < cancellation) {
                long latest = cancelled.get();
                backlog.removeIf(claim);
                swept = latest;
            }
        } finally {
            sweeping.unlock();
        }
        afterRemoval.run();
    }

    /** Notes that such a future has left the queue, so that nobody searches for it. */
    public void noteDeparture() {
        departed.updateAndGet(gone -> Math.min(gone + 1, cancelled.get()));
    }

    /** Removes cancelled futures until the refused job is accepted, or none is left. */
    public boolean makeRoomFor(Runnable job, Predicate<Runnable> tryAccept) {
        // Tries even if it found none: another's sweep may have ended since the refusal.
        for (long seen = cancelled.get(); seen > 0; seen = cancelled.get()) {
            boolean removed = swept < seen && !backlog.isLockedByCaller() && removeOne();
            if (removed) {
                afterRemoval.run();
            }
            if (tryAccept.test(job)) {
                return true;
            }
            if (!removed && cancelled.get() == seen) {
                break;
            }
        }
        return false;
    }

    private boolean removeOne() {
        StackGuard.reserve();
        sweeping.lock();
        try {
            long gone = departed.get();
            long latest = cancelled.get();
            if (gone < latest && backlog.removeOne(claim)) {
                return true;
            }
            swept = latest;
            // Some left without a word, through remove for example.
            departed.accumulateAndGet(latest, Math::max);
            return false;
        } finally {
            sweeping.unlock();
        }
    }
}
