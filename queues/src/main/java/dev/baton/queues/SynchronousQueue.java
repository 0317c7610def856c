package dev.baton.queues;

import static java.util.Objects.requireNonNull;

import dev.baton.sync.internal.WaitMode;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.Serializable;
import java.util.AbstractQueue;
import java.util.Collection;
import java.util.Collections;
import java.util.Iterator;
import java.util.Spliterator;
import java.util.Spliterators;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * A blocking queue with no capacity: each insertion waits for a removal by another thread, and the other way round.
 * As a collection it is always empty. It rejects null elements.
 *
 * <p>A fair queue serves waiting threads in order of arrival. The default serves the most recent first, so that a
 * pool's busy threads stay warm and its surplus ones time out.
 *
 * @param <E> the type of the elements handed over
 */
public class SynchronousQueue<E> extends AbstractQueue<E> implements BlockingQueue<E>, Serializable {
    private static final long serialVersionUID = 1L;

    /** Whether waiting threads are served in order of arrival. This is the whole serialized form. */
    private final boolean fair;

    /** Not final, for deserialization. Volatile, so that a queue shared through a data race is not seen half built. */
    private transient volatile Rendezvous<E> rendezvous;

    /** Creates a queue that serves the most recent waiter first. */
    public SynchronousQueue() {
        this(false);
    }

    /**
     * Creates a queue with the given order of service.
     *
     * @param fair whether waiting threads are served in order of arrival
     */
    public SynchronousQueue(boolean fair) {
        this.fair = fair;
        rendezvous = new Rendezvous<>(this, fair);
    }

    /** Hands {@code element} to a consumer, waiting for one if necessary. */
    @Override
    public void put(E element) throws InterruptedException {
        rendezvous.transfer(requireNonNull(element, "element is null"), WaitMode.INTERRUPTIBLE, Long.MAX_VALUE);
    }

    /** Hands {@code element} to a consumer, waiting up to the time-out for one, and tells whether one took it. */
    @Override
    public boolean offer(E element, long timeout, TimeUnit unit) throws InterruptedException {
        return rendezvous.transfer(requireNonNull(element, "element is null"), WaitMode.TIMED, unit.toNanos(timeout))
                != null;
    }

    /** Hands {@code element} to a consumer that is already waiting, and tells whether there was one. */
    @Override
    public boolean offer(E element) {
        return rendezvous.transferNow(requireNonNull(element, "element is null")) != null;
    }

    /** Receives an element from a producer, waiting for one if necessary. */
    @Override
    public E take() throws InterruptedException {
        return requireNonNull(rendezvous.transfer(null, WaitMode.INTERRUPTIBLE, Long.MAX_VALUE));
    }

    /** Receives an element from a producer, or returns null if none comes within the time-out. */
    @Override
    public @Nullable E poll(long timeout, TimeUnit unit) throws InterruptedException {
        return rendezvous.transfer(null, WaitMode.TIMED, unit.toNanos(timeout));
    }

    /** Receives an element from a producer that is already waiting, or returns null if there is none. */
    @Override
    public @Nullable E poll() {
        return rendezvous.transferNow(null);
    }

    /** Moves the elements of all waiting producers to {@code target}. */
    @Override
    public int drainTo(Collection<? super E> target) {
        return drain(target, Integer.MAX_VALUE);
    }

    /**
     * Moves the elements of up to {@code maxElements} waiting producers to {@code target}. Each is received before it
     * is added, so if {@code target} throws, that one element is in neither collection.
     */
    @Override
    public int drainTo(Collection<? super E> target, int maxElements) {
        return drain(target, maxElements);
    }

    private int drain(Collection<? super E> target, int maxElements) {
        requireNonNull(target, "target is null");
        if (target == this) {
            throw new IllegalArgumentException("target is this queue");
        }
        int moved = 0;
        while (moved < maxElements) {
            E element = poll();
            if (element == null) {
                break;
            }
            target.add(element);
            moved++;
        }
        return moved;
    }

    /** Returns true, even while producers wait. */
    @Override
    public boolean isEmpty() {
        return true;
    }

    /** Returns zero, even while producers wait. */
    @Override
    public int size() {
        return 0;
    }

    /** Returns zero, even while consumers wait. */
    @Override
    public int remainingCapacity() {
        return 0;
    }

    /** Does nothing: waiting producers keep their elements. */
    @Override
    public void clear() {}

    /** Returns false. */
    @Override
    public boolean contains(@Nullable Object candidate) {
        return false;
    }

    /** Returns false. */
    @Override
    public boolean remove(@Nullable Object candidate) {
        return false;
    }

    /** Returns whether {@code candidates} is empty. */
    @Override
    public boolean containsAll(Collection<?> candidates) {
        return candidates.isEmpty();
    }

    /** Returns false. */
    @Override
    public boolean removeAll(Collection<?> unwanted) {
        return false;
    }

    /** Returns false. */
    @Override
    public boolean retainAll(Collection<?> wanted) {
        return false;
    }

    /** Returns null: an element can be seen only by receiving it. */
    @Override
    public @Nullable E peek() {
        return null;
    }

    /** Returns an empty iterator. */
    @Override
    public Iterator<E> iterator() {
        return Collections.emptyIterator();
    }

    /** Returns an empty spliterator. */
    @Override
    public Spliterator<E> spliterator() {
        return Spliterators.emptySpliterator();
    }

    /** Returns an empty array. */
    @Override
    public Object[] toArray() {
        return new Object[0];
    }

    /** Returns {@code array}, with its first slot, if it has one, set to null. */
    @Override
    public <T extends @Nullable Object> T[] toArray(T[] array) {
        return Collections.emptyList().toArray(array);
    }

    /** Returns {@code "[]"}. */
    @Override
    public String toString() {
        return "[]";
    }

    /**
     * Restores a queue in which nobody waits.
     *
     * @param stream the stream to read
     * @throws IOException if the stream cannot be read
     * @throws ClassNotFoundException if the stream names an unknown class
     */
    private void readObject(ObjectInputStream stream) throws IOException, ClassNotFoundException {
        stream.defaultReadObject();
        rendezvous = new Rendezvous<>(this, fair);
    }
}
