package dev.baton.sync.internal;

import com.google.errorprone.annotations.CanIgnoreReturnValue;

/**
 * Makes a stack overflow happen before a series of steps instead of between two of them.
 *
 * <p>Any call can throw {@link StackOverflowError}, even the {@code unlock} in a {@code finally} block. The JDK's locks
 * may draw on a reserved zone of the stack, which is closed to other code. So Baton first goes deeper than the steps
 * will, and comes back. That takes 30 to 60 nanoseconds, which suits paths that park, wake or start a thread.
 */
public final class StackGuard {
    /** A level holds eight {@code long}s across a call, so with its return address it takes at least 80 bytes. */
    private static final int LEAST_BYTES_IN_A_LEVEL = 80;

    private static final int LEVELS_FOR_A_STEP = 22;

    private StackGuard() {}

    /**
     * Throws {@link StackOverflowError} unless there is room for a dozen nested calls that lock, wait, signal and unlock.
     * Call it before the first change that must not be left half made.
     */
    public static void reserve() {
        descend(2 * LEVELS_FOR_A_STEP, 0, 0, 0, 0, 0, 0, 0, 0);
    }

    /** The same for one wait or one signal. It asks for less, so that it passes wherever {@link #reserve} has. */
    public static void reserveForOneStep() {
        descend(LEVELS_FOR_A_STEP, 0, 0, 0, 0, 0, 0, 0, 0);
    }

    /** Returns true only if the stack has this much room. Until it is compiled, it asks for about three times as much. */
    public static boolean hasRoom(int bytes) {
        try {
            descend(bytes / LEAST_BYTES_IN_A_LEVEL, 0, 0, 0, 0, 0, 0, 0, 0);
            return true;
        } catch (StackOverflowError full) {
            return false;
        }
    }

    /**
     * It always returns zero, but no compiler can tell. So each argument must be kept in the frame across the call, although
     * it is never read again.
     */
    @CanIgnoreReturnValue
    private static long descend(int levels, long a, long b, long c, long d, long e, long f, long g, long h) {
        if (levels == 0) {
            return 0;
        }
        long below = descend(levels - 1, a + 1, b + 1, c + 1, d + 1, e + 1, f + 1, g + 1, h + 1);
        if (below == 0) {
            return 0;
        }
        return (below & a)
                + (below & b)
                + (below & c)
                + (below & d)
                + (below & e)
                + (below & f)
                + (below & g)
                + (below & h);
    }
}
