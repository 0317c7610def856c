package dev.baton.sync.internal;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.lang.invoke.VarHandle;
import java.util.concurrent.atomic.AtomicIntegerFieldUpdater;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;

/**
 * Whether and how long to wait before parking. An instance belongs to one place where threads wait. It is purely for
 * speed: every caller is correct if these methods return false at once, so skip this class on a first reading.
 *
 * <p>Parking and waking a thread costs microseconds, so a wait that is about to end is cheaper spun. But a spin that
 * fails is pure loss, so it is tried only as often as its {@link Score} allows, as a rule for twice the {@link WakeUpTime}.
 * It never runs on a single processor, where the awaited thread cannot run meanwhile. There, and wherever other threads
 * want the processor, a {@link Yielder} takes its place.
 *
 * <p>The methods take a subject beside each function, so that the function can be a constant. Their {@code limitNanos}
 * is the caller's own time limit, or {@code Long.MAX_VALUE}.
 */
public final class Backoff {
    static final boolean MULTIPROCESSOR = Runtime.getRuntime().availableProcessors() > 1;

    private static final long FIRST_PAUSE_NANOS = 1_000;

    /** Each look costs the busy thread a cache miss, and each pause may run on after it has stopped. */
    private static final long LONGEST_PAUSE_NANOS = 4_000;

    private static final long ALL_PAUSES_NANOS = 63_000;

    /** A thread that takes longer than this over a step loses little by sharing its cache lines with another core. */
    private static final long SLOWEST_STEP_NANOS = 300;

    private static final int MOST_YIELDERS = 4;

    /** A host with a core to spare takes 0.5 to 2 ms to part two processors. */
    private static final long LONG_SPIN_NANOS = 2_000_000;

    /** Shared, since the threads that compete for the processor are the same wherever one waits. */
    private static final LossBudget LOSSES = new LossBudget(System.nanoTime());

    /** With a budget of its own: threads that answer each other promptly lose by yields, but not by spins. */
    private static final Spinner BUDGETED_SPINNER = new Spinner(new LossBudget(System.nanoTime()));

    private static final AtomicIntegerFieldUpdater<Backoff> SPINNERS =
            AtomicIntegerFieldUpdater.newUpdater(Backoff.class, "spinners");

    static {
        WakeUpTime.load();
        // A class that is first initialized on a full heap is lost to the whole process.
        VarHandle.acquireFence();
    }

    private final Score spins;
    private final Score pauses = new Score();
    private final Score naps = new Score();
    private final Yielder yielder = new Yielder(LOSSES);
    private volatile int spinners;

    // Plain, like the scores.
    private long slowWaitAt;
    private boolean tookTurns;

    /** Makes a back-off that lets its first few waits park at once. */
    public Backoff() {
        this(new Score());
    }

    private Backoff(Score spins) {
        this.spins = spins;
    }

    /** Makes a back-off with a {@link PatientScore}, for a place whose spins are all short. */
    public static Backoff patient() {
        return new Backoff(new PatientScore());
    }

    /**
     * Waits for a partner: spins or yields until {@code done} accepts {@code subject}. Call it once per wait. It does
     * nothing if that has not been paying off, and only yields if another thread is spinning here.
     *
     * @return true if {@code done} was seen to hold; false if the caller should park
     */
    @CanIgnoreReturnValue
    public <T> boolean spinUntil(T subject, Predicate<T> done, long limitNanos) {
        if (spinners != 0) {
            // A parked thread would hide from the scheduler that its processor is crowded.
            return tookTurns && yielder.yieldUntil(subject, done, limitNanos);
        }
        if (limitNanos <= 0 || !spins.isWorthTrying()) {
            return false;
        }
        long nanos = Math.min(WakeUpTime.spinNanos(), limitNanos);
        if (spinAlone(subject, done, Math.min(nanos, Spinner.FREE_NANOS))) {
            spins.record(true);
            return true;
        }
        long now = System.nanoTime();
        boolean takesTurns = takesTurns(now);
        boolean paidOff = yielder.yieldUntil(subject, done, takesTurns ? limitNanos : 0)
                || spinAlone(subject, done, nanos - Spinner.FREE_NANOS);
        spins.record(paidOff);
        return paidOff || (takesTurns && spinLong(subject, done, limitNanos - (System.nanoTime() - now)));
    }

    /**
     * Like {@link #spinUntil}, for a lock's waiter. The lock limits how many spin. It never yields, which would keep a
     * convoy of waiters going where a park breaks it up.
     */
    public <T> boolean spinInLineUntil(T subject, Predicate<T> done, long limitNanos) {
        if (!MULTIPROCESSOR || limitNanos <= 0 || !spins.isWorthTrying()) {
            return false;
        }
        boolean paidOff = BUDGETED_SPINNER.spinUntil(subject, done, Math.min(WakeUpTime.spinNanos(), limitNanos));
        spins.record(paidOff);
        return paidOff || (takesTurns(System.nanoTime()) && spinLong(subject, done, limitNanos));
    }

    /**
     * Like {@link #spinUntil}, for a partner that is known to be waiting for a processor. So it only yields. Only a few
     * threads at a time do, or they would pass the processor round among themselves.
     */
    public <T> boolean yieldUntil(T subject, Predicate<T> done, long limitNanos) {
        int others = SPINNERS.getAndIncrement(this);
        try {
            return others < MOST_YIELDERS && yielder.yieldUntil(subject, done, limitNanos);
        } finally {
            SPINNERS.decrementAndGet(this);
        }
    }

    /**
     * Keeps off shared memory so that a busy thread can get ahead, unless that has not been paying off. It pauses
     * again and again for as long as {@code progress} rises quickly, so only the last pause is wasted.
     *
     * @return the length of the pauses together
     */
    @CanIgnoreReturnValue
    public <T> long letAdvance(T subject, ToLongFunction<T> progress, long limitNanos) {
        if (!MULTIPROCESSOR || limitNanos <= 0 || !pauses.isWorthTrying()) {
            return 0;
        }
        long allowed = Math.min(limitNanos, ALL_PAUSES_NANOS);
        long left = allowed;
        boolean paidOff = false;
        for (long nanos = Math.min(FIRST_PAUSE_NANOS, left); nanos > 0; nanos = nextPause(nanos, left)) {
            left -= nanos;
            if (!advancesDuring(nanos, subject, progress)) {
                break;
            }
            paidOff = true;
        }
        pauses.record(paidOff);
        return allowed - left;
    }

    /** Like {@link #letAdvance}, but it pauses only once, and returns whether {@code progress} was seen to rise quickly. */
    public <T> boolean isAdvancing(T subject, ToLongFunction<T> progress) {
        if (!MULTIPROCESSOR || !pauses.isWorthTrying()) {
            return false;
        }
        boolean paidOff = advancesDuring(FIRST_PAUSE_NANOS, subject, progress);
        pauses.record(paidOff);
        return paidOff;
    }

    /**
     * For a caller that could sleep briefly instead of spinning, and then reports to {@link #recordNap}. On a crowded
     * processor a yield does the same for less.
     */
    public boolean isWorthNapping() {
        return !yielder.isCrowded() && naps.isWorthTrying();
    }

    /** Takes the outcome of a nap. */
    public void recordNap(boolean paidOff) {
        naps.record(paidOff);
    }

    /** Returns whether the next wait here would spin. */
    public boolean isSpinDue() {
        return MULTIPROCESSOR && !spins.hasWaitsToSkip();
    }

    /** For a caller that must prepare to back off. If neither a pause nor a spin is due, counts this wait and says so. */
    public boolean skipsThisWait() {
        boolean skips = spins.hasWaitsToSkip() && (pauses.hasWaitsToSkip() || !MULTIPROCESSOR);
        if (skips) {
            spins.skipOne();
            pauses.skipOne();
        }
        return skips;
    }

    /**
     * Spins for up to {@code nanos} and keeps no score. It looks without a break: if two threads that wait for each
     * other both looked less and less often, each would answer just after the other's look.
     */
    @CanIgnoreReturnValue
    public static <T> boolean spinBriefly(T subject, Predicate<T> done, long nanos) {
        if (!MULTIPROCESSOR) {
            return false;
        }
        long end = System.nanoTime() + nanos;
        do {
            Thread.onSpinWait();
            if (done.test(subject)) {
                return true;
            }
        } while (end - System.nanoTime() > 0);
        return false;
    }

    private <T> boolean spinAlone(T subject, Predicate<T> done, long nanos) {
        if (nanos <= 0 || yielder.isCrowded() || !SPINNERS.compareAndSet(this, 0, 1)) {
            return false;
        }
        try {
            return BUDGETED_SPINNER.spinUntil(subject, done, nanos);
        } finally {
            spinners = 0;
        }
    }

    /** Whether waits here follow each other closely. Where they do not, nothing that may lose a time slice can pay. */
    private boolean takesTurns(long now) {
        long previous = slowWaitAt;
        slowWaitAt = now;
        // At the worst score, that many waits lie between two that come here.
        tookTurns = (now - previous) / Score.MOST_WAITS_SKIPPED < 2 * WakeUpTime.spinNanos();
        return tookTurns;
    }

    /**
     * A virtual machine's host may run two of its processors on one core, for as long as their threads take turns. Then
     * wake-ups are slow and spins fail. The host parts the two only when one has kept the other waiting for a while.
     */
    private <T> boolean spinLong(T subject, Predicate<T> done, long limitNanos) {
        long began = System.nanoTime();
        if (!WakeUpTime.isSlow() || !spins.isAtWorst() || !LOSSES.allows(began, limitNanos)) {
            return false;
        }
        boolean came = spinAlone(subject, done, LONG_SPIN_NANOS);
        long ended = System.nanoTime();
        LOSSES.charge(ended - began, ended);
        return came;
    }

    private static long nextPause(long last, long left) {
        return Math.min(Math.min(2 * last, LONGEST_PAUSE_NANOS), left);
    }

    /**
     * Pauses, and returns whether {@code progress} rose quickly meanwhile. It goes by the clock, since a spin-wait hint lasts
     * anything from no time to 140 cycles.
     */
    private static <T> boolean advancesDuring(long nanos, T subject, ToLongFunction<T> progress) {
        long before = progress.applyAsLong(subject);
        long end = System.nanoTime() + nanos;
        do {
            Thread.onSpinWait();
        } while (end - System.nanoTime() > 0);
        // Or the compiler could reuse the first reading of a plain counter, and never see any progress.
        VarHandle.acquireFence();
        return progress.applyAsLong(subject) - before >= Math.max(2, nanos / SLOWEST_STEP_NANOS);
    }
}
