package dev.baton.executor;

import dev.baton.executor.internal.admission.Limits;
import dev.baton.executor.internal.monitor.Monitor;
import dev.baton.executor.internal.monitor.WorkerRecords;

/**
 * A pool's sizes and counts. Each figure was true at some moment while the snapshot was taken, and no count ever goes
 * down. Once the pool is quiet, {@code submitted} is {@code completed + failed + cancelled}, plus any tasks that were
 * handed back by {@code remove} or {@code shutdownNow}, or taken through {@code getQueue}.
 *
 * @param name the pool's name
 * @param state the pool's run state
 * @param corePoolSize the core size
 * @param maximumPoolSize the maximum size
 * @param poolSize the workers that exist
 * @param activeCount the workers that are running a task
 * @param largestPoolSize the most workers that ever existed at once
 * @param queueDepth the tasks that are accepted and not started
 * @param submitted the tasks that the pool accepted
 * @param completed the tasks that a worker ran and that returned normally
 * @param failed the tasks that a worker ran and that threw, whether or not a future caught it
 * @param cancelled the accepted tasks that were cancelled, or that the pool dropped
 * @param rejected the calls of the rejection handler
 * @param expired those of the cancelled tasks that were dropped by the queue time-out
 */
public record PoolStats(
        String name,
        RunState state,
        int corePoolSize,
        int maximumPoolSize,
        int poolSize,
        int activeCount,
        int largestPoolSize,
        int queueDepth,
        long submitted,
        long completed,
        long failed,
        long cancelled,
        long rejected,
        long expired) {

    /** Makes a snapshot in which no task has expired. */
    public PoolStats(
            String name,
            RunState state,
            int corePoolSize,
            int maximumPoolSize,
            int poolSize,
            int activeCount,
            int largestPoolSize,
            int queueDepth,
            long submitted,
            long completed,
            long failed,
            long cancelled,
            long rejected) {
        this(
                name,
                state,
                corePoolSize,
                maximumPoolSize,
                poolSize,
                activeCount,
                largestPoolSize,
                queueDepth,
                submitted,
                completed,
                failed,
                cancelled,
                rejected,
                0);
    }

    static PoolStats of(Workers workers, Monitor monitor, int queueDepth) {
        Limits limits = workers.limits();
        WorkerRecords.Totals totals = monitor.records.totals();
        long cancelled = monitor.cancelledCount();
        return new PoolStats(
                monitor.poolName,
                workers.ctl.state(),
                limits.core(),
                limits.maximum(),
                workers.poolSize(),
                totals.active(),
                monitor.records.largestSize(),
                queueDepth,
                // A task can end before its submitter has counted it, and a handler may have put it in the queue.
                Math.max(monitor.submittedCount(), totals.returned() + totals.threw() + cancelled),
                totals.returned(),
                totals.threw(),
                cancelled,
                monitor.rejectedCount(),
                monitor.expiredCount());
    }
}
