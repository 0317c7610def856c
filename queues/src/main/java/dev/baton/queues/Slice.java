package dev.baton.queues;

import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A copy of consecutive slots, holes included, that can be read after the take lock is released. */
final class Slice {
    final @Nullable Object[] slots;

    /** The position of the first slot. */
    final long start;

    /** As they were when the copy was made. */
    private final Tickets tickets;

    Slice(@Nullable Object[] slots, long start, Tickets tickets) {
        this.slots = slots;
        this.start = start;
        this.tickets = tickets;
    }

    long ticketAt(int index) {
        return tickets.at(start + index);
    }

    /** Returns the positions of the elements that the filter accepts. */
    <E> Positions choose(Predicate<? super E> filter) {
        Positions chosen = new Positions();
        @Nullable Object[] elements = slots;
        for (int index = 0; index < elements.length; index++) {
            Object element = elements[index];
            if (element != null && filter.test(TwoLockQueue.<E>cast(element))) {
                chosen.add(start + index);
            }
        }
        return chosen;
    }

    /** Returns the index of the first element at or after {@code from}, or the length if there is none. */
    int nextElement(int from) {
        int index = from;
        while (index < slots.length && slots[index] == null) {
            index++;
        }
        return index;
    }
}
