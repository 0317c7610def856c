package dev.baton.spring;

import dev.baton.executor.PoolBuilder;
import dev.baton.executor.ThreadPoolExecutor;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionHandler;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.springframework.core.task.TaskDecorator;
import org.springframework.scheduling.concurrent.ThreadPoolTaskExecutor;

/**
 * Spring's {@link ThreadPoolTaskExecutor} with Baton's pool inside. Its settings and life cycle are Spring's, except
 * that the queue comes from {@link PoolBuilder} and not from {@code createQueue}.
 *
 * <p>It names the task of an {@code @Async} method after that method, counts its failure, and cancels its future if the
 * task is dropped.
 */
@SuppressWarnings("serial") // Serializable only by inheritance, like its superclass.
public class BatonTaskExecutor extends ThreadPoolTaskExecutor {
    private final Consumer<PoolBuilder> options;
    private final boolean returnsJdkFutures;
    private final PoolSettings settings = new PoolSettings();
    private boolean coreTimesOut;
    private boolean prestarts;
    private volatile @Nullable ThreadPoolExecutor pool;

    /** Creates an executor that behaves as Spring's, down to {@code submit} returning the JDK's {@code FutureTask}. */
    public BatonTaskExecutor() {
        this(builder -> {}, /* returnsJdkFutures= */ true);
    }

    /**
     * Creates an executor with options that Spring's lacks. Its {@code submit} returns Baton's futures, which some of them need.
     *
     * @param options is given the pool's builder after Spring's settings, and so has the last word
     */
    public BatonTaskExecutor(Consumer<PoolBuilder> options) {
        this(options, /* returnsJdkFutures= */ false);
    }

    BatonTaskExecutor(Consumer<PoolBuilder> options, boolean returnsJdkFutures) {
        this.options = Objects.requireNonNull(options, "options");
        this.returnsJdkFutures = returnsJdkFutures;
    }

    /**
     * {@return the pool inside}
     *
     * @throws IllegalStateException if this executor has not been initialized
     */
    public ThreadPoolExecutor getPool() {
        ThreadPoolExecutor current = pool;
        if (current == null) {
            throw new IllegalStateException("BatonTaskExecutor not initialized");
        }
        return current;
    }

    PoolSettings settings() {
        return settings;
    }

    @Override
    protected ExecutorService initializeExecutor(ThreadFactory threadFactory, RejectedExecutionHandler handler) {
        DecoratedRejections rejections = settings.decoratedRejections(handler);
        PoolBuilder builder = settings.newBuilder(threadFactory, rejections != null ? rejections : handler)
                .corePoolSize(super.getCorePoolSize())
                .maximumPoolSize(super.getMaxPoolSize())
                .keepAlive(Duration.ofSeconds(super.getKeepAliveSeconds()))
                .queueCapacity(Math.max(getQueueCapacity(), 0));
        if (coreTimesOut) {
            builder.allowCoreThreadTimeOut();
        }
        if (rejections != null) {
            builder.taskDecorator(rejections);
        }
        options.accept(builder);
        ThreadPoolExecutor created = rejections != null ? new PoolWithDecoratedRejections(builder) : new Pool(builder);
        settings.publish(created);
        if (prestarts) {
            created.prestartAllCoreThreads();
        }
        pool = created;
        return created;
    }

    /** Spring pauses a stopped context's tasks, and waits for running ones, in these two hooks. */
    private class Pool extends ThreadPoolExecutor {
        Pool(PoolBuilder builder) {
            super(builder);
        }

        @Override
        protected void beforeExecute(Thread thread, Runnable task) {
            BatonTaskExecutor.this.beforeExecute(thread, task);
        }

        @Override
        protected void afterExecute(Runnable task, @Nullable Throwable thrown) {
            BatonTaskExecutor.this.afterExecute(task, thrown);
        }
    }

    private final class PoolWithDecoratedRejections extends Pool {
        PoolWithDecoratedRejections(PoolBuilder builder) {
            super(builder);
        }

        @Override
        public void execute(Runnable task) {
            try {
                super.execute(task);
            } finally {
                DecoratedRejections.forget();
            }
        }
    }

    // Submission

    @Override
    public Future<?> submit(Runnable task) {
        return returnsJdkFutures ? start(new JdkTask<>(Submission.of(task))) : super.submit(task);
    }

    @Override
    public <T extends @Nullable Object> Future<T> submit(Callable<T> task) {
        if (returnsJdkFutures) {
            return start(new JdkTask<>(Submission.of(task)));
        }
        return AsyncCall.isAsyncMethod(task) ? start(new AsyncCallTask<>(new AsyncCall(), task)) : super.submit(task);
    }

    @Override
    public CompletableFuture<Void> submitCompletable(Runnable task) {
        return start(new CompletableTask<>(Submission.of(task))).result;
    }

    @Override
    public <T extends @Nullable Object> CompletableFuture<T> submitCompletable(Callable<T> task) {
        return start(new CompletableTask<>(Submission.of(task))).result;
    }

    private <R extends Runnable> R start(R task) {
        execute(task);
        return task;
    }

    // Settings that the superclass keeps to itself.

    @Override
    public void setBeanName(String name) {
        super.setBeanName(name);
        settings.name = name;
    }

    @Override
    public void setTaskDecorator(TaskDecorator taskDecorator) {
        settings.decorator = taskDecorator;
    }

    @Override
    public void setAllowCoreThreadTimeOut(boolean allowCoreThreadTimeOut) {
        coreTimesOut = allowCoreThreadTimeOut;
    }

    @Override
    public void setPrestartAllCoreThreads(boolean prestartAllCoreThreads) {
        prestarts = prestartAllCoreThreads;
    }

    // What the superclass would ask of, or do to, a pool of its own.

    @Override
    public java.util.concurrent.ThreadPoolExecutor getThreadPoolExecutor() {
        return getPool().asThreadPoolExecutor();
    }

    @Override
    public void setCorePoolSize(int corePoolSize) {
        if (pool != null) {
            pool.setCorePoolSize(corePoolSize);
        }
        super.setCorePoolSize(corePoolSize);
    }

    @Override
    public int getCorePoolSize() {
        return pool == null ? super.getCorePoolSize() : pool.getCorePoolSize();
    }

    @Override
    public void setMaxPoolSize(int maxPoolSize) {
        if (pool != null) {
            pool.setMaximumPoolSize(maxPoolSize);
        }
        super.setMaxPoolSize(maxPoolSize);
    }

    @Override
    public int getMaxPoolSize() {
        return pool == null ? super.getMaxPoolSize() : pool.getMaximumPoolSize();
    }

    @Override
    public void setKeepAliveSeconds(int keepAliveSeconds) {
        if (pool != null) {
            pool.setKeepAliveTime(keepAliveSeconds, TimeUnit.SECONDS);
        }
        super.setKeepAliveSeconds(keepAliveSeconds);
    }

    @Override
    public int getKeepAliveSeconds() {
        return pool == null ? super.getKeepAliveSeconds() : (int) pool.getKeepAliveTime(TimeUnit.SECONDS);
    }

    @Override
    public int getPoolSize() {
        return pool == null ? super.getPoolSize() : pool.getPoolSize();
    }

    @Override
    public int getQueueSize() {
        return pool == null ? 0 : pool.getQueue().size();
    }

    @Override
    public int getActiveCount() {
        return pool == null ? 0 : pool.getActiveCount();
    }
}
