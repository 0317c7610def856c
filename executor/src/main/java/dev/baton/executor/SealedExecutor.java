package dev.baton.executor;

import java.lang.ref.Cleaner;
import java.lang.ref.Reference;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/**
 * An executor of which only the interface shows.
 *
 * <p>The fences keep the view reachable to the end of a call. Without them, one that shuts its executor down when it is
 * collected could do so in the middle of its own last {@code submit}.
 */
class SealedExecutor implements ExecutorService {
    final ExecutorService delegate;

    SealedExecutor(ExecutorService delegate) {
        this.delegate = delegate;
    }

    static ExecutorService shutDownWhenCollected(ExecutorService executor) {
        return new SelfClosing(executor);
    }

    private static final class SelfClosing extends SealedExecutor {
        /** Here, so that its daemon thread starts with the first such executor and not before. */
        private static final Cleaner CLEANER = Cleaner.create();

        private final Cleaner.Cleanable registration;

        SelfClosing(ExecutorService executor) {
            super(executor);
            registration = CLEANER.register(this, executor::shutdown);
        }

        /** Also ends the registration, which keeps the executor and its thread factory reachable. */
        @Override
        public void shutdown() {
            super.shutdown();
            registration.clean();
        }

        @Override
        public List<Runnable> shutdownNow() {
            List<Runnable> unstarted = super.shutdownNow();
            registration.clean();
            return unstarted;
        }
    }

    @Override
    public void execute(Runnable task) {
        try {
            delegate.execute(task);
        } finally {
            Reference.reachabilityFence(this);
        }
    }

    @Override
    public Future<?> submit(Runnable task) {
        try {
            return delegate.submit(task);
        } finally {
            Reference.reachabilityFence(this);
        }
    }

    @Override
    public <T extends @Nullable Object> Future<T> submit(Runnable task, T result) {
        try {
            return delegate.submit(task, result);
        } finally {
            Reference.reachabilityFence(this);
        }
    }

    @Override
    public <T extends @Nullable Object> Future<T> submit(Callable<T> task) {
        try {
            return delegate.submit(task);
        } finally {
            Reference.reachabilityFence(this);
        }
    }

    @Override
    public <T extends @Nullable Object> List<Future<T>> invokeAll(Collection<? extends Callable<T>> tasks)
            throws InterruptedException {
        try {
            return delegate.invokeAll(tasks);
        } finally {
            Reference.reachabilityFence(this);
        }
    }

    @Override
    public <T extends @Nullable Object> List<Future<T>> invokeAll(
            Collection<? extends Callable<T>> tasks, long timeout, TimeUnit unit) throws InterruptedException {
        try {
            return delegate.invokeAll(tasks, timeout, unit);
        } finally {
            Reference.reachabilityFence(this);
        }
    }

    @Override
    public <T extends @Nullable Object> T invokeAny(Collection<? extends Callable<T>> tasks)
            throws InterruptedException, ExecutionException {
        try {
            return delegate.invokeAny(tasks);
        } finally {
            Reference.reachabilityFence(this);
        }
    }

    @Override
    public <T extends @Nullable Object> T invokeAny(
            Collection<? extends Callable<T>> tasks, long timeout, TimeUnit unit)
            throws InterruptedException, ExecutionException, TimeoutException {
        try {
            return delegate.invokeAny(tasks, timeout, unit);
        } finally {
            Reference.reachabilityFence(this);
        }
    }

    @Override
    public void shutdown() {
        delegate.shutdown();
    }

    @Override
    public List<Runnable> shutdownNow() {
        return delegate.shutdownNow();
    }

    @Override
    public boolean isShutdown() {
        try {
            return delegate.isShutdown();
        } finally {
            Reference.reachabilityFence(this);
        }
    }

    @Override
    public boolean isTerminated() {
        try {
            return delegate.isTerminated();
        } finally {
            Reference.reachabilityFence(this);
        }
    }

    @Override
    public boolean awaitTermination(long timeout, TimeUnit unit) throws InterruptedException {
        try {
            return delegate.awaitTermination(timeout, unit);
        } finally {
            Reference.reachabilityFence(this);
        }
    }
}
