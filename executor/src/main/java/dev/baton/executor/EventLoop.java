package dev.baton.executor;

import static java.util.Objects.requireNonNull;

import java.util.Collection;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/**
 * One thread, for good, that runs tasks and timers one at a time. State that only its tasks touch needs no lock. Loops
 * come from an {@link EventLoopGroup}.
 *
 * <p>Tasks run in the order of submission, with each timer in its place by deadline. A task that throws does not end
 * the thread. A task that waits for its own loop, through an unfinished future, {@code invokeAll}, {@code invokeAny} or
 * {@code awaitTermination}, gets an {@link IllegalStateException} at once. {@code shutdown} lets what is due finish and
 * cancels the other timers.
 */
public final class EventLoop extends SealedScheduler implements ScheduledExecutorService {
    /** A scheduled pool of one thread, which nobody else can resize. Every task runs in a future, so none can end it. */
    final ScheduledThreadPoolExecutor pool;

    private final Scheduler scheduler;

    EventLoop(ScheduledThreadPoolExecutor pool) {
        super(pool);
        this.pool = pool;
        scheduler = pool.scheduler();
        scheduler.becomeEventLoop();
    }

    /** {@return whether the caller is this loop's thread} */
    public boolean inEventLoop() {
        return pool.workers().isCallerAWorker();
    }

    /**
     * Runs the task on the loop, after those submitted before it. If it throws, that is logged at once.
     *
     * @param task the task
     * @throws java.util.concurrent.RejectedExecutionException if the loop is shut down and the handler says so
     */
    @Override
    public void execute(Runnable task) {
        scheduler.execute(requireNonNull(task, "task"));
    }

    @Override
    public <T extends @Nullable Object> List<Future<T>> invokeAll(Collection<? extends Callable<T>> tasks)
            throws InterruptedException {
        scheduler.checkMayWait();
        return pool.invokeAll(tasks);
    }

    @Override
    public <T extends @Nullable Object> List<Future<T>> invokeAll(
            Collection<? extends Callable<T>> tasks, long timeout, TimeUnit unit) throws InterruptedException {
        scheduler.checkMayWait();
        return pool.invokeAll(tasks, timeout, unit);
    }

    @Override
    public <T extends @Nullable Object> T invokeAny(Collection<? extends Callable<T>> tasks)
            throws InterruptedException, ExecutionException {
        scheduler.checkMayWait();
        return pool.invokeAny(tasks);
    }

    @Override
    public <T extends @Nullable Object> T invokeAny(
            Collection<? extends Callable<T>> tasks, long timeout, TimeUnit unit)
            throws InterruptedException, ExecutionException, TimeoutException {
        scheduler.checkMayWait();
        return pool.invokeAny(tasks, timeout, unit);
    }

    @Override
    public boolean awaitTermination(long timeout, TimeUnit unit) throws InterruptedException {
        scheduler.checkMayWait();
        return pool.awaitTermination(timeout, unit);
    }

    /** Shuts down and waits, as {@link ThreadPoolExecutor#close} does. The loop's own thread does not wait. */
    @SuppressWarnings("MissingOverride") // It overrides only from Java 19.
    public void close() {
        pool.close();
    }

    /** {@return the group's name and the loop's number, such as {@code sessions-2}} */
    public String getName() {
        return pool.getName();
    }

    /** {@return a snapshot of the loop's counts} Its queue depth includes the timers that are not due. */
    public PoolStats stats() {
        return pool.stats();
    }

    /** {@return the task that the loop is running, if any} */
    public List<RunningTask> runningTasks() {
        return pool.runningTasks();
    }

    @Override
    public String toString() {
        return "EventLoop '" + getName() + "'";
    }
}
