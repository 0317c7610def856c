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

    /**
     * Spring's executor gives its handler the decorated task, and Baton's pool the bare one. A handler of the user's own
     * may run it elsewhere or force it into the queue, where it would have lost its submitter's context.
     */
    java.util.concurrent.RejectedExecutionHandler seeingDecoratedTasks(
            java.util.concurrent.RejectedExecutionHandler handler) {
        TaskDecorator combined = combinedDecorator();
        boolean stock = handler.getClass().getEnclosingClass() == java.util.concurrent.ThreadPoolExecutor.class;
        return combined == null || stock
                ? handler
                : (task, executor) -> handler.rejectedExecution(combined.decorate(task), executor);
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
