package dev.baton.executor;

import dev.baton.executor.internal.backlog.Envelope;
import dev.baton.executor.internal.monitor.Ending;
import dev.baton.executor.internal.monitor.Monitor;
import org.jspecify.annotations.Nullable;

/** Runs one job on a worker: between the two hooks, once each, and counted whichever of the three throws. */
final class TaskRunner {
    private final ThreadPoolExecutor hooks;
    private final Monitor monitor;

    TaskRunner(ThreadPoolExecutor hooks, Monitor monitor) {
        this.hooks = hooks;
        this.monitor = monitor;
    }

    void run(Worker worker, Runnable job) {
        Runnable task = Envelope.taskOf(job);
        Ending ending = Ending.THREW;
        try {
            hooks.beforeExecute(worker.thread, task);
            runBetweenHooks(task, job);
            ending = Ending.RETURNED;
            hooks.afterExecute(task, null);
        } finally {
            count(worker, task, ending);
        }
    }

    private void runBetweenHooks(Runnable task, Runnable job) {
        Monitor.TaskRun timed = monitor.taskStarting(job);
        try {
            job.run();
        } catch (Throwable thrown) {
            report(timed, thrown);
            monitor.taskFailed(task, thrown);
            hooks.afterExecute(task, thrown);
            throw thrown;
        }
        if (timed != null) {
            report(timed, task instanceof FutureTask<?> future ? future.peekFailure() : null);
        }
    }

    private void report(Monitor.@Nullable TaskRun timed, @Nullable Throwable failure) {
        if (timed != null) {
            monitor.taskEnded(timed, failure);
        }
    }

    private void count(Worker worker, Runnable task, Ending ending) {
        Ending counted = ending;
        if (task instanceof FutureTask<?> future) {
            OwnedFutures futures = hooks.futures();
            if (ending == Ending.THREW) {
                // If a hook or a decorator throws before a future has run, nothing else will release its waiters.
                futures.cancel(future);
            }
            counted = futures.ran(future);
        }
        if (counted != null) {
            worker.record.count(counted);
        }
    }
}
