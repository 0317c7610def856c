package dev.baton.sync.internal;

/**
 * Limits the time lost to yields. A multiprocessor never yields, and charges its long spins here in the same way.
 *
 * <p>A yield to a partner that answers at once is three times as fast as a park. A yield to a CPU-bound thread gives
 * away a whole time slice, and is a thousand times slower. So each slow yield is charged {@value #COST_FACTOR} times
 * its length, and nobody yields until the clock has paid that off: beside a few busy threads, 3% of the time is lost.
 *
 * <p>The fields are volatile only so that no thread reads half a {@code long}. A lost update costs one more slow yield.
 */
final class LossBudget {
    private static final long SLOW_NANOS = 200_000;
    private static final long COST_FACTOR = 32;

    /** A few time slices. No more is charged, or one pause of the whole process would stop yields for seconds. */
    private static final long LONG_YIELD_NANOS = 10_000_000;

    /** What quiet times can save up, so that a stray slow yield stops nothing. */
    private static final long SAVINGS_NANOS = 300_000_000;

    private volatile long paidOffAt;

    /** When a yield last began or ended. While other threads go on yielding, the processor is in good use. */
    private volatile long latestSwitch;

    LossBudget(long now) {
        paidOffAt = now - SAVINGS_NANOS;
    }

    /**
     * Returns whether the caller may yield. If so, it calls {@link #end} afterwards.
     *
     * @param limitNanos the caller's time limit: a yield cannot be cut short, so it would overrun a small one
     */
    boolean tryBegin(long now, long limitNanos) {
        if (limitNanos < LONG_YIELD_NANOS || now - paidOffAt < 0) {
            return false;
        }
        latestSwitch = now;
        return true;
    }

    void end(long now) {
        long lost = now - latestSwitch;
        latestSwitch = now;
        if (lost > SLOW_NANOS) {
            long saved = Math.min(now - paidOffAt, SAVINGS_NANOS);
            paidOffAt = now - saved + Math.min(lost, LONG_YIELD_NANOS) * COST_FACTOR;
        }
    }
}
