package dev.baton.sync;

import dev.baton.sync.internal.Parker;

/** A waiter that starts in a {@link ConditionQueue}. It cannot finish until it is moved to its synchronizer's queue. */
final class ConditionWaiter extends Acquirer {
    private final ConditionQueue condition;

    ConditionWaiter(AbstractQueuedSynchronizer synchronizer, int heldState, ConditionQueue condition) {
        super(synchronizer, /* shared= */ false, heldState);
        this.condition = condition;
    }

    @Override
    protected Object blocker() {
        return condition.contains(this) ? condition.owner : synchronizer;
    }

    @Override
    protected boolean backOff(long limitNanos) {
        return (!condition.contains(this) || condition.spinForSignal(this, limitNanos)) && super.backOff(limitNanos);
    }

    @Override
    protected void parkForkJoinWorker() {
        if (condition.contains(this)) {
            Parker.parkManagedIfPossible(this);
        } else {
            Parker.parkUnlessWoken(this);
        }
    }
}
