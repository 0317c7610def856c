package dev.baton.executor;

import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.RunnableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * The outcome of {@code invokeAny}: a future that is never run, but completed by the first entrant to succeed or the
 * last to fail. An entrant that a policy drops is cancelled, which counts as failing, so the race always ends.
 */
final class Race<T extends @Nullable Object> extends FutureTask<T> {
    private final AtomicInteger stillIn;

    Race(FutureOwner pool, int entrants) {
        super(() -> {
            throw new IllegalStateException("A race is decided by its entrants");
        });
        owner = pool;
        stillIn = new AtomicInteger(entrants);
    }

    /** Wraps what {@code newTaskFor} made, which may be any kind of future, in one that reports back. */
    FutureTask<T> enter(RunnableFuture<T> task) {
        if (task instanceof FutureTask<?> own) {
            // The pool deals with the wrapper, and must not count or log the task twice.
            own.owner = null;
        }
        return new Entrant(task);
    }

    /** Ends the caller's wait. The race is cancelled if it is undecided, and leaves no trace in the pool's counts. */
    void close() {
        owner = null;
        cancel(false);
    }

    private void entrantFailed(Throwable cause) {
        if (stillIn.decrementAndGet() == 0) {
            // The entrant has reported this failure to the pool already.
            owner = null;
            setException(cause);
        }
    }

    private static <T extends @Nullable Object> T runAndGet(RunnableFuture<T> task) throws Exception {
        task.run();
        try {
            return task.get();
        } catch (ExecutionException wrapped) {
            if (wrapped.getCause() instanceof Error error) {
                throw error;
            }
            throw wrapped.getCause() instanceof Exception cause ? cause : wrapped;
        }
    }

    private final class Entrant extends FutureTask<T> {
        private final RunnableFuture<T> task;

        Entrant(RunnableFuture<T> task) {
            super(() -> runAndGet(task));
            this.task = task;
        }

        @Override
        protected void done() {
            try {
                Race.this.set(this.report());
            } catch (ExecutionException failure) {
                entrantFailed(failure.getCause() == null ? failure : failure.getCause());
            } catch (CancellationException cancellation) {
                entrantFailed(cancellation);
                task.cancel(!this.runsInline);
            }
        }
    }
}
