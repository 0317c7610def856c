package dev.baton.sync;

import dev.baton.sync.internal.Parker;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.atomic.AtomicIntegerFieldUpdater;
import org.jspecify.annotations.Nullable;

/** A waiter that starts in a {@link ConditionQueue} and is then moved, once, to its synchronizer's queue. */
final class ConditionWaiter extends Waiter implements ForkJoinPool.ManagedBlocker {
    private static final AtomicIntegerFieldUpdater<ConditionWaiter> MOVED =
            AtomicIntegerFieldUpdater.newUpdater(ConditionWaiter.class, "moved");

    // The condition's list, guarded by the synchronizer.
    @Nullable
    ConditionWaiter earlier;

    @Nullable
    ConditionWaiter later;

    private final Object blocker;
    private volatile int moved;

    ConditionWaiter(AbstractQueuedSynchronizer synchronizer, int heldState, Object blocker) {
        super(synchronizer, Thread.currentThread(), false, heldState);
        this.blocker = blocker;
    }

    boolean isMoved() {
        return moved != 0;
    }

    /** Moves this waiter to the synchronizer's queue. When a signal races a time-out, exactly one of them succeeds. */
    boolean tryMove() {
        if (!MOVED.compareAndSet(this, 0, 1)) {
            return false;
        }
        room.join(this);
        return true;
    }

    @Override
    public boolean isReleasable() {
        return isMoved() || Thread.currentThread().isInterrupted();
    }

    @Override
    public boolean block() {
        // Looks again, since starting a spare thread runs code that may have parked and used up the unpark.
        if (!isReleasable()) {
            Parker.park(blocker);
        }
        return true;
    }
}
