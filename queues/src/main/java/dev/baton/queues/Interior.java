package dev.baton.queues;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import dev.baton.queues.internal.AnyMatch;
import dev.baton.sync.internal.StackGuard;
import java.lang.reflect.Array;
import java.util.Arrays;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Searching, copying and removing anywhere in a queue.
 *
 * <p>All of it needs only the take lock. Producers never touch a slot below their count, and removal moves elements
 * only within those slots, so producers carry on meanwhile. To them a removal looks like a take.
 *
 * <p>A ring closes a hole at once, because it needs the slot, by sliding the elements ahead of it. A chain waits until
 * holes outnumber elements, in the whole queue or in the part just searched. So a removal costs a chain constant time on
 * average, and a search and removal cost either kind time in proportion to the distance from the head.
 */
// The checker knows only monitors and Locks. A count is raised only under its lock.
@SuppressWarnings({"GuardedBy", "NonAtomicVolatileUpdate"})
final class Interior {
    private final Storage storage;

    /** No hole lies at or beyond this position. */
    @GuardedBy("storage.takeEnd")
    private long holesEnd;

    /** How often elements have moved. A cursor kept across a change of this is stale. */
    @GuardedBy("storage.takeEnd")
    private long compactions;

    /** Made on first use, since only a pool's queue needs it. */
    @GuardedBy("storage.takeEnd")
    private TwoEndedSearch.@Nullable Cache twoEnded;

    Interior(Storage storage) {
        this.storage = storage;
    }

    @SuppressWarnings("NullAway") // Slots without holes hold no null.
    Object[] toArray() {
        Object outer = storage.takeEnd.lockToLook();
        try {
            @Nullable Object[] slots = slotsUpTo(storage.putEnd.count);
            return storage.holes == 0 ? slots : withoutHoles(slots);
        } finally {
            storage.takeEnd.owner = outer;
            storage.takeEnd.afterUnlock();
        }
    }

    @SuppressWarnings({"unchecked", "NullAway"}) // As Collection.toArray specifies, a spare slot gets null.
    <T extends @Nullable Object> T[] toArray(T[] array) {
        Object outer = storage.takeEnd.lockToLook();
        try {
            if (storage.holes > 0) {
                return Arrays.asList(toArray()).toArray(array);
            }
            int size = (int) storage.takeEnd.available();
            T[] target = array.length >= size
                    ? array
                    : (T[]) Array.newInstance(array.getClass().getComponentType(), size);
            storage.head().read(target, size);
            if (target.length > size) {
                target[size] = null;
            }
            return target;
        } finally {
            storage.takeEnd.owner = outer;
            storage.takeEnd.afterUnlock();
        }
    }

    boolean contains(Object wanted) {
        Object outer = storage.takeEnd.lockToLook();
        try {
            return find(wanted) != null;
        } finally {
            storage.takeEnd.owner = outer;
            storage.takeEnd.afterUnlock();
        }
    }

    boolean remove(Object wanted) {
        Object outer = storage.takeEnd.lock();
        try {
            Cursor found = wanted instanceof AnyMatch ? findAny(wanted) : find(wanted);
            if (found == null) {
                return false;
            }
            long[] position = {found.position};
            if (2 * found.holesPassed > found.position - storage.headPosition()) {
                compact(found.position + 1, position, 1);
            } else {
                removeAt(found, position, 1);
            }
        } finally {
            storage.takeEnd.owner = outer;
            storage.takeEnd.afterUnlock();
        }
        storage.takeEnd.oppositeCondition.signal();
        return true;
    }

    /** As in the JDK, an array queue's filter runs under the lock, so no consumer gets an element that it accepts. */
    <E> boolean removeIf(Predicate<? super E> filter) {
        if (!storage.isRing()) {
            return filterACopy(filter);
        }
        Object outer = storage.takeEnd.lock();
        try {
            storage.takeEnd.showOwner();
            return filterACopy(filter);
        } finally {
            storage.takeEnd.owner = outer;
            storage.takeEnd.afterUnlock();
        }
    }

    /** Works on a copy, so the filter may throw or use the queue. */
    private <E> boolean filterACopy(Predicate<? super E> filter) {
        Slice slice;
        long taken;
        Object outer = storage.takeEnd.lockToLook();
        try {
            slice = storage.slice(storage.head(), newSlots(storage.putEnd.count));
            taken = storage.takeEnd.plainCount;
        } finally {
            storage.takeEnd.owner = outer;
            storage.takeEnd.afterUnlock();
        }
        @Nullable Object[] slots = slice.slots;
        long[] positions = {};
        int chosen = 0;
        for (int index = 0; index < slots.length; index++) {
            Object element = slots[index];
            if (element != null && filter.test(TwoLockQueue.<E>cast(element))) {
                if (chosen == 0) {
                    positions = new long[slots.length - index];
                }
                positions[chosen++] = slice.start + index;
            }
        }
        return chosen > 0 && removeChosen(positions, chosen, slice, taken);
    }

    /** The positions are those in a slice that was copied when the take end's count was {@code taken}. */
    private boolean removeChosen(long[] positions, int count, Slice slice, long taken) {
        int present;
        Object outer = storage.takeEnd.lock();
        try {
            present = storage.takeEnd.plainCount == taken ? count : findAgain(positions, count, slice);
            if (present > 0) {
                removeAt(storage.head(), positions, present);
            }
        } finally {
            storage.takeEnd.owner = outer;
            storage.takeEnd.afterUnlock();
        }
        storage.takeEnd.oppositeCondition.signal();
        return present > 0;
    }

    // The rest needs the take lock.

    long compactions() {
        return compactions;
    }

    private @Nullable Cursor findAny(Object wanted) {
        storage.takeEnd.showOwner();
        if (twoEnded == null) {
            twoEnded = new TwoEndedSearch.Cache();
        }
        return twoEnded.find(storage, compactions, wanted);
    }

    /** Looks again if {@code equals} itself removed from this queue, which leaves the cursor on some other slot. */
    private @Nullable Cursor find(Object wanted) {
        storage.takeEnd.showOwner();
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

    /** Replaces positions in the slice by today's, leaves out elements that have gone, and returns how many are left. */
    private int findAgain(long[] positions, int count, Slice slice) {
        Cursor cursor = storage.head();
        int present = 0;
        for (int index = 0; index < count; index++) {
            if (seek(cursor, slice.ticketAt((int) (positions[index] - slice.start)))) {
                positions[present++] = cursor.position;
            }
        }
        return present;
    }

    /** Moves the cursor forward to where the ticket is or would be, and returns whether its element is still there. */
    boolean seek(Cursor cursor, long ticket) {
        cursor.skipTo(storage.tickets.positionFrom(ticket));
        return storage.tickets.at(cursor.position) == ticket && cursor.get() != null;
    }

    /** Removes the elements at ascending positions, from {@code cursor} on. */
    void removeAt(Cursor cursor, long[] positions, int count) {
        long end = positions[count - 1] + 1;
        long elementsLeft = storage.takeEnd.available() - count;
        if (count == 1 && positions[0] == storage.headPosition()) {
            storage.dequeue();
        } else if (count == 1 && storage.isRing()) {
            slideOver(positions[0]);
        } else if (storage.isRing() || storage.holes + count > elementsLeft) {
            compact(storage.holes > 0 ? Math.max(holesEnd, end) : end, positions, count);
        } else {
            holesEnd = Math.max(holesEnd, end);
            for (int index = 0; index < count; index++) {
                cursor.skipTo(positions[index]);
                cursor.clear();
                storage.holes++;
                storage.takeEnd.count = ++storage.takeEnd.plainCount;
            }
            storage.tidyHead();
        }
    }

    /** What {@link #compact} does, for one element of a ring, in place. */
    private void slideOver(long position) {
        StackGuard.reserveForOneStep();
        long head = storage.headPosition();
        storage.tickets = storage.tickets.without(position, head);
        @Nullable Object[] ring = storage.takeEnd.segment;
        int capacity = ring.length - 1;
        int first = storage.takeEnd.index % capacity;
        int hole = (int) ((first + position - head) % capacity);
        if (hole < first) {
            System.arraycopy(ring, 0, ring, 1, hole);
            hole = capacity - 1;
            ring[0] = ring[hole];
        }
        System.arraycopy(ring, first, ring, first + 1, hole - first);
        storage.dequeue();
        compactions++;
    }

    /**
     * Slides the survivors below {@code end} toward the tail, over the holes and the doomed. It gets the heap and the
     * stack that it needs before it changes anything.
     */
    private void compact(long end, long[] doomed, int doomedCount) {
        StackGuard.reserveForOneStep();
        long head = storage.headPosition();
        @Nullable Object[] slots = slotsUpTo(end);
        int holesClosed = storage.holes == 0 ? 0 : countHoles(slots);
        int freed = holesClosed + doomedCount;
        for (int index = 0; index < doomedCount; index++) {
            slots[(int) (doomed[index] - head)] = null;
        }

        long[] tickets = new long[slots.length - freed];
        int kept = 0;
        for (int index = 0; index < slots.length; index++) {
            if (slots[index] != null) {
                tickets[kept] = storage.tickets.at(head + index);
                slots[kept++] = slots[index];
            }
        }
        Cursor writer = storage.head();
        writer.skipTo(head + freed);

        storage.tickets = storage.tickets.startingWith(head + freed, tickets);
        writer.write(slots, 0, kept);
        for (int slot = 0; slot < freed; slot++) {
            storage.clearSlot();
        }
        storage.holes -= holesClosed;
        storage.takeEnd.count = storage.takeEnd.plainCount += doomedCount;
        compactions++;
        storage.tidyHead();
    }

    private static int countHoles(@Nullable Object[] slots) {
        int holes = 0;
        for (Object slot : slots) {
            holes += slot == null ? 1 : 0;
        }
        return holes;
    }

    private @Nullable Object[] slotsUpTo(long end) {
        @Nullable Object[] slots = newSlots(end);
        storage.head().read(slots, slots.length);
        return slots;
    }

    private @Nullable Object[] newSlots(long end) {
        return new Object[Math.toIntExact(end - storage.headPosition())];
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
