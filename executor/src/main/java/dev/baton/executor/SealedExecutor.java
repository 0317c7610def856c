package dev.baton.executor;

import static java.util.Objects.requireNonNull;

import java.lang.ref.Cleaner;
import java.lang.ref.Reference;
import java.lang.ref.WeakReference;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;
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

    /** Makes an executor with the factory that it is given, and a view that shuts it down when it is collected. */
    static ExecutorService shutDownWhenCollected(ThreadFactory threads, Function<ThreadFactory, ExecutorService> make) {
        RegisteringFactory factory = new RegisteringFactory(requireNonNull(threads, "threadFactory"));
        SelfClosing view = new SelfClosing(make.apply(factory));
        factory.view = new WeakReference<>(view);
        return view;
    }

    /** A registration keeps the executor and its class loader reachable, so there is none until there is a thread. */
    private static final class RegisteringFactory implements ThreadFactory {
        private final ThreadFactory threads;
        private volatile WeakReference<SelfClosing> view = new WeakReference<>(null);

        RegisteringFactory(ThreadFactory threads) {
            this.threads = threads;
        }

        @Override
        public Thread newThread(Runnable worker) {
            SelfClosing first = view.get();
            if (first != null) {
                view.clear();
                first.register();
            }
            return threads.newThread(worker);
        }
    }

    private static final class SelfClosing extends SealedExecutor {
        /** A class of its own, so that the daemon thread starts with the first registration and not before. */
        private static final class Shared {
            static final Cleaner CLEANER = Cleaner.create();
        }

        private volatile Cleaner.@Nullable Cleanable registration;

        SelfClosing(ExecutorService executor) {
            super(executor);
        }

        void register() {
            registration = Shared.CLEANER.register(this, delegate::shutdown);
            if (isShutdown()) {
                unregister();
            }
        }

        private void unregister() {
            Cleaner.Cleanable current = registration;
            if (current != null) {
                current.clean();
            }
        }

        @Override
        public void shutdown() {
            super.shutdown();
            unregister();
        }

        @Override
        public List<Runnable> shutdownNow() {
            List<Runnable> unstarted = super.shutdownNow();
            unregister();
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
