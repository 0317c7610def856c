package dev.baton.executor;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.baton.executor.PeriodicTask.Rhythm;
import dev.baton.executor.internal.Overrides;
import dev.baton.executor.internal.backlog.Envelope;
import dev.baton.executor.internal.backlog.Timer;
import dev.baton.executor.internal.backlog.TimerBacklog;
import dev.baton.executor.internal.monitor.Log;
import dev.baton.executor.internal.monitor.Monitor;
import dev.baton.executor.internal.monitor.TaskNames;
import java.util.concurrent.Callable;
import java.util.concurrent.RunnableScheduledFuture;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Follows a scheduled pool's timers from submission to their end.
 *
 * <p>Every timer that is set counts as one task, so each turn of a periodic task does. <b>Whoever takes a timer out of
 * the backlog counts how it ended:</b> a worker, a canceller or a shutdown. Only one of them can, so the counts add up.
 */
final class Scheduler {
    final boolean keepsFailedTasks;

    volatile boolean removesOnCancel;
    volatile boolean removalWasChosen;
    volatile boolean runsDelayedAfterShutdown = true;
    volatile boolean runsPeriodicAfterShutdown;

    /** Set before any other thread can reach the pool. */
    private boolean isEventLoop;

    /** Only for the methods that a subclass may override, and for rejection. */
    private final ThreadPoolExecutor pool;

    private final TimerBacklog backlog;
    private final Workers workers;
    private final OwnedFutures futures;
    private final Monitor monitor;
    private final ScheduledTask.Link link;
    private final Rhythm fixedRate;
    private final boolean overridesRemove;

    Scheduler(ThreadPoolExecutor pool, TimerBacklog backlog, PoolBuilder settings, Overrides overrides) {
        this.pool = pool;
        this.backlog = backlog;
        workers = pool.workers();
        futures = pool.futures();
        monitor = pool.monitor();
        link = new ScheduledTask.Link(this, backlog.clock);
        keepsFailedTasks = settings.keepsPeriodicTasksAfterFailure;
        fixedRate = settings.skipsMissedTurns ? Rhythm.FIXED_RATE_SKIPPING : Rhythm.FIXED_RATE;
        overridesRemove = overrides.include("remove");
        if (overrides.include("decorateTask")) {
            backlog.orderByTasks();
        }
        // The JDK runs a cancelled timer through these when it is due, and a subclass may keep its accounts there.
        removesOnCancel = Stream.of("beforeExecute", "afterExecute", "decorateTask", "remove")
                .noneMatch(overrides::include);
    }

    void becomeEventLoop() {
        isEventLoop = true;
        futures.waits.checkWith(this::checkMayWait);
        runsDelayedAfterShutdown = false;
        backlog.prepareJobsWith(job -> LoopTask.around(job, pool));
    }

    // Coming in.

    <V extends @Nullable Object> ScheduledTask<V> once(Callable<V> callable, long delayNanos) {
        return futures.own(new ScheduledTask<>(callable, link, backlog.timerAfter(delayNanos)));
    }

    PeriodicTask periodic(Runnable command, long delayNanos, long periodNanos, boolean atFixedRate) {
        Rhythm rhythm = atFixedRate ? fixedRate : Rhythm.FIXED_DELAY;
        return futures.own(new PeriodicTask(command, link, backlog.timerAfter(delayNanos), rhythm, periodNanos));
    }

    Timer timerAt(long deadline) {
        return backlog.timerAt(deadline);
    }

    /** Accepts or rejects a new future, as the {@code task} that {@code decorateTask} made of it. */
    void submit(ScheduledTask<?> own, RunnableScheduledFuture<?> task) {
        Runnable job = pool.envelopes().wrap(task);
        if (own instanceof PeriodicTask periodic) {
            periodic.repeatAs(job);
        }
        submit(own.timer(), job);
    }

    /** Accepts or rejects a task of an event loop, which needs no future while it waits. */
    void execute(Runnable task) {
        if (task instanceof FutureTask<?> future && future.owner() == null) {
            // So that a wait for it comes to this pool.
            FutureTask<?> unused = futures.own(future);
        }
        Runnable job = pool.envelopes().wrap(task);
        submit(backlog.timerInLine(job), job);
    }

    private void submit(Timer timer, Runnable job) {
        if (tryAccept(timer, job)) {
            monitor.taskAccepted();
        } else {
            pool.reject(Envelope.taskOf(job), job);
        }
    }

    /** No worker is given a first task, which may not be due. The worker comes first, since its factory may throw. */
    private boolean tryAccept(Timer timer, Runnable job) {
        if (pool.isShutdown()) {
            return false;
        }
        int wanted = Math.max(workers.limits().core(), 1);
        if (workers.workerCount() < wanted) {
            workers.addWorker(null, wanted);
        }
        backlog.add(timer, job);
        monitor.taskQueued(job);
        // The recheck, as in any pool: it may have shut down or lost its last worker meanwhile.
        int snapshot = workers.ctl.snapshot();
        if (!Ctl.isRunning(snapshot) && remove(timer)) {
            return false;
        }
        if (Ctl.workerCount(snapshot) == 0) {
            workers.rescueQueuedTasks();
        }
        return true;
    }

    // Turns.

    /** Whether the run state and the shutdown policies let the task start. */
    boolean mayRun(RunnableScheduledFuture<?> task) {
        int snapshot = workers.ctl.snapshot();
        return Ctl.isRunning(snapshot)
                || (!Ctl.hasReached(snapshot, RunState.STOP)
                        && outlivesShutdown(task, runsDelayedAfterShutdown, runsPeriodicAfterShutdown));
    }

    private static boolean outlivesShutdown(RunnableScheduledFuture<?> task, boolean delayed, boolean periodic) {
        return task.isPeriodic() ? periodic : delayed || task.getDelay(NANOSECONDS) <= 0;
    }

    /**
     * Sets the next turn's timer, and then looks whether the task was cancelled or the pool shut down. Those two change
     * their state and then look for the timer, so at least one side removes it.
     */
    void repeat(PeriodicTask own, Runnable job, Timer last) {
        RunnableScheduledFuture<?> task = (RunnableScheduledFuture<?>) Envelope.taskOf(job);
        if (!mayRun(task)) {
            task.cancel(false);
            return;
        }
        // A caller that runs the future by hand brings its pending turn forward.
        if (last.task() == null || !backlog.cancel(last)) {
            monitor.taskAccepted();
        }
        Timer timer = own.timer();
        backlog.add(timer, job);
        monitor.taskQueued(job);
        if (own.isCancelled()) {
            cancelled(task, timer);
        }
        if (!mayRun(task) && remove(timer)) {
            monitor.taskCancelled();
            task.cancel(false);
        } else if (workers.workerCount() < Math.max(workers.limits().core(), 1)) {
            workers.addWorkerOrLog(Math.max(workers.limits().core(), 1));
        }
    }

    void turnFailed(PeriodicTask task, Throwable failure) {
        Log.periodicTaskFailed(monitor.poolName, TaskNames.of(Tasks.sourceOf(task)), failure, keepsFailedTasks);
        if (keepsFailedTasks) {
            // Otherwise the future fails, and reports that as any future does.
            monitor.taskFailed(task, failure);
        }
    }

    /** Called before a wait for something that only this pool's threads can bring about. */
    void checkMayWait() {
        if (isEventLoop && workers.isCallerAWorker()) {
            throw new IllegalStateException("Event loop '" + monitor.poolName
                    + "' would wait for itself, and so for ever: run the rest as another task instead");
        }
    }

    // Going out.

    void cancelled(Runnable future, Timer timer) {
        if (removesOnCancel && remove(backlog.timerOf(future, timer))) {
            monitor.taskCancelled();
            if (!removalWasChosen) {
                // By the JDK's default a worker would have taken it, and counted it as completed.
                monitor.taskSwept();
            }
        }
    }

    private boolean remove(Timer timer) {
        if (overridesRemove) {
            Runnable task = timer.task();
            return task != null && pool.remove(task);
        }
        if (!backlog.cancel(timer)) {
            return false;
        }
        monitor.taskRemoved();
        if (!workers.isRunning()) {
            workers.tryTerminate();
        }
        return true;
    }

    /** Drops the timers that the policies do not let outlive a shutdown, and those that are cancelled. */
    void applyShutdownPolicies(boolean delayed, boolean periodic) {
        for (Timer timer : backlog.pending()) {
            if (timer.task() instanceof RunnableScheduledFuture<?> task
                    && (task.isCancelled() || !outlivesShutdown(task, delayed, periodic))
                    && backlog.cancel(timer)) {
                monitor.taskRemoved();
                futures.drop(task, "the pool was shut down");
            }
        }
        workers.tasksRemoved();
    }
}
