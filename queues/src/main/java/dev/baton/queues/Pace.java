package dev.baton.queues;

import dev.baton.sync.internal.Parker;

/**
 * How quickly tasks leave a pool's queue. It tells a worker that has just been woken whether the others do so well that it
 * would only take the lock from them, or the processor from the submitter. It is only for speed.
 *
 * <p>The fields are plain: a race spoils one verdict.
 */
class Pace {
    /** Fewer say nothing about a pace, and a quiet pool should not pay for reading the clock. */
    static final int FEWEST_ELEMENTS = 16;

    /** Moving the lock to another core takes about this long, so a faster pace cannot be helped, whatever is left to do. */
    private static final long UNBEATABLE_NANOS = 100;

    /** At a slower pace, waking a worker for each element costs little, and is quicker than a nap. */
    private static final long STREAM_NANOS = 500;

    /** How long a napping worker may take to notice that the others have stopped. The queue must not fill up meanwhile. */
    private static final long NOTICE_NANOS = 4 * Parker.NAP_NANOS;

    private long countAtLook;
    private long lookedAt = System.nanoTime();

    /** Returns whether the elements that have passed the take end since the last look did so fast enough. */
    boolean isEnough(End end) {
        long count = end.count;
        long backlog = end.currentLimit() - count;
        return isEnough(count, System.nanoTime(), backlog, end.capacity() - backlog);
    }

    final boolean isEnough(long count, long now, long backlog, long room) {
        long passed = count - countAtLook;
        long nanos = now - lookedAt;
        countAtLook = count;
        lookedAt = now;
        if (passed < FEWEST_ELEMENTS) {
            return false;
        }
        long nanosEach = nanos / passed;
        return nanosEach <= (backlog > 0 ? UNBEATABLE_NANOS : STREAM_NANOS) && room * nanosEach >= NOTICE_NANOS;
    }
}
