package dev.baton.executor;

import java.util.Objects;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;

/**
 * A task that names itself in {@link ThreadPoolExecutor#runningTasks()}, log messages and Flight Recorder events. Any
 * other task goes by the name of its class.
 */
public interface Labelled {
    /** {@return the task's name} It may be asked for from any thread, also while the task runs. */
    String label();

    /**
     * Labels a runnable.
     *
     * @param label its name
     * @param task the task
     * @return a runnable that runs the task
     */
    static Runnable of(String label, Runnable task) {
        record LabelledRunnable(String label, Runnable task) implements Runnable, Labelled {
            @Override
            public void run() {
                task.run();
            }
        }
        return new LabelledRunnable(Objects.requireNonNull(label, "label"), Objects.requireNonNull(task, "task"));
    }

    /**
     * Labels a callable.
     *
     * @param label its name
     * @param task the task
     * @param <T> the type of the result
     * @return a callable that calls the task
     */
    static <T extends @Nullable Object> Callable<T> of(String label, Callable<T> task) {
        record LabelledCallable<T extends @Nullable Object>(String label, Callable<T> task)
                implements Callable<T>, Labelled {
            @Override
            public T call() throws Exception {
                return task.call();
            }
        }
        return new LabelledCallable<>(Objects.requireNonNull(label, "label"), Objects.requireNonNull(task, "task"));
    }
}
