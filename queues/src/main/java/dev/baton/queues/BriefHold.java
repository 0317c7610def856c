package dev.baton.queues;

import dev.baton.sync.internal.Backoff;
import dev.baton.sync.internal.Parker;
import dev.baton.sync.internal.WaitMode;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The fast path: a hold of an unfair {@link End}'s lock that passes one element, never waits, and runs no user's code.
 *
 * <p>Any other holder unlocks and then looks for sleepers. That look must wait for the stores before it to reach the cache,
 * which is a third of the whole operation. A brief hold looks <em>before</em> it passes its element, and ends with the
 * store that unlocks. So it overlooks a thread that asks for a wake-up in between.
 *
 * <h2>Why no wake-up is lost</h2>
 *
 * <pre>
 * waiter:      ask for a wake-up;  read the lock;     read the count;   park, but only nap if it was held briefly
 * brief hold:  take the lock;      read the request;  raise the count;  unlock;  signal if there was a request
 * </pre>
 *
 * <p>All these accesses are volatile. If the hold missed the request, it had the lock by then. So the waiter sees either
 * the hold, and looks again after a nap, or its end, and with that the count. Only the first in line naps, or many waiters
 * could keep the holder from its processor. Any other that sees the hold wakes the first, as does a thread that relays.
 *
 * <p>The lock's own line is the same case: its first thread parks only behind a holder that will wake it, and naps behind
 * a brief one. Naps are rare, since a spin comes first, and as a rule only a holder that has lost its processor outlasts it.
 */
final class BriefHold {
    private static final long SPIN_NANOS = 2_000;

    private static final Predicate<End> IS_OVER = BriefHold::isOver;

    private BriefHold() {}

    /** Initializes this class now, since the first wait may come when the heap or the stack is full. */
    static void load() {}

    /**
     * Puts {@code incoming} at the put end, or takes an element from the take end, if that needs no wait.
     *
     * @param incoming null to take
     * @return the element that passed, or null if the caller must go the long way
     */
    static @Nullable Object tryPass(Storage storage, End end, @Nullable Object incoming) {
        try {
            return end.fair ? null : pass(storage, end, incoming, /* interruptible= */ false);
        } catch (InterruptedException impossible) {
            throw new AssertionError(impossible);
        }
    }

    /** The same, for a caller that may wait for {@code limitNanos}, and has not looked at the queue yet. */
    static @Nullable Object tryPassInterruptibly(Storage storage, End end, @Nullable Object incoming, long limitNanos)
            throws InterruptedException {
        long available = end.availableAtAGlance();
        if (end.fair || available <= 0) {
            return null;
        }
        end.condition.giveWay(available, limitNanos);
        return pass(storage, end, incoming, /* interruptible= */ true);
    }

    private static @Nullable Object pass(Storage storage, End end, @Nullable Object incoming, boolean interruptible)
            throws InterruptedException {
        if (!end.tryLockBriefly()) {
            return null;
        }
        Object element = incoming;
        boolean mustSignal;
        try {
            // Even these reads belong inside: before the lock they would wait for the caller's last unlock.
            mustSignal = end.oppositeCondition.prepareToSignal(/* mostElements= */ 1);
            if (interruptible) {
                WaitMode.throwIfInterrupted();
            }
            if (!end.isReady()) {
                return null;
            }
            if (incoming == null) {
                element = storage.dequeue();
            } else {
                Storage.enqueue(end, incoming);
            }
        } finally {
            end.owner = null;
        }
        if (mustSignal) {
            end.oppositeCondition.signal();
        }
        return element;
    }

    /** Spins, and returns whether a brief hold of this end outlasted that. */
    static boolean isStalled(End end) {
        return end.isHeldBriefly() && !Backoff.spinBriefly(end, IS_OVER, SPIN_NANOS);
    }

    /**
     * For the first thread in the lock's line.
     *
     * @return true with the lock. False if the caller may park: a thread that will wake it was seen to hold the lock, or
     *     it has had a nap and its park will end at once
     */
    static boolean outwaitAndLock(End end) {
        while (!end.tryLock()) {
            if (end.owner instanceof Thread) {
                return false;
            }
            if (isStalled(end)) {
                Parker.parkNanos(end, Parker.NAP_NANOS);
                // Sends the caller round its own loop, which deals with interrupts.
                Parker.unpark(Thread.currentThread());
                return false;
            }
        }
        return true;
    }

    private static boolean isOver(End end) {
        return !end.isHeldBriefly();
    }
}
