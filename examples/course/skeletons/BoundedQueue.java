import java.util.ArrayDeque;
import java.util.Queue;

/** Step 4. A first-in, first-out queue of limited capacity, under one lock. */
final class BoundedQueue<E> {
    private final Lock lock = new Lock();
    private final Condition notEmpty = new Condition(lock);
    private final Condition notFull = new Condition(lock);
    private final int capacity;

    /** Guarded by the lock. */
    private final Queue<E> elements = new ArrayDeque<>();

    BoundedQueue(int capacity) {
        this.capacity = capacity;
    }

    /** Adds the element if there is room, and says whether it did. */
    boolean offer(E element) {
        lock.lock();
        try {
            if (elements.size() == capacity) {
                return false;
            }
            enqueue(element);
            return true;
        } finally {
            lock.unlock();
        }
    }

    /** Adds the element, waiting for room. */
    void put(E element) throws InterruptedException {
        throw new UnsupportedOperationException("Step 4"); // TODO
    }

    /** Removes the oldest element, waiting for one. */
    E take() throws InterruptedException {
        throw new UnsupportedOperationException("Step 4"); // TODO
    }

    /** Like {@link #take}, but returns null once {@code nanos} have passed. */
    E poll(long nanos) throws InterruptedException {
        throw new UnsupportedOperationException("Step 4"); // TODO
    }

    /** Adds the element, and wakes whoever can now go on. The caller holds the lock, and there is room. */
    private void enqueue(E element) {
        throw new UnsupportedOperationException("Step 4"); // TODO
    }

    /** Removes the oldest element, and wakes whoever can now go on. The caller holds the lock, and there is one. */
    private E dequeue() {
        throw new UnsupportedOperationException("Step 4"); // TODO
    }

    /** Removes the element from wherever it is, and says whether it was there. */
    boolean remove(E element) {
        lock.lock();
        try {
            boolean removed = elements.remove(element);
            if (removed) {
                notFull.signal();
            }
            return removed;
        } finally {
            lock.unlock();
        }
    }

    int size() {
        lock.lock();
        try {
            return elements.size();
        } finally {
            lock.unlock();
        }
    }

    boolean isEmpty() {
        return size() == 0;
    }
}
