package dev.baton.queues;

import static java.util.Objects.requireNonNull;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import dev.baton.sync.ReentrantLock;
import java.lang.invoke.VarHandle;
import java.util.AbstractQueue;
import java.util.Arrays;
import java.util.Collection;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Condition;
import org.jspecify.annotations.Nullable;

/**
 * The plainest blocking queue: a collection that is not thread-safe, one lock around it, and two conditions. Producers
 * wait on {@code notFull} and consumers on {@code notEmpty}, and each signals the other's.
 *
 * <p>No wake-up is lost, because a thread tests and starts to wait under the lock that every change needs. A signal
 * comes <em>before</em> its change: the woken thread cannot look until the lock is free anyway, and if either step
 * throws, a needless signal does no harm where a missing one would.
 *
 * <p>Public methods call each other only where the JDK's do, since subclasses rely on that. This class is not
 * serializable, which keeps it out of the serialized form. It is public because the compiler infers it as the common
 * type of its subclasses.
 *
 * @param <E> the type of the elements
 */
public abstract sealed class OneLockQueue<E> extends AbstractQueue<E> implements BlockingQueue<E>
        permits DelayQueue, LinkedBlockingDeque, PriorityBlockingQueue {
    // The two sides of a queue.
    static final boolean HEAD = true;
    static final boolean TAIL = false;

    final ReentrantLock lock = new ReentrantLock();
    final Condition notEmpty = lock.newCondition();
    final Condition notFull = lock.newCondition();

    /** Set once, but not final, because deserialization sets it too. */
    @GuardedBy("lock")
    Elements<E> elements;

    /** Protected so that subclasses in other packages can be deserialized. */
    @SuppressWarnings("NullAway.Init") // Each subclass's constructor and readObject call initialize.
    protected OneLockQueue() {}

    @SuppressWarnings("GuardedBy") // No other thread has the queue yet.
    final void initialize(Elements<E> initial) {
        elements = initial;
        // As a final field would: a queue shared through a data race is not seen half built.
        VarHandle.releaseFence();
    }

    // Waiting for as long as it takes.

    final void putAt(boolean side, E element) throws InterruptedException {
        requireNonNull(element, "element is null");
        lockForUntimedWait();
        try {
            while (elements.isFull()) {
                notFull.await();
            }
            enqueue(side, element);
        } finally {
            lock.unlock();
        }
    }

    final E takeAt(boolean side) throws InterruptedException {
        lockForUntimedWait();
        try {
            while (elements.isEmpty()) {
                notEmpty.await();
            }
            return dequeue(side);
        } finally {
            lock.unlock();
        }
    }

    void lockForUntimedWait() throws InterruptedException {
        lock.lockInterruptibly();
    }

    @GuardedBy("lock")
    final void enqueue(boolean side, E element) {
        try {
            notEmpty.signal();
            elements.add(side, element);
        } catch (Throwable failure) {
            // This thread may have been woken for the room that it now leaves unused.
            notFull.signal();
            throw failure;
        }
    }

    @GuardedBy("lock")
    private E dequeue(boolean side) {
        try {
            notFull.signal();
            return elements.remove(side);
        } catch (Throwable failure) {
            // This thread may have been woken for the element that it now leaves behind.
            notEmpty.signal();
            throw failure;
        }
    }

    // Waiting for a limited time.

    final boolean offerAt(boolean side, E element, long timeout, TimeUnit unit) throws InterruptedException {
        requireNonNull(element, "element is null");
        long nanos = unit.toNanos(timeout);
        lock.lockInterruptibly();
        try {
            while (elements.isFull()) {
                if (nanos <= 0) {
                    return false;
                }
                nanos = notFull.awaitNanos(nanos);
            }
            enqueue(side, element);
            return true;
        } finally {
            lock.unlock();
        }
    }

    final @Nullable E pollAt(boolean side, long timeout, TimeUnit unit) throws InterruptedException {
        long nanos = unit.toNanos(timeout);
        lock.lockInterruptibly();
        try {
            while (elements.isEmpty()) {
                if (nanos <= 0) {
                    return null;
                }
                nanos = notEmpty.awaitNanos(nanos);
            }
            return dequeue(side);
        } finally {
            lock.unlock();
        }
    }

    // Not waiting.

    final boolean offerAt(boolean side, E element) {
        requireNonNull(element, "element is null");
        lock.lock();
        try {
            if (elements.isFull()) {
                return false;
            }
            enqueue(side, element);
            return true;
        } finally {
            lock.unlock();
        }
    }

    final @Nullable E pollAt(boolean side) {
        lock.lock();
        try {
            return canTake() ? dequeue(side) : null;
        } finally {
            lock.unlock();
        }
    }

    /** Returns whether there is an element that may leave now. */
    @GuardedBy("lock")
    boolean canTake() {
        return !elements.isEmpty();
    }

    final @Nullable E peekAt(boolean side) {
        lock.lock();
        try {
            return elements.isEmpty() ? null : elements.get(side);
        } finally {
            lock.unlock();
        }
    }

    // The rest of a collection.

    /** Calls {@link #drainTo(Collection, int)} with no limit. */
    @Override
    public int drainTo(Collection<? super E> sink) {
        return drainTo(sink, Integer.MAX_VALUE);
    }

    /** Moves up to {@code maxElements} to the sink. If its {@code add} throws, that element stays in this queue. */
    @Override
    public int drainTo(Collection<? super E> sink, int maxElements) {
        requireOther(sink, "sink");
        lock.lock();
        try {
            int moved = 0;
            for (int most = Math.min(maxElements, elements.size); moved < most && canTake(); moved++) {
                notFull.signal();
                elements.moveHeadTo(sink);
            }
            return moved;
        } finally {
            lock.unlock();
        }
    }

    @Override
    public void clear() {
        lock.lock();
        try {
            notFull.signalAll();
            elements.clear();
        } finally {
            lock.unlock();
        }
    }

    @Override
    public boolean remove(@Nullable Object element) {
        return removeNearest(HEAD, element);
    }

    final boolean removeNearest(boolean side, @Nullable Object element) {
        lock.lock();
        try {
            notFull.signal();
            return element != null && elements.removeEqual(side, element);
        } finally {
            lock.unlock();
        }
    }

    @Override
    public boolean contains(@Nullable Object element) {
        lock.lock();
        try {
            return element != null && elements.contains(element);
        } finally {
            lock.unlock();
        }
    }

    @Override
    public int size() {
        lock.lock();
        try {
            return elements.size;
        } finally {
            lock.unlock();
        }
    }

    @Override
    public Object[] toArray() {
        lock.lock();
        try {
            return elements.toArray();
        } finally {
            lock.unlock();
        }
    }

    @Override
    public <T extends @Nullable Object> T[] toArray(T[] array) {
        lock.lock();
        try {
            int size = elements.size;
            T[] target = array.length < size ? Arrays.copyOf(array, size) : array;
            elements.copyTo(target);
            if (target.length > size) {
                target[size] = null;
            }
            return target;
        } finally {
            lock.unlock();
        }
    }

    @Override
    public String toString() {
        return Contents.textOf(this);
    }

    final void requireOther(Collection<?> collection, String name) {
        if (collection == null) {
            throw new NullPointerException(name + " is null");
        }
        if (collection == this) {
            throw new IllegalArgumentException(name + " is this queue");
        }
    }

    /** Returns the collection's elements, none of which may be null. */
    static Object[] nonNullElements(Collection<?> collection) {
        Object[] all = requireNonNull(collection, "elements is null").toArray();
        for (int index = 0; index < all.length; index++) {
            if (all[index] == null) {
                throw new NullPointerException("elements holds null at index " + index);
            }
        }
        return all;
    }
}
