package dev.baton.executor;

import dev.baton.sync.internal.Backoff;
import java.util.concurrent.atomic.LongAdder;

/** What a pool does for its own futures, which call it when they are awaited, are cancelled or fail. */
final class FutureOwner {
    /** Shared by the pool's futures: one future is awaited too seldom to learn whether spinning pays. */
    final Backoff backoff = new Backoff();

    final DeadlockDetector deadlocks;
    final CancelledTasks cancelledTasks;
    private final ThreadPoolExecutor pool;
    private final boolean runsAwaitedInline;
    private final LongAdder cancelled = new LongAdder();

    FutureOwner(ThreadPoolExecutor pool, boolean sweepsCancelled, boolean runsAwaitedInline) {
        this.pool = pool;
        this.runsAwaitedInline = runsAwaitedInline;
        this.deadlocks = new DeadlockDetector(pool);
        this.cancelledTasks = new CancelledTasks(pool, sweepsCancelled);
    }

    /** Marks a future from {@code newTaskFor}, which may reach {@code execute} only inside somebody's wrapper. */
    <F extends FutureTask<?>> F own(F future) {
        future.owner = this;
        return future;
    }

    /** Makes a future that is being submitted one of this pool's, even if somebody else created it. */
    void adopt(Runnable task) {
        if (task instanceof FutureTask<?> future) {
            future.owner = this;
            future.rejected = false;
            if (future.ending() == Roster.Ending.CANCELLED) {
                cancelledTasks.noteCancellation();
            }
        }
    }

    /** If the caller is a worker and the pool allows it, runs the future's task now, unless it has left the queue. */
    void runInlineIfAllowed(FutureTask<?> future) {
        if (!runsAwaitedInline || future.hasOutcome() || future.runner() != null) {
            return;
        }
        Worker worker = pool.workers.current();
        if (worker == null || worker.thread.isInterrupted()) {
            return;
        }
        // Removal is the claim: whoever gets a task out of the queue is the one to run its hooks.
        Runnable job = pool.backlog.remove(future);
        if (job != null) {
            pool.tasksRemoved();
            future.runsInline = true;
            // To the features, the worker is still busy with the task that waits.
            TaskRunner.run(pool, worker, job, WorkerObserver.NONE);
        }
    }

    void cancelled(FutureTask<?> future) {
        if (future.rejected) {
            return;
        }
        cancelled.increment();
        if (future.runner() == null && !future.dropped) {
            cancelledTasks.noteCancellation();
        }
    }

    void failed(FutureTask<?> future, Failure failure, Throwable cause) {
        failure.logIfUnreadWhenCollected(future, pool.name);
        pool.listeners.taskFailed(future, cause);
    }

    long cancelledCount() {
        return cancelled.sum();
    }
}
