package dev.baton.queues;

/**
 * How quickly a pool's workers take tasks, which tells one that has just been woken whether it is <em>unneeded</em>: the others
 * do so well that it would only take the lock from them, or the processor from the submitter. It is only for speed.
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

    private long countAtLook;
    private long lookedAt = System.nanoTime();

    /** Returns whether the elements that have passed the end since the last look did so fast enough. */
    boolean isEnough(End end) {
        return isEnough(end.count, System.nanoTime(), end.canPass());
    }

    final boolean isEnough(long count, long now, boolean hasBacklog) {
        long passed = count - countAtLook;
        long nanos = now - lookedAt;
        countAtLook = count;
        lookedAt = now;
        return passed >= FEWEST_ELEMENTS && nanos / passed <= (hasBacklog ? UNBEATABLE_NANOS : STREAM_NANOS);
    }
}
