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

    @SuppressWarnings("NullAway") // A slice without holes holds no null.
    Object[] toArray() {
        storage.takeEnd.lock();
        try {
            @Nullable Object[] slots = sliceUpTo(storage.putEnd.count).slots;
            return storage.holes == 0 ? slots : withoutHoles(slots);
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
        Slice slice;
        storage.takeEnd.lock();
        try {
            slice = sliceUpTo(storage.putEnd.count);
        } finally {
            storage.takeEnd.unlock();
        }
        @Nullable Object[] slots = slice.slots;
        long[] tickets = {};
        int chosen = 0;
        for (int index = 0; index < slots.length; index++) {
            Object element = slots[index];
            if (element != null && filter.test(element)) {
                if (chosen == 0) {
                    tickets = new long[slots.length - index];
                }
                tickets[chosen++] = slice.ticketAt(index);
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

    /** Looks again if {@code equals} itself removed from this queue, which leaves the cursor on some other slot. */
    private @Nullable Cursor find(Object wanted) {
        // Read once, or an equals that also adds to the queue would keep the search going for ever.
        long end = storage.putEnd.count;
        while (true) {
            long taken = storage.takeEnd.count;
            Cursor cursor = storage.head();
            boolean found = cursor.find(wanted, end);
            if (storage.takeEnd.count == taken) {
                return found ? cursor : null;
            }
        }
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
                cursor.clear();
            }
            storage.holes += count;
        }
        storage.countTaken(count);
    }

    /** Slides the survivors toward the tail, over the holes and the doomed. Allocates before it changes anything. */
    private void compactWithout(long[] doomed, int doomedCount) {
        long freed = storage.holes + doomedCount;
        Slice front = sliceUpTo(storage.holes > 0 ? disturbedEnd : doomed[doomedCount - 1] + 1);
        long firstKept = front.start + freed;
        long[] tickets = new long[(int) (disturbedEnd - firstKept)];
        Tickets newTickets = new Tickets(tickets, disturbedEnd);
        Cursor writer = storage.head();

        @Nullable Object[] slots = front.slots;
        for (int index = 0; index < doomedCount; index++) {
            slots[(int) (doomed[index] - front.start)] = null;
        }
        writer.skipTo(firstKept);
        int kept = 0;
        for (int from = front.nextElement(0); from < slots.length; ) {
            int to = front.nextHole(from);
            writer.write(slots, from, to);
            storage.tickets.copy(front.start + from, tickets, kept, to - from);
            kept += to - from;
            from = front.nextElement(to);
        }
        // The elements behind the last hole stay where they are, but may have been moved before.
        storage.tickets.copy(writer.position, tickets, kept, tickets.length - kept);
        for (long slot = 0; slot < freed; slot++) {
            storage.clearSlot();
        }
        storage.holes = 0;
        storage.tickets = newTickets;
        compactions++;
    }

    private Slice sliceUpTo(long end) {
        Cursor head = storage.head();
        return storage.slice(head, new Object[Math.toIntExact(end - head.position)]);
    }

    private Object[] withoutHoles(@Nullable Object[] slots) {
        Object[] elements = new Object[(int) (slots.length - storage.holes)];
        int size = 0;
        for (Object element : slots) {
            if (element != null) {
                elements[size++] = element;
            }
        }
        return elements;
    }
}
