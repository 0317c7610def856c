package dev.baton.sync.internal;

/**
 * A score that overlooks a run of failures, as long as about one try in three pays off.
 *
 * <p>When a lock's holder loses its processor, every other thread spins in vain. If they gave up spinning for that, they
 * would park at each clash, and later spins would fail because the lock was waiting for a thread to wake.
 */
final class PatientScore extends Score {
    private static final int FIRST_GOODWILL = 16;
    static final int MOST_GOODWILL = 64;

    /** The first failure that counts is the one that takes this to 0. */
    private int goodwill = FIRST_GOODWILL;

    @Override
    public void record(boolean paidOff) {
        goodwill = paidOff ? Math.min(goodwill + 2, MOST_GOODWILL) : Math.max(0, goodwill - 1);
        super.record(goodwill > 0);
    }
}
