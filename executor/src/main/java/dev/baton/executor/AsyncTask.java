package dev.baton.executor;

import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One of the pool's own futures, which passes its outcome on to a {@link CompletableFuture} and is cancelled by it. */
final class AsyncTask<T extends @Nullable Object> extends NestableFuture<T> {
    final CompletableFuture<T> stage = new Stage();

    /** Whether somebody has asked for the outcome. Whichever of this and the failure comes second marks it as read. */
    private volatile boolean heeded;

    AsyncTask(Supplier<? extends T> supplier) {
        super(new SupplierCall<T>(supplier));
    }

    AsyncTask(Runnable runnable, T result) {
        super(runnable, result);
    }

    @Override
    protected void done() {
        super.done();
        Throwable failure = peekFailure();
        if (failure != null) {
            if (heeded || stage.getNumberOfDependents() > 0) {
                markFailureRead();
            }
            // As the JDK's own stages do, so that exceptionally and handle see the same.
            stage.completeExceptionally(
                    failure instanceof CompletionException ? failure : new CompletionException(failure));
            return;
        }
        try {
            stage.complete(get());
        } catch (CancellationException | ExecutionException | InterruptedException cancelled) {
            stage.completeExceptionally(cancelled);
        }
    }

    private void heed() {
        heeded = true;
        markFailureRead();
    }

    private final class Stage extends CompletableFuture<T> {
        @Override
        public boolean cancel(boolean mayInterruptIfRunning) {
            // The task first: the stage's dependents run in this call, and should not hold up the interrupt.
            if (!this.isDone()) {
                AsyncTask.this.cancel(mayInterruptIfRunning);
            }
            return super.cancel(mayInterruptIfRunning);
        }

        @Override
        public T get() throws InterruptedException, ExecutionException {
            heed();
            return super.get();
        }

        @Override
        public T get(long timeout, TimeUnit unit) throws InterruptedException, ExecutionException, TimeoutException {
            heed();
            return super.get(timeout, unit);
        }

        @Override
        public T join() {
            heed();
            return super.join();
        }

        @Override
        public T getNow(T valueIfAbsent) {
            heed();
            return super.getNow(valueIfAbsent);
        }

        /** Every dependent stage is made here, and carries the failure on. */
        @Override
        public <U extends @Nullable Object> CompletableFuture<U> newIncompleteFuture() {
            heed();
            return super.newIncompleteFuture();
        }
    }
}
