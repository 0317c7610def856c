package dev.baton.executor;

import dev.baton.executor.FutureOwner.Standing;
import dev.baton.executor.internal.backlog.Backlog;
import dev.baton.executor.internal.future.FutureHost;
import dev.baton.sync.internal.Backoff;
import dev.baton.sync.internal.WaitMode;
import java.util.Set;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/** How threads wait for a pool's futures: a worker may run the task itself; then back off; then park, under watch. */
final class FutureWaits implements FutureHost {
    /** Another kind of pool's own way for a worker to spend a wait without a time limit. */
    interface Inlining {
        /** Runs the future's task, unless it has left the backlog. */
        boolean tryRun(FutureTask<?> future);

        /** Works towards the future's outcome. May return before there is one. */
        void help(FutureTask<?> future) throws InterruptedException;
    }

    /** Shared by the pool's futures: one future is awaited too seldom to learn whether spinning pays. */
    private final Backoff backoff = new Backoff();

    private final OwnedFutures futures;
    private final Workers workers;
    private final Backlog backlog;
    private final boolean runsInline;
    private @Nullable Inlining inlining;
    private Runnable checkMayWait = () -> {};

    FutureWaits(OwnedFutures futures, Workers workers, Backlog backlog, boolean runsInline) {
        this.futures = futures;
        this.workers = workers;
        this.backlog = backlog;
        this.runsInline = runsInline;
    }

    /** Only before the pool is shared. The check throws if the caller must not wait. */
    void checkWith(Runnable checkMayWait) {
        this.checkMayWait = checkMayWait;
    }

    /** Only for a pool's constructor. */
    void inlineWith(Inlining inlining) {
        this.inlining = inlining;
    }

    @Override
    public boolean await(FutureTask<?> future, WaitMode mode, long deadline) throws InterruptedException {
        if (mode != WaitMode.TIMED && mayRunInline() && !runInline(future) && inlining != null) {
            inlining.help(future);
        }
        if (future.hasOutcome()) {
            return true;
        }
        WaitMode.throwIfInterrupted();
        if (mode.nanosUntil(deadline) > 0) {
            checkMayWait.run();
        }
        if (backoff.spinUntil(future, FutureTask::hasOutcome, mode.nanosUntil(deadline))) {
            return true;
        }
        if (mode == WaitMode.TIMED || !workers.isCallerAWorker()) {
            return future.park(mode, deadline);
        }
        try {
            workers.deadlocks.enter(threads -> dependsOn(future, threads));
            return future.park(mode, deadline);
        } finally {
            workers.deadlocks.leave();
        }
    }

    /** A thread outside the pool, under caller-runs for example, may be running the task or about to. */
    static boolean dependsOn(FutureTask<?> future, Set<Thread> threads) {
        Thread runner = future.runner();
        return !future.hasOutcome() && !future.stands(Standing.REFUSED) && (runner == null || threads.contains(runner));
    }

    @Override
    public boolean mayRunInline() {
        return (runsInline || inlining != null) && workers.isCallerAWorker() && !isInterrupted();
    }

    /** Not {@code Thread.isInterrupted}: if an override said yes, the worker would park on a task that only it can run. */
    private static boolean isInterrupted() {
        boolean interrupted = Thread.interrupted();
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
        return interrupted;
    }

    @Override
    public boolean runInline(Future<?> awaited) {
        if (!(awaited instanceof FutureTask<?> future) || hasStarted(future) || future.owner() != futures.accepted) {
            return false;
        }
        if (inlining != null) {
            return inlining.tryRun(future);
        }
        // Removal is the claim: whoever gets a task out of the backlog is the one to run its hooks.
        Runnable job = backlog.removeNewest(future);
        if (job == null) {
            return false;
        }
        boolean unused = future.compareAndSetOwner(futures.accepted, futures.inline);
        workers.tasksRemoved();
        workers.runNested(job);
        return true;
    }

    @Override
    public boolean keepsInterruptsApart() {
        return inlining != null;
    }

    @Override
    public boolean hasStarted(FutureTask<?> future) {
        return future.runner() != null || future.hasOutcome();
    }

    @Override
    public boolean hasIdleWorker() {
        return workers.hasWorkerToSpare();
    }

    @Override
    public void setOwned(Future<?> future, boolean owned) {
        if (future instanceof FutureTask<?> own) {
            own.setOwner(owned ? futures.created : null);
        }
    }
}
