package dev.baton.queues;

import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A copy of consecutive slots, holes included, that can be read after the take lock is released. */
final class Slice {
    final @Nullable Object[] slots;

    /** The position of the first slot. */
    final long start;

    /** The take end's count when the copy was made. While that stands, the copy is up to date. */
    final long taken;

    /** As they were when the copy was made. */
    private final Tickets tickets;

    Slice(@Nullable Object[] slots, long start, long taken, Tickets tickets) {
        this.slots = slots;
        this.start = start;
        this.taken = taken;
        this.tickets = tickets;
    }

    long ticketAt(int index) {
        return tickets.at(start + index);
    }

    /** Returns the positions of the elements that the filter accepts. */
    <E> Positions choose(Predicate<? super E> filter) {
        Positions chosen = new Positions();
        for (int index = nextAccepted(0, filter); index < slots.length; index = nextAccepted(index + 1, filter)) {
            chosen.add(start + index);
        }
        return chosen;
    }

    /** A loop of its own: with the growth of the positions inside, it is often compiled to run at half the speed or less. */
    private <E> int nextAccepted(int from, Predicate<? super E> filter) {
        @Nullable Object[] elements = slots;
        for (int index = from; index < elements.length; index++) {
            Object element = elements[index];
            if (element != null && filter.test(TwoLockQueue.<E>cast(element))) {
                return index;
            }
        }
        return elements.length;
    }

    /** Returns the index of the last element, which must exist. */
    int lastElement() {
        int index = slots.length - 1;
        while (slots[index] == null) {
            index--;
        }
        return index;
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
