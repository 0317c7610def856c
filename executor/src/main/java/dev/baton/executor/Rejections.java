package dev.baton.executor;

import java.util.concurrent.Future;
import java.util.concurrent.atomic.LongAdder;
import org.jspecify.annotations.Nullable;

/** Hands refused tasks to the rejection handler, and does the work of the four stock policies. */
final class Rejections {
    /** A rejection in progress. A handler is passed only the task and the pool, so the policies look the rest up. */
    private record Refusal(
            ThreadPoolExecutor pool,
            Runnable task,
            @Nullable Runnable job) {
        /** The rate limit turns a task away before it has a job. */
        boolean isOverRate() {
            return job == null;
        }
    }

    private static final ThreadLocal<@Nullable Refusal> CURRENT = new ThreadLocal<>();

    private final ThreadPoolExecutor pool;
    private final LongAdder count = new LongAdder();
    volatile RejectedExecutionHandler handler;

    Rejections(ThreadPoolExecutor pool, RejectedExecutionHandler handler) {
        this.pool = pool;
        this.handler = handler;
    }

    long count() {
        return count.sum();
    }

    void rejectOverRate(Runnable task) {
        pool.events.taskSubmitted(task);
        reject(task, null);
    }

    /** Rejects a task, whose job is null if it was the rate limit that refused it. */
    void reject(Runnable task, @Nullable Runnable job) {
        markRejected(task, true);
        RejectedExecutionHandler chosen = handler;
        pool.events.taskRejected(task, chosen, !pool.workers.ctl.isRunning());
        if (pool.backPressure != null && pool.backPressure.settleCallersDeadline()) {
            // A timed invokeAll or invokeAny has run out of time. It will cancel the task, and must not throw for it.
            return;
        }
        count.increment();
        Refusal outer = CURRENT.get();
        CURRENT.set(new Refusal(pool, task, job));
        try {
            chosen.rejectedExecution(task, pool);
        } finally {
            CURRENT.set(outer);
        }
    }

    private static void markRejected(Runnable task, boolean rejected) {
        if (task instanceof FutureTask<?> future) {
            future.rejected = rejected;
        }
    }

    /** Gives up on a task for good. If it is a future, that releases whoever waits for it. */
    static void drop(Runnable task) {
        if (task instanceof FutureTask<?> own) {
            own.dropped = true;
        }
        if (task instanceof Future<?> future) {
            future.cancel(false);
        }
    }

    void runInCaller(Runnable task) {
        Job.runInCaller(jobFor(task));
    }

    /** Drops queued tasks, oldest first, until this one fits. Drops this one if that cannot help. */
    void displaceOldest(Runnable task) {
        Runnable job = jobFor(task);
        Ctl ctl = pool.workers.ctl;
        boolean worthTrying = !isOverRate(task);
        while (worthTrying && ctl.isRunning()) {
            Runnable oldest = pool.backlog.poll();
            if (oldest != null) {
                pool.events.taskRemoved(Job.taskOf(oldest));
                drop(Job.taskOf(oldest));
            }
            markRejected(task, false);
            if (pool.tryAccept(job)) {
                pool.submissions.increment();
                return;
            }
            markRejected(task, true);
            worthTrying = oldest != null && !pool.workers.isStarvedOfThreads();
        }
        drop(task);
        pool.tasksRemoved();
    }

    /** Names the pool, its state and the limit that the task ran into. */
    String describe(Runnable task) {
        return "Task " + task + " rejected from pool '" + pool.name + "' (" + pool.workers.ctl.state() + "): "
                + limitHit(task);
    }

    private String limitHit(Runnable task) {
        int workers = pool.workers.ctl.workerCount();
        if (!pool.workers.ctl.isRunning()) {
            return "the pool is shut down";
        }
        if (isOverRate(task)) {
            return "over the rate limit of " + pool.rateLimit;
        }
        if (pool.workers.isStarvedOfThreads()) {
            return "the thread factory gave no thread";
        }
        int queued = pool.queue.size();
        long capacity = (long) queued + pool.queue.remainingCapacity();
        return "the queue is full (capacity " + capacity + ") and the pool has " + workers + " of a maximum of "
                + pool.workers.limits().maximum() + " threads"
                + (pool.backPressure == null ? "" : "; " + pool.backPressure.explainRefusal());
    }

    private @Nullable Refusal refusalOf(Runnable task) {
        Refusal refusal = CURRENT.get();
        return refusal != null && refusal.pool() == pool && refusal.task() == task ? refusal : null;
    }

    private boolean isOverRate(Runnable task) {
        Refusal refusal = refusalOf(task);
        return refusal != null && refusal.isOverRate();
    }

    /** The job that {@code execute} made, so that the decorator is called once for a submission. */
    private Runnable jobFor(Runnable task) {
        Refusal refusal = refusalOf(task);
        Runnable job = refusal == null ? null : refusal.job();
        return job != null ? job : pool.jobFor(task);
    }
}
