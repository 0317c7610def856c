package dev.baton.executor.internal.backlog;

import java.util.function.LongSupplier;

/** Nanoseconds since a pool was made. Such times never wrap round, so they are compared as plain numbers. */
public final class TimerClock {
    /** A time that never comes: 292 years on. */
    public static final long NEVER = Long.MAX_VALUE;

    private final LongSupplier nanoTime;
    private final long origin;

    public TimerClock(LongSupplier nanoTime) {
        this.nanoTime = nanoTime;
        origin = nanoTime.getAsLong();
    }

    public long now() {
        return nanoTime.getAsLong() - origin;
    }

    /** Adds a delay to a time. A negative delay counts as none, and one that overflows gives {@link #NEVER}. */
    public static long after(long time, long delayNanos) {
        long sum = time + Math.max(delayNanos, 0);
        return sum < time ? NEVER : sum;
    }

    long toNanoTime(long time) {
        return time + origin;
    }
}
