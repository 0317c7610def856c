package dev.baton.executor.internal.jdk;

import dev.baton.executor.ScheduledThreadPoolExecutor;
import dev.baton.executor.ThreadPoolExecutor;
import java.util.concurrent.ExecutorService;

/**
 * Shows a Baton pool as its JDK namesake, for libraries that test for that class.
 *
 * <p>A view's superclass supplies only the type. Every public method is forwarded, so the inherited pool never starts a
 * thread or sees a task. That includes {@code submit} and {@code invokeAll}, which would otherwise make the JDK's
 * futures. The two views cannot share their forwarding: each needs a different superclass, whose methods would win over
 * any default here. They are public so that a method found through {@code getClass()} can be invoked.
 */
public sealed interface JdkView extends ExecutorService, AutoCloseable permits ThreadPoolView, ScheduledPoolView {
    static java.util.concurrent.ThreadPoolExecutor of(ThreadPoolExecutor pool) {
        return pool instanceof ScheduledThreadPoolExecutor scheduled
                ? new ScheduledPoolView(scheduled)
                : new ThreadPoolView(pool);
    }

    ThreadPoolExecutor pool();

    /** Executors have this method from JDK 19 on. */
    @Override
    default void close() {
        pool().close();
    }
}
