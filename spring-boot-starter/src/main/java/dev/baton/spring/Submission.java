package dev.baton.spring;

import dev.baton.executor.Labelled;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.Executors;
import org.jspecify.annotations.Nullable;

/** What to run and what to call it. They are apart so that a future can keep the name and let go of the task. */
record Submission<T extends @Nullable Object>(Callable<T> body, Labelled name) {
    static <T extends @Nullable Object> Submission<T> of(Callable<T> task) {
        if (AsyncCall.isAsyncMethod(Objects.requireNonNull(task, "task"))) {
            AsyncCall call = new AsyncCall();
            return new Submission<>(() -> call.run(task), call);
        }
        return new Submission<>(task, nameOf(task));
    }

    @SuppressWarnings("NullAway") // Void has only null.
    static Submission<Void> of(Runnable task) {
        return new Submission<>(Executors.callable(Objects.requireNonNull(task, "task"), null), nameOf(task));
    }

    /** As the pool names tasks: what follows in the name of a lambda's class differs from run to run. */
    private static Labelled nameOf(Object task) {
        Class<?> type = task.getClass();
        return task instanceof Labelled labelled
                ? labelled
                : () -> type.getName().replaceFirst("(?<=\\$\\$Lambda).*", "");
    }
}
