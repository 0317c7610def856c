package dev.baton.queues;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import com.google.errorprone.annotations.concurrent.GuardedBy;
import dev.baton.sync.AbstractQueuedSynchronizer;
import dev.baton.sync.internal.Backoff;
import dev.baton.sync.internal.QueueCondition;
import dev.baton.sync.internal.StackGuard;
import dev.baton.sync.internal.WaitMode;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * "Not full" or "not empty": the condition of one {@link End}'s lock, which the opposite end makes true. A signal needs
 * that lock, which two locks are meant to keep the opposite end away from. So it signals only on request.
 *
 * <h2>Why no wake-up is lost</h2>
 *
 * <pre>
 * waiter:        request a signal;  read the opposite count;  await if no element may pass
 * opposite end:  raise its count;   read the request;         if there is one, take the waiter's lock and signal
 * </pre>
 *
 * <p>All four accesses are volatile, so at least one side sees the other's write. The waiter holds its lock from the
 * request to the await, so the signal cannot come between them.
 *
 * <p>A signal clears the request, so a burst of operations pays for one. In return the woken thread renews the request
 * for those still waiting, and signals the next if there is enough for two. A fair end instead signals as many waiters
 * as can go on, which lines them up on the lock ahead of later callers.
 */
@SuppressWarnings("GuardedBy") // The checker knows only monitors and Locks.
final class EndCondition {
    /** An end that is closer behind than this is working on the cache lines that the opposite end is still writing. */
    private static final int CLOSE_BEHIND = 128;

    /** The pause per slot of distance wanted: about what an operation takes. */
    private static final int NANOS_PER_SLOT = 25;

    /** The longest that an end which has run dry stands back for a batch. */
    private static final long BATCH_NANOS = 15_000;

    private static final ToLongFunction<End> CURRENT_LIMIT = End::currentLimit;
    private static final Predicate<End> CAN_PASS = EndCondition::canPass;

    private final End end;

    /** Written under the end's lock. */
    private volatile boolean signalRequested;

    /** Null until needed. Volatile only to publish it: of two made at once, either will do. */
    private volatile @Nullable Backoff backoff;

    /** Null until a thread has to wait. */
    @GuardedBy("end")
    private @Nullable ConditionObject condition;

    /** The threads that await the condition, and those on their way back from there. */
    @GuardedBy("end")
    private int waiting;

    EndCondition(End end) {
        this.end = end;
    }

    /**
     * Waits until an element may pass. Needs the lock. A caller that then passes none calls {@link #signalNext}.
     *
     * @return false if the time ran out first
     */
    @CanIgnoreReturnValue
    boolean await(WaitMode mode, long nanos) throws InterruptedException {
        if (nanos <= 0) {
            return false;
        }
        long deadline = mode.deadlineAfter(nanos);
        // Enough to let go of the lock, wait for it again, and then signal.
        StackGuard.reserve();
        if (condition == null) {
            condition = new ConditionObject(end);
        }
        boolean ready = false;
        waiting++;
        try {
            backOff(nanos);
            ready = end.isReady();
            while (!ready) {
                signalRequested = true;
                ready = end.isReady();
                if (ready || mode.nanosUntil(deadline) <= 0) {
                    break;
                }
                if (mode == WaitMode.TIMED) {
                    condition.awaitNanos(mode.nanosUntil(deadline));
                } else {
                    condition.await();
                }
            }
            return ready;
        } finally {
            waiting--;
            signalNext(ready ? 1 : 0);
        }
    }

    /** Called by the opposite end, with neither lock held, after it has raised its count. */
    void signalIfRequested() {
        if (signalRequested && canPass(end)) {
            StackGuard.reserveForOneStep();
            Thread outer = end.lockToLook();
            try {
                signalNext(0);
            } finally {
                end.owner = outer;
                end.afterUnlock();
            }
        }
    }

    /** Signals for what is available beyond the caller's own needs, and those of threads already woken. Needs the lock. */
    void signalNext(int ownNeeds) {
        int asleep = condition == null || waiting == 0 ? 0 : end.getWaitQueueLength(condition);
        // Requested before the look, or an element that came between the two would be neither seen nor signalled.
        setRequest(asleep > 0);
        if (condition == null || asleep == 0) {
            return;
        }
        long spare = end.available() - ownNeeds - (waiting - asleep);
        if (end.fair) {
            for (long signals = Math.min(spare, asleep); signals > 0; signals--) {
                condition.signal();
            }
        } else if (spare > 0) {
            condition.signal();
            signalRequested = false;
        }
    }

    /** Writes only a change, since the opposite end reads this cache line for every element. */
    private void setRequest(boolean requested) {
        if (signalRequested != requested) {
            signalRequested = requested;
        }
    }

    /** Lets the opposite end overflow the stack before it changes anything, instead of on its way to signal. */
    void reserveStackToSignal() {
        if (signalRequested) {
            StackGuard.reserve();
        }
    }

    // Back-off, which a first reading can skip.

    /**
     * Lets go of the lock for a moment, to stand back for a batch or to spin for one element. Meanwhile this thread is
     * like one that has been woken and is on its way: nobody need signal, since it will renew the request.
     */
    private void backOff(long limitNanos) {
        if (end.fair || backoff().skipsThisWait()) {
            return;
        }
        setRequest(false);
        end.release(1);
        try {
            long paused = letAdvance(Long.MAX_VALUE, Math.min(limitNanos, BATCH_NANOS));
            if (!canPass(end)) {
                backoff().spinUntil(end, CAN_PASS, limitNanos - paused);
            }
        } finally {
            end.acquire(1);
        }
    }

    /**
     * Lets the opposite end get ahead if it is only just in front. A single element is no sign of a stream. It runs
     * before the lock is taken, and reads the end's fields as hints.
     */
    void keepDistance(long available, long limitNanos) {
        if (available > 1 && available < CLOSE_BEHIND && available < end.capacity() / 4 && !end.fair) {
            try {
                letAdvance(CLOSE_BEHIND, limitNanos);
            } catch (OutOfMemoryError noRoomForABackoff) {
                // Taking elements may be what frees the heap.
            }
        }
    }

    void keepDistance(long limitNanos) {
        keepDistance(end.availableAtAGlance(), limitNanos);
    }

    /** Never for more than a quarter of the capacity, or the opposite end would soon have to wait in its turn. */
    @CanIgnoreReturnValue
    private long letAdvance(long slots, long limitNanos) {
        long nanos = Math.min(slots, Math.max(1, end.capacity() / 4)) * NANOS_PER_SLOT;
        return backoff().letAdvance(end, CURRENT_LIMIT, Math.min(limitNanos, nanos));
    }

    private static boolean canPass(End end) {
        return end.availableInSight() > 0;
    }

    private Backoff backoff() {
        Backoff seen = backoff;
        if (seen == null) {
            seen = new Backoff();
            backoff = seen;
        }
        return seen;
    }

    /** Named like its superclass, since readers of thread dumps know an idle thread by that name. */
    @SuppressWarnings("serial") // Never serialized.
    private static final class ConditionObject extends AbstractQueuedSynchronizer.ConditionObject
            implements QueueCondition {
        ConditionObject(End end) {
            end.super();
        }
    }
}
