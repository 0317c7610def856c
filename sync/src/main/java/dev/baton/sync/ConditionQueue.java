package dev.baton.sync;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.baton.sync.internal.Backoff;
import dev.baton.sync.internal.QueueCondition;
import dev.baton.sync.internal.StackGuard;
import dev.baton.sync.internal.WaitMode;
import dev.baton.sync.internal.WaiterList;
import java.util.concurrent.locks.Condition;
import org.jspecify.annotations.Nullable;

/**
 * The threads waiting on one condition, and the algorithm of {@code await} and {@code signal}. Callers hold the
 * synchronizer.
 *
 * <p>A thread joins the list <em>before</em> releasing, so no signal can fall between the caller's test and its wait.
 *
 * <p>A signal wakes nobody, since the woken thread would only find the signaller holding the lock. It moves the waiter
 * to the synchronizer's queue, where a release wakes it in its turn. A waiter that times out or is interrupted moves
 * itself, and a signal that loses that race goes to the next waiter.
 */
final class ConditionQueue extends WaiterList<ConditionWaiter> {
    final Condition owner;

    private final AbstractQueuedSynchronizer synchronizer;
    private final boolean newestFirst;
    private final @Nullable Backoff backoff;

    ConditionQueue(AbstractQueuedSynchronizer synchronizer, Condition owner) {
        this.synchronizer = synchronizer;
        this.owner = owner;
        newestFirst = owner instanceof QueueCondition condition && condition.signalsNewestFirst();
        backoff = owner instanceof QueueCondition ? null : new Backoff();
    }

    /**
     * Releases the synchronizer, waits, and acquires it again. An interrupt is left in the thread's status.
     *
     * @return true if signalled, false if an interrupt or the deadline came first
     */
    @CanIgnoreReturnValue
    boolean await(WaitMode mode, long deadline) {
        reserveStack();
        ConditionWaiter waiter = new ConditionWaiter(synchronizer, synchronizer.getState(), this);
        add(waiter, newestFirst);
        releaseFully(waiter);
        boolean signalled = true;
        boolean acquired = false;
        try {
            acquired = waiter.await(mode, deadline);
            if (!acquired) {
                signalled = !move(waiter);
                acquired = waiter.await(WaitMode.UNINTERRUPTIBLE, 0);
            }
            return signalled;
        } finally {
            if (acquired) {
                waiter.leave(true);
            } else {
                reacquireAfterFailure(waiter);
            }
        }
    }

    /** Moves the first waiter to the synchronizer's queue, and returns whether there was one. */
    @CanIgnoreReturnValue
    boolean signal() {
        for (ConditionWaiter waiter = first(); waiter != null; waiter = first()) {
            reserveStack();
            if (move(waiter)) {
                return true;
            }
        }
        return false;
    }

    void signalAll() {
        if (signal()) {
            for (ConditionWaiter waiter = first(); waiter != null; waiter = first()) {
                move(waiter);
            }
        }
    }

    /** Of a signal and a time-out that race, exactly one moves the waiter. The other finds the move complete. */
    @CanIgnoreReturnValue
    @SuppressWarnings("GuardedBy") // The checker knows only monitors and Locks.
    private boolean move(ConditionWaiter waiter) {
        lock();
        try {
            if (!unlink(waiter)) {
                return false;
            }
            waiter.queue.join(waiter);
            return true;
        } finally {
            locked = 0;
        }
    }

    private void reserveStack() {
        if (!(owner instanceof QueueCondition)) {
            StackGuard.reserveForOneStep();
        }
    }

    private void releaseFully(ConditionWaiter waiter) {
        boolean released = false;
        try {
            released = synchronizer.release(waiter.argument);
        } finally {
            if (!released) {
                remove(waiter);
            }
        }
        if (!released) {
            throw new IllegalMonitorStateException("Releasing state " + waiter.argument + " left the lock held");
        }
    }

    /** Callers unlock in a {@code finally} block, so even a {@code tryAcquire} that throws must end with the lock. */
    private void reacquireAfterFailure(ConditionWaiter waiter) {
        move(waiter);
        waiter.leave(false);
        synchronizer.acquire(waiter.argument);
    }

    /** Only the waiter that the next signal will reach spins, and its one spin covers getting the lock back too. */
    boolean backOff(ConditionWaiter waiter, long limitNanos) {
        return backoff != null && first() == waiter && backoff.spinInLineUntil(waiter, Acquirer.FINISHES, limitNanos);
    }
}
