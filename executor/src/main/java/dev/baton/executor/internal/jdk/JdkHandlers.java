package dev.baton.executor.internal.jdk;

import static java.util.Objects.requireNonNull;

import dev.baton.executor.RejectedExecutionHandler;
import dev.baton.executor.ThreadPoolExecutor;
import java.util.Map;

/**
 * Converts rejection handlers between the JDK's interface and ours. A conversion undoes the opposite one, so a getter
 * returns the object that its setter was given, and adapters never pile up.
 */
public final class JdkHandlers {
    /**
     * The JDK's stock policies are replaced by their namesakes: run as they are, they would leave dropped futures
     * pending for ever. The key is the exact class, because a subclass has behaviour of its own.
     */
    private static final Map<Class<?>, RejectedExecutionHandler> NAMESAKES = Map.of(
            java.util.concurrent.ThreadPoolExecutor.AbortPolicy.class,
            new ThreadPoolExecutor.AbortPolicy(),
            java.util.concurrent.ThreadPoolExecutor.CallerRunsPolicy.class,
            new ThreadPoolExecutor.CallerRunsPolicy(),
            java.util.concurrent.ThreadPoolExecutor.DiscardPolicy.class,
            new ThreadPoolExecutor.DiscardPolicy(),
            java.util.concurrent.ThreadPoolExecutor.DiscardOldestPolicy.class,
            new ThreadPoolExecutor.DiscardOldestPolicy());

    private JdkHandlers() {}

    public static RejectedExecutionHandler fromJdk(java.util.concurrent.RejectedExecutionHandler handler) {
        requireNonNull(handler, "handler");
        return handler instanceof ToJdk adapter ? adapter.handler() : new FromJdk(handler);
    }

    /** Whether this is either library's caller-runs policy. A subclass is not: it may throw or drop instead. */
    public static boolean isCallerRuns(RejectedExecutionHandler handler) {
        RejectedExecutionHandler own = handler instanceof FromJdk adapter
                ? NAMESAKES.getOrDefault(adapter.handler().getClass(), handler)
                : handler;
        return own.getClass() == ThreadPoolExecutor.CallerRunsPolicy.class;
    }

    static java.util.concurrent.RejectedExecutionHandler toJdk(
            RejectedExecutionHandler handler, ThreadPoolExecutor owner) {
        return handler instanceof FromJdk adapter ? adapter.handler() : new ToJdk(handler, owner);
    }

    private record FromJdk(java.util.concurrent.RejectedExecutionHandler handler) implements RejectedExecutionHandler {
        @Override
        public void rejectedExecution(Runnable task, ThreadPoolExecutor pool) {
            RejectedExecutionHandler namesake = NAMESAKES.get(handler.getClass());
            if (namesake != null) {
                namesake.rejectedExecution(task, pool);
            } else {
                handler.rejectedExecution(task, pool.asThreadPoolExecutor());
            }
        }
    }

    /** Our handlers take only our pools, so this one always acts on the pool that it was read from. */
    private record ToJdk(RejectedExecutionHandler handler, ThreadPoolExecutor owner)
            implements java.util.concurrent.RejectedExecutionHandler {
        @Override
        public void rejectedExecution(Runnable task, java.util.concurrent.ThreadPoolExecutor view) {
            handler.rejectedExecution(task, owner);
        }
    }
}
