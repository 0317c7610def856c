package dev.baton.spring;

import dev.baton.executor.PoolBuilder;
import dev.baton.executor.ScheduledThreadPoolExecutor;
import java.time.Duration;
import java.time.Instant;
import java.util.Objects;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionHandler;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.springframework.core.task.TaskDecorator;
import org.springframework.scheduling.Trigger;
import org.springframework.scheduling.concurrent.ThreadPoolTaskScheduler;
import org.springframework.scheduling.support.TaskUtils;
import org.springframework.util.ErrorHandler;

/** Spring's {@link ThreadPoolTaskScheduler} with Baton's scheduled pool inside. Its settings and life cycle are Spring's. */
@SuppressWarnings("serial") // Serializable only by inheritance, like its superclass.
public class BatonTaskScheduler extends ThreadPoolTaskScheduler {
    private final Consumer<PoolBuilder> options;
    private final PoolSettings settings = new PoolSettings();
    private final LongAdder suppressedFailures = new LongAdder();
    private volatile boolean hasErrorHandler;
    private volatile @Nullable ScheduledThreadPoolExecutor pool;

    /** Creates a scheduler with Spring's defaults. */
    public BatonTaskScheduler() {
        this(builder -> {});
    }

    /**
     * Creates a scheduler with options that Spring's lacks.
     *
     * @param options is given the pool's builder after Spring's settings, and so has the last word
     */
    public BatonTaskScheduler(Consumer<PoolBuilder> options) {
        this.options = Objects.requireNonNull(options, "options");
    }

    /**
     * {@return the pool inside}
     *
     * @throws IllegalStateException if this scheduler has not been initialized
     */
    public ScheduledThreadPoolExecutor getPool() {
        ScheduledThreadPoolExecutor current = pool;
        if (current == null) {
            throw new IllegalStateException("BatonTaskScheduler not initialized");
        }
        return current;
    }

    PoolSettings settings() {
        return settings;
    }

    @Override
    protected ScheduledExecutorService createExecutor(
            int poolSize, ThreadFactory threadFactory, RejectedExecutionHandler handler) {
        PoolBuilder builder = settings.newBuilder(threadFactory, handler).corePoolSize(poolSize);
        options.accept(builder);
        ScheduledThreadPoolExecutor created = new Pool(builder);
        settings.publish(created);
        pool = created;
        return created.asThreadPoolExecutor();
    }

    private final class Pool extends ScheduledThreadPoolExecutor {
        Pool(PoolBuilder builder) {
            super(builder);
        }

        // Spring pauses a stopped context's tasks, and waits for running ones, in these two hooks.

        @Override
        protected void beforeExecute(Thread thread, Runnable task) {
            BatonTaskScheduler.this.beforeExecute(thread, task);
        }

        @Override
        protected void afterExecute(Runnable task, @Nullable Throwable thrown) {
            if (task instanceof Future<?> future) {
                Failures.markAsRead(future);
            }
            BatonTaskScheduler.this.afterExecute(task, thrown);
        }

        // Every runnable comes in through one of these three, even from execute and submit.

        @Override
        public ScheduledFuture<?> schedule(Runnable task, long delay, TimeUnit unit) {
            return super.schedule(NamedTask.of(task), delay, unit);
        }

        @Override
        public ScheduledFuture<?> scheduleAtFixedRate(Runnable task, long initialDelay, long period, TimeUnit unit) {
            return super.scheduleAtFixedRate(NamedTask.of(task), initialDelay, period, unit);
        }

        @Override
        public ScheduledFuture<?> scheduleWithFixedDelay(Runnable task, long initialDelay, long delay, TimeUnit unit) {
            return super.scheduleWithFixedDelay(NamedTask.of(task), initialDelay, delay, unit);
        }
    }

    @Override
    public void setBeanName(String name) {
        super.setBeanName(name);
        settings.name = name;
    }

    @Override
    public void setTaskDecorator(TaskDecorator taskDecorator) {
        settings.decorator = taskDecorator;
    }

    // A failure that an error handler suppresses never reaches the pool, so it is counted here.

    long suppressedFailures() {
        return suppressedFailures.sum();
    }

    private ErrorHandler counting(ErrorHandler handler) {
        return failure -> {
            handler.handleError(failure);
            suppressedFailures.increment();
        };
    }

    @Override
    @SuppressWarnings("NullAway") // As in the superclass, null restores the default.
    public void setErrorHandler(@Nullable ErrorHandler errorHandler) {
        super.setErrorHandler(errorHandler == null ? null : counting(errorHandler));
        hasErrorHandler = errorHandler != null;
    }

    /** Spring's default handler suppresses the failures of repeating tasks only. */
    private Runnable repeating(Runnable task) {
        return hasErrorHandler
                ? task
                : TaskUtils.decorateTaskWithErrorHandler(task, counting(TaskUtils.getDefaultErrorHandler(true)), true);
    }

    @Override
    public @Nullable ScheduledFuture<?> schedule(Runnable task, Trigger trigger) {
        return super.schedule(repeating(task), trigger);
    }

    @Override
    public ScheduledFuture<?> scheduleAtFixedRate(Runnable task, Instant startTime, Duration period) {
        return super.scheduleAtFixedRate(repeating(task), startTime, period);
    }

    @Override
    public ScheduledFuture<?> scheduleAtFixedRate(Runnable task, Duration period) {
        return super.scheduleAtFixedRate(repeating(task), period);
    }

    @Override
    public ScheduledFuture<?> scheduleWithFixedDelay(Runnable task, Instant startTime, Duration delay) {
        return super.scheduleWithFixedDelay(repeating(task), startTime, delay);
    }

    @Override
    public ScheduledFuture<?> scheduleWithFixedDelay(Runnable task, Duration delay) {
        return super.scheduleWithFixedDelay(repeating(task), delay);
    }
}
