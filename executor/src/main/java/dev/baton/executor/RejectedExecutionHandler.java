package dev.baton.executor;

import dev.baton.executor.internal.jdk.JdkHandlers;

/** Decides what becomes of a task that a {@link ThreadPoolExecutor} cannot accept. */
@FunctionalInterface
public interface RejectedExecutionHandler {
    /**
     * Called by the submitting thread, from {@code execute}; what it throws reaches the submitter. The pool does not
     * cancel a rejected future, so a handler that drops one should.
     *
     * @param task the task as it was passed to {@code execute}
     * @param executor the pool that is full, over its rate limit or shut down
     */
    void rejectedExecution(Runnable task, ThreadPoolExecutor executor);

    /**
     * Adapts a handler written for the JDK's pool, which is handed {@link ThreadPoolExecutor#asThreadPoolExecutor()}.
     * The JDK's four stock policies act as their namesakes here.
     *
     * @param handler the handler to adapt
     * @return a handler for Baton's pool
     */
    static RejectedExecutionHandler fromJdk(java.util.concurrent.RejectedExecutionHandler handler) {
        return JdkHandlers.fromJdk(handler);
    }
}
