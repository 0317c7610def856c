package dev.baton.spring;

import dev.baton.executor.TaskDecorator;
import java.util.concurrent.RejectedExecutionHandler;
import java.util.concurrent.ThreadPoolExecutor;
import org.jspecify.annotations.Nullable;

/**
 * Gives a rejection handler the decorated task, as Spring's executor does, where Baton's pool gives the bare one. A
 * handler of the user's own may run it elsewhere or force it into the queue, and it would have lost its submitter's context.
 *
 * <p>The pool has usually called the decorator by then, so this stands in for both and remembers the wrapper.
 */
final class DecoratedRejections implements TaskDecorator, RejectedExecutionHandler {
    private record Decoration(Runnable task, Runnable wrapper) {}

    private static final ThreadLocal<@Nullable Decoration> LATEST = new ThreadLocal<>();

    private final TaskDecorator decorator;
    private final RejectedExecutionHandler handler;

    DecoratedRejections(TaskDecorator decorator, RejectedExecutionHandler handler) {
        this.decorator = decorator;
        this.handler = handler;
    }

    @Override
    public Runnable decorate(Runnable task) {
        Runnable wrapper = decorator.decorate(task);
        LATEST.set(new Decoration(task, wrapper));
        return wrapper;
    }

    @Override
    @SuppressWarnings("ReferenceEquality")
    public void rejectedExecution(Runnable task, ThreadPoolExecutor executor) {
        // There is none if the rate limit refused the task.
        Decoration made = LATEST.get();
        handler.rejectedExecution(
                made != null && made.task() == task ? made.wrapper() : decorator.decorate(task), executor);
    }

    /** Ends a submission, so that the thread neither keeps its wrapper nor uses it for the next. */
    static void forget() {
        LATEST.set(null);
    }
}
