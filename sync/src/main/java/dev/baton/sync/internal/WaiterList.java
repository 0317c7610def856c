package dev.baton.sync.internal;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import com.google.errorprone.annotations.concurrent.GuardedBy;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicIntegerFieldUpdater;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The threads that wait in one place: a doubly linked list under a spin lock, which is held for a few stores at a time.
 *
 * <p>A waiter leaves a list exactly once, so removal decides every race between a wake-up and a time-out. It also
 * clears the waiter's links, or one dead waiter in the old generation would carry all later ones through young
 * collections.
 *
 * @param <W> the type of the waiters
 */
@SuppressWarnings("GuardedBy") // The checker knows only monitors and Locks.
public class WaiterList<W extends Waiter> {
    @SuppressWarnings("rawtypes")
    private static final AtomicIntegerFieldUpdater<WaiterList> LOCKED =
            AtomicIntegerFieldUpdater.newUpdater(WaiterList.class, "locked");

    private static final Predicate<WaiterList<?>> IS_UNLOCKED = WaiterList::isUnlocked;

    /** A holder that keeps the lock for longer than this has lost its processor. */
    private static final long LONGEST_HOLD_NANOS = 5_000;

    static {
        Parker.load();
    }

    /** Cleared by a store, which unlike a call cannot overflow the stack. */
    protected volatile int locked;

    /** Written under the lock. Volatile, so that a waker needs no lock to find a waiter that asked for a wake-up. */
    private volatile @Nullable Waiter first;

    @GuardedBy("this")
    private @Nullable Waiter last;

    @GuardedBy("this")
    private int size;

    @GuardedBy("this")
    private byte joins;

    /** Makes an empty list. */
    public WaiterList() {}

    /** Returns the waiter to serve next, if any. */
    @SuppressWarnings("unchecked") // Only a W is ever linked.
    public final @Nullable W first() {
        return (W) first;
    }

    /** Returns how many are waiting. */
    public final int size() {
        lock();
        int waiters = size;
        locked = 0;
        return waiters;
    }

    /** Returns whether fewer than {@code count} seem to be waiting. Only a hint. */
    public final boolean hasFewerThan(int count) {
        return size < count;
    }

    /** Returns whether the waiter seems to be in this list. Only a hint. */
    public final boolean contains(W waiter) {
        return waiter.list == this;
    }

    /** Returns whether the waiter seems to be second in line. Only a hint. */
    public final boolean isSecond(W waiter) {
        return waiter.previous == first;
    }

    /** Adds a waiter that is in no list, at the front or at the back. */
    public final void add(W waiter, boolean atFront) {
        lock();
        try {
            link(waiter, atFront);
        } finally {
            locked = 0;
        }
    }

    /** Removes the waiter, and returns whether it was still here. */
    @CanIgnoreReturnValue
    public final boolean remove(W waiter) {
        lock();
        try {
            return unlink(waiter);
        } finally {
            locked = 0;
        }
    }

    /** Returns the threads of the chosen waiters, from front to back. */
    @SuppressWarnings("unchecked") // Only a W is ever linked.
    public final List<Thread> threads(Predicate<? super W> chosen) {
        List<Thread> threads = new ArrayList<>();
        lock();
        try {
            for (Waiter waiter = first; waiter != null; waiter = waiter.next) {
                if (chosen.test((W) waiter)) {
                    threads.add(waiter.thread);
                }
            }
        } finally {
            locked = 0;
        }
        return threads;
    }

    /** Takes the lock, which is not reentrant. Its holder must not park, and so must take no other lock. */
    protected final void lock() {
        while (!LOCKED.compareAndSet(this, 0, 1)) {
            if (!Backoff.spinBriefly(this, IS_UNLOCKED, LONGEST_HOLD_NANOS)) {
                Parker.napUntil(this, IS_UNLOCKED);
            }
        }
    }

    private boolean isUnlocked() {
        return locked == 0;
    }

    /** {@link #add}, for the holder of the lock. */
    @GuardedBy("this")
    protected final void link(Waiter waiter, boolean atFront) {
        waiter.isSampled = WakeUpTime.wantsSample(++joins);
        Waiter before = atFront ? null : last;
        Waiter after = atFront ? first : null;
        waiter.previous = before;
        waiter.next = after;
        waiter.list = this;
        size++;
        if (after == null) {
            last = waiter;
        } else {
            after.previous = waiter;
        }
        if (before == null) {
            first = waiter;
        } else {
            before.next = waiter;
        }
    }

    /** {@link #remove}, for the holder of the lock. */
    @CanIgnoreReturnValue
    @GuardedBy("this")
    protected final boolean unlink(Waiter waiter) {
        if (waiter.list != this) {
            return false;
        }
        Waiter before = waiter.previous;
        Waiter after = waiter.next;
        waiter.previous = null;
        waiter.next = null;
        waiter.list = null;
        size--;
        if (after == null) {
            last = before;
        } else {
            after.previous = before;
        }
        if (before == null) {
            first = after;
        } else {
            before.next = after;
        }
        return true;
    }
}
