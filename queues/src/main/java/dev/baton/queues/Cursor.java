package dev.baton.queues;

import org.jspecify.annotations.Nullable;

/**
 * A place in a {@link Storage}, for walking over its slots. Valid only while the take lock is held, and only up to the
 * put end's count.
 */
final class Cursor {
    /** How many slots came before this one since the queue was made. */
    long position;

    /** How many holes {@link #find} has stepped over. */
    long holesPassed;

    private @Nullable Object[] segment;
    private int index;

    Cursor(long position, @Nullable Object[] segment, int index) {
        this.position = position;
        this.segment = segment;
        this.index = index;
    }

    /** Returns the element here, or null for a hole. */
    @Nullable
    Object get() {
        enterSegment();
        return segment[index];
    }

    void clear() {
        enterSegment();
        segment[index] = null;
    }

    /** Steps past the slot just read or cleared. */
    void step() {
        advance(1);
    }

    /** Moves forward to {@code target}. */
    void skipTo(long target) {
        while (position < target) {
            advance(runBefore(target));
        }
    }

    /** Moves to the next element below {@code end} that equals {@code wanted}, and returns whether there is one. */
    boolean find(Object wanted, long end) {
        while (position < end) {
            int run = runBefore(end);
            @Nullable Object[] slots = segment;
            for (int at = index, stop = index + run; at < stop; at++) {
                Object element = slots[at];
                if (element == null) {
                    holesPassed++;
                } else if (wanted.equals(element)) {
                    advance(at - index);
                    return true;
                }
            }
            advance(run);
        }
        return false;
    }

    /** Copies {@code count} slots ahead to the start of {@code target}, and moves past them. */
    void read(@Nullable Object[] target, int count) {
        long end = position + count;
        while (position < end) {
            int run = runBefore(end);
            System.arraycopy(segment, index, target, count - (int) (end - position), run);
            advance(run);
        }
    }

    /** Overwrites {@code count} slots ahead with the start of {@code source}, and moves past them. */
    void write(@Nullable Object[] source, int count) {
        long end = position + count;
        while (position < end) {
            int run = runBefore(end);
            System.arraycopy(source, count - (int) (end - position), segment, index, run);
            advance(run);
        }
    }

    Cursor copy() {
        return new Cursor(position, segment, index);
    }

    /** Returns how many slots lie side by side from here, short of {@code end}, which must be ahead. */
    private int runBefore(long end) {
        enterSegment();
        return (int) Math.min(end - position, segment.length - 1 - index);
    }

    private void advance(int slots) {
        index += slots;
        position += slots;
    }

    /** Follows a link only on reaching for the slot behind it, since it is not there until that slot is filled. */
    private void enterSegment() {
        if (index == segment.length - 1) {
            segment = Storage.linkOf(segment);
            index = 0;
        }
    }
}
