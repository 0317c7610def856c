package dev.baton.executor.internal.backlog;

import static dev.baton.executor.internal.backlog.TimerClock.NEVER;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import dev.baton.sync.ReentrantLock;
import dev.baton.sync.internal.StackGuard;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Delayed;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Timers in one binary heap under one lock, for a pool whose futures are the user's own. Those are ordered by their
 * {@code compareTo} and are due by their {@code getDelay}, which a wheel could not honour: it needs a fixed deadline.
 *
 * <p>Every comparison comes before the first move, so one that throws leaves the heap as it was.
 */
final class HeapTimers implements Timers {
    /** Knows its index, so that removing it needs no search. */
    private static final class Entry extends Timer {
        int index;

        /** The task, if it is a future. Anything else goes by its deadline. */
        @Nullable
        Delayed future;

        Entry(long deadline) {
            super(deadline, (byte) 0);
        }
    }

    private final TimerClock clock;
    private final ReentrantLock lock = new ReentrantLock();

    /** No entry is before its parent, and the parent of index {@code n} is {@code (n - 1) / 2}. */
    @GuardedBy("lock")
    private Entry[] heap = new Entry[16];

    @GuardedBy("lock")
    private int added;

    /** Written under the lock. Volatile, so that reading it never waits for the user's code. */
    private volatile int size;

    HeapTimers(TimerClock clock) {
        this.clock = clock;
    }

    @Override
    public Timer create(long deadline, boolean immediate) {
        return new Entry(deadline);
    }

    @Override
    public boolean needsTimes() {
        return true;
    }

    @Override
    public boolean add(Timer timer) {
        Entry entry = (Entry) timer;
        entry.future = entry.task() instanceof Delayed future ? future : null;
        lock();
        try {
            entry.sequence = added++;
            int hole = size;
            int target = placeAbove(hole, entry);
            if (target == 0) {
                // Later timers rely on the first to wake the sleeper, so no overflow may come between.
                StackGuard.reserve();
            }
            if (hole == heap.length) {
                heap = Arrays.copyOf(heap, Math.addExact(hole, hole / 2));
            }
            fill(hole, target, entry);
            size = hole + 1;
            return target == 0;
        } finally {
            lock.unlock();
        }
    }

    @Override
    public @Nullable Runnable remove(Timer timer) {
        lock();
        try {
            return release((Entry) timer);
        } finally {
            lock.unlock();
        }
    }

    @Override
    public @Nullable Runnable poll() {
        lock();
        try {
            Entry first = heap[0];
            return first != null && delayOf(first) <= 0 ? release(first) : null;
        } finally {
            lock.unlock();
        }
    }

    @Override
    public long nextDeadline() {
        lock();
        try {
            return size == 0 ? NEVER : TimerClock.after(clock.now(), delayOf(heap[0]));
        } finally {
            lock.unlock();
        }
    }

    @Override
    public boolean needsLeader() {
        return size > 0;
    }

    @Override
    @SuppressWarnings("GuardedBy") // Only a hint.
    public boolean hasNewsBefore(long time) {
        Entry first = size == 0 ? null : heap[0];
        return first != null && first.deadline < time;
    }

    @Override
    public int size() {
        return size;
    }

    @Override
    public @Nullable Timer peek() {
        lock();
        try {
            return heap[0];
        } finally {
            lock.unlock();
        }
    }

    @Override
    public List<Timer> snapshot() {
        lock();
        try {
            return new ArrayList<>(Arrays.asList(heap).subList(0, size));
        } finally {
            lock.unlock();
        }
    }

    @Override
    public @Nullable Timer search(Predicate<Runnable> rule) {
        lock();
        try {
            for (int index = 0; index < size; index++) {
                Entry entry = heap[index];
                if (entry.holds(rule)) {
                    return entry;
                }
            }
            return null;
        } finally {
            lock.unlock();
        }
    }

    @Override
    public List<Runnable> drain() {
        StackGuard.reserve();
        lock();
        try {
            Entry[] all = Arrays.copyOf(heap, size);
            Arrays.sort(all);
            List<Runnable> jobs = new ArrayList<>(size);
            for (Entry entry : all) {
                jobs.add(entry.job);
                entry.job = null;
                entry.future = null;
            }
            Arrays.fill(heap, null);
            size = 0;
            return jobs;
        } finally {
            lock.unlock();
        }
    }

    /** Unlocking takes less stack than locking did, unless it has a thread to wake. */
    private void lock() {
        if (lock.hasQueuedThreads()) {
            StackGuard.reserve();
        }
        lock.lock();
    }

    // The heap.

    /** The last entry takes the place of this one, or a place above or below it. */
    @GuardedBy("lock")
    private @Nullable Runnable release(Entry entry) {
        int hole = entry.index;
        if (heap[hole] != entry) {
            return null;
        }
        int end = size - 1;
        if (hole != end) {
            Entry last = heap[end];
            int above = placeAbove(hole, last);
            fill(hole, above != hole ? above : placeBelow(hole, last, end), last);
        }
        heap[end] = null;
        size = end;
        Runnable job = entry.job;
        entry.job = null;
        entry.future = null;
        return job;
    }

    @GuardedBy("lock")
    private int placeAbove(int hole, Entry entry) {
        int index = hole;
        while (index > 0 && isBefore(entry, heap[(index - 1) / 2])) {
            index = (index - 1) / 2;
        }
        return index;
    }

    /** Goes to the bottom and then back, since most entries belong near it: that halves the comparisons. */
    @GuardedBy("lock")
    private int placeBelow(int hole, Entry entry, int end) {
        int index = hole;
        while (index < end / 2) {
            int child = 2 * index + 1;
            index = (child + 1 < end && isBefore(heap[child + 1], heap[child])) ? child + 1 : child;
        }
        while (index > hole && !isBefore(heap[index], entry)) {
            index = (index - 1) / 2;
        }
        return index;
    }

    /** Puts the entry at the target, and moves those on the path one step towards the hole. It makes no calls. */
    @GuardedBy("lock")
    private void fill(int hole, int target, Entry entry) {
        Entry carried = entry;
        // At most one of the loops runs: the first if the target is below the hole, the second if it is above.
        for (int index = target; index > hole; index = (index - 1) / 2) {
            Entry displaced = heap[index];
            heap[index] = carried;
            carried.index = index;
            carried = displaced;
        }
        for (int index = hole; index > target; index = (index - 1) / 2) {
            heap[index] = heap[(index - 1) / 2];
            heap[index].index = index;
        }
        carried.index = hole < target ? hole : target;
        heap[carried.index] = carried;
    }

    private static boolean isBefore(Entry one, Entry other) {
        return (one.future != null && other.future != null ? one.future.compareTo(other.future) : one.compareTo(other))
                < 0;
    }

    private long delayOf(Entry entry) {
        return entry.future != null ? entry.future.getDelay(NANOSECONDS) : entry.deadline - clock.now();
    }
}
