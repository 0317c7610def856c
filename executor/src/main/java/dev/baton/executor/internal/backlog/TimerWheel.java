package dev.baton.executor.internal.backlog;

import static dev.baton.executor.internal.backlog.TimerClock.NEVER;
import static dev.baton.executor.internal.backlog.WheelLayout.PADDING;

import dev.baton.sync.internal.Parker;
import java.util.concurrent.atomic.AtomicIntegerFieldUpdater;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Timers that are not due yet, in a hierarchical timing wheel (Varghese and Lauck): adding and removing take constant
 * time, because a timer is sorted no further than it has to be, and most are cancelled long before they are due.
 *
 * <p>Time is cut into <em>ticks</em>, and a tick's number is read as digits in base 64. A timer's <em>level</em> is the
 * highest digit in which its tick differs from the {@link #cursor}, and its <em>slot</em> is its own value of that
 * digit. So slots in index order are in time order, and each is an unsorted list. When the first slot falls due the
 * cursor moves into it, and its timers <em>cascade</em> to lower levels, or from level 0 out of the wheel.
 *
 * <p>Ticks only group timers. Nothing is rounded, and no thread wakes for a tick.
 *
 * <p><b>The lock</b> is a flag and not a {@code ReentrantLock}. Releasing it is a write and not a call, and so are the
 * changes made under it, so no stack overflow can come between them. A {@code StackGuard} would cost more than all the
 * rest of setting a timer. Each submitter has its own wheel as a rule, so the lock is seldom wanted by two.
 */
abstract class TimerWheel extends WheelLayout.Front {
    /** A tick is 16 microseconds. */
    private static final int TICK_BITS = 14;

    private static final int DIGIT_BITS = 6;
    private static final int SLOTS_PER_LEVEL = 1 << DIGIT_BITS;
    private static final int LEVELS = (Long.SIZE - 1 - TICK_BITS + DIGIT_BITS - 1) / DIGIT_BITS;

    private static final int SPINS = Runtime.getRuntime().availableProcessors() > 1 ? 2_000 : 0;
    private static final Predicate<TimerWheel> IS_UNLOCKED = TimerWheel::isUnlocked;
    private static final AtomicIntegerFieldUpdater<TimerWheel> LOCKED =
            AtomicIntegerFieldUpdater.newUpdater(TimerWheel.class, "locked");

    private volatile int locked;

    private final @Nullable Timer[] heads = new Timer[LEVELS * SLOTS_PER_LEVEL];

    /** For each slot in use, a time that none of its deadlines is before. Removing a timer does not raise it. */
    private final long[] earliest = new long[LEVELS * SLOTS_PER_LEVEL];

    /** For each level, one bit for each slot in use. */
    private final long[] occupied = new long[PADDING + LEVELS + PADDING];

    /** A tick that has come. A timer for an earlier one is filed under this. */
    private long cursor;

    private int size;
    private int added;

    /** The last nanosecond of the tick that holds this time. */
    static long endOfTick(long time) {
        return time | ((1L << TICK_BITS) - 1);
    }

    void add(Timer timer) {
        lock();
        try {
            timer.sequence = added++;
            link(timer);
            size++;
        } finally {
            locked = 0;
        }
    }

    private void link(Timer timer) {
        long tick = Math.max(timer.deadline >>> TICK_BITS, cursor);
        int level = (Long.SIZE - 1 - Long.numberOfLeadingZeros((tick ^ cursor) | 1)) / DIGIT_BITS;
        int digit = (int) (tick >>> (level * DIGIT_BITS)) & (SLOTS_PER_LEVEL - 1);
        int slot = level * SLOTS_PER_LEVEL + digit;
        Timer head = heads[slot];
        if (head == null) {
            occupied[PADDING + level] |= 1L << digit;
        } else {
            head.previous = timer;
        }
        if (head == null || timer.deadline < earliest[slot]) {
            earliest[slot] = timer.deadline;
        }
        timer.next = head;
        timer.place = (short) slot;
        heads[slot] = timer;
    }

    /** Returns the timer's job, or null if the timer is not in the wheel. */
    @Nullable
    Runnable remove(Timer timer) {
        lock();
        try {
            int slot = timer.place;
            if (slot < 0) {
                return null;
            }
            Timer previous = timer.previous;
            Timer next = timer.next;
            if (next != null) {
                next.previous = previous;
            }
            if (previous != null) {
                previous.next = next;
            } else {
                heads[slot] = next;
                if (next == null) {
                    occupied[PADDING + slot / SLOTS_PER_LEVEL] &= ~(1L << (slot % SLOTS_PER_LEVEL));
                }
            }
            Runnable job = timer.job;
            timer.job = null;
            timer.previous = null;
            timer.next = null;
            timer.place = Timer.NOWHERE;
            size--;
            return job;
        } finally {
            locked = 0;
        }
    }

    /**
     * Passes on every timer up to the end of a tick that has come. The caller must have room on its stack.
     *
     * @return a time that no timer left in the wheel is before
     */
    long expire(long endOfTick, DueTimers due) {
        lock();
        try {
            for (int slot = firstSlot(); slot >= 0; slot = firstSlot()) {
                if (earliest[slot] > endOfTick) {
                    return earliest[slot];
                }
                // This stays inside the slot, and all before it are empty, so every other timer is still filed
                // correctly.
                cursor = Math.max(cursor, earliest[slot] >>> TICK_BITS);
                empty(slot, cursor, due);
            }
            return NEVER;
        } finally {
            locked = 0;
        }
    }

    /** Passes on the whole of the first slot, due or not, unless all of it is after this time. */
    void giveUpFirstSlot(long time, DueTimers due) {
        lock();
        try {
            int slot = firstSlot();
            if (slot >= 0 && earliest[slot] <= time) {
                empty(slot, Long.MAX_VALUE, due);
            }
        } finally {
            locked = 0;
        }
    }

    /** Passes on the slot's timers up to a tick, and files the others again. */
    private void empty(int slot, long lastTick, DueTimers due) {
        Timer timer = heads[slot];
        heads[slot] = null;
        occupied[PADDING + slot / SLOTS_PER_LEVEL] &= ~(1L << (slot % SLOTS_PER_LEVEL));
        while (timer != null) {
            Timer next = timer.next;
            timer.previous = null;
            if (timer.deadline >>> TICK_BITS > lastTick) {
                link(timer);
            } else {
                timer.next = null;
                due.add(timer);
                size--;
            }
            timer = next;
        }
    }

    private int firstSlot() {
        for (int level = 0; level < LEVELS; level++) {
            if (occupied[PADDING + level] != 0) {
                return level * SLOTS_PER_LEVEL + Long.numberOfTrailingZeros(occupied[PADDING + level]);
            }
        }
        return -1;
    }

    /** The action runs under the lock. */
    void forEach(Consumer<Timer> action) {
        lock();
        try {
            for (int slot = firstSlot(); slot >= 0 && slot < heads.length; slot++) {
                for (Timer timer = heads[slot]; timer != null; timer = timer.next) {
                    action.accept(timer);
                }
            }
        } finally {
            locked = 0;
        }
    }

    int size() {
        lock();
        try {
            return size;
        } finally {
            locked = 0;
        }
    }

    private void lock() {
        if (!LOCKED.compareAndSet(this, 0, 1)) {
            lockContended();
        }
    }

    /** A holder that takes longer than the spin has as a rule lost its processor. */
    private void lockContended() {
        int spins = SPINS;
        while (locked != 0 || !LOCKED.compareAndSet(this, 0, 1)) {
            if (spins > 0) {
                spins--;
                Thread.onSpinWait();
            } else {
                Parker.napUntil(this, IS_UNLOCKED);
            }
        }
    }

    private boolean isUnlocked() {
        return locked == 0;
    }
}
