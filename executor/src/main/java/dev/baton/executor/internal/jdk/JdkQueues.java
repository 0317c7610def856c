package dev.baton.executor.internal.jdk;

import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.PriorityBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;

/** What the pool needs to know about the JDK's queues. */
public final class JdkQueues {
    private JdkQueues() {}

    public static boolean isFullPool(Executor executor) {
        return executor instanceof ThreadPoolExecutor pool && pool.getQueue().remainingCapacity() == 0;
    }

    public static boolean hasComparator(BlockingQueue<?> queue) {
        return queue instanceof PriorityBlockingQueue<?> ordered && ordered.comparator() != null;
    }
}
