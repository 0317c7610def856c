package dev.baton.queues;

import static java.util.Objects.requireNonNull;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.baton.queues.UnrolledList.Batch;
import java.io.IOException;
import java.io.InvalidObjectException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.util.Collection;
import java.util.Iterator;
import java.util.NoSuchElementException;
import java.util.Spliterator;
import java.util.concurrent.BlockingDeque;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A blocking deque that allocates storage as it fills and frees it as it drains. Its capacity is optional and exact.
 * Elements may not be null.
 *
 * <p>Iterators, spliterators, {@code forEach} and the bulk removals are weakly consistent, and run the caller's code
 * without the lock. They know an element by its identity and its place, so one that is taken from a side and put
 * straight back may count as never having left.
 *
 * <p>The serialized form is the capacity, the number of elements, and the elements from first to last.
 *
 * @param <E> the type of the elements
 */
public non-sealed class LinkedBlockingDeque<E> extends OneLockQueue<E> implements BlockingDeque<E>, Serializable {
    private static final long serialVersionUID = 1;

    /** The most elements that the deque holds. */
    private final int capacity;

    /** Makes a deque whose capacity is {@code Integer.MAX_VALUE}. */
    public LinkedBlockingDeque() {
        this(Integer.MAX_VALUE);
    }

    /**
     * Makes a deque with the given capacity.
     *
     * @throws IllegalArgumentException if {@code capacity} is not positive
     */
    public LinkedBlockingDeque(int capacity) {
        if (capacity <= 0) {
            throw new IllegalArgumentException("capacity must be positive: " + capacity);
        }
        this.capacity = capacity;
        initialize(new UnrolledList<>(capacity));
    }

    /** Makes a deque whose capacity is {@code Integer.MAX_VALUE}, and fills it by {@link #addAll}. */
    public LinkedBlockingDeque(Collection<? extends E> elements) {
        this();
        addAll(elements);
    }

    // The two sides.

    @Override
    public void putFirst(E element) throws InterruptedException {
        putAt(HEAD, element);
    }

    @Override
    public void putLast(E element) throws InterruptedException {
        putAt(TAIL, element);
    }

    @Override
    public E takeFirst() throws InterruptedException {
        return takeAt(HEAD);
    }

    @Override
    public E takeLast() throws InterruptedException {
        return takeAt(TAIL);
    }

    @Override
    public boolean offerFirst(E element, long timeout, TimeUnit unit) throws InterruptedException {
        return offerAt(HEAD, element, timeout, unit);
    }

    @Override
    public boolean offerLast(E element, long timeout, TimeUnit unit) throws InterruptedException {
        return offerAt(TAIL, element, timeout, unit);
    }

    @Override
    public @Nullable E pollFirst(long timeout, TimeUnit unit) throws InterruptedException {
        return pollAt(HEAD, timeout, unit);
    }

    @Override
    public @Nullable E pollLast(long timeout, TimeUnit unit) throws InterruptedException {
        return pollAt(TAIL, timeout, unit);
    }

    @Override
    public boolean offerFirst(E element) {
        return offerAt(HEAD, element);
    }

    @Override
    public boolean offerLast(E element) {
        return offerAt(TAIL, element);
    }

    @Override
    public @Nullable E pollFirst() {
        return pollAt(HEAD);
    }

    @Override
    public @Nullable E pollLast() {
        return pollAt(TAIL);
    }

    @Override
    public @Nullable E peekFirst() {
        return peekAt(HEAD);
    }

    @Override
    public @Nullable E peekLast() {
        return peekAt(TAIL);
    }

    @Override
    public boolean removeFirstOccurrence(@Nullable Object element) {
        return removeNearest(HEAD, element);
    }

    @Override
    public boolean removeLastOccurrence(@Nullable Object element) {
        return removeNearest(TAIL, element);
    }

    /** As in the JDK's deque, an interrupted thread may put and take for as long as it need not wait. */
    @Override
    final void lockForUntimedWait() {
        lock.lock();
    }

    // The forms that throw.

    @Override
    public void addFirst(E element) {
        requireAdded(offerFirst(element));
    }

    @Override
    public void addLast(E element) {
        requireAdded(offerLast(element));
    }

    @Override
    public E removeFirst() {
        return requireFound(pollFirst());
    }

    @Override
    public E removeLast() {
        return requireFound(pollLast());
    }

    @Override
    public E getFirst() {
        return requireFound(peekFirst());
    }

    @Override
    public E getLast() {
        return requireFound(peekLast());
    }

    private static void requireAdded(boolean added) {
        if (!added) {
            throw new IllegalStateException("Deque full");
        }
    }

    private static <E> E requireFound(@Nullable E element) {
        if (element == null) {
            throw new NoSuchElementException();
        }
        return element;
    }

    // As a queue and as a stack.

    @Override
    public void put(E element) throws InterruptedException {
        putLast(element);
    }

    @Override
    public E take() throws InterruptedException {
        return takeFirst();
    }

    @Override
    public boolean offer(E element, long timeout, TimeUnit unit) throws InterruptedException {
        return offerLast(element, timeout, unit);
    }

    @Override
    public @Nullable E poll(long timeout, TimeUnit unit) throws InterruptedException {
        return pollFirst(timeout, unit);
    }

    @Override
    public boolean offer(E element) {
        return offerLast(element);
    }

    @Override
    public @Nullable E poll() {
        return pollFirst();
    }

    @Override
    public @Nullable E peek() {
        return peekFirst();
    }

    @Override
    public boolean remove(@Nullable Object element) {
        return removeFirstOccurrence(element);
    }

    @Override
    public boolean add(E element) {
        addLast(element);
        return true;
    }

    @Override
    public E remove() {
        return removeFirst();
    }

    @Override
    public E element() {
        return getFirst();
    }

    @Override
    public void push(E element) {
        addFirst(element);
    }

    @Override
    public E pop() {
        return removeFirst();
    }

    // All the elements.

    @Override
    public int remainingCapacity() {
        lock.lock();
        try {
            return capacity - elements.size;
        } finally {
            lock.unlock();
        }
    }

    /**
     * Adds all the elements at the tail in one step if they fit. Otherwise it calls {@link #add} for each.
     *
     * @throws IllegalStateException if the deque becomes full; the elements already added stay
     * @throws NullPointerException if any element is null, in which case none is added
     * @throws IllegalArgumentException if {@code source} is this deque
     */
    @Override
    public boolean addAll(Collection<? extends E> source) {
        requireOther(source, "elements");
        Object[] all = nonNullElements(source);
        lock.lock();
        try {
            if (all.length <= capacity - elements.size) {
                for (Object element : all) {
                    enqueue(TAIL, Elements.cast(element));
                }
                return all.length > 0;
            }
        } finally {
            lock.unlock();
        }
        return super.addAll(source);
    }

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
        boolean removed = false;
        Batch<E> batch = batchAfter(HEAD, null);
        while (batch != null) {
            int matches = batch.matches(filter);
            // Before the removal, which may unlink the chunk that leads there.
            Batch<E> following = batchAfter(HEAD, batch);
            removed |= matches != 0 && removeFromBatch(batch, matches);
            batch = following;
        }
        return removed;
    }

    @Override
    public void forEach(Consumer<? super E> action) {
        new DequeIterator<>(this, HEAD).forEachRemaining(action);
    }

    /** Returns a weakly consistent iterator, from first to last. */
    @Override
    public Iterator<E> iterator() {
        return new DequeIterator<>(this, HEAD);
    }

    /** Returns a weakly consistent iterator, from last to first. */
    @Override
    public Iterator<E> descendingIterator() {
        return new DequeIterator<>(this, TAIL);
    }

    /** Returns a weakly consistent spliterator, which is concurrent, ordered and non-null. */
    @Override
    public Spliterator<E> spliterator() {
        return Contents.spliteratorOf(new Contents<>(this, () -> new DequeIterator<>(this, HEAD)));
    }

    /** Returns the next batch of a traversal from the side, which starts with null and ends with null. */
    final @Nullable Batch<E> batchAfter(boolean side, @Nullable Batch<E> seen) {
        lock.lock();
        try {
            UnrolledList<E> list = (UnrolledList<E>) elements;
            return seen == null ? list.firstBatch(side) : list.batchAfter(side, seen);
        } finally {
            lock.unlock();
        }
    }

    @CanIgnoreReturnValue
    final boolean removeFromBatch(Batch<E> batch, int slots) {
        lock.lock();
        try {
            for (int room = Integer.bitCount(slots); room > 0; room--) {
                notFull.signal();
            }
            return ((UnrolledList<E>) elements).removeAll(batch, slots);
        } finally {
            lock.unlock();
        }
    }

    private void writeObject(ObjectOutputStream stream) throws IOException {
        stream.defaultWriteObject();
        Object[] all = super.toArray();
        stream.writeInt(all.length);
        for (Object element : all) {
            stream.writeObject(element);
        }
    }

    /** Allocates only for elements that have arrived, whatever size the stream claims. */
    private void readObject(ObjectInputStream stream) throws IOException, ClassNotFoundException {
        stream.defaultReadObject();
        int size = stream.readInt();
        if (capacity <= 0 || size < 0 || size > capacity) {
            throw new InvalidObjectException("No deque has capacity " + capacity + " and size " + size);
        }
        initialize(new UnrolledList<>(capacity));
        for (int index = 0; index < size; index++) {
            Object element = stream.readObject();
            if (element == null) {
                throw new InvalidObjectException("Element " + index + " is null");
            }
            add(Elements.cast(element));
        }
    }
}
