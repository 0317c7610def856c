package dev.baton.sync.internal;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.lang.invoke.VarHandle;
import java.util.concurrent.atomic.AtomicIntegerFieldUpdater;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;

/**
 * Whether and how long to wait before parking. An instance belongs to one place where threads wait,
 * and remembers whether spinning has been paying off there.
 *
 * <p>Parking and waking a thread costs microseconds, so a wait that is about to end is cheaper spun. But a spin that
 * fails is pure loss. Each failure therefore doubles the number of waits that go straight to park, and each success
 * halves it: a busy queue spins on every wait, and a quiet one on one in {@value #MOST_WAITS_SKIPPED}.
 *
 * <p>A spin looks without a break. If two threads that wait for each other both looked less and less often, each would
 * answer just after the other's look, and they would settle at the longest break.
 *
 * <p>A spin never yields, because beside busy processes a yield gives away a whole time slice. It never runs on a
 * single processor, where the awaited thread cannot run meanwhile; there a hand-off may try {@link #yieldUntil}.
 */
public final class Backoff {
    private static final boolean MULTIPROCESSOR = Runtime.getRuntime().availableProcessors() > 1;

    /** Long enough for a parked partner to wake and answer, so that two parked threads can get back to spinning. */
    private static final long SPIN_NANOS = 20_000;

    private static final long FIRST_PAUSE_NANOS = 1_000;
    private static final long ALL_PAUSES_NANOS = 63_000;

    /** A thread that takes longer than this over a step loses little by sharing its cache lines with another core. */
    private static final long SLOWEST_STEP_NANOS = 300;

    private static final int MOST_WAITS_SKIPPED = 255;

    /** Shared, since the threads that compete for the processor are the same wherever one waits. */
    private static final YieldBudget YIELDS = new YieldBudget(System.nanoTime());

    private static final AtomicIntegerFieldUpdater<Backoff> SPINNERS =
            AtomicIntegerFieldUpdater.newUpdater(Backoff.class, "spinners");

    static {
        // Loading a class allocates, and the first wait may come when the heap is full.
        Parker.unpark(null);
        VarHandle.acquireFence();
        pause(0);
    }

    private volatile int spinners;

    // Plain fields: a lost update only changes how soon the next spin is tried.
    private int penalty;
    private int waitsToSkip;

    /** Makes a back-off that expects spinning to pay. */
    public Backoff() {}

    /**
     * Spins briefly until {@code done} accepts {@code subject}, unless another thread is already spinning here or
     * spinning has not been paying off. The subject is separate so that the predicate can be a constant.
     *
     * @param limitNanos the caller's own time limit, or {@code Long.MAX_VALUE}
     * @return true if {@code done} was seen to hold; false if the caller should park
     */
    public <T> boolean spinAloneUntil(T subject, Predicate<T> done, long limitNanos) {
        if (spinners != 0 || !isWorthSpinning(limitNanos) || !tryBecomeSpinner()) {
            return false;
        }
        try {
            return spin(subject, done, limitNanos);
        } finally {
            stopBeingSpinner();
        }
    }

    /** Takes the one place that {@link #spinAloneUntil} takes, for a caller that does more there than spin. */
    public boolean tryBecomeSpinner() {
        return spinners == 0 && SPINNERS.compareAndSet(this, 0, 1);
    }

    /** Gives up the place. */
    public void stopBeingSpinner() {
        spinners = 0;
    }

    /** Like {@link #spinAloneUntil}, for callers whose place in a line already limits how many of them spin. */
    public <T> boolean spinInLineUntil(T subject, Predicate<T> done, long limitNanos) {
        return isWorthSpinning(limitNanos) && spin(subject, done, limitNanos);
    }

    /**
     * With a single processor, yields once so that a partner can answer, within a {@link YieldBudget} and unless that
     * has not been paying off. Not for locks: a yield keeps a convoy of waiters going where a park would break it up.
     *
     * @return whether it yielded and {@code answered} then accepted {@code subject}
     */
    @CanIgnoreReturnValue
    @SuppressWarnings("ThreadPriorityCheck") // Only speed depends on what the scheduler makes of it.
    public <T> boolean yieldUntil(T subject, Predicate<T> answered, long limitNanos) {
        if (MULTIPROCESSOR || !isWorthTrying(limitNanos) || !YIELDS.tryBegin(System.nanoTime(), limitNanos)) {
            return false;
        }
        Thread.yield();
        YIELDS.end(System.nanoTime());
        boolean paidOff = answered.test(subject);
        learn(paidOff);
        return paidOff;
    }

    /**
     * Spends a wait's whole budget: spins until {@code answered} accepts {@code subject}, or on a single processor
     * yields once. Returns false at once if that has not been paying off here, or if another thread is spinning here.
     * Call it once per wait, and park if it fails.
     */
    public <T> boolean spinUntil(T subject, Predicate<T> answered, long limitNanos) {
        return spinAloneUntil(subject, answered, limitNanos) || yieldUntil(subject, answered, limitNanos);
    }

    /**
     * Returns whether a thread holds the spinner's place. If so, whatever that thread reads afterwards includes the
     * caller's earlier writes, since both the count of spinners and this read are volatile.
     */
    public boolean hasSpinner() {
        return spinners != 0;
    }

    /**
     * Keeps off shared memory so that a busy thread can get ahead, unless that has not been paying off. The pauses
     * double for as long as {@code progress} rises quickly, so the time wasted is at most about the time well spent.
     *
     * @return the length of the pauses together
     */
    @CanIgnoreReturnValue
    public <T> long letAdvance(T subject, ToLongFunction<T> progress, long limitNanos) {
        if (!isWorthSpinning(limitNanos)) {
            return 0;
        }
        long allowed = Math.min(limitNanos, ALL_PAUSES_NANOS);
        long left = allowed;
        long seen = progress.applyAsLong(subject);
        boolean paidOff = false;
        for (long nanos = Math.min(FIRST_PAUSE_NANOS, left); nanos > 0; nanos = Math.min(2 * nanos, left)) {
            pause(nanos);
            left -= nanos;
            // Or the compiler could reuse the last reading of a plain counter, and never see any progress.
            VarHandle.acquireFence();
            long steps = progress.applyAsLong(subject) - seen;
            if (steps < Math.max(2, nanos / SLOWEST_STEP_NANOS)) {
                break;
            }
            seen += steps;
            paidOff = true;
        }
        learn(paidOff);
        return allowed - left;
    }

    /** Returns whether to try this time. A caller that does try reports the outcome to {@link #learn}. */
    public boolean isWorthTrying(long limitNanos) {
        if (limitNanos <= 0) {
            return false;
        }
        int toSkip = waitsToSkip;
        if (toSkip > 0) {
            waitsToSkip = toSkip - 1;
        }
        return toSkip == 0;
    }

    /** Notes whether the latest try paid off. */
    public void learn(boolean paidOff) {
        if (!paidOff) {
            waitsToSkip = penalty;
            penalty = Math.min(2 * penalty + 1, MOST_WAITS_SKIPPED);
        } else if (penalty != 0) {
            penalty /= 2;
        }
    }

    private boolean isWorthSpinning(long limitNanos) {
        return MULTIPROCESSOR && isWorthTrying(limitNanos);
    }

    private <T> boolean spin(T subject, Predicate<T> done, long limitNanos) {
        long end = System.nanoTime() + Math.min(SPIN_NANOS, limitNanos);
        do {
            Thread.onSpinWait();
            if (done.test(subject)) {
                learn(true);
                return true;
            }
        } while (end - System.nanoTime() > 0);
        learn(false);
        return false;
    }

    /** Pauses by the clock, since a spin-wait hint lasts anything from no time to 140 cycles. */
    private static void pause(long nanos) {
        long end = System.nanoTime() + nanos;
        do {
            Thread.onSpinWait();
        } while (end - System.nanoTime() > 0);
    }
}
