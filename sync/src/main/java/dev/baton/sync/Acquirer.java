package dev.baton.sync;

import dev.baton.sync.internal.Waiter;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;

/** A thread that waits to acquire a synchronizer. Within the {@link WaitQueue}, only the first one is woken to try. */
class Acquirer extends Waiter {
    /** How often the first waiter may wake and lose before it counts as starving. */
    static final int LOSSES_BEFORE_STARVING = 16;

    /** A longer spin would mostly be for an owner that has lost its processor, perhaps to the spinner. */
    private static final long UNFAIR_SPIN_NANOS = 2_000;

    /** Each in line may be overtaken many times, so with barging the waits in a longer one would add up to milliseconds. */
    private static final int LONG_LINE = 4;

    private static final Predicate<Acquirer> FINISHES = Acquirer::tryFinish;
    private static final Predicate<Acquirer> BARGES = Acquirer::tryAcquire;
    private static final ToLongFunction<WaitQueue> RELEASES = WaitQueue::releases;

    final AbstractQueuedSynchronizer synchronizer;
    final WaitQueue queue;
    final boolean shared;
    final int argument;

    private int losses;

    /** Whether the back-off that comes before the next park has been spent on barging. */
    private boolean backedOff;

    Acquirer(AbstractQueuedSynchronizer synchronizer, boolean shared, int argument) {
        this.synchronizer = synchronizer;
        this.queue = synchronizer.openQueue();
        this.shared = shared;
        this.argument = argument;
    }

    @Override
    protected final boolean tryFinish() {
        return queue.first() == this && tryAcquire();
    }

    @Override
    protected Object blocker() {
        return synchronizer;
    }

    /**
     * Leaves the queue. A waiter that gives up may have absorbed a wake-up, so it wakes the next one. So does one that
     * acquired in shared mode, because the next may be able to share; and one that acquired without becoming the owner,
     * because then another thread may already have released again.
     */
    final void leave(boolean acquired) {
        if (losses == LOSSES_BEFORE_STARVING) {
            synchronizer.firstWaiterIsStarving = false;
        }
        queue.remove(this);
        if (!acquired || shared || !synchronizer.isOwner(thread)) {
            queue.wakeFirst();
        }
    }

    private boolean tryAcquire() {
        return synchronizer.tryRule(shared, argument);
    }

    // Back-off, which a first reading can skip.

    /** Called when this waiter is newly queued, or was woken and beaten to the state by a newcomer. */
    @Override
    protected boolean backOff(long limitNanos) {
        boolean isFirst = queue.first() == this;
        if (isFirst && losses < LOSSES_BEFORE_STARVING && ++losses == LOSSES_BEFORE_STARVING) {
            synchronizer.firstWaiterIsStarving = true;
        }
        if (backedOff) {
            backedOff = false;
            return false;
        }
        // A fair lock's turn comes to the second in line as soon as the first has left.
        return (isFirst || (!synchronizer.isUnfairLock() && queue.isSecond(this)))
                && standBackThenSpin(FINISHES, limitNanos);
    }

    /** Backs off and tries whatever its place, where in its turn it would wait for parked threads. One at a time does. */
    final boolean barge(long limitNanos) {
        return bargeAlone(BARGES, /* standsBack= */ true, limitNanos);
    }

    /** Like {@link #barge}, but it only spins. Any number of sharers may, since all can succeed at once. */
    final boolean bargeAtOnce(Predicate<Acquirer> acquires, long limitNanos) {
        return shared ? spin(acquires, limitNanos) : bargeAlone(acquires, /* standsBack= */ false, limitNanos);
    }

    /**
     * Like {@link #barge}, where the thread that will release may have yet to run. So any number may, and they may yield. No spin
     * is ever due on a single processor, where yields would break up the batches in which parked threads run.
     */
    final boolean bargeOrYield(long limitNanos) {
        if (!queue.hasFewerThan(LONG_LINE) || !queue.backoff.isSpinDue()) {
            return false;
        }
        backedOff = true;
        return queue.backoff.spinUntil(this, BARGES, standBack(limitNanos));
    }

    private boolean bargeAlone(Predicate<Acquirer> acquires, boolean standsBack, long limitNanos) {
        if (queue.hasBargingSpinner) {
            return false;
        }
        backedOff = true;
        queue.hasBargingSpinner = true;
        try {
            return standsBack ? standBackThenSpin(acquires, limitNanos) : spin(acquires, limitNanos);
        } finally {
            queue.hasBargingSpinner = false;
        }
    }

    private boolean standBackThenSpin(Predicate<Acquirer> acquires, long limitNanos) {
        long left = standBack(limitNanos);
        return spin(acquires, synchronizer.isUnfairLock() ? Math.min(left, UNFAIR_SPIN_NANOS) : left);
    }

    /**
     * Moving the state to another core costs more than a short critical section, so a busy owner keeps it a while. Returns
     * what is left of the limit.
     */
    private long standBack(long limitNanos) {
        return limitNanos - queue.backoff.letAdvance(queue, RELEASES, limitNanos);
    }

    private boolean spin(Predicate<Acquirer> acquires, long limitNanos) {
        return queue.backoff.spinInLineUntil(this, acquires, limitNanos);
    }
}
