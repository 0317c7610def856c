package dev.baton.executor.internal.backlog;

import static dev.baton.executor.internal.backlog.TimerClock.NEVER;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import dev.baton.sync.ReentrantLock;
import dev.baton.sync.internal.StackGuard;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Delayed;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Timers in deadline order, which are sorted only when they are nearly due. No user's code runs under a lock here.
 *
 * <pre>
 *   with a delay --> the submitter's TimerWheel --(its tick comes)--> DueTimers --+
 *                                                                                 +--> the earlier of the two heads
 *   with none -----> ImmediateLine -----------------------------------------------+
 * </pre>
 *
 * <p>Submitters touch only the left side and workers mostly the right, so they seldom meet. A task with no delay has
 * the time of its submission as its deadline, which is why a stream of them cannot starve a timer.
 *
 * <p><b>No timer is overlooked in a wheel.</b> A submitter adds its timer and then lowers {@link #earliestInWheels} if
 * it must. A worker raises that to {@code NEVER}, then visits the wheels, then lowers it to what it saw. So either the
 * visit finds the timer, or the submitter finds the bound raised.
 */
final class WheelTimers implements Timers {
    private static final int STRIPES =
            Math.min(64, 4 * Integer.highestOneBit(Runtime.getRuntime().availableProcessors()));

    private final TimerClock clock;

    /** Each is made when a thread first needs it. */
    private final AtomicReferenceArray<@Nullable TimerWheel> wheels = new AtomicReferenceArray<>(STRIPES);

    /** No timer in a wheel is before this. Cancelling leaves it too low, which costs one idle wake-up. */
    private final AtomicLong earliestInWheels = new AtomicLong(NEVER);

    /** Taken before a wheel's lock, and held while timers move from a wheel to {@link #due}. */
    private final ReentrantLock lock = new ReentrantLock();

    private final ImmediateLine line = new ImmediateLine();

    @GuardedBy("lock")
    private final DueTimers due = new DueTimers();

    /** The last reading of the clock, which spares a worker that is behind from reading it for every timer. */
    @GuardedBy("lock")
    private long reached;

    /** Whether there has ever been a timer with a delay. */
    private volatile boolean hasWheels;

    WheelTimers(TimerClock clock) {
        this.clock = clock;
    }

    @Override
    public Timer create(long deadline, boolean immediate) {
        return new Timer(
                deadline,
                immediate ? Timer.IMMEDIATE : (byte) (Thread.currentThread().getId() & (STRIPES - 1)));
    }

    @Override
    public boolean needsTimes() {
        return hasWheels;
    }

    // Adding and removing.

    @Override
    public boolean add(Timer timer) {
        if (timer.stripe == Timer.IMMEDIATE) {
            line.push(timer);
            return true;
        }
        wheelOf(timer).add(timer);
        return lowerEarliest(timer.deadline);
    }

    private TimerWheel wheelOf(Timer timer) {
        TimerWheel wheel = wheels.get(timer.stripe);
        if (wheel != null) {
            return wheel;
        }
        hasWheels = true;
        wheels.compareAndSet(timer.stripe, null, new WheelLayout.PaddedWheel());
        return Objects.requireNonNull(wheels.get(timer.stripe));
    }

    private boolean lowerEarliest(long deadline) {
        for (long seen = earliestInWheels.get(); deadline < seen; seen = earliestInWheels.get()) {
            // Later timers rely on whoever lowered the bound to wake the sleeper, so no overflow may come between.
            StackGuard.reserve();
            if (earliestInWheels.compareAndSet(seen, deadline)) {
                return true;
            }
        }
        return false;
    }

    /** Looks in the direction in which timers move. */
    @Override
    public @Nullable Runnable remove(Timer timer) {
        Runnable job = timer.stripe == Timer.IMMEDIATE ? null : wheelOf(timer).remove(timer);
        if (job != null) {
            return job;
        }
        StackGuard.reserve();
        lock.lock();
        try {
            line.admitArrivals();
            return release(timer);
        } finally {
            lock.unlock();
        }
    }

    @GuardedBy("lock")
    private @Nullable Runnable release(Timer timer) {
        if (timer.place == Timer.IN_LINE) {
            line.remove(timer);
        } else if (timer.place == Timer.IN_HEAP) {
            due.remove(timer);
        } else {
            return null;
        }
        Runnable job = timer.job;
        timer.job = null;
        return job;
    }

    // Giving out.

    @Override
    public @Nullable Runnable poll() {
        while (true) {
            Timer first;
            lock.lock();
            try {
                first = firstDue();
                if (first == null || !first.asksTask) {
                    return first == null ? null : release(first);
                }
            } finally {
                lock.unlock();
            }
            long delay = first.task() instanceof Delayed future ? future.getDelay(NANOSECONDS) : 0;
            if (delay > 0) {
                postpone(first, delay);
                continue;
            }
            Runnable job = remove(first);
            if (job != null) {
                return job;
            }
        }
    }

    /**
     * Gives a due timer's job to a later timer, in one step so that a shutdown cannot miss both. Nobody needs waking,
     * since no thread sleeps past a due timer.
     */
    private void postpone(Timer timer, long delay) {
        Timer later = create(TimerClock.after(clock.now(), delay), /* immediate= */ false);
        later.asksTask = true;
        lock.lock();
        try {
            later.job = release(timer);
            boolean unused = later.job != null && add(later);
        } finally {
            lock.unlock();
        }
    }

    @GuardedBy("lock")
    private @Nullable Timer firstDue() {
        while (true) {
            Timer first = earlier(line.first(), due.first());
            long bound = earliestInWheels.get();
            if (first != null && first.deadline < bound) {
                return first.stripe == Timer.IMMEDIATE || hasCome(first.deadline) ? first : null;
            }
            if (!hasCome(bound)) {
                return null;
            }
            expireTick(TimerWheel.endOfTick(bound));
        }
    }

    @GuardedBy("lock")
    private boolean hasCome(long time) {
        if (time > reached && time != NEVER) {
            reached = clock.now();
        }
        return time <= reached;
    }

    /** One tick at a time, however far behind the workers are, which keeps the heap small. */
    @GuardedBy("lock")
    private void expireTick(long endOfTick) {
        long remaining = NEVER;
        earliestInWheels.set(NEVER);
        for (int stripe = 0; stripe < STRIPES; stripe++) {
            TimerWheel wheel = wheels.get(stripe);
            if (wheel != null) {
                remaining = Math.min(remaining, wheel.expire(endOfTick, due));
            }
        }
        long seen = earliestInWheels.get();
        while (remaining < seen && !earliestInWheels.compareAndSet(seen, remaining)) {
            seen = earliestInWheels.get();
        }
    }

    private static @Nullable Timer earlier(@Nullable Timer one, @Nullable Timer other) {
        return one == null || (other != null && other.compareTo(one) < 0) ? other : one;
    }

    @Override
    public long nextDeadline() {
        lock.lock();
        try {
            Timer first = earlier(line.first(), due.first());
            return Math.min(earliestInWheels.get(), first == null ? NEVER : first.deadline);
        } finally {
            lock.unlock();
        }
    }

    @Override
    public boolean needsLeader() {
        return nextDeadline() != NEVER;
    }

    @Override
    public boolean hasNewsBefore(long time) {
        return line.hasArrivals() || earliestInWheels.get() < time;
    }

    // Looking. The wheels are visited in turn, so timers that come or go meanwhile may or may not be seen.

    @Override
    public int size() {
        StackGuard.reserve();
        lock.lock();
        try {
            long size = (long) line.size() + due.size();
            for (int stripe = 0; stripe < STRIPES; stripe++) {
                TimerWheel wheel = wheels.get(stripe);
                size += wheel == null ? 0 : wheel.size();
            }
            return (int) Math.min(size, Integer.MAX_VALUE);
        } finally {
            lock.unlock();
        }
    }

    /** Moves into the heap each slot that may hold the first timer, so that the next call need not search it again. */
    @Override
    public @Nullable Timer peek() {
        StackGuard.reserve();
        lock.lock();
        try {
            Timer first = earlier(line.first(), due.first());
            for (int stripe = 0; stripe < STRIPES; stripe++) {
                TimerWheel wheel = wheels.get(stripe);
                if (wheel != null) {
                    wheel.giveUpFirstSlot(first == null ? NEVER : first.deadline, due);
                    first = earlier(first, due.first());
                }
            }
            return first;
        } finally {
            lock.unlock();
        }
    }

    /** Every timer: those with no delay first, in their order, and the rest in none. */
    @Override
    public List<Timer> snapshot() {
        StackGuard.reserve();
        lock.lock();
        try {
            List<Timer> all = new ArrayList<>();
            line.forEach(all::add);
            due.forEach(all::add);
            int inWheels = all.size();
            forEachInWheels(all::add);
            // A slot has its newest timer first.
            Collections.reverse(all.subList(inWheels, all.size()));
            return all;
        } finally {
            lock.unlock();
        }
    }

    @Override
    public @Nullable Timer search(Predicate<Runnable> rule) {
        return snapshot().stream()
                .filter(timer -> timer.holds(rule))
                .findFirst()
                .orElse(null);
    }

    /** The lock keeps a timer from being postponed out of sight. */
    @Override
    public List<Runnable> drain() {
        StackGuard.reserve();
        lock.lock();
        try {
            List<Timer> all = snapshot();
            all.sort((one, other) -> Long.compare(one.deadline, other.deadline));
            List<Runnable> jobs = new ArrayList<>(all.size());
            for (Timer timer : all) {
                Runnable job = timer.place >= 0 ? wheelOf(timer).remove(timer) : release(timer);
                if (job != null) {
                    jobs.add(job);
                }
            }
            return jobs;
        } finally {
            lock.unlock();
        }
    }

    private void forEachInWheels(Consumer<Timer> action) {
        for (int stripe = 0; stripe < STRIPES; stripe++) {
            TimerWheel wheel = wheels.get(stripe);
            if (wheel != null) {
                wheel.forEach(action);
            }
        }
    }
}
