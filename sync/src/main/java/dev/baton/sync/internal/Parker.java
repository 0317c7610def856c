package dev.baton.sync.internal;

import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * All the parking in Baton. A park may end for no reason, so callers check their condition in a loop. The
 * <em>blocker</em> is what a thread dump shows the thread to be waiting for.
 */
public final class Parker {
    private Parker() {}

    /** Blocks until unparked or interrupted or, if the wait is timed, until the deadline. */
    public static void park(Object blocker, WaitMode mode, long deadline) {
        if (mode == WaitMode.TIMED) {
            LockSupport.parkNanos(blocker, mode.nanosUntil(deadline));
        } else {
            LockSupport.park(blocker);
        }
    }

    /** Blocks until unparked or interrupted. */
    public static void park(Object blocker) {
        LockSupport.park(blocker);
    }

    /** Blocks until unparked or interrupted, for at most {@code nanos}. */
    public static void parkNanos(Object blocker, long nanos) {
        LockSupport.parkNanos(blocker, nanos);
    }

    /** Ends the thread's park. If it is not parked, its next park returns at once. */
    public static void unpark(@Nullable Thread thread) {
        LockSupport.unpark(thread);
    }
}
