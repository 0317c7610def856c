package dev.baton.executor.internal.future;

import dev.baton.executor.FutureTask;
import dev.baton.executor.internal.Wrapper;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.RunnableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * The outcome of {@code invokeAny}: a future that is never run, whose result is the first entrant to succeed or the
 * last to fail. An entrant that a policy drops is cancelled, which counts as failing, so the race always ends.
 */
final class Race<T extends @Nullable Object> extends FutureTask<Race<T>.Entrant> {
    private final AtomicInteger stillIn;

    /** The entrant that the caller is running itself. The caller cannot return until that one stops. */
    volatile @Nullable Entrant inline;

    Race(int entrants) {
        super(() -> {
            throw new IllegalStateException("A race is decided by its entrants");
        });
        stillIn = new AtomicInteger(entrants);
    }

    /** The caller sets {@link #inline} and then looks at the outcome; this is the reverse. */
    @Override
    protected void done() {
        Entrant loser = inline;
        if (loser != null) {
            loser.cancel(false);
        }
    }

    T result() throws InterruptedException, ExecutionException {
        try {
            return get().get();
        } catch (CancellationException dropped) {
            throw new ExecutionException(dropped);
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

    /** Wraps what {@code newTaskFor} made, which may be any kind of future, in one that reports back. */
    final class Entrant extends FutureTask<T> implements Wrapper {
        private final RunnableFuture<T> task;

        Entrant(RunnableFuture<T> task) {
            super(() -> runAndGet(task));
            this.task = task;
        }

        /** As in the JDK, the task's own {@code run} is called even after a cancellation: it may keep accounts. */
        @Override
        public void run() {
            if (isCancelled()) {
                task.cancel(true);
                task.run();
            } else {
                super.run();
            }
        }

        @Override
        protected void done() {
            try {
                T unused = this.get();
                Race.this.set(this);
            } catch (ExecutionException | CancellationException | InterruptedException lost) {
                if (stillIn.decrementAndGet() == 0) {
                    Race.this.set(this);
                }
                if (isCancelled()) {
                    task.cancel(true);
                }
            }
        }

        @Override
        public RunnableFuture<T> wrapped() {
            return task;
        }
    }
}
