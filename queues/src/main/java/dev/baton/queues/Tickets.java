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
    private final long start;

    /** Describes a run of moved elements that stops just before position {@code end}. */
    Tickets(long[] moved, long end) {
        this.moved = moved;
        this.start = end - moved.length;
    }

    long end() {
        return start + moved.length;
    }

    /** Returns the ticket at a position that consumers have not passed. */
    long at(long position) {
        return position < end() ? moved[(int) (position - start)] : position;
    }

    /** Writes the tickets of {@code count} positions, from {@code position} on, into {@code target}. */
    void copy(long position, long[] target, int offset, int count) {
        int listed = (int) Math.max(0, Math.min(count, end() - position));
        if (listed > 0) {
            System.arraycopy(moved, (int) (position - start), target, offset, listed);
        }
        for (int index = listed; index < count; index++) {
            target[offset + index] = position + index;
        }
    }

    /** Returns the first position whose ticket is {@code ticket} or later. Consumers may have passed it. */
    long positionFrom(long ticket) {
        if (ticket >= end()) {
            return ticket;
        }
        int found = Arrays.binarySearch(moved, ticket);
        return start + (found >= 0 ? found : -found - 1);
    }
}
