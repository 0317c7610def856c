package dev.baton.executor;

import java.util.Objects;
import org.slf4j.MDC;

/**
 * Carries context from the thread that submits a task to the thread that runs it.
 *
 * <p>A wrapper should put back what it found rather than clear it, because under caller-runs and {@code
 * runAwaitedTasksInline()} it runs on a thread that is in the middle of other work:
 *
 * <pre>{@code
 * TaskDecorator tenant = task -> {
 *     String submitters = TENANT.get();
 *     return () -> {
 *         String previous = TENANT.get();
 *         TENANT.set(submitters);
 *         try {
 *             task.run();
 *         } finally {
 *             if (previous == null) TENANT.remove(); else TENANT.set(previous);
 *         }
 *     };
 * };
 * }</pre>
 */
@FunctionalInterface
public interface TaskDecorator {
    /**
     * Called on the submitting thread. What it throws reaches the submitter, and the task does not run.
     *
     * @param task what was passed to {@code execute}; for {@code submit}, the future
     * @return a wrapper that runs {@code task} once, on the thread that runs the wrapper
     */
    Runnable decorate(Runnable task);

    /**
     * Nests another decorator inside this one.
     *
     * @param inner the decorator whose wrapper runs inside this one's
     * @return a decorator that applies both
     */
    default TaskDecorator around(TaskDecorator inner) {
        Objects.requireNonNull(inner, "inner");
        return task -> decorate(inner.decorate(task));
    }

    /**
     * Runs each task with its submitter's SLF4J {@link MDC}, and then restores that of the thread that ran it.
     *
     * @return the decorator
     */
    static TaskDecorator mdc() {
        return MdcDecorator.INSTANCE;
    }
}
