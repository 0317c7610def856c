package dev.baton.executor;

import java.util.List;
import java.util.stream.Collectors;

/**
 * How a {@linkplain ThreadPoolExecutor#shutdownGracefully staged shutdown} ended.
 *
 * @param terminated whether the pool has terminated
 * @param neverStarted the tasks that were abandoned in the queue, and then those of any {@link KeyedExecutor} on the
 *     pool, in order for each key; those that are futures have been cancelled
 * @param stuckThreads the workers that were still there when the last wait ended
 */
public record ShutdownReport(boolean terminated, List<Runnable> neverStarted, List<StuckThread> stuckThreads) {
    /**
     * Copies the lists.
     *
     * @param terminated whether the pool has terminated
     * @param neverStarted the abandoned tasks
     * @param stuckThreads the remaining workers
     */
    public ShutdownReport {
        neverStarted = List.copyOf(neverStarted);
        stuckThreads = List.copyOf(stuckThreads);
    }

    /** A summary line and then the stack of each stuck thread, ready for a log. */
    @Override
    public String toString() {
        return (terminated ? "Terminated" : "Not terminated") + "; tasks never started: " + neverStarted.size()
                + "; threads stuck: " + stuckThreads.size()
                + stuckThreads.stream().map(stuck -> "\n" + stuck).collect(Collectors.joining());
    }

    /**
     * A worker that is not getting on, and where it stood.
     *
     * @param thread the worker's thread
     * @param stack its stack, innermost frame first
     */
    public record StuckThread(Thread thread, List<StackTraceElement> stack) {
        /**
         * Copies the stack.
         *
         * @param thread the worker's thread
         * @param stack its stack
         */
        public StuckThread {
            stack = List.copyOf(stack);
        }

        /** The thread's name and stack, as in a thread dump. */
        @Override
        public String toString() {
            return '"'
                    + thread.getName()
                    + '"'
                    + stack.stream().map(frame -> "\n\tat " + frame).collect(Collectors.joining());
        }
    }
}
