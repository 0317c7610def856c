package dev.baton.queues;

import java.util.Collection;
import org.jspecify.annotations.Nullable;

/**
 * What a {@link OneLockQueue} keeps its elements in. It is not thread-safe: the queue's lock guards it.
 *
 * <p>Adding or removing an element happens entirely or not at all. The user's code can throw, and so can any
 * allocation or call, if the heap or the stack is full. Each therefore comes before the writes, or undoes them.
 */
abstract class Elements<E> {
    final int capacity;
    int size;

    Elements(int capacity) {
        this.capacity = capacity;
    }

    final boolean isEmpty() {
        return size == 0;
    }

    final boolean isFull() {
        return size == capacity;
    }

    /** Adds an element, for which there must be room. */
    abstract void add(boolean side, E element);

    /** Returns the element at one side. There must be one. */
    abstract E get(boolean side);

    /** Removes and returns the element at one side. There must be one. */
    abstract E remove(boolean side);

    /** Moves the head, which there must be, to the sink. If the sink throws, the head stays. */
    abstract void moveHeadTo(Collection<? super E> sink);

    abstract boolean contains(Object wanted);

    /** Removes the equal element that is nearest to one side, and returns whether there was one. */
    abstract boolean removeEqual(boolean side, Object unwanted);

    abstract void clear();

    /** Copies the elements to the start of an array that is long enough. */
    abstract void copyTo(@Nullable Object[] target);

    Object[] toArray() {
        Object[] all = new Object[size];
        copyTo(all);
        return all;
    }

    /** The arrays hold only what was added as an {@code E}, and the caller knows that the slot is in use. */
    @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals", "NullAway"})
    static <E> E cast(@Nullable Object element) {
        return (E) element;
    }
}
