package dev.baton.queues;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.baton.sync.internal.Backoff;
import dev.baton.sync.internal.Parker;
import dev.baton.sync.internal.StackGuard;
import dev.baton.sync.internal.WaitMode;
import dev.baton.sync.internal.Waiter;
import dev.baton.sync.internal.WaiterList;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * A line of threads that wait outside the end's lock. The counts can be read without it, so neither waiting nor waking
 * needs a lock, and the two ends never take each other's. A woken thread then competes with newcomers.
 *
 * <p>A signal wakes only the first in line, and costs nothing more until that thread has run. In return, a thread that
 * leaves the line <em>relays</em> the signal if there is more than it needs. It leaves and then reads the opposite count,
 * so an element that it misses is signalled to the next in line by the opposite end.
 */
final class UnfairCondition extends WaiterList<Waiter> implements EndCondition {
    /** An end that is closer behind than this is working on the cache lines that the opposite end is still writing. */
    private static final int CLOSE_BEHIND = 128;

    /** The pause per slot of distance wanted: about what an operation takes. */
    private static final int NANOS_PER_SLOT = 25;

    /** The longest that an end which has run dry stands back for a batch. */
    private static final long BATCH_NANOS = 15_000;

    private static final ToLongFunction<End> CURRENT_LIMIT = End::currentLimit;
    private static final Predicate<End> CAN_PASS = End::canPass;

    private final End end;

    /** Null until needed. Volatile only to publish it: of two made at once, either will do. */
    private volatile @Nullable Backoff backoff;

    /** Whether a thread that is backing off stands in for the first in line, as if it had been woken. */
    private volatile boolean hasStandIn;

    /** Plain: a waiter may join the line at either end. */
    boolean newestFirst;

    UnfairCondition(End end) {
        this.end = end;
    }

    @Override
    public @Nullable Thread lockWhenReady(WaitMode mode, long nanos) throws InterruptedException {
        try {
            for (long left = nanos; ; ) {
                long available = end.availableAtAGlance();
                if (available > 0) {
                    keepDistance(available, left);
                } else if (left > 0) {
                    left = end.isHeldExclusively() ? awaitUnlocked(mode, left) : await(mode, left);
                }
                Thread outer = end.lockInterruptibly();
                boolean done = false;
                try {
                    done = end.isReady() || left <= 0;
                    if (done) {
                        return outer;
                    }
                } finally {
                    if (!done) {
                        end.owner = outer;
                        end.afterUnlock();
                    }
                }
            }
        } catch (Throwable givingUp) {
            signal();
            throw givingUp;
        }
    }

    /** Waits until an element is seen to be available, or the caller must give up. Returns the time that is left. */
    @CanIgnoreReturnValue
    long await(WaitMode mode, long nanos) {
        long deadline = mode.deadlineAfter(nanos);
        if (!backOff(nanos)) {
            // Enough to wait, to leave the line and to relay.
            StackGuard.reserveForOneStep();
            Waiter waiter = new ConditionObject();
            add(waiter, /* atFront= */ newestFirst);
            try {
                waiter.await(mode, deadline);
            } finally {
                remove(waiter);
            }
        }
        if (first() != null && end.availableInSight() > 1) {
            signal();
        }
        return mode.nanosUntil(deadline);
    }


    /** For a sink or an {@code equals} that waits on its own queue, and would keep the other waiters from their turn. */
    private long awaitUnlocked(WaitMode mode, long nanos) {
        StackGuard.reserve();
        end.release(1);
        try {
            return await(mode, nanos);
        } finally {
            end.acquire(1);
        }
    }

    @Override
    public void signal() {
        Waiter sleeper = sleeperToWake();
        if (sleeper != null) {
            sleeper.wake();
        }
    }

    @Override
    public void reserveStackToSignal() {
        if (sleeperToWake() != null) {
            StackGuard.reserveForOneStep();
        }
    }

    /** Returns null if nobody waits, or a thread is already on its way. */
    private @Nullable Waiter sleeperToWake() {
        Waiter first = first();
        return first != null && !hasStandIn && first.wantsWakeUp() ? first : null;
    }

    // Back-off, which a first reading can skip.

    /** Stands back for a batch, or spins for one element. Returns whether one came. */
    private boolean backOff(long limitNanos) {
        if (backoff().skipsThisWait()) {
            return false;
        }
        boolean standsIn = first() != null && !hasStandIn;
        if (standsIn) {
            // Enough to relay.
            StackGuard.reserveForOneStep();
            hasStandIn = true;
        }
        try {
            long paused = letAdvance(Long.MAX_VALUE, Math.min(limitNanos, BATCH_NANOS));
            return end.canPass() || backoff().spinUntil(end, CAN_PASS, limitNanos - paused);
        } finally {
            if (standsIn) {
                hasStandIn = false;
            }
        }
    }

    /** Lets the opposite end get ahead if it is only just in front. A single element is no sign of a stream. */
    @Override
    public void keepDistance(long available, long limitNanos) {
        if (available > 1 && available < CLOSE_BEHIND && available < end.capacity() / 4) {
            try {
                letAdvance(CLOSE_BEHIND, limitNanos);
            } catch (OutOfMemoryError noRoomForABackoff) {
                // Taking elements may be what frees the heap.
            }
        }
    }

    /** Never for more than a quarter of the capacity, or the opposite end would soon have to wait in its turn. */
    @CanIgnoreReturnValue
    private long letAdvance(long slots, long limitNanos) {
        long nanos = Math.min(slots, Math.max(1, end.capacity() / 4)) * NANOS_PER_SLOT;
        return backoff().letAdvance(end, CURRENT_LIMIT, Math.min(limitNanos, nanos));
    }

    private Backoff backoff() {
        Backoff seen = backoff;
        if (seen == null) {
            seen = new Backoff();
            backoff = seen;
        }
        return seen;
    }

    /** One thread's wait. Readers of thread dumps know an idle thread by this name. */
    private final class ConditionObject extends Waiter {
        @Override
        protected boolean tryFinish() {
            return end.canPass();
        }

        @Override
        protected boolean backOff(long limitNanos) {
            return false;
        }

        @Override
        protected Object blocker() {
            return this;
        }

        @Override
        protected void parkForkJoinWorker() {
            Parker.parkManagedIfPossible(this);
        }
    }
}
