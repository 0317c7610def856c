package dev.baton.queues;

import dev.baton.sync.internal.Parker;
import dev.baton.sync.internal.Waiter;

/**
 * One thread's wait in the line of an {@link UnfairCondition}, until an element may pass.
 *
 * <p>The first in line sometimes naps instead of parking: behind a {@link BriefHold} that may have overlooked it, as a
 * pool's worker that is not needed, or as a {@link BatchWaiter}. Those behind it park, so the cost of naps does not grow
 * with the line.
 */
sealed class EndWaiter extends Waiter permits BatchWaiter {
    /** Or a worker might stay out for good, since the pace also counts tasks that a user's code throws away. */
    private static final int MOST_NAPS = 64;

    final UnfairCondition line;
    final End end;
    private final long countAtJoin;
    boolean hasAsked;
    private boolean mustNap;
    private int napsWhileUnneeded;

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
        if (isUnneeded()) {
            napsWhileUnneeded++;
            mustNap = true;
            return false;
        }
        return end.canPass() && !isDisplaced();
    }

    @Override
    protected boolean mustNap() {
        return mustNap;
    }

    /**
     * Runs before each request for a wake-up. A thread that was woken and beaten to the element starts afresh, but one
     * that was woken for an element still on its way keeps its place. So does a displaced worker.
     */
    @Override
    protected boolean backOff(long limitNanos) {
        boolean wasWokenInVain = hasAsked && !end.opposite.isHeldBriefly() && !isDisplaced();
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
     * Whether this is a pool's woken worker, and the others manage without it. It then stays on its way, so that no other is
     * woken. Otherwise it would park and be woken over and over, at the submitter's expense.
     */
    private boolean isUnneeded() {
        Pace pace = end.poolPace;
        return pace != null
                && wasSignalled()
                && end.count - countAtJoin >= Pace.FEWEST_ELEMENTS
                && napsWhileUnneeded < MOST_NAPS
                && isFirst()
                && pace.isEnough(end);
    }

    /**
     * Whether an unneeded worker has lost the front of the line. It then parks, even if elements are there: those now ahead of
     * it joined later and look at the count after joining, so they answer for every element whose signal it absorbed.
     */
    private boolean isDisplaced() {
        return napsWhileUnneeded > 0 && !isFirst();
    }
}
