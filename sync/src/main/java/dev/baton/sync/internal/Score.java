package dev.baton.sync.internal;

/**
 * Remembers whether one kind of back-off has been paying off in one place.
 *
 * <p>Each failure doubles the number of waits that go straight to park, up to {@value #MOST_WAITS_SKIPPED}, and each
 * success halves it. A new score expects failure, since many objects are waited on once and then dropped.
 *
 * <p>At the worst score, a try is also postponed while the waits lie so far apart that the place is all but idle.
 * Failed spins would otherwise add 3% to its CPU time. A burst still gets a try within two runs of skips.
 *
 * <p>The fields are plain: a lost update only changes how soon the next try comes.
 */
public class Score {
    static final int FIRST_WAITS_SKIPPED = 15;
    static final int MOST_WAITS_SKIPPED = 255;

    /** About 400 microseconds a wait. A busy queue that waits only between batches stays below that, and needs its tries. */
    private static final long IDLE_RUN_NANOS = 100_000_000;

    /** Even in an idle place each wait may be short, and only a try can tell. */
    private static final int MOST_POSTPONEMENTS = 15;

    private short penalty = 2 * FIRST_WAITS_SKIPPED + 1;
    private short waitsToSkip = FIRST_WAITS_SKIPPED;
    private byte postponements;
    private long skipsBeganAt;

    /** Makes a score that lets its first few waits skip. */
    public Score() {}

    /** Returns whether to try this time. A caller that does try reports the outcome to {@link #record}. */
    public boolean isWorthTrying() {
        boolean skips = hasWaitsToSkip();
        if (skips) {
            skipOne();
        }
        return !skips;
    }

    boolean hasWaitsToSkip() {
        return waitsToSkip > 0;
    }

    /** Call it just after {@link #record}. */
    boolean isAtWorst() {
        return waitsToSkip == MOST_WAITS_SKIPPED;
    }

    void skipOne() {
        int left = waitsToSkip - 1;
        waitsToSkip = (short) Math.max(0, left == 0 && penalty == MOST_WAITS_SKIPPED ? postpone() : left);
    }

    /**
     * Returns how many more waits to skip. It has no branch: one that is first taken when the load drops would throw away the
     * callers' compiled code, just when too few calls come to have it compiled again.
     */
    private int postpone() {
        long began = skipsBeganAt;
        skipsBeganAt = now();
        int idleRuns = (int) ((skipsBeganAt - began) / IDLE_RUN_NANOS);
        int runs = Math.min(Math.min(idleRuns, 1), MOST_POSTPONEMENTS - postponements);
        postponements = (byte) (postponements + runs);
        return runs * MOST_WAITS_SKIPPED;
    }

    /** Takes the outcome of a try. */
    public void record(boolean paidOff) {
        if (!paidOff) {
            waitsToSkip = penalty;
            penalty = (short) Math.min(2 * penalty + 1, MOST_WAITS_SKIPPED);
            postponements = 0;
            skipsBeganAt = now();
        } else if (penalty != 0) {
            penalty = (short) (penalty / 2);
        }
    }

    long now() {
        return System.nanoTime();
    }
}
