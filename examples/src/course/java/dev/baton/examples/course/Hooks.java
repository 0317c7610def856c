package dev.baton.examples.course;

import org.jspecify.annotations.Nullable;

/** What the reader's code calls once {@link Rewriter} has been over it. */
public final class Hooks {
    private Hooks() {}

    private static SimulatedThread me() {
        return (SimulatedThread) Thread.currentThread();
    }

    public static void mayPause() {
        me().simulation().mayPause();
    }

    public static void countOperation() {
        me().simulation().countOperation();
    }

    public static void giveWay() {
        me().simulation().giveWay();
    }

    public static void park() {
        me().park(Long.MAX_VALUE);
    }

    public static void park(@Nullable Object blocker) {
        park();
    }

    public static void parkNanos(long nanos) {
        if (nanos > 0) {
            me().park(nanos);
        }
    }

    public static void parkNanos(@Nullable Object blocker, long nanos) {
        parkNanos(nanos);
    }

    public static void unpark(@Nullable Thread thread) {
        if (thread instanceof SimulatedThread simulated) {
            simulated.unpark();
        }
    }

    public static boolean interrupted() {
        return me().clearInterrupt();
    }

    public static long nanoTime() {
        return me().simulation().now();
    }
}
