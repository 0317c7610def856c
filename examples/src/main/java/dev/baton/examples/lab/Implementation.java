package dev.baton.examples.lab;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.baton.executor.ThreadPoolExecutor;
import dev.baton.queues.ArrayBlockingQueue;
import dev.baton.queues.LinkedBlockingQueue;
import dev.baton.queues.SynchronousQueue;
import dev.baton.sync.ReentrantLock;
import java.time.Duration;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.locks.Lock;

/** Whose classes a scenario runs on. The constructors are all that differs. */
public enum Implementation {
    JDK,
    BATON;

    /** The four rejection policies that both pools have. */
    public enum Policy {
        ABORT,
        CALLER_RUNS,
        DISCARD,
        DISCARD_OLDEST
    }

    public Lock lock(boolean fair) {
        return this == JDK ? new java.util.concurrent.locks.ReentrantLock(fair) : new ReentrantLock(fair);
    }

    public <E> BlockingQueue<E> linkedQueue(int capacity) {
        return this == JDK
                ? new java.util.concurrent.LinkedBlockingQueue<>(capacity)
                : new LinkedBlockingQueue<>(capacity);
    }

    public <E> BlockingQueue<E> unboundedQueue() {
        return linkedQueue(Integer.MAX_VALUE);
    }

    public <E> BlockingQueue<E> arrayQueue(int capacity) {
        return this == JDK
                ? new java.util.concurrent.ArrayBlockingQueue<>(capacity)
                : new ArrayBlockingQueue<>(capacity);
    }

    public <E> BlockingQueue<E> synchronousQueue() {
        return this == JDK ? new java.util.concurrent.SynchronousQueue<>() : new SynchronousQueue<>();
    }

    /** A hand-off if {@code capacity} is 0. */
    public <E> BlockingQueue<E> queue(int capacity) {
        return capacity == 0 ? synchronousQueue() : linkedQueue(capacity);
    }

    ExecutorService pool(
            int core,
            int maximum,
            Duration keepAlive,
            BlockingQueue<Runnable> queue,
            ThreadFactory threads,
            Policy policy) {
        long nanos = keepAlive.toNanos();
        return this == JDK
                ? new java.util.concurrent.ThreadPoolExecutor(
                        core, maximum, nanos, NANOSECONDS, queue, threads, jdkHandler(policy))
                : new ThreadPoolExecutor(core, maximum, nanos, NANOSECONDS, queue, threads, batonHandler(policy));
    }

    private static java.util.concurrent.RejectedExecutionHandler jdkHandler(Policy policy) {
        return switch (policy) {
            case ABORT -> new java.util.concurrent.ThreadPoolExecutor.AbortPolicy();
            case CALLER_RUNS -> new java.util.concurrent.ThreadPoolExecutor.CallerRunsPolicy();
            case DISCARD -> new java.util.concurrent.ThreadPoolExecutor.DiscardPolicy();
            case DISCARD_OLDEST -> new java.util.concurrent.ThreadPoolExecutor.DiscardOldestPolicy();
        };
    }

    private static dev.baton.executor.RejectedExecutionHandler batonHandler(Policy policy) {
        return switch (policy) {
            case ABORT -> new ThreadPoolExecutor.AbortPolicy();
            case CALLER_RUNS -> new ThreadPoolExecutor.CallerRunsPolicy();
            case DISCARD -> new ThreadPoolExecutor.DiscardPolicy();
            case DISCARD_OLDEST -> new ThreadPoolExecutor.DiscardOldestPolicy();
        };
    }
}
