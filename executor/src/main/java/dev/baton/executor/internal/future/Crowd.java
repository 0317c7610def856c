package dev.baton.executor.internal.future;

/**
 * Estimates whether a thread that spins for one of a pool's futures keeps a processor from another such thread, or from
 * that one's worker. Those are ready to run and not waiting, so all that shows of them is that they waited lately.
 *
 * <p>Only speed depends on it, so the fields are plain.
 */
public final class Crowd {
    /** Enough short waits to outlast a time slice, during which one thread may do all the waiting. */
    static final int WAITS_PER_PERIOD = 2_048;

    /** How many waiters can each have a processor, and another for the worker. */
    private final int pairs;

    // A bit for each thread that waited in this period, and in the last.
    private long waiters;
    private long earlierWaiters;

    private int waits;

    public Crowd(int processors) {
        pairs = processors / 2;
    }

    /** Counts a wait, and returns whether more threads have waited lately than can all spin. */
    public boolean join(long threadId) {
        if (++waits >= WAITS_PER_PERIOD) {
            earlierWaiters = waiters;
            waiters = 0;
            waits = 0;
        }
        waiters |= 1L << threadId;
        return Long.bitCount(waiters | earlierWaiters) > pairs;
    }
}
