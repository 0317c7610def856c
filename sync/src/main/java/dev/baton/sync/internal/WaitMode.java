package dev.baton.sync.internal;

import org.jspecify.annotations.Nullable;

/** What may end a wait early. With a deadline beside it, one waiting loop serves all three forms of a blocking call. */
public enum WaitMode {
    /** Nothing ends the wait. An interrupt is kept for the caller to find afterwards. */
    UNINTERRUPTIBLE,
    /** An interrupt ends the wait. */
    INTERRUPTIBLE,
    /** An interrupt or the deadline ends the wait. */
    TIMED;

    static {
        WaitResult.load();
    }

    /** Returns the deadline {@code nanos} from now. Only a timed wait reads the clock. */
    public long deadlineAfter(long nanos) {
        // A very negative time-out would wrap round to the far future.
        return this == TIMED ? System.nanoTime() + Math.max(nanos, 0) : 0;
    }

    /** Returns the time to the deadline, which is {@code Long.MAX_VALUE} unless the wait is timed. */
    public long nanosUntil(long deadline) {
        return this == TIMED ? deadline - System.nanoTime() : Long.MAX_VALUE;
    }

    /**
     * Returns why the current thread must stop waiting, or null if it need not. It takes an interrupt out of the status,
     * since the only way to just look is {@code isInterrupted}, which a subclass may override to report something else.
     */
    public @Nullable WaitResult reasonToGiveUp(long deadline) {
        if (this != UNINTERRUPTIBLE && Thread.interrupted()) {
            return WaitResult.INTERRUPTED;
        }
        return nanosUntil(deadline) <= 0 ? WaitResult.TIMED_OUT : null;
    }

    /**
     * In an uninterruptible wait, clears the interrupt status, which would make every park return at once.
     *
     * @return whether the caller must set the status again when its wait is over
     */
    public boolean deferInterrupt() {
        return this == UNINTERRUPTIBLE && Thread.interrupted();
    }

    /** Turns the current thread's interrupt status, if set, into the exception. */
    public static void throwIfInterrupted() throws InterruptedException {
        if (Thread.interrupted()) {
            throw new InterruptedException();
        }
    }
}
