package dev.baton.sync;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.baton.sync.internal.Backoff;
import dev.baton.sync.internal.Parker;
import dev.baton.sync.internal.StackGuard;
import dev.baton.sync.internal.WaitMode;
import dev.baton.sync.internal.WaitResult;
import dev.baton.sync.internal.WaiterList;
import java.lang.invoke.VarHandle;
import java.util.concurrent.locks.Condition;
import java.util.function.Predicate;

/**
 * The threads waiting on one condition, and the algorithm of {@code await} and {@code signal}. Callers hold the
 * synchronizer.
 *
 * <p>A thread joins the list <em>before</em> releasing, so no signal can fall between the caller's test and its wait.
 *
 * <p>A signal wakes nobody, since the woken thread would only find the signaller holding the lock. It moves the waiter
 * to the synchronizer's queue, where a release wakes it in its turn, unless it {@linkplain ConditionWaiter#backOff barges}
 * before it has parked. A waiter that times out or is interrupted moves itself, and a signal that loses that race
 * goes to the next waiter.
 */
final class ConditionQueue extends WaiterList<ConditionWaiter> {
    private static final Predicate<ConditionWaiter> HAS_MOVED = ConditionQueue::hasMoved;

    final Condition owner;

    private final AbstractQueuedSynchronizer synchronizer;
    private final Backoff backoff = new Backoff();

    ConditionQueue(AbstractQueuedSynchronizer synchronizer, Condition owner) {
        this.synchronizer = synchronizer;
        this.owner = owner;
    }

    /** Releases the synchronizer, waits, and acquires it again. The wait has finished if a signal ended it. */
    WaitResult await(ConditionWaiter waiter, WaitMode mode, long deadline) {
        add(waiter, /* atFront= */ false);
        try {
            synchronizer.releaseFully(waiter.argument);
        } catch (Throwable stillHeld) {
            remove(waiter);
            throw stillHeld;
        }
        WaitResult result = WaitResult.FINISHED;
        boolean acquired = false;
        try {
            result = waiter.await(mode, deadline);
            if (result != WaitResult.FINISHED) {
                if (!move(waiter)) {
                    // A signal came first after all.
                    result.keepInterrupt();
                    result = WaitResult.FINISHED;
                }
                waiter.await(WaitMode.UNINTERRUPTIBLE, 0);
            }
            acquired = true;
            return result;
        } finally {
            if (acquired) {
                waiter.leave(true);
            } else {
                reacquireAfterFailure(waiter);
                result.keepInterrupt();
            }
        }
    }

    /** Moves the first waiter to the synchronizer's queue, and returns whether there was one. */
    @CanIgnoreReturnValue
    boolean signal() {
        for (ConditionWaiter waiter = first(); waiter != null; waiter = first()) {
            StackGuard.reserveForOneStep();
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

    /**
     * Of a signal and a time-out that race, exactly one moves the waiter. The two lists are locked one after the other: a
     * virtual thread that parked for the second while it held the first could be kept from ever running again.
     */
    @CanIgnoreReturnValue
    private boolean move(ConditionWaiter waiter) {
        if (!remove(waiter)) {
            return false;
        }
        waiter.queue.join(waiter);
        return true;
    }

    /** Callers unlock in a {@code finally} block, so even a {@code tryAcquire} that throws must end with the lock. */
    private void reacquireAfterFailure(ConditionWaiter waiter) {
        move(waiter);
        while (!waiter.queue.contains(waiter)) {
            // A signaller is half-way through the move.
            Parker.nap(owner);
        }
        waiter.leave(false);
        synchronizer.acquire(waiter.argument);
    }

    /** Returns whether a spin ended with the waiter in the synchronizer's queue. Only the next to be signalled spins. */
    boolean spinForSignal(ConditionWaiter waiter, long limitNanos) {
        return first() == waiter && backoff.spinInLineUntil(waiter, HAS_MOVED, limitNanos);
    }

    /** The same for any waiter. It pays only if the waiter may then barge. */
    boolean spinOrYieldForSignal(ConditionWaiter waiter, long limitNanos) {
        return backoff.spinUntil(waiter, HAS_MOVED, limitNanos);
    }

    private static boolean hasMoved(ConditionWaiter waiter) {
        // Or the compiler could reuse its last reading of the waiter's list, and never see the move.
        VarHandle.acquireFence();
        return waiter.queue.contains(waiter);
    }
}
