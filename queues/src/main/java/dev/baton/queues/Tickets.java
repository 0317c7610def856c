package dev.baton.queues;

import java.util.Arrays;

/**
 * Lets an iterator find its element again after elements have been moved to close holes.
 *
 * <p>An element's <em>ticket</em> is its position at the time when the ticket is <em>issued</em>, and never changes after
 * that. Tickets are issued from the head on, about as far as somebody has looked, so most removals pay nothing
 * for them. Elements only ever slide toward the tail, so a ticket issued later is higher than any issued before.
 *
 * <p>Only a run at the front is ever out of place. This lists the tickets of that run, in order; from {@link #end} on,
 * ticket and position are equal. The queue thus needs no list of its iterators.
 */
final class Tickets {
    /** Shared, and never changed. */
    static final Tickets NONE = new Tickets(new long[0], 0);

    private long[] moved;

    /** The position that {@code moved[0]} describes. */
    private long origin;

    /** The index where the run starts. What lies before is out of date. */
    private int first;

    /** The position of the first element without a ticket. Never below {@link #end}. */
    private long issuedEnd;

    private Tickets(long[] moved, long origin) {
        this.moved = moved;
        this.origin = origin;
    }

    private long end() {
        return origin + moved.length;
    }

    /** Issues the tickets of all positions below {@code position}, and returns the record to keep from now on. */
    Tickets issueUpTo(long position) {
        Tickets own = this == NONE ? new Tickets(moved, origin) : this;
        own.issuedEnd = Math.max(issuedEnd, position);
        return own;
    }

    /** Frees what only described elements that have left, and returns the record to keep from now on. */
    Tickets forgetBelow(long head) {
        if (moved.length > 0 && end() <= head) {
            moved = NONE.moved;
            first = 0;
        }
        return issuedEnd <= head ? NONE : this;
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

    /** Returns a copy that is good for {@code count} positions from {@code position} on, whatever moves later. */
    Tickets snapshot(long position, int count) {
        long end = Math.min(position + count, end());
        return end <= position ? NONE : new Tickets(list(position, end), position);
    }

    /**
     * Records that the elements have slid over these positions. It costs time only for those that have tickets and move.
     * If it cannot allocate, nothing has changed.
     */
    void slideOver(Positions vacated, long head, long tail) {
        if (issuedEnd <= head) {
            return;
        }
        long movedEnd = Math.min(issuedEnd, vacated.end());
        if (movedEnd > end()) {
            // With some to spare, or an iterator that removes as it goes would list them all at each step.
            moved = list(head, Math.min(tail, movedEnd + (movedEnd - head) / 8));
            origin = head;
            issuedEnd = Math.max(issuedEnd, end());
        }
        int within = vacated.countBelow(issuedEnd);
        vacated.slideOver(within, moved, moved.length, origin, head);
        first = (int) (head - origin) + within;
        // Each position beyond them moves them all alike.
        origin += vacated.size() - within;
        issuedEnd += vacated.size() - within;
    }

    private long[] list(long from, long to) {
        long[] tickets = new long[(int) (to - from)];
        int listed = (int) Math.max(0, Math.min(to, end()) - from);
        if (listed > 0) {
            System.arraycopy(moved, (int) (from - origin), tickets, 0, listed);
        }
        for (int index = listed; index < tickets.length; index++) {
            tickets[index] = from + index;
        }
        return tickets;
    }
}
