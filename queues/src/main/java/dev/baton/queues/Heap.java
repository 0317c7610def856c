package dev.baton.queues;

import static dev.baton.queues.OneLockQueue.HEAD;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A 4-ary heap: no element is less than its parent, and the children of slot {@code n} start at {@code 4n + 1}. It
 * takes as many comparisons as a binary heap, but half the moves and cache misses.
 *
 * <p>A comparison that throws leaves the heap as it was. The order decides where elements go, so sides are ignored.
 */
final class Heap<E> extends Elements<E> {
    static final int DEFAULT_LENGTH = 11;

    /** The longest array that every JVM allows. */
    private static final int LONGEST = Integer.MAX_VALUE - 8;

    /** Null for the natural order. */
    private final @Nullable Comparator<? super E> comparator;

    private @Nullable Object[] slots;

    /** Shows whether a user's sink or filter has changed the heap, which it can since the lock is reentrant. */
    private int changes;

    /** Takes over the array, whose first {@code size} slots hold elements. Call {@link #order} unless they are a heap. */
    Heap(@Nullable Comparator<? super E> comparator, @Nullable Object[] slots, int size) {
        super(Integer.MAX_VALUE);
        this.comparator = comparator;
        this.slots = slots;
        this.size = size;
    }

    /** Makes a heap of elements in any order, in linear time. */
    void order() {
        for (int slot = (size - 2) >> 2; slot >= 0; slot--) {
            siftDown(slot, at(slot), size);
        }
    }

    // Adding.

    @Override
    void add(boolean side, E element) {
        addAt(slotForNew(element), element);
    }

    /** Returns where a new element belongs, which is 0 if it would be the head. */
    int slotForNew(E element) {
        if (size == 0 && comparator == null && !(element instanceof Comparable)) {
            throw new ClassCastException(
                    "element is not Comparable: " + element.getClass().getName());
        }
        return slotAbove(size, element);
    }

    void addAt(int slot, E element) {
        if (size == slots.length) {
            if (size >= LONGEST) {
                throw new OutOfMemoryError("No array can hold more than " + size + " elements");
            }
            slots = Arrays.copyOf(slots, (int) Math.min(LONGEST, 16L + size + size / 2));
        }
        siftUp(size, slot, element);
        size++;
        changes++;
    }

    // Removing: the last element fills the hole.

    @Override
    E get(boolean side) {
        return at(0);
    }

    @Override
    E remove(boolean side) {
        E head = at(0);
        removeAt(0);
        return head;
    }

    @Override
    void moveHeadTo(Collection<? super E> sink) {
        // First, or a comparison that throws would leave the head in both the sink and the heap.
        E head = remove(HEAD);
        int changesBefore = changes;
        try {
            sink.add(head);
        } catch (Throwable refused) {
            addAt(changes == changesBefore ? 0 : slotForNew(head), head);
            throw refused;
        }
    }

    @Override
    boolean removeEqual(boolean side, Object unwanted) {
        for (int hole = 0, end = size; hole < end && hole < size; hole++) {
            Object candidate = slots[hole];
            if (unwanted.equals(candidate)) {
                return removeSame(candidate, hole);
            }
        }
        return false;
    }

    /** Removes one occurrence of this very object, looking first where it was last seen. */
    @CanIgnoreReturnValue
    boolean removeSame(@Nullable Object unwanted, int lastSeen) {
        int hole = lastSeen < size && slots[lastSeen] == unwanted ? lastSeen : 0;
        while (hole < size && slots[hole] != unwanted) {
            hole++;
        }
        if (hole == size) {
            return false;
        }
        removeAt(hole);
        return true;
    }

    /** Builds a new heap of the survivors, so that a filter or comparison that throws removes nothing. */
    boolean removeIf(Predicate<? super E> filter) {
        int changesBefore = changes;
        List<E> matches = new ArrayList<>();
        for (int slot = 0, end = size; slot < end && slot < size; slot++) {
            E element = at(slot);
            if (filter.test(element)) {
                matches.add(element);
            }
        }
        if (changes != changesBefore) {
            matches.forEach(match -> removeSame(match, 0));
        } else if (!matches.isEmpty()) {
            Object[] survivors = allBut(matches);
            new Heap<E>(comparator, survivors, survivors.length).order();
            slots = survivors;
            size = survivors.length;
            changes++;
        }
        return !matches.isEmpty();
    }

    /** Returns the elements without the given ones, which are in the order of their slots. */
    private Object[] allBut(List<E> unwanted) {
        Object[] rest = new Object[size - unwanted.size()];
        for (int slot = 0, kept = 0; kept < rest.length; slot++) {
            int skipped = slot - kept;
            if (skipped == unwanted.size() || slots[slot] != unwanted.get(skipped)) {
                rest[kept++] = at(slot);
            }
        }
        return rest;
    }

    @Override
    void clear() {
        Arrays.fill(slots, 0, size, null);
        size = 0;
        changes++;
    }

    private void removeAt(int hole) {
        int last = size - 1;
        if (hole != last) {
            E element = at(last);
            int above = slotAbove(hole, element);
            if (above != hole) {
                siftUp(hole, above, element);
            } else {
                siftDown(hole, element, last);
            }
        }
        slots[last] = null;
        size = last;
        changes++;
    }

    // Sifting. The parent of a slot is (slot - 1) >> 2.

    /** Returns how far up from the hole the element belongs. */
    private int slotAbove(int hole, E element) {
        int slot = hole;
        while (slot > 0 && compare(element, at((slot - 1) >> 2)) < 0) {
            slot = (slot - 1) >> 2;
        }
        return slot;
    }

    /** Moves the hole up to the target, and fills it with the element. */
    private void siftUp(int hole, int target, E element) {
        Object[] heap = slots;
        for (int slot = hole; slot > target; slot = (slot - 1) >> 2) {
            heap[slot] = heap[(slot - 1) >> 2];
        }
        heap[target] = element;
    }

    /** Moves the hole down past each least child that is less than the element, and fills it with the element. */
    private void siftDown(int hole, E element, int end) {
        Object[] heap = slots;
        Object original = heap[hole];
        int slot = hole;
        try {
            for (int lastParent = (end - 2) >> 2; slot <= lastParent; ) {
                int leastSlot = 4 * slot + 1;
                E least = cast(heap[leastSlot]);
                if (slot < lastParent) {
                    // Two pairs and then their winners, which the processor can overlap.
                    int otherSlot = leastSlot + 2;
                    E second = cast(heap[leastSlot + 1]);
                    E other = cast(heap[otherSlot]);
                    E fourth = cast(heap[otherSlot + 1]);
                    if (compare(second, least) < 0) {
                        least = second;
                        leastSlot++;
                    }
                    if (compare(fourth, other) < 0) {
                        other = fourth;
                        otherSlot++;
                    }
                    if (compare(other, least) < 0) {
                        least = other;
                        leastSlot = otherSlot;
                    }
                } else {
                    leastSlot = leastOf(leastSlot, end);
                    least = cast(heap[leastSlot]);
                }
                if (compare(element, least) <= 0) {
                    break;
                }
                heap[slot] = least;
                slot = leastSlot;
            }
        } catch (Throwable failure) {
            // Undoes the moves. This is siftUp, but the stack may have no room for a call.
            for (; slot > hole; slot = (slot - 1) >> 2) {
                heap[slot] = heap[(slot - 1) >> 2];
            }
            heap[hole] = original;
            throw failure;
        }
        heap[slot] = element;
    }

    /** The last parent may have fewer than four children. */
    private int leastOf(int first, int end) {
        int least = first;
        for (int slot = first + 1; slot < end; slot++) {
            least = compare(at(slot), at(least)) < 0 ? slot : least;
        }
        return least;
    }

    @SuppressWarnings("unchecked") // The cast fails with the ClassCastException that the queues document.
    private int compare(E one, E other) {
        return comparator == null ? ((Comparable<? super E>) one).compareTo(other) : comparator.compare(one, other);
    }

    // Reading. The size is read at each step, since the user's code may have shrunk the heap.

    @Override
    boolean contains(Object wanted) {
        for (int slot = 0, end = size; slot < end && slot < size; slot++) {
            if (wanted.equals(slots[slot])) {
                return true;
            }
        }
        return false;
    }

    void forEach(Consumer<? super E> action) {
        for (int slot = 0, end = size; slot < end && slot < size; slot++) {
            action.accept(at(slot));
        }
    }

    @Override
    void copyTo(@Nullable Object[] target) {
        System.arraycopy(slots, 0, target, 0, size);
    }

    private E at(int slot) {
        return cast(slots[slot]);
    }
}
