package dev.baton.queues;

import dev.baton.sync.ReentrantLock;
import dev.baton.sync.internal.Backoff;
import dev.baton.sync.internal.WaitMode;
import java.util.concurrent.locks.Condition;
import java.util.function.LongSupplier;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * One end of a two-lock queue: its lock, its count, and the threads that wait there.
 *
 * <p>A <em>turn</em> is the right to pass one element: a free slot at the put end, an element at the take end.
 * The two ends obey one rule: <em>an end's count may run at most {@code lead} ahead of the opposite end's.</em>
 * For producers the lead is the capacity, and the condition is "not full". For consumers the lead is 0, and the
 * condition is "not empty". Counts only grow, so a limit once computed stays safe, and an end reads the opposite count
 * only when it reaches that limit.
 *
 * <h2>Why no wake-up is lost</h2>
 *
 * <pre>
 * waiter:        set signalWanted;  read the opposite count;  await if there is still no turn
 * opposite end:  raise its count;   read signalWanted;        if set, take the waiter's lock and signal
 * </pre>
 *
 * <p>All four accesses are volatile, so at least one side sees the other's write. The waiter holds its lock from the
 * flag to the await, so the signal cannot come between them. The flag is declared in {@link EndLayout}.
 *
 * <p>The signaller clears the flag, so a burst of operations pays for one signal. That puts the woken thread in debt:
 * before it unlocks, it sets the flag again for those still waiting, and wakes the next if a turn is left.
 * While a thread spins or {@linkplain Pace#nap naps} here no signal is sent at all, and that thread takes on the same
 * debt. A nap ends by itself, so the flag that a napper sets, without the lock, is only a hint.
 *
 * <p>A fair end instead keeps the flag set and gets a signal per turn, which lines its waiters up on the lock ahead of
 * later callers. Nobody spins there.
 */
@SuppressWarnings("LockNotBeforeTry") // Callers unlock.
abstract class End extends EndLayout.PaddedFlag {
    private static final Predicate<End> SEES_TURN = End::seesTurn;
    private static final LongSupplier CLOCK = System::nanoTime;

    /**
     * The elements that have passed this end. Raised under the lock, after their slots are filled or cleared. Being
     * volatile, it keeps a consumer from finding a slot still empty, and a producer from filling one not yet cleared.
     */
    volatile long count;

    // The next slot to fill or clear, which Storage moves under this end's lock.
    @Nullable
    Object[] segment;

    int index;

    private final ReentrantLock lock;
    private final Condition turnCame;
    private final Backoff backoff = new Backoff();
    private final Pace pace = new Pace(this);
    private final boolean fair;
    private End opposite = this;
    private volatile int lead;
    private volatile boolean leadEverChanged;

    /** A plain copy of the count, since reading the volatile would wait for the writes before it to land. */
    private long ownCount;

    // Guarded by the lock, like the copy. Comparing the copy and the limit without the lock gives a harmless hint.
    private long limit;
    private int waiting;
    private boolean owesPassOn;

    End(int lead, boolean fair, @Nullable Object[] segment) {
        this.lead = lead;
        this.fair = fair;
        this.segment = segment;
        lock = new ReentrantLock(fair);
        turnCame = lock.newCondition();
    }

    static void connect(End one, End other) {
        one.opposite = other;
        other.opposite = one;
    }

    final void lock() {
        lock.lock();
    }

    final void unlock() {
        try {
            if (owesPassOn) {
                passOn();
            }
        } finally {
            lock.unlock();
        }
    }

    /** Makes the slots just filled or cleared visible to the opposite end. Needs the lock. */
    final void raiseCount(long elements) {
        ownCount += elements;
        count = ownCount;
    }

    /** Returns how many elements may pass now, which is 0 or less if none. Needs the lock. */
    final long turns() {
        limit = currentLimit();
        return limit - ownCount;
    }

    /** Returns whether one element may pass now. Needs the lock. */
    final boolean hasTurn() {
        return ownCount < limit || turns() > 0;
    }

    /** Returns true only if there was an instant during this call with no turn. Needs no lock. */
    final boolean surelyHasNoTurn() {
        // A changing lead would be a third value in the snapshot; then only the lock can tell.
        return ownCount >= limit && !seesTurn() && !leadEverChanged;
    }

    /** Returns true with the lock held if there is a turn now, and otherwise false without it. */
    final boolean lockIfTurn() {
        lock.lock();
        if (hasTurn()) {
            return true;
        }
        lock.unlock();
        return false;
    }

    /**
     * Waits until this end is locked and has a turn.
     *
     * @return true with the lock held; false, without it, if the time ran out
     */
    final boolean lockWithTurn(WaitMode mode, long nanos) throws InterruptedException {
        if (ownCount >= limit && !fair) {
            return spinThenLock(mode, nanos);
        }
        lock.lockInterruptibly();
        return hasTurn() || awaitTurn(mode, mode.deadlineAfter(nanos));
    }

    /** Waits briefly without the lock. The opposite end may leave its turns to this thread, which must pass them on. */
    private boolean spinThenLock(WaitMode mode, long nanos) throws InterruptedException {
        long deadline = mode.deadlineAfter(nanos);
        keepDistance(nanos);
        if (seesTurn()) {
            lock.lockInterruptibly();
        } else {
            try {
                spinOrNap(mode.nanosUntil(deadline));
                lock.lockInterruptibly();
            } catch (InterruptedException | RuntimeException | Error failure) {
                // Leaving without the lock, so somebody else must use the turns that were left to this thread.
                wake(1);
                throw failure;
            }
            owesPassOn = signalWanted != 0;
        }
        return hasTurn() || awaitTurn(mode, deadline);
    }

    /** A nap counts as a spin: it holds the spinner's place, so nobody is signalled meanwhile, and ends by itself. */
    private void spinOrNap(long limitNanos) {
        if (backoff.hasSpinner() || !pace.wantsNap(CLOCK, limitNanos) || !backoff.tryBecomeSpinner()) {
            backoff.spinAloneUntil(this, SEES_TURN, limitNanos);
            pace.yieldToPartner(limitNanos);
            return;
        }
        try {
            // Brings the opposite end to signal(), where it may end the nap early.
            signalWanted = 1;
            pace.nap(turnCame, limitNanos);
        } finally {
            backoff.stopBeingSpinner();
        }
    }

    final void keepDistance(long limitNanos) {
        if (!fair) {
            pace.keepDistance(lead + opposite.lead, limitNanos);
        }
    }

    /** Like {@link #turns}, but a hint that needs no lock. */
    final long turnsInSight() {
        return currentLimit() - ownCount;
    }

    final long currentLimit() {
        return opposite.count + lead;
    }

    private boolean awaitTurn(WaitMode mode, long deadline) throws InterruptedException {
        boolean gotTurn = false;
        owesPassOn = false;
        waiting++;
        try {
            while (true) {
                long nanos = mode.nanosUntil(deadline);
                if (nanos > 0) {
                    signalWanted = 1;
                }
                gotTurn = hasTurn();
                if (gotTurn || nanos <= 0) {
                    return gotTurn;
                }
                if (mode == WaitMode.TIMED) {
                    turnCame.awaitNanos(nanos);
                } else {
                    turnCame.await();
                }
            }
        } finally {
            waiting--;
            if (waiting == 0) {
                signalWanted = 0;
            }
            owesPassOn = waiting > 0 && !fair;
            if (!gotTurn) {
                unlock();
            }
        }
    }

    /** Says that the current thread, which may have been signalled, leaves its turn unused. Needs the lock. */
    final void forgoTurn() {
        owesPassOn = waiting > 0;
    }

    private void passOn() {
        owesPassOn = false;
        // The flag before the look, or a turn that came between the two would be neither seen nor signalled.
        signalWanted = 1;
        if (hasTurn()) {
            if (!fair) {
                signalWanted = 0;
            }
            turnCame.signal();
        }
    }

    /** Tells this end that the opposite one has just given it turns. Call it with neither lock held. */
    final void wake(long newTurns) {
        if (signalWanted != 0 && newTurns > 0) {
            signal(newTurns);
        }
    }

    private void signal(long newTurns) {
        if (backoff.hasSpinner()) {
            pace.endNapIfHalfEmpty();
            return;
        }
        if (!fair && !SIGNAL_WANTED.compareAndSet(this, 1, 0)) {
            return;
        }
        lock.lock();
        try {
            // A late signal, for a turn that is gone, would send a fair end's first waiter to the back of the line.
            long wanted = fair ? Math.min(newTurns, turns()) : 1;
            for (long signals = Math.min(wanted, waiting); signals > 0; signals--) {
                turnCame.signal();
            }
        } finally {
            lock.unlock();
        }
    }

    final boolean isFair() {
        return fair;
    }

    final int lead() {
        return lead;
    }

    final void setLead(int newLead) {
        lock();
        try {
            leadEverChanged = true;
            lead = newLead;
            owesPassOn = turns() > 0 && waiting > 0;
        } finally {
            unlock();
        }
    }

    /** Reads its own count first: that can only have grown by the second read, so "no turn" was true at that instant. */
    private boolean seesTurn() {
        return count < currentLimit();
    }
}
