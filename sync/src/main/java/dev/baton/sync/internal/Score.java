package dev.baton.sync.internal;

/**
 * Remembers whether one kind of back-off has been paying off in one place.
 *
 * <p>Each failure doubles the number of waits that go straight to park, and each success halves it: a busy queue spins
 * on every wait, and a quiet one on one in {@value #MOST_WAITS_SKIPPED}. A new score expects failure, since many objects
 * are waited on once and then dropped.
 *
 * <p>The fields are plain: a lost update only changes how soon the next try comes.
 */
public final class Score {
    static final int FIRST_WAITS_SKIPPED = 15;
    static final int MOST_WAITS_SKIPPED = 255;

    private short penalty = 2 * FIRST_WAITS_SKIPPED + 1;
    private short waitsToSkip = FIRST_WAITS_SKIPPED;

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

    /** Only just after a failure. */
    boolean isAtWorst() {
        return waitsToSkip == MOST_WAITS_SKIPPED;
    }

    void skipOne() {
        waitsToSkip = (short) Math.max(0, waitsToSkip - 1);
    }

    /** Takes the outcome of a try. */
    public void record(boolean paidOff) {
        if (!paidOff) {
            waitsToSkip = penalty;
            penalty = (short) Math.min(2 * penalty + 1, MOST_WAITS_SKIPPED);
        } else if (penalty != 0) {
            penalty = (short) (penalty / 2);
        }
    }
}
