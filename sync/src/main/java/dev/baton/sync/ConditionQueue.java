package dev.baton.sync;

import dev.baton.sync.internal.Backoff;
import dev.baton.sync.internal.Parker;
import dev.baton.sync.internal.WaitMode;
import java.lang.invoke.MethodHandles;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.RejectedExecutionException;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The threads waiting on one condition, and the algorithm of {@code await} and {@code signal}.
 *
 * <p>The list is guarded by the synchronizer. A thread joins it <em>before</em> releasing, and a signaller must hold
 * the synchronizer, so no signal can fall between the caller's test and its wait.
 *
 * <p>A signal wakes nobody, since the woken thread would only find the signaller holding the lock. It moves the waiter
 * to the synchronizer's queue, where a release wakes it in its turn. A waiter that times out or is interrupted moves
 * itself, and a signal that loses that race goes to the next waiter.
 *
 * <p>The only allocation comes before the release, so a full heap fails an {@code await} with nothing changed.
 */
final class ConditionQueue {
    private static final Predicate<ConditionWaiter> IS_MOVED = ConditionWaiter::isMoved;

    static {
        // A class whose initialization meets a full heap stays broken for good.
        try {
            MethodHandles.lookup().ensureInitialized(ForkJoinPool.class);
            MethodHandles.lookup().ensureInitialized(ConditionWaiter.class);
        } catch (IllegalAccessException impossible) {
            throw new AssertionError(impossible);
        }
    }

    private final AbstractQueuedSynchronizer synchronizer;
    private final Object blocker;
    private final Backoff backoff = new Backoff();
    private @Nullable ConditionWaiter first;
    private @Nullable ConditionWaiter last;

    ConditionQueue(AbstractQueuedSynchronizer synchronizer, Object blocker) {
        this.synchronizer = synchronizer;
        this.blocker = blocker;
    }

    /**
     * Releases the synchronizer, waits, and acquires it again. An interrupt is left in the thread's status.
     *
     * @return true if signalled, false if patience ran out first
     */
    boolean await(WaitMode mode, long deadline) {
        requireHeld();
        ConditionWaiter waiter = new ConditionWaiter(synchronizer, synchronizer.getState(), blocker);
        add(waiter);
        boolean nextInLine = first == waiter;
        releaseFully(waiter);
        try {
            if (nextInLine && backoff.spinInLineUntil(waiter, IS_MOVED, mode.nanosUntil(deadline))) {
                return true;
            }
            return parkUntilSignalled(waiter, mode, deadline);
        } finally {
            // Only if the wait threw, as on stack overflow, is the waiter not moved yet.
            waiter.tryMove();
            reacquire(waiter);
        }
    }

    void signal() {
        requireHeld();
        boolean delivered = false;
        while (!delivered && first != null) {
            delivered = move(first);
        }
    }

    void signalAll() {
        requireHeld();
        while (first != null) {
            move(first);
        }
    }

    boolean hasWaiters() {
        requireHeld();
        ConditionWaiter waiter = first;
        while (waiter != null && waiter.isMoved()) {
            waiter = waiter.later;
        }
        return waiter != null;
    }

    List<Thread> threads() {
        requireHeld();
        List<Thread> threads = new ArrayList<>();
        for (ConditionWaiter waiter = first; waiter != null; waiter = waiter.later) {
            Thread thread = waiter.thread;
            if (thread != null && !waiter.isMoved()) {
                threads.add(thread);
            }
        }
        return threads;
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

    private boolean parkUntilSignalled(ConditionWaiter waiter, WaitMode mode, long deadline) {
        // Asked before the look below: a release after that look must know to unpark this thread.
        waiter.requestWakeUp();
        boolean interrupted = false;
        while (!waiter.isMoved()) {
            if (mode.mustGiveUp(deadline)) {
                return !waiter.tryMove();
            }
            park(waiter, mode, deadline);
            interrupted |= mode.deferInterrupt();
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
        return true;
    }

    private void park(ConditionWaiter waiter, WaitMode mode, long deadline) {
        if (mode == WaitMode.TIMED) {
            Parker.park(blocker, mode, deadline);
            return;
        }
        try {
            // Lets a ForkJoinPool start a spare thread while this one waits.
            ForkJoinPool.managedBlock(waiter);
        } catch (RejectedExecutionException | OutOfMemoryError noSpareThread) {
            waiter.block();
        } catch (InterruptedException poolStopping) {
            Thread.currentThread().interrupt();
        }
    }

    /** Callers unlock in a {@code finally} block, so even a {@code tryAcquire} that throws must end with the lock. */
    private void reacquire(ConditionWaiter waiter) {
        boolean acquired = false;
        try {
            acquired = synchronizer.waitInQueue(waiter, WaitMode.UNINTERRUPTIBLE, 0);
        } finally {
            if (!acquired) {
                synchronizer.acquire(waiter.argument);
            }
            remove(waiter);
        }
    }

    private boolean move(ConditionWaiter waiter) {
        remove(waiter);
        return waiter.tryMove();
    }

    private void add(ConditionWaiter waiter) {
        waiter.earlier = last;
        if (last == null) {
            first = waiter;
        } else {
            last.later = waiter;
        }
        last = waiter;
    }

    /** Unlinks the waiter, unless that has been done. */
    private void remove(ConditionWaiter waiter) {
        ConditionWaiter earlier = waiter.earlier;
        ConditionWaiter later = waiter.later;
        if (earlier != null) {
            earlier.later = later;
        } else if (first == waiter) {
            first = later;
        } else {
            return;
        }
        if (later != null) {
            later.earlier = earlier;
        } else {
            last = earlier;
        }
        waiter.earlier = null;
        waiter.later = null;
    }

    private void requireHeld() {
        if (!synchronizer.isHeldExclusively()) {
            throw new IllegalMonitorStateException("The current thread does not hold this condition's lock");
        }
    }
}
