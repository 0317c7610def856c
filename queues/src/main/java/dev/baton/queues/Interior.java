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
 * average, and a search and removal cost either kind time in proportion to the distance from the head. Where one copy
 * within the head's segment will do, either kind slides at once.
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
        Object outer = storage.takeEnd.lockWithoutReserve();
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
        Object outer = storage.takeEnd.lockWithoutReserve();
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
        Object outer = storage.takeEnd.lockWithoutReserve();
        try {
            return find(wanted) != null;
        } finally {
            storage.takeEnd.owner = outer;
            storage.takeEnd.afterUnlock();
        }
    }

    boolean remove(Object wanted) {
        Object outer = storage.takeEnd.lockWithoutReserve();
        try {
            Cursor found = wanted instanceof AnyMatch ? findAny(wanted) : find(wanted);
            if (found == null) {
                return false;
            }
            Positions position = Positions.of(found.position);
            if (2 * found.holesPassed > found.position - storage.headPosition()) {
                compact(found.position + 1, position);
            } else {
                removeAt(found, position);
            }
        } finally {
            storage.takeEnd.owner = outer;
            storage.takeEnd.afterUnlock();
        }
        storage.takeEnd.oppositeCondition.signal();
        return true;
    }

    /** Works on a copy, so the filter may throw or use the queue. */
    <E> boolean removeIf(Predicate<? super E> filter) {
        boolean removed = storage.isRing() ? filterUnderLock(filter) : filterOutsideLock(filter);
        if (removed) {
            storage.takeEnd.oppositeCondition.signal();
        }
        return removed;
    }

    /** As in the JDK's array queue, no consumer gets an element that the filter accepts. */
    private <E> boolean filterUnderLock(Predicate<? super E> filter) {
        Object outer = storage.takeEnd.lockWithoutReserve();
        try {
            storage.takeEnd.showOwner();
            Slice slice = copyForFilter();
            Positions chosen;
            try {
                chosen = slice.choose(filter);
            } finally {
                storage.takeEnd.ticketHolders--;
            }
            return removeChosen(chosen, slice);
        } finally {
            storage.takeEnd.owner = outer;
            storage.takeEnd.afterUnlock();
        }
    }

    private <E> boolean filterOutsideLock(Predicate<? super E> filter) {
        Positions chosen = new Positions(); // Stays empty if the filter throws.
        Slice slice;
        Object outer = storage.takeEnd.lockWithoutReserve();
        try {
            slice = copyForFilter();
        } finally {
            storage.takeEnd.owner = outer;
            storage.takeEnd.afterUnlock();
        }
        boolean removed;
        try {
            chosen = slice.choose(filter);
        } finally {
            outer = storage.takeEnd.lockWithoutReserve();
            try {
                storage.takeEnd.ticketHolders--;
                removed = removeChosen(chosen, slice);
            } finally {
                storage.takeEnd.owner = outer;
                storage.takeEnd.afterUnlock();
            }
        }
        return removed;
    }

    // The rest needs the take lock.

    /** Counts the caller among the ticket holders, which it must leave again. */
    private Slice copyForFilter() {
        Slice slice = storage.slice(storage.head(), newSlots(storage.putEnd.count));
        storage.takeEnd.ticketHolders++;
        return slice;
    }

    private boolean removeChosen(Positions chosen, Slice slice) {
        Positions present = storage.takeEnd.plainCount == slice.taken ? chosen : findAgain(chosen, slice);
        if (present.size() == 0) {
            return false;
        }
        removeAt(storage.head(), present);
        return true;
    }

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

    /** Returns where the elements at these positions in the slice are now, unless they have gone. */
    private Positions findAgain(Positions chosen, Slice slice) {
        Cursor cursor = storage.head();
        Positions present = new Positions();
        for (int index = 0; index < chosen.size(); index++) {
            if (seek(cursor, slice.ticketAt((int) (chosen.get(index) - slice.start)))) {
                present.add(cursor.position);
            }
        }
        return present;
    }

    /** Moves the cursor forward to where the ticket is or would be, and returns whether its element is still there. */
    boolean seek(Cursor cursor, long ticket) {
        cursor.skipTo(storage.tickets.positionFrom(ticket));
        return storage.tickets.at(cursor.position) == ticket && cursor.get() != null;
    }

    /** Removes the elements at these positions, which are not behind the cursor. */
    void removeAt(Cursor cursor, Positions doomed) {
        // Not on locking, since a producer may have begun to wait while the user's code ran.
        storage.takeEnd.oppositeCondition.prepareToSignal(Integer.MAX_VALUE);
        if (doomed.end() == storage.headPosition() + 1) {
            storage.dequeue();
        } else if (doomed.size() == 1 && storage.tryRemoveInOneCopy(doomed.get(0))) {
            compactions++;
        } else if (storage.isRing()) {
            slideInPlace(doomed);
        } else if (storage.holes + doomed.size() > storage.takeEnd.available() - doomed.size()) {
            compact(storage.holes > 0 ? Math.max(holesEnd, doomed.end()) : doomed.end(), doomed);
        } else {
            holesEnd = Math.max(holesEnd, doomed.end());
            for (int index = 0; index < doomed.size(); index++) {
                cursor.skipTo(doomed.get(index));
                cursor.clear();
                storage.holes++;
                storage.takeEnd.count = ++storage.takeEnd.plainCount;
            }
            storage.tidyHead();
        }
    }

    /** For a ring, which has no holes. */
    private void slideInPlace(Positions doomed) {
        End end = storage.takeEnd;
        long head = storage.headPosition();
        beginSlide(doomed);
        doomed.slideOver(doomed.size(), end.segment, end.segment.length - 1, head - end.index, head);
        storage.dequeue(doomed.size());
    }

    /** Slides a chain's survivors below {@code end} over the holes and the doomed. Its links go one way, so in a copy. */
    private void compact(long end, Positions doomed) {
        long head = storage.headPosition();
        @Nullable Object[] slots = slotsUpTo(end);
        for (int index = 0; index < doomed.size(); index++) {
            slots[(int) (doomed.get(index) - head)] = null;
        }
        Positions vacated = new Positions();
        int kept = 0;
        for (int index = 0; index < slots.length; index++) {
            if (slots[index] == null) {
                vacated.add(head + index);
            } else {
                slots[kept++] = slots[index];
            }
        }
        Cursor writer = storage.head();
        writer.skipTo(head + vacated.size());

        beginSlide(vacated);
        writer.write(slots, kept);
        for (int slot = 0; slot < vacated.size(); slot++) {
            storage.clearSlot();
        }
        storage.holes -= vacated.size() - doomed.size();
        storage.takeEnd.count = storage.takeEnd.plainCount += doomed.size();
        storage.tidyHead();
    }

    /** Moves the tickets. It gets the heap and the stack that a slide needs before it changes anything. */
    private void beginSlide(Positions vacated) {
        StackGuard.reserveForOneStep();
        if (storage.takeEnd.ticketHolders > 0) {
            storage.tickets = storage.tickets.issueUpTo(vacated.end());
        }
        storage.tickets.slideOver(vacated, storage.headPosition(), storage.putEnd.count);
        compactions++;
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
