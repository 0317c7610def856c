package dev.baton.executor.internal.backlog;

import dev.baton.sync.internal.Backoff;
import dev.baton.sync.internal.Parker;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicIntegerFieldUpdater;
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
public final class WorkDeque {
    private static final int SMALLEST_CAPACITY = 64;
    private static final int LARGEST_IDLE_CAPACITY = 8192;
    private static final long LOCK_WAIT_NANOS = 10_000;
    private static final AtomicIntegerFieldUpdater<WorkDeque> LOCKED =
            AtomicIntegerFieldUpdater.newUpdater(WorkDeque.class, "locked");

    private final Backoff backoff = new Backoff();
    private volatile int locked;

    /** Written after the slots below it are cleared, or the clearing could erase a job that the owner put there. */
    private volatile long base;

    /** Written after the slot below it is filled, or a thief could find that empty. */
    private volatile long top;

    /** A power of two long. Only the owner replaces it, under the lock. */
    private @Nullable Runnable[] slots = new Runnable[SMALLEST_CAPACITY];

    /** Reads {@code base} first: it only rises, so a job that is here throughout the call is counted. */
    public int size() {
        long oldest = base;
        return (int) (top - oldest);
    }

    public boolean isEmpty() {
        return size() == 0;
    }

    /** Only for the owner. */
    public void push(Runnable job) {
        long index = top;
        if (index - base == slots.length) {
            resize(Math.multiplyExact(slots.length, 2));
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
    public @Nullable Runnable peekOldest() {
        long oldest = base;
        @Nullable Runnable[] ring = slots;
        return oldest < top ? ring[(int) oldest & (ring.length - 1)] : null;
    }

    public @Nullable Runnable pollOldest() {
        if (isEmpty()) {
            return null;
        }
        lock();
        try {
            return isEmpty() ? null : removeAndRaiseBase(base);
        } finally {
            locked = 0;
        }
    }

    /** Removes this very job, or the job of this very task. It is quick to find near either end. */
    public @Nullable Runnable remove(Runnable wanted, boolean byOwner) {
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
        top = newest;
        return job;
    }

    /** Removes the jobs of an identity set in one pass. */
    void removeAll(Set<Runnable> unwanted) {
        lock();
        try {
            int mask = slots.length - 1;
            long oldestKept = top;
            for (long index = oldestKept - 1; index >= base; index--) {
                Runnable job = slots[(int) index & mask];
                slots[(int) index & mask] = null;
                if (!unwanted.contains(job)) {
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

    /** Nobody wakes a waiter, so it sleeps only briefly: a holder that is this slow has lost its processor. */
    private void lock() {
        while (!LOCKED.compareAndSet(this, 0, 1)) {
            if (!backoff.spinUntil(this, deque -> deque.locked == 0, Long.MAX_VALUE)) {
                Parker.parkNanos(this, LOCK_WAIT_NANOS);
            }
        }
    }
}
