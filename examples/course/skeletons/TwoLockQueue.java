import java.util.concurrent.atomic.AtomicInteger;

/** Step 5. A bounded queue in which a producer and a consumer can work at the same time. */
final class TwoLockQueue<E> {
    private final Lock putLock = new Lock();
    private final Condition notFull = new Condition(putLock);
    private final Lock takeLock = new Lock();
    private final Condition notEmpty = new Condition(takeLock);

    /** All that the two sides share. A slot changes sides when this changes. */
    private final AtomicInteger count = new AtomicInteger();

    private final Object[] slots;

    /** Guarded by the put lock. */
    private int putIndex;

    /** Guarded by the take lock. */
    private int takeIndex;

    TwoLockQueue(int capacity) {
        slots = new Object[capacity];
    }

    /** Adds the element, waiting for room. Touches the take lock only if the queue was empty. */
    void put(E element) throws InterruptedException {
        throw new UnsupportedOperationException("Step 5"); // TODO
    }

    /** Removes the oldest element, waiting for one. Touches the put lock only if the queue was full. */
    E take() throws InterruptedException {
        throw new UnsupportedOperationException("Step 5"); // TODO
    }

    /** Wakes a waiter on the other side. */
    private static void signal(Lock lock, Condition condition) {
        lock.lock();
        try {
            condition.signal();
        } finally {
            lock.unlock();
        }
    }

    private void enqueue(E element) {
        slots[putIndex] = element;
        putIndex = (putIndex + 1) % slots.length;
    }

    @SuppressWarnings("unchecked") // Only enqueue fills a slot.
    private E dequeue() {
        E element = (E) slots[takeIndex];
        slots[takeIndex] = null;
        takeIndex = (takeIndex + 1) % slots.length;
        return element;
    }

    int size() {
        return count.get();
    }

    /** For the checks, which hold one side's lock to see whether the other side gets by. */
    Lock lockOf(boolean producers) {
        return producers ? putLock : takeLock;
    }
}
