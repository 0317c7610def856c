package dev.baton.queues;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.baton.sync.internal.Backoff;
import dev.baton.sync.internal.Parker;
import dev.baton.sync.internal.StackGuard;
import dev.baton.sync.internal.WaitMode;
import dev.baton.sync.internal.WaitResult;
import dev.baton.sync.internal.Waiter;
import dev.baton.sync.internal.WaiterList;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * A line of threads that wait outside the end's lock. The counts can be read without it, so neither waiting nor waking
 * needs a lock, and the two ends never take each other's. A woken thread then competes with newcomers.
 *
 * <p>A signal wakes only the first in line, and costs nothing more while that thread is on its way. In return, the thread
 * <em>relays</em>: it signals again once it has left the line and had its turn. So an element whose own signal found a
 * thread on its way is seen by that thread's. A {@link BatchWaiter} that a signal passes over counts as on its way.
 */
final class UnfairCondition extends WaiterList<Waiter> implements EndCondition {
    /** How often a wait looks again if there is no memory for a waiter. Each try costs a full collection. */
    private static final long POLL_NANOS = 10_000_000;

    /** How many back-offs may overtake the longest waiter, where order matters, before threads line up behind it. */
    private static final int MOST_OVERTAKES = 32;

    /** An end that is closer behind than this is working on the cache lines that the opposite end is still writing. */
    private static final int CLOSE_BEHIND = 128;

    /** The pause per slot of distance wanted: about what an operation takes. */
    private static final int NANOS_PER_SLOT = 25;

    /** Added to each pause: the opposite end needs about this long to notice that it may go on, and to fetch its slots. */
    private static final int START_UP_NANOS = 150;

    /** The longest that an end which has run dry stands back for a batch. */
    private static final long BATCH_NANOS = 15_000;

    private static final ToLongFunction<End> CURRENT_LIMIT = End::currentLimit;
    private static final Predicate<End> CAN_PASS = End::canPass;

    private final End end;

    /** Null until needed. Volatile only to publish it: of two made at once, either will do. */
    private volatile @Nullable Backoff backoff;

    /**
     * Whether a thread that is backing off stands in for the first in line, so that nobody need be woken. It keeps the
     * same promise as a woken thread: after clearing this it looks at the count, and relays or joins the line.
     */
    private volatile boolean hasStandIn;

    /** Plain: a lost update allows one more. */
    private byte overtakes;

    /** How much room the next {@link BatchWaiter} wants. Plain, since any value will do. */
    byte nextBatch = Byte.MAX_VALUE;

    UnfairCondition(End end) {
        this.end = end;
    }

    @Override
    public @Nullable Object lockWhenReady(WaitMode mode, long nanos) throws InterruptedException {
        if (nanos <= 0) {
            return end.lockInterruptibly();
        }
        WaitMode.throwIfInterrupted();
        long deadline = mode.deadlineAfter(nanos);
        // Once it has waited, an element may count on this thread, even one that arrives after a look in vain.
        boolean owesRelay = false;
        try {
            while (true) {
                long available = end.availableAtAGlance();
                boolean signalled = false;
                if (available > 0) {
                    giveWay(available, nanos);
                } else {
                    StackGuard.reserveForOneStep();
                    owesRelay = true;
                    signalled = end.isHeldExclusively() ? awaitUnlocked(mode, deadline) : await(mode, deadline);
                }
                // As in the JDK, a signal wins over a later interrupt, but an interrupted thread takes nobody else's
                // element.
                Object outer = signalled ? end.lock() : end.lockInterruptibly();
                boolean keepsLock = false;
                try {
                    keepsLock = end.isReady() || mode.nanosUntil(deadline) <= 0;
                    if (keepsLock) {
                        return outer;
                    }
                } finally {
                    if (!keepsLock) {
                        end.owner = outer;
                        end.afterUnlock();
                    }
                }
            }
        } catch (Throwable leaving) {
            if (owesRelay) {
                signal();
            }
            throw leaving;
        }
    }

    /**
     * Waits until an element is seen to be available, or the time is up. It may return early.
     *
     * @return whether a signal chose this thread
     */
    private boolean await(WaitMode mode, long deadline) throws InterruptedException {
        boolean backsOff;
        EndWaiter waiter;
        try {
            backsOff = shouldBackOff();
            boolean naps = backsOff && shouldNap(mode.nanosUntil(deadline));
            if (backsOff && backOff(mode.nanosUntil(deadline), /* spins= */ !naps)) {
                return false;
            }
            waiter = naps ? new BatchWaiter(this, end) : new EndWaiter(this, end);
        } catch (OutOfMemoryError heapFull) {
            Parker.parkNanos(this, Math.min(POLL_NANOS, mode.nanosUntil(deadline)));
            return false;
        }
        add(waiter, joinsAtFront(backsOff));
        WaitResult result;
        try {
            result = waiter.await(mode, deadline);
        } finally {
            if (waiter.isFirst()) {
                overtakes = 0;
            }
            remove(waiter);
        }
        if (waiter.wasSignalled()) {
            result.keepInterrupt();
            return true;
        }
        result.throwIfInterrupted();
        return false;
    }

    /** For a sink or an {@code equals} that waits on its own queue, and would keep the other waiters from their turn. */
    private boolean awaitUnlocked(WaitMode mode, long deadline) throws InterruptedException {
        StackGuard.reserve();
        end.release(1);
        try {
            return await(mode, deadline);
        } finally {
            end.acquire(1);
        }
    }

    @Override
    public void signal() {
        Waiter sleeper = sleeperToWake(/* coming= */ 0);
        if (sleeper != null && end.maySoonPass()) {
            sleeper.wake();
        }
    }

    @Override
    public boolean prepareToSignal(int mostElements) {
        if (sleeperToWake(mostElements) == null) {
            return false;
        }
        StackGuard.reserveForOneStep();
        return true;
    }

    /**
     * Returns null if nobody waits, or a thread is already on its way or will come by itself.
     *
     * @param coming how many more elements may pass the opposite end before the signal
     */
    private @Nullable Waiter sleeperToWake(int coming) {
        Waiter first = first();
        if (first == null || hasStandIn || !first.wantsWakeUp()) {
            return null;
        }
        return first instanceof BatchWaiter napper && napper.ignoresSignalsAfter(coming) ? null : first;
    }

    // Back-off, which a first reading can skip.

    boolean shouldBackOff() {
        if (backoff().skipsThisWait()) {
            return false;
        }
        if (end.servesAPool() || first() == null) {
            return true;
        }
        overtakes = (byte) Math.min(overtakes + 1, MOST_OVERTAKES + 1);
        return overtakes <= MOST_OVERTAKES;
    }

    /**
     * A pool wakes its newest idle worker, whose cache is the warmest. But one that backed off in vain may share a processor
     * with the submitter, so it lets a sleeper try.
     */
    private boolean joinsAtFront(boolean backedOff) {
        Waiter first = first();
        return end.servesAPool() && (!backedOff || (first != null && !first.wantsWakeUp()));
    }

    /** Not behind other waiters, each of which would have to wait for whole batches. Two that come at once may both nap. */
    private boolean shouldNap(long limitNanos) {
        return BatchWaiter.suits(end, limitNanos)
                && first() == null
                && backoff().isWorthNapping();
    }

    /** Stands back for a batch, or spins for one element. Returns whether one came. */
    private boolean backOff(long limitNanos, boolean spins) {
        boolean standsIn = first() != null && !hasStandIn;
        if (standsIn) {
            hasStandIn = true;
        }
        try {
            long paused = letAdvance(Long.MAX_VALUE, Math.min(limitNanos, BATCH_NANOS));
            return end.canPass() || (spins && backoff().spinUntil(end, CAN_PASS, limitNanos - paused));
        } finally {
            if (standsIn) {
                hasStandIn = false;
            }
        }
    }

    /** Lets the opposite end get ahead if it is only just in front. A single element is no sign of a stream. */
    @Override
    public void giveWay(long available, long limitNanos) {
        if (available > 1 && available < CLOSE_BEHIND && available < end.capacity() / 4) {
            try {
                letAdvance(CLOSE_BEHIND, limitNanos);
            } catch (OutOfMemoryError noRoomForABackoff) {
                // Taking elements may be what frees the heap.
            }
        }
    }

    /** Lets a thread that is passing one element after another keep the lock, and its cache lines, for a while. */
    void letHolderAdvance() {
        try {
            // The opposite end's limit rises with this end's count.
            backoff().letAdvance(end.opposite, CURRENT_LIMIT, Long.MAX_VALUE);
        } catch (OutOfMemoryError noRoomForABackoff) {
            // The caller may need the lock to finish a hand-off.
        }
    }

    /** Returns whether this end was seen to pass elements quickly. It allocates nothing, as a wait on a full heap repeats it. */
    boolean isHolderAdvancing() {
        Backoff seen = backoff;
        return seen != null && seen.isAdvancing(end.opposite, CURRENT_LIMIT);
    }

    /** Lets at most about a quarter of the capacity pass, or the opposite end would soon have to wait in its turn. */
    @CanIgnoreReturnValue
    private long letAdvance(long slots, long limitNanos) {
        long nanos = Math.min(slots, Math.max(1, end.capacity() / 4)) * NANOS_PER_SLOT + START_UP_NANOS;
        return backoff().letAdvance(end, CURRENT_LIMIT, Math.min(limitNanos, nanos));
    }

    Backoff backoff() {
        Backoff seen = backoff;
        if (seen == null) {
            seen = new Backoff();
            backoff = seen;
        }
        return seen;
    }
}
