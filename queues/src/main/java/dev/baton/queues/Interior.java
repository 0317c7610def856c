package dev.baton.queues;

import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Searching, copying and removing anywhere in a queue.
 *
 * <p>All of it needs only the take lock. Producers never touch a slot below their count, and removal moves elements
 * only within those slots, so producers carry on meanwhile. To them a removal looks like a take.
 *
 * <p>A ring closes its holes at once, because it needs the slots. A chain waits until holes outnumber elements, which
 * makes a removal cost constant time on average.
 */
final class Interior {
    private final Storage storage;

    /** No hole and no moved element lies at or beyond this position. */
    private long disturbedEnd;

    /** How often elements have moved. A cursor kept across a change of this is stale. */
    private long compactions;

    Interior(Storage storage) {
        this.storage = storage;
    }

    Object[] toArray() {
        storage.takeEnd.lock();
        try {
            return copy(null);
        } finally {
            storage.takeEnd.unlock();
        }
    }

    boolean contains(Object wanted) {
        storage.takeEnd.lock();
        try {
            return find(wanted) != null;
        } finally {
            storage.takeEnd.unlock();
        }
    }

    boolean remove(Object wanted) {
        storage.takeEnd.lock();
        try {
            Cursor found = find(wanted);
            if (found == null) {
                return false;
            }
            removeAt(found, new long[] {found.position}, 1);
        } finally {
            storage.takeEnd.unlock();
        }
        storage.putEnd.wake(1);
        return true;
    }

    /** Runs the filter on a copy with no lock held, so it may be slow, throw, or use the queue. */
    boolean removeIf(Predicate<Object> filter) {
        Object[] elements;
        long[] tickets;
        storage.takeEnd.lock();
        try {
            tickets = new long[(int) storage.takeEnd.turns()];
            elements = copy(tickets);
        } finally {
            storage.takeEnd.unlock();
        }
        int chosen = 0;
        for (int index = 0; index < elements.length; index++) {
            if (filter.test(elements[index])) {
                tickets[chosen++] = tickets[index];
            }
        }
        return chosen > 0 && removeTickets(tickets, chosen);
    }

    private boolean removeTickets(long[] tickets, int count) {
        int present = 0;
        storage.takeEnd.lock();
        try {
            Cursor cursor = storage.head();
            long[] positions = tickets; // Overwritten behind the reading.
            for (int index = 0; index < count; index++) {
                if (seek(cursor, tickets[index])) {
                    positions[present++] = cursor.position;
                }
            }
            if (present > 0) {
                removeAt(storage.head(), positions, present);
            }
        } finally {
            storage.takeEnd.unlock();
        }
        storage.putEnd.wake(present);
        return present > 0;
    }

    // The rest needs the take lock.

    long compactions() {
        return compactions;
    }

    /** Moves the cursor forward to where the ticket is or would be, and returns whether its element is still there. */
    boolean seek(Cursor cursor, long ticket) {
        cursor.skipTo(storage.tickets.positionFrom(ticket));
        return storage.tickets.at(cursor.position) == ticket && cursor.get() != null;
    }

    /** Removes the elements at ascending positions, from {@code cursor} on. The caller then wakes the put end. */
    void removeAt(Cursor cursor, long[] positions, int count) {
        disturbedEnd = Math.max(disturbedEnd, positions[count - 1] + 1);
        long elementsLeft = storage.takeEnd.turns() - count;
        if (count == 1 && positions[0] == storage.headPosition()) {
            storage.removeFirst();
        } else if (storage.isRing || storage.holes + count > elementsLeft) {
            compactWithout(positions, count);
        } else {
            for (int index = 0; index < count; index++) {
                cursor.skipTo(positions[index]);
                cursor.set(null);
            }
            storage.holes += count;
        }
        storage.countTaken(count);
    }

    /** Slides the survivors toward the tail, over the holes and the doomed. Allocates before it changes anything. */
    private void compactWithout(long[] doomed, int doomedCount) {
        Cursor reader = storage.head();
        Cursor writer = storage.head();
        long freed = storage.holes + doomedCount;
        int survivorCount = (int) (disturbedEnd - reader.position - freed);
        Object[] survivors = new Object[survivorCount];
        long[] tickets = new long[survivorCount];
        Tickets newTickets = new Tickets(tickets, disturbedEnd);

        for (int kept = 0, dropped = 0; kept < survivorCount; reader.step()) {
            Object element = reader.get();
            if (dropped < doomedCount && doomed[dropped] == reader.position) {
                dropped++;
            } else if (element != null) {
                survivors[kept] = element;
                tickets[kept++] = storage.tickets.at(reader.position);
            }
        }
        writer.skipTo(writer.position + freed);
        for (Object survivor : survivors) {
            writer.set(survivor);
            writer.step();
        }
        for (long slot = 0; slot < freed; slot++) {
            storage.clearSlot();
        }
        storage.holes = 0;
        storage.tickets = newTickets;
        compactions++;
    }

    private @Nullable Cursor find(Object wanted) {
        long end = storage.putEnd.count;
        for (Cursor cursor = storage.head(); cursor.position < end; cursor.step()) {
            Object element = cursor.get();
            if (element != null && wanted.equals(element)) {
                return cursor;
            }
        }
        return null;
    }

    /** Copies all the elements or, given an array for their tickets, as many as that holds. */
    private Object[] copy(long @Nullable [] tickets) {
        Object[] elements = new Object[tickets != null ? tickets.length : (int) storage.takeEnd.turns()];
        Cursor cursor = storage.head();
        if (tickets == null && storage.holes == 0) {
            cursor.copyTo(elements);
            return elements;
        }
        for (int copied = 0; copied < elements.length; cursor.step()) {
            Object element = cursor.get();
            if (element != null) {
                if (tickets != null) {
                    tickets[copied] = storage.tickets.at(cursor.position);
                }
                elements[copied++] = element;
            }
        }
        return elements;
    }
}
