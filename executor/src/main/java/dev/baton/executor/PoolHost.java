package dev.baton.executor;

import dev.baton.executor.internal.Overrides;
import dev.baton.executor.internal.backlog.Envelope;
import dev.baton.executor.internal.monitor.Monitor;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/** One of our pools as the host of lanes. Its decorator and listeners see each keyed task, and not the turns. */
final class PoolHost extends ExecutorHost {
    private final ThreadPoolExecutor pool;
    private final Monitor monitor;
    private final Ctl ctl;
    private final boolean overridesExecute;

    /** The executor is the pool or a view of it, which must stay reachable if its collection would end the pool. */
    PoolHost(Executor executor, ThreadPoolExecutor pool) {
        super(executor);
        this.pool = pool;
        monitor = pool.monitor();
        ctl = pool.workers().ctl;
        overridesExecute = new Overrides(pool.getClass(), ThreadPoolExecutor.class).include("execute");
    }

    /** The pool watches over a future as over one inside a wrapper: it reports the failure, and does not count it. */
    @Override
    Runnable wrap(Runnable task) {
        if (Envelope.taskOf(task) instanceof FutureTask<?> future) {
            FutureTask<?> unused = pool.futures().own(future);
        }
        return pool.envelopes().wrap(task);
    }

    @Override
    public boolean isShutdown() {
        return !ctl.isRunning();
    }

    @Override
    public boolean isStopped(boolean interrupted) {
        return ctl.hasReached(RunState.STOP);
    }

    @Override
    public boolean isCallerAWorker() {
        return pool.workers().isCallerAWorker();
    }

    /** A full queue would set off the rejection handler, which might block, or drop another task to make room. */
    @Override
    public boolean executeLast(Runnable turn) {
        boolean hasRoom = pool instanceof WorkStealingPool || pool.getQueue().remainingCapacity() > 0;
        if (!isCallerAWorker() || (hasRoom && overridesExecute)) {
            execute(turn);
            return true;
        }
        if (hasRoom) {
            // A submitter may yet take the last place.
            return pool.tryExecute(turn);
        }
        // A subclass may keep accounts in execute.
        if (overridesExecute || !pool.workers().overflow.applies()) {
            return false;
        }
        pool.futures().adopt(turn);
        if (!pool.workers().overflow.add(turn)) {
            pool.futures().disown(turn);
            return false;
        }
        monitor.taskAccepted();
        return true;
    }

    @Override
    public boolean wasRefused(Runnable turn) {
        return ((FutureTask<?>) turn).stands(FutureOwner.Standing.REFUSED);
    }

    @Override
    Monitor.@Nullable TaskRun starting(Runnable job) {
        return monitor.taskStarting(job);
    }

    @Override
    void ended(Monitor.@Nullable TaskRun timed, Runnable task, @Nullable Throwable failure, boolean reported) {
        monitor.taskEnded(timed, failure);
        if (failure != null && !reported) {
            monitor.taskFailed(task, failure);
        }
    }
}
