package dev.baton.sync;

import dev.baton.sync.internal.Parker;
import java.util.concurrent.RejectedExecutionException;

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
        try {
            if (condition.contains(this)) {
                Parker.parkManaged(this);
                return;
            }
        } catch (RejectedExecutionException | OutOfMemoryError noSpareThread) {
            // Waits without one, as the JDK's conditions do.
        }
        Parker.parkUnlessWoken(this);
    }
}
