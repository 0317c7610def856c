package dev.baton.queues;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import dev.baton.sync.AbstractQueuedSynchronizer.ConditionObject;
import dev.baton.sync.internal.StackGuard;
import dev.baton.sync.internal.WaitMode;
import org.jspecify.annotations.Nullable;

/**
 * Waits on a condition of the end's fair lock. A signal takes that lock, and lines up on it as many waiters as can go
 * on. So they come before every later caller, even one that would not wait.
 *
 * <p>A waiter holds the lock from its request to its await, so the signal cannot come between them.
 */
@SuppressWarnings("GuardedBy") // The checker knows only monitors and Locks.
final class FairCondition implements EndCondition {
    private final End end;
    private final ConditionObject condition;

    /** Written under the end's lock. */
    private volatile boolean signalRequested;

    /** The threads that await the condition, and those on their way back from there. */
    @GuardedBy("end")
    private int waiting;

    FairCondition(End end) {
        this.end = end;
        condition = end.new ConditionObject();
    }

    @Override
    public @Nullable Object lockWhenReady(WaitMode mode, long nanos) throws InterruptedException {
        if (nanos <= 0) {
            signal();
        }
        Object outer = end.lockInterruptibly();
        try {
            if (nanos > 0 && (signalRequested || !end.isReady())) {
                await(mode, mode.deadlineAfter(nanos));
            }
            return outer;
        } catch (Throwable failure) {
            end.owner = outer;
            end.afterUnlock();
            throw failure;
        }
    }

    private void await(WaitMode mode, long deadline) throws InterruptedException {
        // Enough to wait, and then to signal.
        StackGuard.reserve();
        // Behind sleepers, a thread waits even if there is an element. They signal it as they leave.
        boolean isBehind = end.hasWaiters(condition);
        signalBeyond(0);
        boolean ready = false;
        waiting++;
        try {
            for (; ; isBehind = false) {
                signalRequested = true;
                ready = !isBehind && end.isReady();
                if (ready || mode.nanosUntil(deadline) <= 0) {
                    return;
                }
                if (mode == WaitMode.TIMED) {
                    condition.awaitNanos(mode.nanosUntil(deadline));
                } else {
                    condition.await();
                }
            }
        } finally {
            waiting--;
            signalBeyond(ready ? 1 : 0);
        }
    }

    @Override
    public void signal() {
        if (signalRequested && end.canPass()) {
            StackGuard.reserveForOneStep();
            Object outer = end.lockWithoutReserve();
            try {
                signalBeyond(0);
            } finally {
                end.owner = outer;
                end.afterUnlock();
            }
        }
    }

    /** For a caller that cannot wait. The opposite end may have raised its count, and not yet have signalled. */
    @Override
    public void giveWay(long available, long limitNanos) {
        signal();
    }

    /** Signals for what is available beyond the caller's own needs, and those of threads already signalled. */
    private void signalBeyond(int ownNeeds) {
        int asleep = end.getWaitQueueLength(condition);
        long spare = end.available() - ownNeeds - (waiting - asleep);
        for (; spare > 0 && asleep > 0; spare--, asleep--) {
            condition.signal();
        }
        signalRequested = asleep > 0;
    }

    @Override
    public boolean prepareToSignal(int mostElements) {
        if (!signalRequested) {
            return false;
        }
        StackGuard.reserve();
        return true;
    }
}
