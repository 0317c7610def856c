package dev.baton.queues;

import java.util.Iterator;
import java.util.NoSuchElementException;

/** Iterates over a copy of a queue's {@link Heap}, whose own elements move about with every change. */
final class HeapIterator<E> implements Iterator<E> {
    private final OneLockQueue<E> queue;
    private final Object[] snapshot;
    private int next;
    private boolean canRemove;

    HeapIterator(OneLockQueue<E> queue) {
        this.queue = queue;
        snapshot = queue.toArray();
    }

    @Override
    public boolean hasNext() {
        return next < snapshot.length;
    }

    @Override
    public E next() {
        if (next >= snapshot.length) {
            throw new NoSuchElementException();
        }
        canRemove = true;
        return Elements.cast(snapshot[next++]);
    }

    @Override
    public void remove() {
        if (!canRemove) {
            throw new IllegalStateException("remove must follow next");
        }
        queue.lock.lock();
        try {
            ((Heap<E>) queue.elements).removeSame(snapshot[next - 1], next - 1);
            canRemove = false;
        } finally {
            queue.lock.unlock();
        }
    }
}
