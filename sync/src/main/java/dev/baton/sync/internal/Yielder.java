package dev.baton.sync.internal;

import java.util.function.Predicate;

/**
 * The back-off for a <em>crowded</em> processor: one that other threads are waiting to run on. A spin would keep it from
 * them, perhaps from the very thread that is awaited, and a yield hands it over at half the cost of a park. A yield is also
 * how to find out, since it returns at once if nobody is waiting. An instance belongs to one {@link Backoff}.
 *
 * <p>But a yield to a CPU-bound thread gives away a whole time slice, and no wake-up cuts that short. So time in which no
 * waiter here got to run is charged to the {@link LossBudget}.
 */
class Yielder {
    /** A yield that takes longer than this has run another thread. A wrong guess only means a yield for a spin. */
    private static final long SWITCH_NANOS = 700;

    /** Or threads that have nothing to do would pass the processor round among themselves. */
    private static final int MOST_YIELDS = 4;

    private final LossBudget losses;

    /** Plain: a stale value only changes whether a spin comes first. */
    private boolean crowded;

    /** When a yield here last began or ended. Volatile only so that no thread reads half of it. */
    private volatile long latestSwitch;

    Yielder(LossBudget losses) {
        this.losses = losses;
    }

    /** Returns whether the last yield here ran another thread. */
    boolean isCrowded() {
        return crowded;
    }

    /**
     * Yields a few times, for as long as that runs other threads, and returns whether {@code done} was seen to hold. If
     * the caller may not yield, the processor no longer counts as crowded.
     */
    <T> boolean yieldUntil(T subject, Predicate<T> done, long limitNanos) {
        long left = limitNanos;
        for (int yields = 0; yields < MOST_YIELDS; yields++) {
            long nanos = tryYield(left);
            left -= nanos;
            boolean switched = nanos > SWITCH_NANOS;
            crowded = switched;
            if (done.test(subject)) {
                return true;
            }
            if (!switched) {
                break;
            }
        }
        return false;
    }

    /** Returns how long the yield took, or 0 if there was none. */
    @SuppressWarnings("ThreadPriorityCheck") // Only speed depends on what the scheduler makes of it.
    private long tryYield(long limitNanos) {
        long began = now();
        // Virtual threads have no time slices, so one that yields might never run again, while others count on it.
        if (!losses.allows(began, limitNanos) || Parker.isVirtualThread()) {
            return 0;
        }
        latestSwitch = began;
        Thread.yield();
        long ended = now();
        losses.charge(ended - latestSwitch, ended);
        latestSwitch = ended;
        return ended - began;
    }

    long now() {
        return System.nanoTime();
    }
}
