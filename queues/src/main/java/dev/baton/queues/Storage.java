package dev.baton.queues;

import static java.util.Objects.requireNonNull;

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
 * <p>That is the whole difference between the array queue and the linked one. Nothing here locks, waits or counts.
 * {@link #append} needs the put lock and a turn; the rest needs the take lock.
 *
 * <p>Removal from the middle, which is {@link Interior}'s job, may leave <em>holes</em>: empty slots between elements.
 * A hole is already in the take end's count, and consumers step over it.
 */
final class Storage {
    /** Large enough to spread the cost of allocation, and small enough that an idle queue keeps little. */
    private static final int CHAIN_SEGMENT_LENGTH = 48;

    /** Where a dropped segment leads: endless holes, for a cursor that was overtaken while it ran a user's code. */
    private static final @Nullable Object[] NOWHERE = new Object[CHAIN_SEGMENT_LENGTH];

    static {
        NOWHERE[CHAIN_SEGMENT_LENGTH - 1] = NOWHERE;
    }

    final End putEnd;
    final End takeEnd;
    final boolean isRing;

    /** Guarded by the take lock, like {@link #tickets}. */
    long holes;

    Tickets tickets = Tickets.UNMOVED;

    private Storage(int capacity, boolean fair, @Nullable Object[] segment, boolean isRing) {
        this.isRing = isRing;
        putEnd = new EndLayout.PaddedEnd(capacity, fair, segment);
        takeEnd = new EndLayout.PaddedEnd(0, fair, segment);
        End.connect(putEnd, takeEnd);
    }

    static Storage ring(int capacity, boolean fair) {
        // The largest capacity fails as too large an array, not as a negative one.
        @Nullable Object[] segment = new Object[Math.max(capacity, capacity + 1)];
        segment[capacity] = segment;
        return new Storage(capacity, fair, segment, true);
    }

    static Storage chain(int capacity) {
        return new Storage(capacity, false, new Object[CHAIN_SEGMENT_LENGTH], false);
    }

    /** Fills the put end's next slot. If it cannot allocate, nothing has changed. */
    void append(Object element) {
        End end = putEnd;
        @Nullable Object[] segment = end.segment;
        int index = end.index;
        if (index == segment.length - 1) {
            if (!isRing) {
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

    /** Clears the slot of the first element, which must exist, and returns that element. */
    Object removeFirst() {
        Object element = clearSlot();
        while (element == null) {
            holes--;
            element = clearSlot();
        }
        return element;
    }

    /** Clears the slots of the first {@code elements} elements, which must exist. */
    void removeFirst(long elements) {
        End end = takeEnd;
        for (long left = elements; left > 0; ) {
            removeFirst();
            int run = holes > 0 ? 0 : (int) Math.min(left - 1, end.segment.length - 1 - end.index);
            Arrays.fill(end.segment, end.index, end.index + run, null);
            end.index += run;
            left -= 1 + run;
        }
    }

    /** Clears the take end's next slot, steps past it, and returns what it held. */
    @Nullable
    Object clearSlot() {
        End end = takeEnd;
        if (end.index == end.segment.length - 1) {
            leaveSegment();
        }
        @Nullable Object[] segment = end.segment;
        int index = end.index;
        Object element = segment[index];
        segment[index] = null;
        end.index = index + 1;
        return element;
    }

    private void leaveSegment() {
        End end = takeEnd;
        if (!isRing) {
            @Nullable Object[] spent = end.segment;
            end.segment = linkOf(spent);
            // Or an idle iterator, or a dead segment in the old generation, would keep every later segment alive.
            spent[spent.length - 1] = NOWHERE;
        }
        end.index = 0;
    }

    /** Gives producers the room of elements just removed, and drops the holes and tickets that the head has reached. */
    void countTaken(long elements) {
        takeEnd.raiseCount(elements);
        if (holes > 0 || tickets != Tickets.UNMOVED) {
            tidyHead();
        }
    }

    private void tidyHead() {
        for (Cursor cursor = head(); holes > 0 && cursor.get() == null; cursor.step()) {
            clearSlot();
            holes--;
        }
        if (tickets.end() <= headPosition()) {
            tickets = Tickets.UNMOVED;
        }
    }

    /** Returns a cursor on the first element, or at the put end's count if there is none. */
    Cursor head() {
        return new Cursor(headPosition(), takeEnd.segment, takeEnd.index);
    }

    /** Copies the slots ahead of the cursor into {@code target}, and moves the cursor past them. */
    Slice slice(Cursor cursor, @Nullable Object[] target) {
        Slice slice = new Slice(target, cursor.position, tickets);
        cursor.read(target);
        return slice;
    }

    long headPosition() {
        return takeEnd.count - holes;
    }

    static @Nullable Object[] linkOf(@Nullable Object[] segment) {
        return (Object[]) requireNonNull(segment[segment.length - 1]);
    }
}
