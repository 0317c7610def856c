package dev.baton.queues;

import java.util.Arrays;

/**
 * Lets an iterator find its element again after elements have been moved to close holes.
 *
 * <p>An element's <em>ticket</em> is the position it was put at, and never changes. Closing holes slides earlier
 * elements toward the tail, so only a run at the front is ever out of place. This lists the tickets of that run, in
 * order; from {@link #end} on, ticket and position are equal. The queue thus needs no list of its iterators.
 */
final class Tickets {
    static final Tickets UNMOVED = new Tickets(new long[0], 0);

    private final long[] moved;

    /** The position that {@code moved[0]} describes. */
    private final long origin;

    /** The index where the run starts. What lies before is out of date. */
    private int first;

    private Tickets(long[] moved, long origin) {
        this.moved = moved;
        this.origin = origin;
    }

    long end() {
        return origin + moved.length;
    }

    /** Returns the ticket at a position that consumers have not passed. */
    long at(long position) {
        return position < end() ? moved[(int) (position - origin)] : position;
    }

    /** Returns the first position whose ticket is {@code ticket} or later. Consumers may have passed it. */
    long positionFrom(long ticket) {
        if (ticket >= end()) {
            return ticket;
        }
        int found = Arrays.binarySearch(moved, first, moved.length, ticket);
        return origin + (found >= 0 ? found : -found - 1);
    }

    /** Writes the tickets of {@code count} positions, from {@code position} on, into {@code target}. */
    private void copy(long position, long[] target, int count) {
        int listed = (int) Math.max(0, Math.min(count, end() - position));
        if (listed > 0) {
            System.arraycopy(moved, (int) (position - origin), target, 0, listed);
        }
        for (int index = listed; index < count; index++) {
            target[index] = position + index;
        }
    }

    /** Returns a copy that is good for {@code count} positions from {@code position} on, whatever moves later. */
    Tickets snapshot(long position, int count) {
        int listed = (int) Math.max(0, Math.min(count, end() - position));
        if (listed == 0) {
            return UNMOVED;
        }
        int from = (int) (position - origin);
        return new Tickets(Arrays.copyOfRange(moved, from, from + listed), position);
    }

    /** Records that the element at a position is gone, and that each one from the head up to it has moved a place on. */
    Tickets without(long position, long head) {
        int length = (int) (position - head);
        if (position >= end()) {
            long[] front = new long[length];
            copy(head, front, length);
            return new Tickets(front, head + 1);
        }
        first = (int) (head + 1 - origin);
        System.arraycopy(moved, first - 1, moved, first, length);
        return this;
    }

    /** Records that the queue now starts at {@code head}, with these tickets. Costs time only for those. */
    Tickets startingWith(long head, long[] front) {
        if (head + front.length >= end()) {
            return new Tickets(front, head);
        }
        first = (int) (head - origin);
        System.arraycopy(front, 0, moved, first, front.length);
        return this;
    }
}
