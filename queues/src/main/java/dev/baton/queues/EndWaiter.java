package dev.baton.queues;

import dev.baton.sync.internal.Parker;
import dev.baton.sync.internal.WaitMode;
import dev.baton.sync.internal.Waiter;

/**
 * One thread's wait in the line of an {@link UnfairCondition}, until an element may pass.
 *
 * <p>The first in line sometimes naps instead of parking: behind a {@link BriefHold} that may have overlooked it, or as a
 * pool's worker that is not needed. No other does, so the cost of naps does not grow with the line.
 */
final class EndWaiter extends Waiter {
    /** Or a worker might stay out for good, since the pace also counts tasks that a user's code throws away. */
    private static final int MOST_NAPS = 64;

    private final UnfairCondition line;
    private final End end;
    private final long countAtJoin;
    private boolean hasAsked;
    private boolean mustNap;
    private boolean awaitsTheFront;

    EndWaiter(UnfairCondition line, End end) {
        this.line = line;
        this.end = end;
        countAtJoin = end.count;
    }

    @Override
    protected boolean tryFinish() {
        // Before the count, or a brief hold could end between the two reads and be seen by neither.
        boolean mayBeOverlooked = wantsWakeUp() && BriefHold.isStalled(end.opposite);
        mustNap = mayBeOverlooked && isFirst();
        if (mayBeOverlooked && !mustNap) {
            // The element is for the first in line, which may have parked before the hold began.
            line.signal();
        }
        return end.canPass() && (!awaitsTheFront || isFirst());
    }

    @Override
    protected long napNanos() {
        return mustNap ? Parker.NAP_NANOS : 0;
    }

    /**
     * Runs before each request for a wake-up. A thread that was woken and beaten to the element starts afresh, but one
     * that was woken for an element still on its way keeps its place.
     */
    @Override
    protected boolean backOff(long limitNanos) {
        boolean wasWokenInVain = hasAsked && !end.opposite.isHeldBriefly();
        hasAsked = true;
        return wasWokenInVain;
    }

    @Override
    protected Object blocker() {
        return line;
    }

    @Override
    protected void parkForkJoinWorker() {
        Parker.parkManagedIfPossible(this);
    }

    boolean wasSignalled() {
        return hasAsked && !wantsWakeUp();
    }

    boolean isFirst() {
        return line.first() == this;
    }

    // Only for speed, so a first reading can skip it.

    /**
     * Keeps a pool's woken worker on its way, so that no other is woken, for as long as the others manage without it.
     * Otherwise it would park and be woken over and over, at the submitter's expense.
     */
    void napWhileUnneeded(WaitMode mode, long deadline) {
        Pace pace = end.poolPace;
        if (pace == null || end.count - countAtJoin < Pace.FEWEST_ELEMENTS) {
            return;
        }
        for (int naps = 0; naps < MOST_NAPS && isFirst() && pace.isEnough(end) && !mode.mustGiveUp(deadline); naps++) {
            Parker.parkNanos(line, Math.min(Parker.NAP_NANOS, mode.nanosUntil(deadline)));
            if (!isFirst()) {
                awaitTheFront(mode, deadline);
            }
        }
    }

    /**
     * Sleeps even if elements are there. That is safe only for a waiter that was first: those now ahead of it joined later
     * and look at the count after joining, so they answer for every element whose signal it absorbed.
     */
    private void awaitTheFront(WaitMode mode, long deadline) {
        awaitsTheFront = true;
        hasAsked = false; // Or the wait would end at once, as one woken in vain.
        await(mode, deadline);
    }
}
