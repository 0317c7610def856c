package dev.baton.queues;

import com.google.common.collect.Iterators;
import java.util.AbstractCollection;
import java.util.AbstractQueue;
import java.util.Collection;
import java.util.Iterator;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Delayed;
import java.util.concurrent.TimeUnit;

/** Shows a delay queue as a queue of plain values, all expired, so that it can run the suites of the other queues. */
final class ExpiredView<E> extends AbstractQueue<E> implements BlockingQueue<E> {
    private final BlockingQueue<Expired<E>> queue;

    ExpiredView(BlockingQueue<Expired<E>> queue) {
        this.queue = queue;
    }

    record Expired<E>(E value) implements Delayed {
        @Override
        public long getDelay(TimeUnit unit) {
            return 0;
        }

        @Override
        @SuppressWarnings("unchecked")
        public int compareTo(Delayed other) {
            return ((Comparable<E>) value).compareTo(((Expired<E>) other).value);
        }
    }

    private static <E> Expired<E> wrap(E value) {
        return value == null ? null : new Expired<>(value);
    }

    private static <E> E unwrap(Expired<E> element) {
        return element == null ? null : element.value;
    }

    @Override
    public boolean add(E value) {
        return queue.add(wrap(value));
    }

    @Override
    public boolean offer(E value) {
        return queue.offer(wrap(value));
    }

    @Override
    public boolean offer(E value, long timeout, TimeUnit unit) throws InterruptedException {
        return queue.offer(wrap(value), timeout, unit);
    }

    @Override
    public void put(E value) throws InterruptedException {
        queue.put(wrap(value));
    }

    @Override
    public E take() throws InterruptedException {
        return unwrap(queue.take());
    }

    @Override
    public E poll(long timeout, TimeUnit unit) throws InterruptedException {
        return unwrap(queue.poll(timeout, unit));
    }

    @Override
    public E poll() {
        return unwrap(queue.poll());
    }

    @Override
    public E peek() {
        return unwrap(queue.peek());
    }

    @Override
    public E remove() {
        return unwrap(queue.remove());
    }

    @Override
    public boolean remove(Object value) {
        return queue.remove(wrap(value));
    }

    @Override
    public boolean contains(Object value) {
        return queue.contains(wrap(value));
    }

    @Override
    public void clear() {
        queue.clear();
    }

    @Override
    public int size() {
        return queue.size();
    }

    @Override
    public int remainingCapacity() {
        return queue.remainingCapacity();
    }

    @Override
    public Iterator<E> iterator() {
        return Iterators.transform(queue.iterator(), ExpiredView::unwrap);
    }

    @Override
    public int drainTo(Collection<? super E> sink) {
        return queue.drainTo(unwrapping(sink));
    }

    @Override
    public int drainTo(Collection<? super E> sink, int maxElements) {
        return queue.drainTo(unwrapping(sink), maxElements);
    }

    /** A bad sink stays bad, for the queue to refuse. */
    private Collection<Expired<E>> unwrapping(Collection<? super E> sink) {
        if (sink == null || sink == this) {
            return sink == null ? null : queue;
        }
        return new AbstractCollection<>() {
            @Override
            public boolean add(Expired<E> element) {
                return sink.add(element.value);
            }

            @Override
            public Iterator<Expired<E>> iterator() {
                throw new UnsupportedOperationException();
            }

            @Override
            public int size() {
                return sink.size();
            }
        };
    }
}
