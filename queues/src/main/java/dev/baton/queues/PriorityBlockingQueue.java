package dev.baton.queues;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InvalidObjectException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.SortedSet;
import java.util.Spliterator;
import java.util.Spliterators;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * An unbounded blocking queue whose head is its least element, by a comparator or by the natural order. Equal elements
 * leave in no particular order, and iterators and arrays show none. Elements may not be null.
 *
 * <p>If a comparison throws, the call fails and no element is lost, repeated or put out of order.
 *
 * <p>The serialized form is the comparator and an array of the elements.
 *
 * @param <E> the type of the elements
 */
public non-sealed class PriorityBlockingQueue<E> extends OneLockQueue<E> implements BlockingQueue<E>, Serializable {
    private static final long serialVersionUID = 1;

    /** Null for the natural order. */
    private final @Nullable Comparator<? super E> comparator;

    /** Makes a queue in the natural order. */
    public PriorityBlockingQueue() {
        this(Heap.DEFAULT_LENGTH, null);
    }

    /**
     * Makes a queue in the natural order, which holds {@code initialCapacity} elements before it has to grow.
     *
     * @throws IllegalArgumentException if {@code initialCapacity} is not positive
     */
    public PriorityBlockingQueue(int initialCapacity) {
        this(initialCapacity, null);
    }

    /**
     * Makes a queue in the comparator's order, or in the natural order if that is null.
     *
     * @throws IllegalArgumentException if {@code initialCapacity} is not positive
     */
    public PriorityBlockingQueue(int initialCapacity, @Nullable Comparator<? super E> comparator) {
        if (initialCapacity <= 0) {
            throw new IllegalArgumentException("initialCapacity must be positive: " + initialCapacity);
        }
        this.comparator = comparator;
        initialize(new Heap<>(comparator, new Object[initialCapacity], 0));
    }

    /**
     * Makes a queue of the given elements. A sorted set or a priority blocking queue, Baton's or the JDK's, passes on
     * its order. Any other collection gives the natural order.
     *
     * @throws ClassCastException if the elements cannot be compared with each other
     */
    public PriorityBlockingQueue(Collection<? extends E> elements) {
        Object[] all = nonNullElements(elements);
        comparator = comparatorOf(elements);
        Heap<E> heap = new Heap<>(comparator, Arrays.copyOf(all, all.length, Object[].class), all.length);
        if (!(elements instanceof SortedSet || elements.getClass() == PriorityBlockingQueue.class)) {
            heap.order();
        }
        initialize(heap);
    }

    @SuppressWarnings("unchecked") // As with the JDK's queue, the caller adds only what the comparator accepts.
    private static <E> @Nullable Comparator<? super E> comparatorOf(Collection<? extends E> source) {
        if (source instanceof SortedSet) {
            return ((SortedSet<E>) source).comparator();
        }
        if (source instanceof PriorityBlockingQueue) {
            return ((PriorityBlockingQueue<E>) source).comparator();
        }
        if (source instanceof java.util.concurrent.PriorityBlockingQueue) {
            return ((java.util.concurrent.PriorityBlockingQueue<E>) source).comparator();
        }
        return null;
    }

    /** Returns the comparator, or null for the natural order. */
    public @Nullable Comparator<? super E> comparator() {
        return comparator;
    }

    /**
     * Adds the element and returns true.
     *
     * @throws ClassCastException if it cannot be compared with the others
     */
    @Override
    public boolean offer(E element) {
        return offerAt(TAIL, element);
    }

    /** Returns what {@link #offer(Object)} does. */
    @Override
    public boolean add(E element) {
        return offer(element);
    }

    /** Calls {@link #offer(Object)}, and never waits. */
    @Override
    public void put(E element) {
        offer(element);
    }

    /** Calls {@link #offer(Object)}, and never waits. */
    @Override
    public boolean offer(E element, long timeout, TimeUnit unit) {
        return offer(element);
    }

    @Override
    public E take() throws InterruptedException {
        return takeAt(HEAD);
    }

    @Override
    public @Nullable E poll(long timeout, TimeUnit unit) throws InterruptedException {
        return pollAt(HEAD, timeout, unit);
    }

    @Override
    public @Nullable E poll() {
        return pollAt(HEAD);
    }

    @Override
    public @Nullable E peek() {
        return peekAt(HEAD);
    }

    /** Returns {@code Integer.MAX_VALUE}. */
    @Override
    public int remainingCapacity() {
        return Integer.MAX_VALUE;
    }

    /** Runs the filter and removes its matches under one hold of the lock. */
    @Override
    public boolean removeIf(Predicate<? super E> filter) {
        return removeMatches(requireNonNull(filter, "filter is null"));
    }

    @Override
    public boolean removeAll(Collection<?> unwanted) {
        return removeMatches(requireNonNull(unwanted, "unwanted is null")::contains);
    }

    @Override
    public boolean retainAll(Collection<?> wanted) {
        requireNonNull(wanted, "wanted is null");
        return removeMatches(element -> !wanted.contains(element));
    }

    private boolean removeMatches(Predicate<? super E> filter) {
        lock.lock();
        try {
            return ((Heap<E>) elements).removeIf(filter);
        } finally {
            lock.unlock();
        }
    }

    /** Runs the action on each element under one hold of the lock. */
    @Override
    public void forEach(Consumer<? super E> action) {
        requireNonNull(action, "action is null");
        lock.lock();
        try {
            ((Heap<E>) elements).forEach(action);
        } finally {
            lock.unlock();
        }
    }

    /** Returns an iterator over the elements of this moment, in no particular order. */
    @Override
    public Iterator<E> iterator() {
        return new HeapIterator<>(this);
    }

    /** Returns a sized, non-null spliterator over the elements of the moment when it is first used. */
    @Override
    public Spliterator<E> spliterator() {
        return new LateSnapshot();
    }

    private final class LateSnapshot implements Spliterator<E> {
        private @Nullable Spliterator<E> snapshot;

        private Spliterator<E> snapshot() {
            if (snapshot == null) {
                snapshot = Spliterators.spliterator(toArray(), NONNULL);
            }
            return snapshot;
        }

        @Override
        public boolean tryAdvance(Consumer<? super E> action) {
            return snapshot().tryAdvance(action);
        }

        @Override
        public void forEachRemaining(Consumer<? super E> action) {
            snapshot().forEachRemaining(action);
        }

        @Override
        public @Nullable Spliterator<E> trySplit() {
            return snapshot().trySplit();
        }

        @Override
        public long estimateSize() {
            return snapshot().estimateSize();
        }

        @Override
        public int characteristics() {
            return NONNULL | SIZED | SUBSIZED;
        }
    }

    /** The elements go as an array so that the reading stream's filter judges its length. */
    private void writeObject(ObjectOutputStream stream) throws IOException {
        stream.defaultWriteObject();
        stream.writeObject(toArray());
    }

    private void readObject(ObjectInputStream stream) throws IOException, ClassNotFoundException {
        stream.defaultReadObject();
        initialize(new Heap<>(comparator, new Object[Heap.DEFAULT_LENGTH], 0));
        if (!(stream.readObject() instanceof Object[] stored)
                || Arrays.asList(stored).contains(null)) {
            throw new InvalidObjectException("The elements must be an array without nulls");
        }
        addAll(Elements.<List<E>>cast(Arrays.asList(stored)));
    }
}
