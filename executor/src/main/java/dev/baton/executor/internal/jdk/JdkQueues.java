package dev.baton.executor.internal.jdk;

import java.util.concurrent.BlockingQueue;
import java.util.concurrent.PriorityBlockingQueue;

/** What the pool needs to know about the JDK's queues. */
public final class JdkQueues {
    private JdkQueues() {}

    public static boolean hasComparator(BlockingQueue<?> queue) {
        return queue instanceof PriorityBlockingQueue<?> ordered && ordered.comparator() != null;
    }
}
