package dev.baton.executor;

import dev.baton.executor.Roster.Ending;
import org.jspecify.annotations.Nullable;

/** Runs one job on a worker: between the two hooks, once each, and counted whichever of the three throws. */
final class TaskRunner {
    private final ThreadPoolExecutor pool;

    TaskRunner(ThreadPoolExecutor pool) {
        this.pool = pool;
    }

    void run(Worker worker, Runnable job, WorkerObserver observer) {
        Runnable task = ContextBacklog.taskOf(job);
        Ending ending = Ending.THREW;
        try {
            beforeTask(worker, task);
            Object event = pool.events.taskStarting(task);
            try {
                job.run();
            } catch (Throwable thrown) {
                pool.events.taskEnded(event, thrown);
                abandon(task);
                pool.listeners.taskFailed(task, thrown);
                afterTask(worker, task, thrown, observer);
                throw thrown;
            }
            FutureTask<?> future = task instanceof FutureTask<?> own ? own : null;
            ending = future == null ? Ending.RETURNED : future.ending();
            pool.events.taskEnded(event, future == null ? null : future.peekFailure());
            afterTask(worker, task, null, observer);
        } finally {
            // A cancelled future was counted as such when it was cancelled.
            worker.seat.count(ending == Ending.THREW && isCancelled(task) ? Ending.CANCELLED : ending);
        }
    }

    private void beforeTask(Worker worker, Runnable task) {
        try {
            pool.beforeExecute(worker.thread, task);
        } catch (Throwable thrown) {
            pool.events.taskRemoved(task);
            abandon(task);
            throw thrown;
        }
    }

    private void afterTask(Worker worker, Runnable task, @Nullable Throwable thrown, WorkerObserver observer) {
        observer.taskEnded(worker);
        pool.afterExecute(task, thrown);
    }

    /** If a hook or a decorator throws before a future has run, nothing else will ever release its waiters. */
    private static void abandon(Runnable task) {
        if (task instanceof FutureTask<?> future && !future.hasOutcome()) {
            Rejections.drop(future);
        }
    }

    private static boolean isCancelled(Runnable task) {
        return task instanceof FutureTask<?> future && future.ending() == Ending.CANCELLED;
    }
}
