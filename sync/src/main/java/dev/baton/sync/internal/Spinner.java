package dev.baton.sync.internal;

import java.util.function.Predicate;

/**
 * A spin that may outlast the cost of a park. A thread that spins through most of its time is CPU-bound to the scheduler.
 * Beside other such threads it is preempted for whole time slices, which no wake-up cuts short, and meanwhile its queue
 * overflows. Had it parked, each wake-up would have let it run. So that time is charged to a {@link LossBudget}.
 */
class Spinner {
    /** A partner that is running on another processor mostly answers within this time. It costs less than a park. */
    static final long FREE_NANOS = 1_000;

    /** A spin with no more time than this is for a lock's running holder, and does not outlast a wake-up. */
    private static final long SHORT_SPIN_NANOS = 5_000;

    private final LossBudget losses;

    Spinner(LossBudget losses) {
        this.losses = losses;
    }

    /** Spins for up to {@code nanos}. While the budget is spent, all but a short spin ends after {@link #FREE_NANOS}. */
    <T> boolean spinUntil(T subject, Predicate<T> done, long nanos) {
        if (nanos <= SHORT_SPIN_NANOS) {
            return Backoff.spinBriefly(subject, done, nanos);
        }
        if (Backoff.spinBriefly(subject, done, FREE_NANOS)) {
            return true;
        }
        long rest = nanos - FREE_NANOS;
        long began = now();
        if (!losses.allows(began, Long.MAX_VALUE)) {
            return false;
        }
        boolean came = Backoff.spinBriefly(subject, done, rest);
        long ended = now();
        losses.charge(ended - began - rest, ended);
        return came;
    }

    long now() {
        return System.nanoTime();
    }
}
