package dev.baton.executor;

import static java.util.Objects.requireNonNull;

import dev.baton.executor.internal.Arguments;
import dev.baton.queues.LinkedBlockingQueue;
import dev.baton.queues.SynchronousQueue;
import java.security.PrivilegedAction;
import java.security.PrivilegedExceptionAction;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Makes the usual pools. It replaces {@link java.util.concurrent.Executors}: a result can be cast to Baton's pool class
 * exactly where the JDK's can be cast to the JDK's. None of these pools limits its backlog and its threads both, so for
 * new code prefer {@link ThreadPoolExecutor#builder()}.
 */
public class Executors {
    private static final long CACHED_KEEP_ALIVE_SECONDS = 60;

    private Executors() {}

    /**
     * Creates a {@link ThreadPoolExecutor} with a fixed number of threads and an unbounded queue.
     *
     * @param nThreads the number of threads
     * @return the pool
     * @throws IllegalArgumentException if {@code nThreads} is not positive
     */
    public static ExecutorService newFixedThreadPool(int nThreads) {
        return newFixedThreadPool(nThreads, defaultThreadFactory());
    }

    /**
     * As {@link #newFixedThreadPool(int)}, with threads from the given factory.
     *
     * @param nThreads the number of threads
     * @param threadFactory makes the threads
     * @return the pool
     * @throws IllegalArgumentException if {@code nThreads} is not positive
     */
    public static ExecutorService newFixedThreadPool(int nThreads, ThreadFactory threadFactory) {
        Arguments.require(nThreads > 0, "nThreads must be positive", nThreads);
        return new ThreadPoolExecutor(
                nThreads, nThreads, 0, TimeUnit.SECONDS, new LinkedBlockingQueue<>(), threadFactory);
    }

    /**
     * Creates an executor that runs tasks one at a time, in order, and cannot be reconfigured. If it is dropped without
     * a shutdown, it shuts down when it is collected.
     *
     * @return the pool
     */
    public static ExecutorService newSingleThreadExecutor() {
        return newSingleThreadExecutor(defaultThreadFactory());
    }

    /**
     * As {@link #newSingleThreadExecutor()}, with threads from the given factory.
     *
     * @param threadFactory makes the threads
     * @return the pool
     */
    public static ExecutorService newSingleThreadExecutor(ThreadFactory threadFactory) {
        return SealedExecutor.shutDownWhenCollected(threadFactory, threads -> newFixedThreadPool(1, threads));
    }

    /**
     * Creates a {@link ThreadPoolExecutor} that starts a thread whenever none is idle, and ends one idle for a minute.
     *
     * @return the pool
     */
    public static ExecutorService newCachedThreadPool() {
        return newCachedThreadPool(defaultThreadFactory());
    }

    /**
     * As {@link #newCachedThreadPool()}, with threads from the given factory.
     *
     * @param threadFactory makes the threads
     * @return the pool
     */
    public static ExecutorService newCachedThreadPool(ThreadFactory threadFactory) {
        return new ThreadPoolExecutor(
                0,
                Integer.MAX_VALUE,
                CACHED_KEEP_ALIVE_SECONDS,
                TimeUnit.SECONDS,
                new SynchronousQueue<>(),
                threadFactory);
    }

    /**
     * Creates a {@link ScheduledThreadPoolExecutor}.
     *
     * @param corePoolSize the threads to keep even when idle
     * @return the pool
     * @throws IllegalArgumentException if {@code corePoolSize} is negative
     */
    public static ScheduledExecutorService newScheduledThreadPool(int corePoolSize) {
        return newScheduledThreadPool(corePoolSize, defaultThreadFactory());
    }

    /**
     * As {@link #newScheduledThreadPool(int)}, with threads from the given factory.
     *
     * @param corePoolSize the threads to keep even when idle
     * @param threadFactory makes the threads
     * @return the pool
     * @throws IllegalArgumentException if {@code corePoolSize} is negative
     */
    public static ScheduledExecutorService newScheduledThreadPool(int corePoolSize, ThreadFactory threadFactory) {
        return new ScheduledThreadPoolExecutor(corePoolSize, threadFactory);
    }

    /**
     * Creates a scheduler with one thread, which cannot be reconfigured.
     *
     * @return the pool
     */
    public static ScheduledExecutorService newSingleThreadScheduledExecutor() {
        return newSingleThreadScheduledExecutor(defaultThreadFactory());
    }

    /**
     * As {@link #newSingleThreadScheduledExecutor()}, with threads from the given factory.
     *
     * @param threadFactory makes the threads
     * @return the pool
     */
    public static ScheduledExecutorService newSingleThreadScheduledExecutor(ThreadFactory threadFactory) {
        return unconfigurableScheduledExecutorService(newScheduledThreadPool(1, threadFactory));
    }

    /**
     * Creates a {@link WorkStealingPool} with a daemon thread for each processor.
     *
     * @return the pool
     */
    public static ExecutorService newWorkStealingPool() {
        return new WorkStealingPool();
    }

    /**
     * Creates a {@link WorkStealingPool} of daemon threads.
     *
     * @param parallelism the number of threads
     * @return the pool
     * @throws IllegalArgumentException if {@code parallelism} is not positive
     */
    public static ExecutorService newWorkStealingPool(int parallelism) {
        return new WorkStealingPool(parallelism);
    }

    /**
     * Hides all of an executor but its {@link ExecutorService} methods.
     *
     * @param executor the executor
     * @return a view that cannot be cast to the executor's class
     */
    public static ExecutorService unconfigurableExecutorService(ExecutorService executor) {
        return new SealedExecutor(requireNonNull(executor, "executor"));
    }

    /**
     * Hides all of a scheduler but its {@link ScheduledExecutorService} methods.
     *
     * @param executor the scheduler
     * @return a view that cannot be cast to the scheduler's class
     */
    public static ScheduledExecutorService unconfigurableScheduledExecutorService(ScheduledExecutorService executor) {
        return new SealedScheduler(requireNonNull(executor, "executor"));
    }

    /**
     * Gives the JDK's factory, so that threads keep their names, {@code pool-N-thread-M}.
     *
     * @return a new factory
     */
    public static ThreadFactory defaultThreadFactory() {
        return java.util.concurrent.Executors.defaultThreadFactory();
    }

    /**
     * Makes a callable that runs a task and returns a fixed result.
     *
     * @param task what to run
     * @param result what to return; may be null
     * @param <T> the type of the result
     * @return the callable
     */
    public static <T extends @Nullable Object> Callable<T> callable(Runnable task, T result) {
        return new FutureTask.RunnableCall<>(requireNonNull(task, "task"), result);
    }

    /**
     * Makes a callable that runs a task and returns null.
     *
     * @param task what to run
     * @return the callable
     */
    public static Callable<@Nullable Object> callable(Runnable task) {
        return java.util.concurrent.Executors.callable(requireNonNull(task, "task"));
    }

    /**
     * Makes a callable that returns the result of an action.
     *
     * @param action what to run
     * @return the callable
     */
    public static Callable<@Nullable Object> callable(PrivilegedAction<?> action) {
        return java.util.concurrent.Executors.callable(requireNonNull(action, "action"));
    }

    /**
     * Makes a callable that returns the result of an action, or throws what it throws.
     *
     * @param action what to run
     * @return the callable
     */
    public static Callable<@Nullable Object> callable(PrivilegedExceptionAction<?> action) {
        return java.util.concurrent.Executors.callable(requireNonNull(action, "action"));
    }
}
