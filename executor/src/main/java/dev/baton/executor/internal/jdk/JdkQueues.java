package dev.baton.executor.internal.jdk;

import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.PriorityBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;

/** What the pool needs to know about the JDK's queues and pools. */
public final class JdkQueues {
    /** The single-thread executor, before and after JDK 21, and the thread-per-task one. None has a public type. */
    private static final Set<String> UNBOUNDED_EXECUTORS = Set.of(
            "java.util.concurrent.Executors$FinalizableDelegatedExecutorService",
            "java.util.concurrent.Executors$AutoShutdownDelegatedExecutorService",
            "java.util.concurrent.ThreadPerTaskExecutor");

    private JdkQueues() {}

    public static boolean isFullPool(Executor executor) {
        return executor instanceof ThreadPoolExecutor pool && pool.getQueue().remainingCapacity() == 0;
    }

    /** Whether the executor is one of the JDK's pools with none of the user's code between {@code execute} and its queue. */
    public static boolean neverBlocks(Executor executor) {
        if (executor instanceof ThreadPoolExecutor pool) {
            return isTheJdks(pool) && isTheJdks(pool.getQueue()) && isTheJdks(pool.getRejectedExecutionHandler());
        }
        return executor instanceof ForkJoinPool
                || UNBOUNDED_EXECUTORS.contains(executor.getClass().getName());
    }

    public static boolean isTheJdks(Object part) {
        return part.getClass().getPackageName().equals("java.util.concurrent");
    }

    public static boolean isUnboundedLinked(BlockingQueue<?> queue) {
        return queue.getClass() == LinkedBlockingQueue.class && queue.remainingCapacity() == Integer.MAX_VALUE;
    }

    public static boolean hasComparator(BlockingQueue<?> queue) {
        return queue instanceof PriorityBlockingQueue<?> ordered && ordered.comparator() != null;
    }
}
