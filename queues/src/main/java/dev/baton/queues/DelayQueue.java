package dev.baton.queues;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import java.util.Collection;
import java.util.Iterator;
import java.util.Spliterator;
import java.util.Spliterators;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Delayed;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * An unbounded blocking queue whose head is its least element, and can be taken only once its delay has expired.
 * {@code take}, {@code poll}, {@code remove()} and {@code drainTo} see only an expired head. Every other method treats
 * all elements alike. Elements may not be null.
 *
 * <p>If {@code compareTo} or {@code getDelay} throws, the call fails and no element is lost, repeated or put out of
 * order.
 *
 * @param <E> the type of the elements
 */
public non-sealed class DelayQueue<E extends Delayed> extends OneLockQueue<E> implements BlockingQueue<E> {
    /**
     * The one consumer that will wake by itself when the head expires. The others wait for a signal, so an expiry wakes
     * one thread and not all. Whoever leaves elements without a leader signals, so that a waiting consumer takes over.
     */
    @GuardedBy("lock")
    private @Nullable Thread leader;

    /** Makes an empty queue. */
    public DelayQueue() {
        initialize(new Heap<>(null, new Object[Heap.DEFAULT_LENGTH], 0));
    }

    /** Makes a queue of the given elements, by {@link #addAll}. */
    public DelayQueue(Collection<? extends E> elements) {
        this();
        addAll(requireNonNull(elements, "elements is null"));
    }

    /** Adds the element and returns true. */
    @Override
    public boolean offer(E element) {
        requireNonNull(element, "element is null");
        lock.lock();
        try {
            Heap<E> heap = (Heap<E>) elements;
            int slot = heap.slotForNew(element);
            if (slot == 0) {
                // The leader would wake too late for the new head.
                notEmpty.signal();
                leader = null;
            }
            heap.addAt(slot, element);
            return true;
        } finally {
            lock.unlock();
        }
    }

    /** Returns what {@link #offer(Delayed)} does. */
    @Override
    public boolean add(E element) {
        return offer(element);
    }

    /** Calls {@link #offer(Delayed)}, and never waits. */
    @Override
    public void put(E element) {
        offer(element);
    }

    /** Calls {@link #offer(Delayed)}, and never waits. */
    @Override
    public boolean offer(E element, long timeout, TimeUnit unit) {
        return offer(element);
    }

    /** Waits until there is an expired head, and removes it. */
    @Override
    public E take() throws InterruptedException {
        return requireNonNull(takeExpired(false, Long.MAX_VALUE));
    }

    /** Waits until there is an expired head, and removes it. Returns null if the time runs out first. */
    @Override
    public @Nullable E poll(long timeout, TimeUnit unit) throws InterruptedException {
        return takeExpired(true, unit.toNanos(timeout));
    }

    /** Keeps no element in a variable while it waits, since another thread may remove that element meanwhile. */
    private @Nullable E takeExpired(boolean timed, long nanos) throws InterruptedException {
        lock.lockInterruptibly();
        try {
            for (long delay = headDelay(); delay > 0; delay = headDelay()) {
                if (nanos <= 0) {
                    return null;
                }
                if (leader == null && !elements.isEmpty() && delay <= nanos) {
                    long waited = delay - lead(delay);
                    nanos -= timed ? waited : 0;
                } else if (timed) {
                    nanos = notEmpty.awaitNanos(nanos);
                } else {
                    notEmpty.await();
                }
            }
            return elements.remove(HEAD);
        } finally {
            try {
                if (leader == null && elements.size > 0) {
                    notEmpty.signal();
                }
            } finally {
                lock.unlock();
            }
        }
    }

    /** Waits as the leader, and returns what is left of the delay. */
    @GuardedBy("lock")
    @SuppressWarnings("WaitNotInLoop") // The loop is the caller's.
    private long lead(long delay) throws InterruptedException {
        Thread self = Thread.currentThread();
        leader = self;
        try {
            return notEmpty.awaitNanos(delay);
        } finally {
            if (leader == self) {
                leader = null;
            }
        }
    }

    @GuardedBy("lock")
    private long headDelay() {
        return elements.isEmpty() ? Long.MAX_VALUE : elements.get(HEAD).getDelay(NANOSECONDS);
    }

    @Override
    @GuardedBy("lock")
    final boolean canTake() {
        return headDelay() <= 0;
    }

    /** Removes the head if it has expired, and otherwise returns null. */
    @Override
    public @Nullable E poll() {
        return pollAt(HEAD);
    }

    /**
     * Removes the head if it has expired.
     *
     * @throws java.util.NoSuchElementException if there is no expired head
     */
    @Override
    public E remove() {
        return super.remove();
    }

    /** Returns the head, expired or not, or null if the queue is empty. */
    @Override
    public @Nullable E peek() {
        return peekAt(HEAD);
    }

    /** Returns {@code Integer.MAX_VALUE}. */
    @Override
    public int remainingCapacity() {
        return Integer.MAX_VALUE;
    }

    /** Returns an iterator over the elements of this moment, expired or not, in no particular order. */
    @Override
    public Iterator<E> iterator() {
        return new HeapIterator<>(this);
    }

    /** Is not sized, unlike the JDK's, whose streams throw if the size changes just after they take the iterator. */
    @Override
    public Spliterator<E> spliterator() {
        return Spliterators.spliterator(this, Spliterator.CONCURRENT | Spliterator.NONNULL);
    }
}
