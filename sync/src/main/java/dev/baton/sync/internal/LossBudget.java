package dev.baton.sync.internal;

/**
 * Limits the time lost to back-offs that can cost a whole time slice: yields, long spins, and spins that are
 * preempted.
 *
 * <p>Each slow one is charged {@value #COST_FACTOR} times its length, and there are no more until the clock has paid that
 * off. So what is charged stays at about 3% of the time.
 */
final class LossBudget {
    /** Less than a time slice. */
    private static final long SLOW_NANOS = 500_000;

    private static final long COST_FACTOR = 32;

    /** A few time slices. No more is charged, or one pause of the whole process would stop yields for seconds. */
    private static final long LONGEST_LOSS_NANOS = 10_000_000;

    /** What quiet times can save up, so that a stray slow yield stops nothing. */
    private static final long SAVINGS_NANOS = 300_000_000;

    /** Every thread that was at risk when the budget ran out may still charge it, and there can be hundreds. */
    private static final long MOST_DEBT_NANOS = 1_000_000_000;

    // Volatile only so that no thread reads half of one. A race miscounts one loss.
    private volatile long paidOffAt;
    private volatile long lastLossNanos;
    private volatile long lastLossEnd;

    LossBudget(long now) {
        paidOffAt = now - SAVINGS_NANOS;
    }

    /**
     * Returns whether the caller may risk a loss.
     *
     * @param limitNanos the caller's time limit: a yield cannot be cut short, so it would overrun a small one
     */
    boolean allows(long now, long limitNanos) {
        return limitNanos >= LONGEST_LOSS_NANOS && now - paidOffAt >= 0;
    }

    /** Leaves out the last loss, or a collector's pause would count once for every place where a thread was yielding. */
    void charge(long lostNanos, long now) {
        long overlap = Math.max(0, Math.min(lastLossNanos, lastLossEnd - (now - lostNanos)));
        long uncharged = lostNanos - overlap;
        if (uncharged > SLOW_NANOS) {
            lastLossNanos = lostNanos;
            lastLossEnd = now;
            long saved = Math.min(now - paidOffAt, SAVINGS_NANOS);
            long debt = Math.min(uncharged, LONGEST_LOSS_NANOS) * COST_FACTOR - saved;
            paidOffAt = now + Math.min(debt, MOST_DEBT_NANOS);
        }
    }
}
