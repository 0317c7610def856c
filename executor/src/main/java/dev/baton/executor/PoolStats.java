package dev.baton.executor;

/**
 * A pool's sizes and counts. Each figure was true at some moment while the snapshot was taken, and no count ever goes
 * down. Once the pool is quiet, {@code submitted} is {@code completed + failed + cancelled}, plus any tasks that were
 * taken out of the queue without being cancelled.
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
 * @param cancelled the pool's own futures that were cancelled after being accepted
 * @param rejected the calls of the rejection handler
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
        long rejected) {

    static PoolStats of(ThreadPoolExecutor pool) {
        Workers workers = pool.workers;
        Limits limits = workers.limits();
        Roster.Totals totals = workers.roster.totals();
        return new PoolStats(
                pool.name,
                workers.ctl.state(),
                limits.core(),
                limits.maximum(),
                workers.poolSize(),
                totals.active(),
                workers.roster.largestSize(),
                pool.backlog.size(),
                // A task can end before its submitter has counted it.
                Math.max(pool.submissions.sum(), totals.returned() + totals.threw()),
                totals.returned(),
                totals.threw(),
                pool.futures.cancelledCount(),
                pool.rejections.count());
    }
}
