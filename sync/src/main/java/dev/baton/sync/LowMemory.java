package dev.baton.sync;

import dev.baton.sync.internal.Backoff;
import dev.baton.sync.internal.Parker;
import dev.baton.sync.internal.StackGuard;
import dev.baton.sync.internal.WaitMode;
import dev.baton.sync.internal.WaitResult;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.List;

/**
 * Keeps waiting sound when the heap or the stack is full. For the same reason Baton's waits use field updaters: a
 * {@code VarHandle} allocates on the first call from each site, and a wake-up must not fail half-way.
 */
final class LowMemory {
    private static final long POLL_NANOS = 1_000_000;

    private LowMemory() {}

    /** Loading a class takes heap and stack, and one whose initialization fails stays broken for good. */
    static void loadWhatWaitsNeed() {
        List<Class<?>> classes = List.of(
                WaitQueue.class,
                ConditionQueue.class,
                ConditionWaiter.class,
                StackGuard.class,
                Backoff.class,
                VarHandle.class);
        try {
            for (Class<?> needed : classes) {
                MethodHandles.lookup().ensureInitialized(needed);
            }
        } catch (IllegalAccessException impossible) {
            throw new AssertionError(impossible);
        }
        WaitMode.TIMED.nanosUntil(WaitMode.TIMED.deadlineAfter(0));
        Parker.isForkJoinWorker();
    }

    /** Acquires with no memory for a waiter. The caller may need this lock to finish a hand-off, so must not fail. */
    static WaitResult poll(
            AbstractQueuedSynchronizer synchronizer, boolean shared, int argument, WaitMode mode, long deadline) {
        boolean interrupted = false;
        try {
            while (!synchronizer.tryRule(shared, argument)) {
                WaitResult reason = mode.reasonToGiveUp(deadline);
                if (reason != null) {
                    return reason;
                }
                Parker.parkNanos(synchronizer, POLL_NANOS);
                interrupted |= mode.deferInterrupt();
            }
            return WaitResult.FINISHED;
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    /** Awaits a condition with no memory for a waiter: lets the lock go for a moment, after which the caller looks again. */
    static void wakeSpuriously(AbstractQueuedSynchronizer synchronizer, long limitNanos) {
        int heldState = synchronizer.getState();
        synchronizer.releaseFully(heldState);
        try {
            Parker.parkNanos(synchronizer, Math.min(POLL_NANOS, limitNanos));
            synchronizer.acquire(heldState);
        } catch (Throwable failure) {
            // Callers unlock in a finally block, so even a tryAcquire that throws must end with the lock.
            synchronizer.acquire(heldState);
            throw failure;
        }
    }
}
