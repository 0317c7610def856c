package dev.baton.executor;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.baton.executor.internal.Arguments;
import dev.baton.executor.internal.Overrides;
import dev.baton.executor.internal.backlog.TimerBacklog;
import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.concurrent.Future;
import java.util.concurrent.RunnableScheduledFuture;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Runs tasks after a delay, or periodically. It replaces {@link java.util.concurrent.ScheduledThreadPoolExecutor}, and
 * {@link PoolBuilder#buildScheduled} offers more than the constructors do.
 *
 * <p>No task starts early, and tasks start in the order of their deadlines. The pool has its core size of threads, or
 * one if that is zero, and no limit on pending tasks. Unlike the JDK's, it logs a periodic task that throws, and by
 * default it {@linkplain #setRemoveOnCancelPolicy frees a cancelled task} at once.
 *
 * <p>In {@link #stats}, each turn of a periodic task is a task of its own, submitted when the turn before it ends.
 */
public class ScheduledThreadPoolExecutor extends ThreadPoolExecutor implements ScheduledExecutorService {
    /** The JDK's. It matters when the core size is zero, where an idle thread would keep the process alive. */
    private static final Duration CLASSIC_KEEP_ALIVE = Duration.ofMillis(10);

    private final Scheduler scheduler;

    /**
     * Creates a pool with the default thread factory and {@link ThreadPoolExecutor.AbortPolicy}.
     *
     * @param corePoolSize the threads to keep even when idle
     * @throws IllegalArgumentException if {@code corePoolSize} is negative
     */
    public ScheduledThreadPoolExecutor(int corePoolSize) {
        this(corePoolSize, Executors.defaultThreadFactory(), new AbortPolicy());
    }

    /**
     * Creates a pool with {@link ThreadPoolExecutor.AbortPolicy}.
     *
     * @param corePoolSize the threads to keep even when idle
     * @param threadFactory makes the threads
     * @throws IllegalArgumentException if {@code corePoolSize} is negative
     */
    public ScheduledThreadPoolExecutor(int corePoolSize, ThreadFactory threadFactory) {
        this(corePoolSize, threadFactory, new AbortPolicy());
    }

    /**
     * Creates a pool with the default thread factory.
     *
     * @param corePoolSize the threads to keep even when idle
     * @param handler deals with tasks that come after a shutdown
     * @throws IllegalArgumentException if {@code corePoolSize} is negative
     */
    public ScheduledThreadPoolExecutor(int corePoolSize, RejectedExecutionHandler handler) {
        this(corePoolSize, Executors.defaultThreadFactory(), handler);
    }

    /**
     * Creates a pool.
     *
     * @param corePoolSize the threads to keep even when idle
     * @param threadFactory makes the threads
     * @param handler deals with tasks that come after a shutdown
     * @throws IllegalArgumentException if {@code corePoolSize} is negative
     */
    public ScheduledThreadPoolExecutor(
            int corePoolSize, ThreadFactory threadFactory, RejectedExecutionHandler handler) {
        this(builder()
                .corePoolSize(corePoolSize)
                .keepAlive(CLASSIC_KEEP_ALIVE)
                .threadFactory(threadFactory)
                .rejectionHandler(handler));
    }

    /**
     * Creates a pool as {@link PoolBuilder#buildScheduled} does, for a subclass that wants the builder's options and the
     * hooks.
     *
     * @param settings the configuration, which is copied
     * @throws IllegalArgumentException if an option cannot apply to a scheduled pool
     */
    protected ScheduledThreadPoolExecutor(PoolBuilder settings) {
        this(settings, requireNonNull(settings, "settings").newTimerBacklog(), ScheduledThreadPoolExecutor.class);
    }

    ScheduledThreadPoolExecutor(
            PoolBuilder settings, TimerBacklog backlog, Class<? extends ScheduledThreadPoolExecutor> kind) {
        super(settings, backlog, kind);
        // The pool never grows beyond its core size, so a maximum could only get in the way of setCorePoolSize.
        workers().changeLimits(limits -> limits.withSizes(limits.core(), Integer.MAX_VALUE));
        scheduler = new Scheduler(this, backlog, settings, new Overrides(getClass(), kind));
    }

    final Scheduler scheduler() {
        return scheduler;
    }

    // Submission

    @Override
    public ScheduledFuture<?> schedule(Runnable command, long delay, TimeUnit unit) {
        ScheduledTask<@Nullable Void> own =
                scheduler.once(new ScheduledTask.Command(requireNonNull(command, "command")), nanos(delay, unit));
        return submit(own, decorateTask(command, own));
    }

    @Override
    public <V extends @Nullable Object> ScheduledFuture<V> schedule(Callable<V> callable, long delay, TimeUnit unit) {
        ScheduledTask<V> own = scheduler.once(callable, nanos(delay, unit));
        return submit(own, decorateTask(callable, own));
    }

    @Override
    public ScheduledFuture<?> scheduleAtFixedRate(Runnable command, long initialDelay, long period, TimeUnit unit) {
        requireNonNull(command, "command");
        Arguments.require(nanos(period, unit) > 0, "period must be positive", period);
        PeriodicTask own =
                scheduler.periodic(command, nanos(initialDelay, unit), nanos(period, unit), /* atFixedRate= */ true);
        return submit(own, decorateTask(command, own));
    }

    @Override
    public ScheduledFuture<?> scheduleWithFixedDelay(Runnable command, long initialDelay, long delay, TimeUnit unit) {
        requireNonNull(command, "command");
        Arguments.require(nanos(delay, unit) > 0, "delay must be positive", delay);
        PeriodicTask own =
                scheduler.periodic(command, nanos(initialDelay, unit), nanos(delay, unit), /* atFixedRate= */ false);
        return submit(own, decorateTask(command, own));
    }

    private static long nanos(long time, TimeUnit unit) {
        return requireNonNull(unit, "unit").toNanos(time);
    }

    private <V extends @Nullable Object> ScheduledFuture<V> submit(
            ScheduledTask<V> own, RunnableScheduledFuture<V> task) {
        scheduler.submit(own, requireNonNull(task, "decorateTask returned null"));
        return task;
    }

    /**
     * Schedules the task with no delay. So the queue and the hooks see a future, and a failure does not end the thread:
     * it goes to the failure listener, and to the log once that future is collected.
     *
     * @param command the task
     */
    @Override
    public void execute(Runnable command) {
        Future<?> unused = schedule(command, 0, NANOSECONDS);
    }

    @Override
    public Future<?> submit(Runnable task) {
        return schedule(task, 0, NANOSECONDS);
    }

    @Override
    public <T extends @Nullable Object> Future<T> submit(Runnable task, T result) {
        return schedule(Executors.callable(task, result), 0, NANOSECONDS);
    }

    @Override
    public <T extends @Nullable Object> Future<T> submit(Callable<T> task) {
        return schedule(task, 0, NANOSECONDS);
    }

    /**
     * Lets a subclass replace the future that is queued, run and returned for a runnable. The replacement's {@code
     * compareTo} and {@code getDelay} decide when it runs. By default, returns {@code task}.
     *
     * @param runnable what was submitted
     * @param task the future that the pool made for it
     * @param <V> the type of the result
     * @return the future to use
     */
    protected <V extends @Nullable Object> RunnableScheduledFuture<V> decorateTask(
            Runnable runnable, RunnableScheduledFuture<V> task) {
        return task;
    }

    /**
     * Lets a subclass replace the future that is queued, run and returned for a callable. The replacement's {@code
     * compareTo} and {@code getDelay} decide when it runs. By default, returns {@code task}.
     *
     * @param callable what was submitted
     * @param task the future that the pool made for it
     * @param <V> the type of the result
     * @return the future to use
     */
    protected <V extends @Nullable Object> RunnableScheduledFuture<V> decorateTask(
            Callable<V> callable, RunnableScheduledFuture<V> task) {
        return task;
    }

    @Override
    public void purge() {
        // With both policies on, only cancelled timers go, and each is counted by whoever takes it out.
        scheduler.applyShutdownPolicies(/* delayed= */ true, /* periodic= */ true);
    }

    @Override
    public java.util.concurrent.ScheduledThreadPoolExecutor asThreadPoolExecutor() {
        return (java.util.concurrent.ScheduledThreadPoolExecutor) super.asThreadPoolExecutor();
    }

    // Policies

    /**
     * Sets whether periodic tasks go on after {@code shutdown}, until {@code shutdownNow}. The default is false.
     *
     * @param value whether they go on; if not, and the pool is shut down, they are cancelled now
     */
    public void setContinueExistingPeriodicTasksAfterShutdownPolicy(boolean value) {
        scheduler.runsPeriodicAfterShutdown = value;
        if (!value && isShutdown()) {
            onShutdown();
        }
    }

    /**
     * Tells whether periodic tasks go on after {@code shutdown}.
     *
     * @return whether periodic tasks go on after {@code shutdown}
     */
    public boolean getContinueExistingPeriodicTasksAfterShutdownPolicy() {
        return scheduler.runsPeriodicAfterShutdown;
    }

    /**
     * Sets whether tasks that are not due at {@code shutdown} still run when they are. The default is true.
     *
     * @param value whether they run; if not, and the pool is shut down, they are cancelled now
     */
    public void setExecuteExistingDelayedTasksAfterShutdownPolicy(boolean value) {
        scheduler.runsDelayedAfterShutdown = value;
        if (!value && isShutdown()) {
            onShutdown();
        }
    }

    /**
     * Tells whether tasks that are not due at {@code shutdown} still run.
     *
     * @return whether tasks that are not due at {@code shutdown} still run
     */
    public boolean getExecuteExistingDelayedTasksAfterShutdownPolicy() {
        return scheduler.runsDelayedAfterShutdown;
    }

    /**
     * Sets whether a cancelled task leaves the queue at once, rather than when it is due. The default is true, except in
     * a subclass that overrides {@code beforeExecute}, {@code afterExecute}, {@code decorateTask} or {@code remove}:
     * there, as in the JDK, a cancelled task stays and passes through that code.
     *
     * @param value whether it leaves at once
     */
    public void setRemoveOnCancelPolicy(boolean value) {
        scheduler.removalWasChosen = true;
        scheduler.removesOnCancel = value;
    }

    /**
     * Tells whether a cancelled task leaves the queue at once.
     *
     * @return whether a cancelled task leaves the queue at once
     */
    public boolean getRemoveOnCancelPolicy() {
        return scheduler.removesOnCancel;
    }

    @Override
    final void onShutdown() {
        scheduler.applyShutdownPolicies(
                getExecuteExistingDelayedTasksAfterShutdownPolicy(),
                getContinueExistingPeriodicTasksAfterShutdownPolicy());
    }
}
