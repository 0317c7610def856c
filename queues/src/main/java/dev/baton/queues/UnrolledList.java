package dev.baton.queues;

import static dev.baton.queues.OneLockQueue.HEAD;
import static java.util.Objects.requireNonNull;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.util.Collection;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * An unrolled linked list: a doubly linked list of small arrays, called chunks. Removing from the middle leaves a gap. Only
 * the first and last chunks may be empty, which they stay so that pushing and popping across an edge allocates nothing.
 *
 * <p>An element never moves, so it has a fixed <em>position</em>, and positions rise from head to tail. A traversal
 * can therefore resume from a position alone, and an unlinked chunk needs no links that would keep others alive.
 *
 * <p>A set of a chunk's slots is an {@code int} with one bit for each.
 */
final class UnrolledList<E> extends Elements<E> {
    private static final int SLOTS = 16;

    private Chunk first = new Chunk();
    private Chunk last = first;

    UnrolledList(int capacity) {
        super(capacity);
    }

    private static final class Chunk {
        final @Nullable Object[] slots = new Object[SLOTS];

        /** The position of slot 0. */
        long base;

        int occupied;

        @Nullable
        Chunk previous;

        @Nullable
        Chunk next;

        @Nullable
        Chunk awayFrom(boolean side) {
            return side == HEAD ? next : previous;
        }

        /** Returns the occupied slots that are further from the side than the position is. */
        int beyond(boolean side, long position) {
            long slotsBelow = position - base + (side == HEAD ? 1 : 0);
            int below = (1 << Math.max(0, Math.min(slotsBelow, SLOTS))) - 1;
            return occupied & (side == HEAD ? ~below : below);
        }
    }

    /** Returns the member of a set of slots that is nearest to the side. */
    static int nearest(boolean side, int slots) {
        return side == HEAD ? Integer.numberOfTrailingZeros(slots) : 31 - Integer.numberOfLeadingZeros(slots);
    }

    static int withoutNearest(boolean side, int slots) {
        return side == HEAD ? slots & (slots - 1) : slots - Integer.highestOneBit(slots);
    }

    private Chunk chunkAt(boolean side) {
        return side == HEAD ? first : last;
    }

    /** Returns the chunk of the element that is nearest to the side. There must be an element. */
    private Chunk occupiedChunkAt(boolean side) {
        Chunk chunk = chunkAt(side);
        return chunk.occupied != 0 ? chunk : requireNonNull(chunk.awayFrom(side));
    }

    // Adding.

    @Override
    void add(boolean side, E element) {
        Chunk chunk = chunkAt(side);
        // The extra bit makes an empty chunk fill from its far edge.
        int slot = side == HEAD ? nearest(side, chunk.occupied | (1 << SLOTS)) - 1 : nearest(side, chunk.occupied) + 1;
        if (slot < 0 || slot == SLOTS) {
            chunk = link(side);
            slot &= SLOTS - 1;
        }
        chunk.slots[slot] = element;
        chunk.occupied |= 1 << slot;
        size++;
    }

    private Chunk link(boolean side) {
        Chunk chunk = new Chunk();
        if (side == HEAD) {
            chunk.base = first.base - SLOTS;
            chunk.next = first;
            first.previous = chunk;
            first = chunk;
        } else {
            chunk.base = last.base + SLOTS;
            chunk.previous = last;
            last.next = chunk;
            last = chunk;
        }
        return chunk;
    }

    // Removing.

    @Override
    E remove(boolean side) {
        Chunk chunk = occupiedChunkAt(side);
        int slot = nearest(side, chunk.occupied);
        E element = cast(chunk.slots[slot]);
        vacate(chunk, slot);
        return element;
    }

    @Override
    void moveHeadTo(Collection<? super E> sink) {
        Chunk chunk = occupiedChunkAt(HEAD);
        int slot = nearest(HEAD, chunk.occupied);
        E element = cast(chunk.slots[slot]);
        sink.add(element);
        if (chunk.slots[slot] == element) {
            vacate(chunk, slot);
        }
    }

    @Override
    void clear() {
        while (size > 0) {
            remove(HEAD);
        }
    }

    private void vacate(Chunk chunk, int slot) {
        chunk.slots[slot] = null;
        chunk.occupied &= ~(1 << slot);
        size--;
        if (chunk.occupied != 0) {
            return;
        }
        Chunk previous = chunk.previous;
        Chunk next = chunk.next;
        if (previous != null && next != null) {
            previous.next = next;
            next.previous = previous;
            chunk.previous = null;
            chunk.next = null;
        }
        if (size == 0) {
            if (first != last) {
                first.next = null;
                last.previous = null;
                first = last;
            }
            // New positions, so that a traversal does not take the next elements for ones that it has seen.
            last.base += SLOTS;
        }
    }

    // Searching and reading.

    @Override
    boolean removeEqual(boolean side, Object unwanted) {
        return search(side, unwanted, true);
    }

    @Override
    boolean contains(Object wanted) {
        return search(HEAD, wanted, false);
    }

    private boolean search(boolean side, Object wanted, boolean remove) {
        for (Chunk chunk = chunkAt(side); chunk != null; chunk = chunk.awayFrom(side)) {
            for (int left = chunk.occupied; left != 0; left = withoutNearest(side, left)) {
                int slot = nearest(side, left);
                Object candidate = chunk.slots[slot];
                // The second look is for an equals that itself removed the candidate.
                if (candidate != null && wanted.equals(candidate) && chunk.slots[slot] == candidate) {
                    if (remove) {
                        vacate(chunk, slot);
                    }
                    return true;
                }
            }
        }
        return false;
    }

    @Override
    E get(boolean side) {
        Chunk chunk = occupiedChunkAt(side);
        return cast(chunk.slots[nearest(side, chunk.occupied)]);
    }

    @Override
    void copyTo(@Nullable Object[] target) {
        int copied = 0;
        for (Chunk chunk = first; chunk != null; chunk = chunk.next) {
            if (Integer.bitCount(chunk.occupied) == SLOTS) {
                System.arraycopy(chunk.slots, 0, target, copied, SLOTS);
                copied += SLOTS;
            } else {
                for (int left = chunk.occupied; left != 0; left = withoutNearest(HEAD, left)) {
                    target[copied++] = chunk.slots[nearest(HEAD, left)];
                }
            }
        }
    }

    // Traversing, a chunk at a time.

    /** A copy of one chunk, for use without the lock. */
    static final class Batch<E> {
        /** The slots that the traversal has yet to see. Never empty. */
        final int slots;

        private final Chunk chunk;
        private final long base;
        private final @Nullable Object[] copy;

        private Batch(Chunk chunk, int slots) {
            this.slots = slots;
            this.chunk = chunk;
            base = chunk.base;
            copy = chunk.slots.clone();
        }

        E get(int slot) {
            return cast(copy[slot]);
        }

        /** Returns the slots whose elements are still there, and which the filter accepts. */
        int matches(Predicate<? super E> filter) {
            int matches = 0;
            for (int left = slots; left != 0; left = withoutNearest(HEAD, left)) {
                int slot = nearest(HEAD, left);
                if (isStillThere(slot) && filter.test(get(slot))) {
                    matches |= 1 << slot;
                }
            }
            return matches;
        }

        /**
         * Without the lock this is a data race, but a harmless one: it sees every removal that happened before the call,
         * and what it reads is only compared. The element itself comes from the copy, which was made under the lock.
         */
        boolean isStillThere(int slot) {
            return chunk.slots[slot] == copy[slot];
        }
    }

    /** Returns the batch nearest to the side, or null if the list is empty. */
    @Nullable
    Batch<E> firstBatch(boolean side) {
        if (size == 0) {
            return null;
        }
        Chunk chunk = occupiedChunkAt(side);
        return new Batch<>(chunk, chunk.occupied);
    }

    /** Returns the batch that follows in a traversal from the side, or null at its end. */
    @Nullable
    Batch<E> batchAfter(boolean side, Batch<E> seen) {
        long position = seen.base + nearest(!side, seen.slots);
        boolean stillLinked = seen.chunk.occupied != 0 && seen.chunk.base == seen.base;
        for (Chunk chunk = stillLinked ? seen.chunk : chunkAt(side); chunk != null; chunk = chunk.awayFrom(side)) {
            int unseen = chunk.beyond(side, position);
            if (unseen != 0) {
                return new Batch<>(chunk, unseen);
            }
        }
        return null;
    }

    /** Removes those of the batch's elements in the given slots that are still there, and returns whether any was. */
    @CanIgnoreReturnValue
    boolean removeAll(Batch<E> batch, int slots) {
        int sizeBefore = size;
        for (int left = slots; left != 0; left = withoutNearest(HEAD, left)) {
            int slot = nearest(HEAD, left);
            if (batch.chunk.base == batch.base && batch.isStillThere(slot)) {
                vacate(batch.chunk, slot);
            }
            batch.copy[slot] = null;
        }
        return size < sizeBefore;
    }
}
