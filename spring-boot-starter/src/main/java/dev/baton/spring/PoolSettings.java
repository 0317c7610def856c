package dev.baton.spring;

import dev.baton.executor.PoolBuilder;
import dev.baton.executor.RejectedExecutionHandler;
import dev.baton.executor.TaskDecorator;
import dev.baton.executor.ThreadPoolExecutor;
import java.util.concurrent.ThreadFactory;
import org.jspecify.annotations.Nullable;

/** What Spring's executor and its scheduler both pass on to their pool. */
final class PoolSettings {
    @Nullable
    String name;

    org.springframework.core.task.@Nullable TaskDecorator decorator;
    boolean propagatesMdc;
    boolean registersMBean;

    PoolBuilder newBuilder(ThreadFactory threadFactory, java.util.concurrent.RejectedExecutionHandler handler) {
        PoolBuilder builder = ThreadPoolExecutor.builder()
                .threadFactory(threadFactory)
                .rejectionHandler(RejectedExecutionHandler.fromJdk(handler));
        if (name != null) {
            builder.name(name);
        }
        TaskDecorator combined = combinedDecorator();
        if (combined != null) {
            builder.taskDecorator(combined);
        }
        return builder;
    }

    /** Null if there is no decorator, or the handler is a stock policy, which the pool runs as its own. */
    @Nullable
    DecoratedRejections decoratedRejections(java.util.concurrent.RejectedExecutionHandler handler) {
        TaskDecorator combined = combinedDecorator();
        boolean stock = handler.getClass().getEnclosingClass() == java.util.concurrent.ThreadPoolExecutor.class;
        return combined == null || stock ? null : new DecoratedRejections(combined, handler);
    }

    private @Nullable TaskDecorator combinedDecorator() {
        if (decorator == null) {
            return propagatesMdc ? TaskDecorator.mdc() : null;
        }
        return propagatesMdc ? TaskDecorator.mdc().around(decorator::decorate) : decorator::decorate;
    }

    void publish(ThreadPoolExecutor pool) {
        if (registersMBean) {
            pool.registerMBean();
        }
    }
}
