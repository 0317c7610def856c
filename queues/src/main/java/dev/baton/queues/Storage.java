package dev.baton.queues;

import static java.util.Objects.requireNonNull;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import com.google.errorprone.annotations.concurrent.GuardedBy;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The slots that hold a queue's elements. They come in <em>segments</em>: arrays whose last slot links to the next.
 *
 * <pre>
 * ring     ┌─▶ [ d . . a b c │ link ] ─┐      one segment, linked to itself
 *          └───────────────────────────┘
 * chain    [ . . a b │ link ] ─▶ [ c d . . │ null ]      producers add segments, consumers drop them
 * </pre>
 *
 * <p>That is the whole difference between the array queue and the linked one. Nothing here locks or waits.
 * Enqueueing needs the put lock and room; the rest needs the take lock. No call comes between changing a slot and
 * counting it, so a stack overflow leaves the two in step.
 *
 * <p>Removal from the middle, which is {@link Interior}'s job, may leave <em>holes</em>: empty slots between elements.
 * A hole is already in the take end's count, and consumers step over it.
 */
// The checker knows only monitors and Locks. A count is raised only under its lock.
@SuppressWarnings({"GuardedBy", "NonAtomicVolatileUpdate"})
final class Storage {
    /** Large enough to spread the cost of allocation, and small enough that an idle queue keeps little. */
    private static final int CHAIN_SEGMENT_LENGTH = 48;

    /** Smaller, since many queues never hold more than a few elements. */
    private static final int FIRST_SEGMENT_LENGTH = 12;

    /** Where a dropped segment leads: endless holes, for a cursor that was overtaken while it ran a user's code. */
    private static final @Nullable Object[] NOWHERE = new Object[CHAIN_SEGMENT_LENGTH];

    static {
        NOWHERE[CHAIN_SEGMENT_LENGTH - 1] = NOWHERE;
    }

    final End putEnd;
    final End takeEnd;

    @GuardedBy("takeEnd")
    long holes;

    @GuardedBy("takeEnd")
    Tickets tickets = Tickets.NONE;

    private Storage(int capacity, boolean fair, @Nullable Object[] segment) {
        putEnd = new EndLayout.PaddedEnd(capacity, fair, segment);
        takeEnd = new EndLayout.PaddedEnd(0, fair, segment);
        putEnd.connectTo(takeEnd);
        takeEnd.connectTo(putEnd);
    }

    static Storage ring(int capacity, boolean fair) {
        // The largest capacity fails as too large an array, not as a negative one.
        @Nullable Object[] segment = new Object[Math.max(capacity, capacity + 1)];
        segment[capacity] = segment;
        return new Storage(capacity, fair, segment);
    }

    static Storage chain(int capacity) {
        return new Storage(capacity, false, new Object[FIRST_SEGMENT_LENGTH]);
    }

    /**
     * Adds an element at the tail, and counts it. If it cannot allocate, nothing has changed. The caller passes the end
     * that it has locked, since after the lock's fence a field would have to be loaded again.
     */
    static void enqueue(End putEnd, Object element) {
        fillSlot(putEnd, element);
        putEnd.count = ++putEnd.plainCount;
    }

    /** Adds a range of elements at the tail, and counts as many as it could allocate for. */
    void enqueue(Object[] elements, int from, int to) {
        int next = from;
        try {
            for (; next < to; next++) {
                fillSlot(putEnd, elements[next]);
            }
        } finally {
            putEnd.count = putEnd.plainCount += next - from;
        }
    }

    private static void fillSlot(End end, Object element) {
        @Nullable Object[] segment = end.segment;
        int index = end.index;
        if (index == segment.length - 1) {
            if (segment[index] == null) {
                @Nullable Object[] next = new Object[CHAIN_SEGMENT_LENGTH];
                segment[index] = next;
                segment = next;
                end.segment = next;
            }
            index = 0;
        }
        segment[index] = element;
        end.index = index + 1;
    }

    /** Returns the first element, which must exist, and leaves the take end at its slot. */
    @CanIgnoreReturnValue
    Object first() {
        End end = takeEnd;
        while (true) {
            enterSegment();
            Object element = end.segment[end.index];
            if (element != null) {
                return element;
            }
            end.index++;
            holes--;
        }
    }

    /** Removes and counts the first element, which must exist, and returns it. */
    @CanIgnoreReturnValue
    Object dequeue() {
        End end = takeEnd;
        Object element = first();
        end.segment[end.index++] = null;
        end.count = ++end.plainCount;
        tidyHead();
        return element;
    }

    /** Removes and counts the first {@code elements} elements, which must exist. */
    void dequeue(long elements) {
        End end = takeEnd;
        for (long left = elements; left > 0; ) {
            first();
            int run = holes > 0 ? 1 : (int) Math.min(left, end.segment.length - 1 - end.index);
            Arrays.fill(end.segment, end.index, end.index + run, null);
            end.index += run;
            end.count = end.plainCount += run;
            left -= run;
        }
        tidyHead();
    }

    /**
     * Removes and counts the element at this position, if those ahead of it lie side by side and none needs a ticket.
     * One copy cannot be left half made, so it needs no stack guard, which costs more than the rest of a short removal.
     */
    boolean tryRemoveInOneCopy(long position) {
        End end = takeEnd;
        long ahead = position - headPosition();
        if (holes > 0
                || tickets != Tickets.NONE
                || end.ticketHolders > 0
                || ahead >= end.segment.length - 1 - end.index) {
            return false;
        }
        System.arraycopy(end.segment, end.index, end.segment, end.index + 1, (int) ahead);
        end.segment[end.index++] = null;
        end.count = ++end.plainCount;
        return true;
    }

    /** Clears the take end's next slot and steps past it. The caller does the counting. */
    void clearSlot() {
        enterSegment();
        takeEnd.segment[takeEnd.index++] = null;
    }

    /** Follows a link only on reaching for the slot behind it, since it is not there until that slot is filled. */
    private void enterSegment() {
        End end = takeEnd;
        if (end.index == end.segment.length - 1) {
            @Nullable Object[] spent = end.segment;
            @Nullable Object[] next = linkOf(spent);
            if (next != spent) {
                end.segment = next;
                // Or an idle iterator, or a dead segment in the old generation, would keep every later segment alive.
                spent[spent.length - 1] = NOWHERE;
            }
            end.index = 0;
        }
    }

    /** Drops the holes and tickets that the head has reached, which only saves memory. */
    void tidyHead() {
        while (holes > 0) {
            enterSegment();
            if (takeEnd.segment[takeEnd.index] != null) {
                break;
            }
            takeEnd.index++;
            holes--;
        }
        if (tickets != Tickets.NONE) {
            tickets = tickets.forgetBelow(headPosition());
        }
    }

    /** Returns a cursor on the take end's next slot. */
    Cursor head() {
        return new Cursor(headPosition(), takeEnd.segment, takeEnd.index);
    }

    /** Copies the slots ahead of the cursor into {@code target}, and moves the cursor past them. */
    Slice slice(Cursor cursor, @Nullable Object[] target) {
        Slice slice = new Slice(
                target, cursor.position, takeEnd.plainCount, tickets.snapshot(cursor.position, target.length));
        cursor.read(target, target.length);
        return slice;
    }

    /** Needs no lock, since every segment of one storage gives the same answer. */
    boolean isRing() {
        @Nullable Object[] segment = takeEnd.segment;
        return segment[segment.length - 1] == segment;
    }

    long headPosition() {
        return takeEnd.plainCount - holes;
    }

    static @Nullable Object[] linkOf(@Nullable Object[] segment) {
        return (Object[]) requireNonNull(segment[segment.length - 1]);
    }
}
