package dev.baton.executor;

import dev.baton.executor.internal.Overrides;
import dev.baton.executor.internal.backlog.Backlog;
import dev.baton.executor.internal.backlog.Envelope;
import dev.baton.executor.internal.jdk.JdkQueues;
import dev.baton.executor.internal.monitor.Monitor;
import dev.baton.queues.LinkedBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/** One of our pools as the host of lanes. Its decorator and listeners see each keyed task, and not the turns. */
final class PoolHost extends ExecutorHost {
    final ThreadPoolExecutor pool;
    private final Monitor monitor;
    private final Ctl ctl;

    /** Whether a subclass of the pool or of its queue has a say in {@code execute}, to keep accounts or to block. */
    private final boolean subclassed;

    /** The executor is the pool or a view of it, which must stay reachable if its collection would end the pool. */
    PoolHost(Executor executor, ThreadPoolExecutor pool) {
        super(executor);
        this.pool = pool;
        monitor = pool.monitor();
        ctl = pool.workers().ctl;
        Overrides overrides = new Overrides(
                pool.getClass(),
                pool instanceof ScheduledThreadPoolExecutor
                        ? ScheduledThreadPoolExecutor.class
                        : ThreadPoolExecutor.class);
        subclassed = overrides.include("execute") || overrides.include("schedule") || !isStock(pool.getQueue());
    }

    private static boolean isStock(BlockingQueue<Runnable> queue) {
        String home = queue.getClass().getPackageName();
        return JdkQueues.isTheJdks(queue)
                || home.equals(LinkedBlockingQueue.class.getPackageName())
                || home.equals(Backlog.class.getPackageName());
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

    @Override
    public void execute(Runnable turn) {
        pool.futures().hidden.execute(executor, turn);
    }

    @Override
    boolean mayBlock() {
        return subclassed;
    }

    /** A full queue would set off the rejection handler, which might block, or drop another task to make room. */
    @Override
    public boolean executeLast(Runnable turn) {
        if (subclassed && pool.getQueue().remainingCapacity() == 0) {
            return false;
        }
        // The scheduled pool is never full, and has its own way in.
        if (!isCallerAWorker() || pool instanceof ScheduledThreadPoolExecutor) {
            execute(turn);
            return true;
        }
        if (pool instanceof WorkStealingPool || pool.getQueue().remainingCapacity() > 0) {
            // A submitter may yet take the last place.
            return pool.tryExecute(turn);
        }
        if (!pool.workers().overflow.applies()) {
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
