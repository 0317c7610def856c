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

    /**
     * Where it may, a thread whose signal comes during its back-off barges. Otherwise it would park behind those in the queue
     * that are asleep, and the next would park behind it. It can {@link #leave} from any place in the queue.
     */
    @Override
    protected boolean backOff(long limitNanos) {
        if (!condition.contains(this)) {
            return super.backOff(limitNanos);
        }
        return synchronizer.letsSignalledThreadsBarge()
                ? condition.spinOrYieldForSignal(this, limitNanos) && (barge(limitNanos) || super.backOff(limitNanos))
                : condition.spinForSignal(this, limitNanos) && super.backOff(limitNanos);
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
