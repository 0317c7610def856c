package dev.baton.executor.internal.backlog;

import dev.baton.sync.internal.Backoff;
import dev.baton.sync.internal.Parker;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLongFieldUpdater;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A ring of jobs that one thread, its owner, adds to, and any thread takes from.
 *
 * <pre>
 *   thieves take here →  base | oldest ... newest | top  ← the owner pushes here, and takes back what it waits for
 * </pre>
 *
 * <p>Whoever holds the lock has the slots from {@code base} up to {@code top} to itself, so no job leaves twice. The
 * owner has the other slots, so it pushes without the lock. Only the owner writes {@code top}.
 *
 * <p>The lock is a bare flag, because its release must not be a call: recursion works at the very end of the stack,
 * where any call can overflow, and a deque left locked would stop every worker. No code of the user's runs under it.
 */
final class WorkDeque {
    private static final int SMALLEST_CAPACITY = 64;
    private static final int BATCH = SMALLEST_CAPACITY / 2;
    private static final int LARGEST_IDLE_CAPACITY = 8192;
    private static final Predicate<WorkDeque> IS_UNLOCKED = WorkDeque::isUnlocked;
    private static final AtomicLongFieldUpdater<WorkDeque> LOCKED =
            AtomicLongFieldUpdater.newUpdater(WorkDeque.class, "locked");

    private final Backoff backoff = new Backoff();

    // The two ends are on cache lines of their own, and each remembers the other's index so as to read it seldom.
    // Every field here is a long, because the JVM keeps fields of one size in order.
    long before1, before2, before3, before4, before5, before6, before7;

    private volatile long locked;

    /** Written after the slots below it are cleared, or the clearing could erase a job that the owner put there. */
    private volatile long base;

    /** At most {@code top}. Written under the lock; without it, a stale value only leads to a needless lock. */
    private long topSeen;

    long between1, between2, between3, between4, between5, between6, between7;

    /** Written after the slot below it is filled, or a thief could find that empty. */
    private volatile long top;

    /** At most {@code base}. Only the owner uses it. */
    private long baseSeen;

    long after1, after2, after3, after4, after5, after6, after7;

    /** A power of two long. Only the owner replaces it, under the lock. */
    private @Nullable Runnable[] slots = new Runnable[SMALLEST_CAPACITY];

    /** Reads {@code base} first: it only rises, so a job that is here throughout the call is counted. */
    int size() {
        long oldest = base;
        return (int) (top - oldest);
    }

    boolean isEmpty() {
        return size() == 0;
    }

    /** How many jobs have left by the oldest end. */
    long taken() {
        return base;
    }

    /** Only for the owner. */
    void push(Runnable job) {
        long index = top;
        if (index - baseSeen >= slots.length) {
            baseSeen = base;
            if (index - baseSeen == slots.length) {
                resize(Math.multiplyExact(slots.length, 2));
            }
        }
        slots[(int) index & (slots.length - 1)] = job;
        top = index + 1;
    }

    /** Gives back the memory that a burst took. Only for the owner. */
    void trim() {
        if (slots.length > LARGEST_IDLE_CAPACITY && isEmpty()) {
            resize(SMALLEST_CAPACITY);
        }
    }

    private void resize(int capacity) {
        @Nullable Runnable[] resized = new Runnable[capacity];
        lock();
        try {
            for (long index = base, end = top; index < end; index++) {
                resized[(int) index & (capacity - 1)] = slots[(int) index & (slots.length - 1)];
            }
            slots = resized;
        } finally {
            locked = 0;
        }
    }

    /** A hint, read without the lock: the job may have left, and null does not prove the deque empty. */
    @Nullable
    Runnable peekOldest() {
        long oldest = base;
        @Nullable Runnable[] ring = slots;
        return oldest < top ? ring[(int) oldest & (ring.length - 1)] : null;
    }

    @Nullable
    Runnable oldest() {
        lock();
        try {
            return peekOldest();
        } finally {
            locked = 0;
        }
    }

    @Nullable
    Runnable pollOldest() {
        if (base >= topSeen && isEmpty()) {
            return null;
        }
        lock();
        try {
            long oldest = base;
            if (oldest >= topSeen) {
                topSeen = top;
            }
            return oldest < topSeen ? removeAndRaiseBase(oldest) : null;
        } finally {
            locked = 0;
        }
    }

    /** A hint, read without the lock and without touching the owner's end. */
    boolean hasBatchToSpare() {
        return topSeen - base >= 2 * BATCH;
    }

    /** Moves some of the oldest jobs to the caller's own deque, which is empty and so has room for them. */
    @SuppressWarnings("NullAway") // The slots from base to top are full.
    void moveBatchTo(WorkDeque own) {
        lock();
        try {
            int mask = slots.length - 1;
            long index = base;
            for (long end = Math.min(index + BATCH, topSeen); index < end; index++) {
                own.push(slots[(int) index & mask]);
                slots[(int) index & mask] = null;
            }
            base = index;
        } finally {
            locked = 0;
        }
    }

    /** Removes this very job, or the job of this very task. It is quick to find near either end. */
    @Nullable
    Runnable remove(Runnable wanted, boolean byOwner) {
        if (isEmpty()) {
            return null;
        }
        lock();
        try {
            for (long older = base, newer = top - 1; older <= newer; older++, newer--) {
                if (holds(newer, wanted)) {
                    return byOwner ? removeAndLowerTop(newer) : removeAndRaiseBase(newer);
                }
                if (holds(older, wanted)) {
                    return removeAndRaiseBase(older);
                }
            }
            return null;
        } finally {
            locked = 0;
        }
    }

    private boolean holds(long index, Runnable wanted) {
        Runnable job = slots[(int) index & (slots.length - 1)];
        return job == wanted || (job instanceof Envelope envelope && envelope.task == wanted);
    }

    private @Nullable Runnable removeAndRaiseBase(long index) {
        int mask = slots.length - 1;
        long oldest = base;
        Runnable job = slots[(int) index & mask];
        for (long gap = index; gap > oldest; gap--) {
            slots[(int) gap & mask] = slots[(int) (gap - 1) & mask];
        }
        slots[(int) oldest & mask] = null;
        base = oldest + 1;
        return job;
    }

    private @Nullable Runnable removeAndLowerTop(long index) {
        int mask = slots.length - 1;
        long newest = top - 1;
        Runnable job = slots[(int) index & mask];
        for (long gap = index; gap < newest; gap++) {
            slots[(int) gap & mask] = slots[(int) (gap + 1) & mask];
        }
        slots[(int) newest & mask] = null;
        topSeen = newest;
        top = newest;
        return job;
    }

    /** Removes the jobs that match, in one pass, and adds them to the list, oldest first. */
    @SuppressWarnings("NullAway") // The slots from base to top are full.
    void removeAll(Predicate<Runnable> unwanted, List<Runnable> removed) {
        lock();
        try {
            int mask = slots.length - 1;
            long oldest = base;
            long end = top;
            // The list first, so that running out of memory leaves the deque whole.
            for (long index = oldest; index < end; index++) {
                if (unwanted.test(slots[(int) index & mask])) {
                    removed.add(slots[(int) index & mask]);
                }
            }
            long oldestKept = end;
            for (long index = end - 1; index >= oldest; index--) {
                Runnable job = slots[(int) index & mask];
                slots[(int) index & mask] = null;
                if (!unwanted.test(job)) {
                    slots[(int) --oldestKept & mask] = job;
                }
            }
            base = oldestKept;
        } finally {
            locked = 0;
        }
    }

    /** A snapshot, oldest first. */
    @SuppressWarnings("NullAway") // The slots from base to top are full.
    List<Runnable> toList() {
        List<Runnable> jobs = new ArrayList<>();
        lock();
        try {
            for (long index = base, end = top; index < end; index++) {
                jobs.add(slots[(int) index & (slots.length - 1)]);
            }
            return jobs;
        } finally {
            locked = 0;
        }
    }

    private void lock() {
        while (!LOCKED.compareAndSet(this, 0, 1)) {
            if (!backoff.spinUntil(this, IS_UNLOCKED, Long.MAX_VALUE)) {
                Parker.napUntil(this, IS_UNLOCKED);
            }
        }
    }

    private boolean isUnlocked() {
        return locked == 0;
    }
}
