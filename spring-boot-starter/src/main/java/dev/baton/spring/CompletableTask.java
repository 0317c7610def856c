package dev.baton.spring;

import dev.baton.executor.FutureTask;
import dev.baton.executor.Labelled;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutionException;
import org.jspecify.annotations.Nullable;

/**
 * A task that passes its outcome, or the news that it was dropped, to a {@link CompletableFuture}. It is not the pool's
 * {@code supplyAsync}, because in Spring cancelling that future never interrupts the task.
 */
final class CompletableTask<T extends @Nullable Object> extends FutureTask<T> implements Labelled {
    final CompletableFuture<T> result = new CompletableFuture<>();

    private final Labelled name;

    CompletableTask(Submission<T> submission) {
        super(submission.body());
        name = submission.name();
    }

    @Override
    public String label() {
        return name.label();
    }

    @Override
    public void run() {
        if (result.isDone()) {
            // The caller has cancelled it, or timed it out.
            cancel(false);
        }
        super.run();
    }

    @Override
    protected void done() {
        try {
            result.complete(get());
        } catch (ExecutionException failed) {
            Throwable cause = failed.getCause();
            result.completeExceptionally(cause instanceof CompletionException ? cause : new CompletionException(cause));
        } catch (CancellationException | InterruptedException dropped) {
            result.completeExceptionally(dropped);
        }
    }
}
