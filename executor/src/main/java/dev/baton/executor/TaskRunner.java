package dev.baton.executor;

import dev.baton.executor.internal.backlog.Envelope;
import dev.baton.executor.internal.monitor.Ending;
import dev.baton.executor.internal.monitor.Monitor;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/** Runs one job on a worker: between the two hooks, once each, and counted whichever of the three throws. */
final class TaskRunner {
    private final ThreadPoolExecutor hooks;
    private final OwnedFutures futures;
    private final Monitor monitor;
    private final @Nullable QueueTimeout queueTimeout;

    TaskRunner(ThreadPoolExecutor hooks, OwnedFutures futures, Monitor monitor, @Nullable QueueTimeout queueTimeout) {
        this.hooks = hooks;
        this.futures = futures;
        this.monitor = monitor;
        this.queueTimeout = queueTimeout;
    }

    void run(Worker worker, Runnable job) {
        if (queueTimeout != null && queueTimeout.dropIfExpired(job)) {
            return;
        }
        Runnable task = Envelope.taskOf(job);
        Object outer = worker.record.begin(task);
        Ending ending = Ending.THREW;
        try {
            beforeTask(worker, task);
            ending = runTask(task, job);
            hooks.afterExecute(task, null);
        } finally {
            worker.record.end(outer);
            Ending counted = task instanceof FutureTask<?> own ? futures.ran(own) : ending;
            if (counted != null) {
                worker.record.count(counted);
            }
        }
    }

    private void beforeTask(Worker worker, Runnable task) {
        try {
            hooks.beforeExecute(worker.thread, task);
        } catch (Throwable thrown) {
            // Nothing else will release a future's waiters.
            futures.cancel(task);
            throw thrown;
        }
    }

    private Ending runTask(Runnable task, Runnable job) {
        Monitor.TaskRun timed = monitor.taskStarting(job);
        try {
            job.run();
        } catch (Throwable thrown) {
            monitor.taskEnded(timed, thrown);
            // A decorator may have thrown before the future ran.
            futures.cancel(task);
            monitor.taskFailed(task, thrown);
            hooks.afterExecute(task, thrown);
            throw thrown;
        }
        if (task instanceof FutureTask<?> own) {
            monitor.taskEnded(timed, timed == null ? null : own.peekFailure());
        } else if (task instanceof Future<?> foreign) {
            return futures.ranForeign(task, foreign, timed);
        } else {
            monitor.taskEnded(timed, null);
        }
        return Ending.RETURNED;
    }
}
