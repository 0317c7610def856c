package dev.baton.spring;

import dev.baton.executor.FutureTask;
import dev.baton.executor.Labelled;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;

/** Baton's future for an {@code @Async} method that returns a plain {@code Future}, or nothing. */
final class AsyncCallTask<T extends @Nullable Object> extends FutureTask<T> implements Labelled {
    private final AsyncCall call;

    AsyncCallTask(AsyncCall call, Callable<T> lambda) {
        super(() -> call.run(lambda));
        this.call = call;
    }

    @Override
    public String label() {
        return call.label();
    }

    @Override
    protected void done() {
        if (call.failedAndWasHandled()) {
            Failures.markAsRead(this);
        }
    }
}
