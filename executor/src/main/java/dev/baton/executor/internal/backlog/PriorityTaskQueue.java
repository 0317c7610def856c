package dev.baton.executor.internal.backlog;

import static java.util.Objects.requireNonNull;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.baton.executor.internal.Arguments;
import dev.baton.sync.ReentrantLock;
import java.util.AbstractQueue;
import java.util.Collection;
import java.util.Comparator;
import java.util.Iterator;
import java.util.TreeSet;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Condition;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The queue behind the builder's {@code priority}: bounded, ordered by the user's own tasks, and first-in, first-out
 * among equals. It is a tree and not a heap so that only submitters run the comparator, which may throw.
 */
public final class PriorityTaskQueue extends AbstractQueue<Runnable> implements BlockingQueue<Runnable> {
    private record Entry(Runnable job, Object key, long arrival) {}

    private final ReentrantLock lock = new ReentrantLock();
    private final Condition notEmpty = lock.newCondition();
    private final Condition notFull = lock.newCondition();
    private final int capacity;
    private final Function<Runnable, Object> keyOf;

    // Guarded by the lock.
    private final TreeSet<Entry> entries;
    private long arrivals;

    public PriorityTaskQueue(int capacity, Comparator<Object> order, Function<Runnable, Object> keyOf) {
        this.capacity = capacity;
        this.keyOf = keyOf;
        entries = new TreeSet<>(Comparator.comparing(Entry::key, order).thenComparingLong(Entry::arrival));
    }

    @Override
    public boolean offer(Runnable job) {
        Object key = keyOf.apply(requireNonNull(job, "element is null"));
        return locked(() -> {
            if (entries.size() == capacity) {
                return false;
            }
            notEmpty.signal();
            return entries.add(new Entry(job, key, arrivals++));
        });
    }

    @Override
    public boolean offer(Runnable job, long timeout, TimeUnit unit) throws InterruptedException {
        lock.lockInterruptibly();
        try {
            for (long nanos = unit.toNanos(timeout); entries.size() == capacity && nanos > 0; ) {
                nanos = notFull.awaitNanos(nanos);
            }
            return offer(job);
        } finally {
            lock.unlock();
        }
    }

    @Override
    public void put(Runnable job) throws InterruptedException {
        boolean unused = offer(job, Long.MAX_VALUE, TimeUnit.NANOSECONDS);
    }

    @Override
    public @Nullable Runnable poll() {
        lock.lock();
        try {
            notFull.signal();
            Entry first = entries.pollFirst();
            return first == null ? null : first.job();
        } finally {
            lock.unlock();
        }
    }

    @Override
    public @Nullable Runnable poll(long timeout, TimeUnit unit) throws InterruptedException {
        lock.lockInterruptibly();
        try {
            for (long nanos = unit.toNanos(timeout); entries.isEmpty() && nanos > 0; ) {
                nanos = notEmpty.awaitNanos(nanos);
            }
            return poll();
        } finally {
            lock.unlock();
        }
    }

    @Override
    public Runnable take() throws InterruptedException {
        return requireNonNull(poll(Long.MAX_VALUE, TimeUnit.NANOSECONDS));
    }

    @Override
    public @Nullable Runnable peek() {
        return locked(() -> entries.stream().findFirst()).map(Entry::job).orElse(null);
    }

    @Override
    public int drainTo(Collection<? super Runnable> sink) {
        return drainTo(sink, Integer.MAX_VALUE);
    }

    @Override
    public int drainTo(Collection<? super Runnable> sink, int maxElements) {
        Arguments.require(requireNonNull(sink, "sink") != this, "sink must be another collection", "this queue");
        return remove(maxElements, job -> {
            sink.add(job);
            return true;
        });
    }

    @Override
    public boolean remove(@Nullable Object task) {
        return task != null && remove(1, task::equals) > 0;
    }

    @Override
    public boolean removeIf(Predicate<? super Runnable> filter) {
        return remove(Integer.MAX_VALUE, filter) > 0;
    }

    boolean isLockedByCaller() {
        return lock.isHeldByCurrentThread();
    }

    /** Runs the filter under the lock, so what it accepts is exactly what is removed. */
    @CanIgnoreReturnValue
    int remove(int atMost, Predicate<? super Runnable> filter) {
        return locked(() -> {
            int removed = 0;
            for (Iterator<Entry> rest = entries.iterator(); removed < atMost && rest.hasNext(); ) {
                if (filter.test(rest.next().job())) {
                    notFull.signal();
                    rest.remove();
                    removed++;
                }
            }
            return removed;
        });
    }

    /** Walks over a snapshot, in order. */
    @Override
    public Iterator<Runnable> iterator() {
        return new SnapshotIterator(
                locked(() -> entries.stream().map(Entry::job).toList()), job -> remove(1, queued -> queued == job));
    }

    @Override
    public int size() {
        return locked(entries::size);
    }

    @Override
    public int remainingCapacity() {
        return capacity - size();
    }

    private <T> T locked(Supplier<T> action) {
        lock.lock();
        try {
            return action.get();
        } finally {
            lock.unlock();
        }
    }
}
