package dev.baton.executor;

import dev.baton.executor.Roster.Ending;
import org.jspecify.annotations.Nullable;

/** Runs one job on a worker: between the two hooks, once each, and counted whichever of the three throws. */
final class TaskRunner {
    private TaskRunner() {}

    static void run(ThreadPoolExecutor pool, Worker worker, Runnable job, WorkerObserver observer) {
        Runnable task = Job.taskOf(job);
        Ending ending = Ending.THREW;
        try {
            beforeTask(pool, worker, task);
            Object event = pool.events.taskStarting(task);
            try {
                job.run();
            } catch (Throwable thrown) {
                FlightEvents.taskEnded(event, thrown);
                abandon(task);
                pool.listeners.taskFailed(task, thrown);
                afterTask(pool, worker, task, thrown, observer);
                throw thrown;
            }
            FutureTask<?> future = task instanceof FutureTask<?> own ? own : null;
            ending = future == null ? Ending.RETURNED : future.ending();
            FlightEvents.taskEnded(event, future == null ? null : future.peekFailure());
            afterTask(pool, worker, task, null, observer);
        } finally {
            // A cancelled future was counted as such when it was cancelled.
            worker.seat.count(ending == Ending.THREW && isCancelled(task) ? Ending.CANCELLED : ending);
        }
    }

    private static void beforeTask(ThreadPoolExecutor pool, Worker worker, Runnable task) {
        try {
            pool.beforeExecute(worker.thread, task);
        } catch (Throwable thrown) {
            pool.events.taskRemoved(task);
            abandon(task);
            throw thrown;
        }
    }

    private static void afterTask(
            ThreadPoolExecutor pool,
            Worker worker,
            Runnable task,
            @Nullable Throwable thrown,
            WorkerObserver observer) {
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
