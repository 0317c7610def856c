package dev.baton.executor;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What one submission carries besides its task: the decorator's wrapper and the time of submission.
 *
 * <p>The decorator wraps this object, which stands in for the task and refers to it only once it is about to run. A
 * context whose task somebody has taken straight out of the queue therefore does not keep that task, or itself, alive.
 */
final class TaskContext implements Runnable {
    private final Listeners listeners;
    private final Runnable decorated;
    private final long submittedNanos;
    private @Nullable Runnable task;

    TaskContext(@Nullable TaskDecorator decorator, Listeners listeners) {
        this.listeners = listeners;
        this.submittedNanos = listeners.timesTasks() ? System.nanoTime() : 0;
        this.decorated = decorator == null
                ? this
                : Objects.requireNonNull(decorator.decorate(this), "the task decorator returned null");
    }

    /** Runs the task inside its decorator, and reports its times. */
    void runTimed(Runnable boundTask) {
        if (!listeners.timesTasks()) {
            runDecorated(boundTask);
            return;
        }
        long startNanos = System.nanoTime();
        try {
            runDecorated(boundTask);
        } finally {
            listeners.taskFinished(boundTask, startNanos - submittedNanos, System.nanoTime() - startNanos);
        }
    }

    void runDecorated(Runnable boundTask) {
        task = boundTask;
        decorated.run();
    }

    /** The innermost step, called by the decorator's wrapper. */
    @Override
    public void run() {
        if (task == null) {
            throw new IllegalStateException("A decorator must run the task from its wrapper, not from decorate");
        }
        task.run();
    }
}
