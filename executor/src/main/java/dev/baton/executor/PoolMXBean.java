package dev.baton.executor;

import java.util.List;

/**
 * What JMX clients see of a pool after {@link ThreadPoolExecutor#registerMBean()}. The object name is
 * {@code dev.baton:type=ThreadPoolExecutor,name="NAME"}, where the pool's name is quoted by {@code ObjectName.quote}.
 * Each read is live, so two attributes may describe different moments.
 */
public interface PoolMXBean {
    /** {@return the pool's name} */
    String getName();

    /** {@return whether the pool has been shut down and is finishing its tasks} */
    boolean isShutdown();

    /** {@return the number of workers} */
    int getPoolSize();

    /** {@return the number of workers that are running a task} */
    int getActiveCount();

    /** {@return the most workers that there have been at once} */
    int getLargestPoolSize();

    /** {@return the number of tasks in the queue} */
    int getQueueDepth();

    /** {@return {@link PoolStats#submitted()}} */
    long getSubmittedCount();

    /** {@return {@link PoolStats#completed()}} */
    long getCompletedCount();

    /** {@return {@link PoolStats#failed()}} */
    long getFailedCount();

    /** {@return {@link PoolStats#cancelled()}} */
    long getCancelledCount();

    /** {@return {@link PoolStats#rejected()}} */
    long getRejectedCount();

    /** {@return the number of workers that the pool keeps when idle} */
    int getCorePoolSize();

    /**
     * Calls {@link ThreadPoolExecutor#setCorePoolSize}.
     *
     * @param corePoolSize from zero to the maximum size
     */
    void setCorePoolSize(int corePoolSize);

    /** {@return the most workers that the pool may have} */
    int getMaximumPoolSize();

    /**
     * Calls {@link ThreadPoolExecutor#setMaximumPoolSize}.
     *
     * @param maximumPoolSize positive, and at least the core size
     */
    void setMaximumPoolSize(int maximumPoolSize);

    /**
     * Calls {@link ThreadPoolExecutor#resize}, which changes both sizes in one step.
     *
     * @param corePoolSize from zero to {@code maximumPoolSize}
     * @param maximumPoolSize positive
     */
    void resize(int corePoolSize, int maximumPoolSize);

    /**
     * {@return how many tasks the queue can hold, or {@link Integer#MAX_VALUE} if it is unbounded} For a queue other
     * than Baton's linked one this is its size plus its remaining capacity, an estimate while tasks come and go.
     */
    int getQueueCapacity();

    /**
     * Changes how many tasks the queue can hold. Shrinking it drops no task.
     *
     * @param capacity positive
     * @throws UnsupportedOperationException unless the queue is a {@link dev.baton.queues.LinkedBlockingQueue}
     */
    void setQueueCapacity(int capacity);

    /** {@return {@link PoolStats#expired()}} */
    long getExpiredCount();

    /** {@return the most tasks that have been queued at once since the pool was registered} */
    int getPeakQueueDepth();

    /** {@return how long a worker that may time out can be idle} */
    long getKeepAliveMillis();

    /**
     * Calls {@link ThreadPoolExecutor#setKeepAliveTime}.
     *
     * @param millis not negative, and positive if core threads time out
     */
    void setKeepAliveMillis(long millis);

    /** {@return the {@linkplain RunningTask#age() age} of the task that has been running longest, or 0} */
    long getOldestTaskAgeMillis();

    /** {@return the tasks that are running, oldest first} */
    List<TaskInfo> getRunningTasks();

    /** {@return each running task and its stack, as text} */
    String runningTaskStacks();

    /** A {@link RunningTask}, in types that any JMX client has. */
    interface TaskInfo {
        /** {@return the task's label or class} */
        String getName();

        /** {@return the name of the worker's thread} */
        String getThreadName();

        /** {@return how long it has been running, at least} */
        long getAgeMillis();
    }
}
