package dev.baton.sync.internal;

/** What may end a wait early. With a deadline beside it, one waiting loop serves all three forms of a blocking call. */
public enum WaitMode {
    /** Nothing ends the wait. An interrupt is kept for the caller to find afterwards. */
    UNINTERRUPTIBLE,
    /** An interrupt ends the wait. */
    INTERRUPTIBLE,
    /** An interrupt or the deadline ends the wait. */
    TIMED;

    /** Returns the deadline {@code nanos} from now. Only a timed wait reads the clock. */
    public long deadlineAfter(long nanos) {
        // A very negative time-out would wrap round to the far future.
        return this == TIMED ? System.nanoTime() + Math.max(nanos, 0) : 0;
    }

    /** Returns the time to the deadline, which is {@code Long.MAX_VALUE} unless the wait is timed. */
    public long nanosUntil(long deadline) {
        return this == TIMED ? deadline - System.nanoTime() : Long.MAX_VALUE;
    }

    /** Returns whether the current thread must stop waiting. Leaves its interrupt status alone. */
    public boolean mustGiveUp(long deadline) {
        return this != UNINTERRUPTIBLE && (Thread.currentThread().isInterrupted() || nanosUntil(deadline) <= 0);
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
