package dev.baton.queues;

import org.jspecify.annotations.Nullable;

/**
 * A place in a {@link Storage}, for walking over its slots. Valid only while the take lock is held, and only up to the
 * put end's count.
 */
final class Cursor {
    /** How many slots came before this one since the queue was made. */
    long position;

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

    void set(@Nullable Object element) {
        enterSegment();
        segment[index] = element;
    }

    /** Steps past the slot just read or written. */
    void step() {
        index++;
        position++;
    }

    /** Moves forward to {@code target}, a segment at a time. */
    void skipTo(long target) {
        while (position < target) {
            enterSegment();
            int steps = (int) Math.min(target - position, segment.length - 1 - index);
            index += steps;
            position += steps;
        }
    }

    /** Fills {@code target} from the slots ahead, and moves past them. */
    void copyTo(Object[] target) {
        for (int copied = 0; copied < target.length; ) {
            enterSegment();
            int run = Math.min(target.length - copied, segment.length - 1 - index);
            System.arraycopy(segment, index, target, copied, run);
            skipTo(position + run);
            copied += run;
        }
    }

    Cursor copy() {
        return new Cursor(position, segment, index);
    }

    void moveTo(Cursor other) {
        position = other.position;
        segment = other.segment;
        index = other.index;
    }

    /** Follows a link only on reaching for the slot behind it, since it is not there until that slot is filled. */
    private void enterSegment() {
        if (index == segment.length - 1) {
            segment = Storage.linkOf(segment);
            index = 0;
        }
    }
}
