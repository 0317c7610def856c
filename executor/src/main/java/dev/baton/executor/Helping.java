package dev.baton.executor;

import dev.baton.executor.internal.backlog.Envelope;
import dev.baton.executor.internal.backlog.StealingBacklog;
import dev.baton.executor.internal.backlog.WorkerDeques;
import dev.baton.sync.internal.Backoff;
import dev.baton.sync.internal.Parker;
import dev.baton.sync.internal.StackGuard;
import dev.baton.sync.internal.WaitMode;
import java.util.Objects;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/**
 * What a worker of a {@link WorkStealingPool} does while it waits for a future.
 *
 * <p>A job that it runs meanwhile <em>buries</em> the waiting task, which cannot go on until that job returns. Any job
 * at all might wait for the buried task, and then neither would end. So the worker runs only what it was waiting for
 * anyway: the awaited task, or a side that this task has forked and must join, and so on down. Helping therefore adds
 * no wait that the program did not have, and a stack never holds more than one path through the recursion.
 */
final class Helping implements FutureWaits.Inlining {
    /** Bounds the cost of a fork. Helpers further up are only a chance missed: a forker takes back what it offers. */
    private static final int MOST_ANCESTORS = 32;

    /** A check of the stack costs several times a small task, so only a deep recursion pays for one. */
    private static final int UNCHECKED_NESTING = 48;

    private final Workers workers;
    private final StealingBacklog backlog;
    private final Backoff backoff = new Backoff();

    Helping(Workers workers, StealingBacklog backlog) {
        this.workers = workers;
        this.backlog = backlog;
    }

    @Override
    public boolean tryRun(FutureTask<?> future) {
        WorkerDeques own = Objects.requireNonNull(backlog.own());
        if (own.nesting > UNCHECKED_NESTING) {
            // Or an overflow could take the task out of the backlog and never end its future.
            StackGuard.reserve();
        }
        Runnable job = backlog.removeNewest(future);
        if (job == null) {
            return false;
        }
        workers.tasksRemoved();
        runNested(own, job);
        return true;
    }

    /** Runs a job in the middle of another, and keeps the interrupts of the two apart. */
    private void runNested(WorkerDeques own, Runnable job) {
        NestableFuture<?> buried = (NestableFuture<?>) own.running;
        if (buried != null) {
            buried.cover();
        }
        boolean interrupted = Thread.interrupted();
        own.running = null;
        own.nesting++;
        try {
            interruptIfStopping();
            workers.runNested(job);
        } finally {
            own.nesting--;
            own.running = buried;
            // Any other interrupt is of unknown origin, and the buried task may be the one that it was meant for.
            if (Envelope.taskOf(job) instanceof Future<?> nested && nested.isCancelled()) {
                Thread.interrupted();
            }
            if ((buried != null && buried.uncover()) || interrupted) {
                Thread.currentThread().interrupt();
            }
            interruptIfStopping();
        }
    }

    /** The one interrupt of {@code shutdownNow} is meant for everything that the thread runs. */
    void interruptIfStopping() {
        if (workers.ctl.hasReached(RunState.STOP) && workers.isCallerAWorker()) {
            Thread.currentThread().interrupt();
        }
    }

    @Override
    public void help(FutureTask<?> future) throws InterruptedException {
        if (future instanceof NestableFuture<?> awaited) {
            StackGuard.reserve();
            WorkerDeques own = Objects.requireNonNull(backlog.own());
            while (!awaited.hasOutcome()) {
                WaitMode.throwIfInterrupted();
                if (!runForkOf(awaited, own)
                        && !backoff.spinUntil(awaited, this::isDoneOrForking, Long.MAX_VALUE)
                        && !park(awaited)) {
                    return;
                }
            }
        }
    }

    private boolean runForkOf(NestableFuture<?> awaited, WorkerDeques own) {
        for (WorkerDeques victim : backlog.all()) {
            Runnable job = victim.peekFork();
            if (job != null && isPartOf(job, awaited) && victim.removeFork(job, /* byOwner= */ false)) {
                runNested(own, job);
                return true;
            }
        }
        return false;
    }

    private boolean isDoneOrForking(NestableFuture<?> awaited) {
        for (WorkerDeques victim : backlog.all()) {
            Runnable job = victim.peekFork();
            if (job != null && isPartOf(job, awaited)) {
                return true;
            }
        }
        return awaited.hasOutcome();
    }

    private static boolean isPartOf(Runnable job, NestableFuture<?> awaited) {
        // The job was read without the deque's lock. That is safe because its task and the parents are final fields.
        NestableFuture<?> ancestor = ((NestableFuture<?>) Envelope.taskOf(job)).parent();
        for (int level = 1; ancestor != null && ancestor != awaited && level < MOST_ANCESTORS; level++) {
            ancestor = ancestor.parent();
        }
        return ancestor == awaited;
    }

    /** Returns false, without parking, if the future has a helper already. */
    private boolean park(NestableFuture<?> awaited) {
        if (!awaited.enlistHelper()) {
            return false;
        }
        try {
            workers.deadlocks.enter(threads -> FutureWaits.dependsOn(awaited, threads));
            if (!isDoneOrForking(awaited)) {
                Parker.park(awaited);
            }
            return true;
        } finally {
            awaited.delistHelper();
            workers.deadlocks.leave();
        }
    }

    /** Called once a fork of this parent is on offer. Wakes the nearest worker that may run it. */
    static void wakeHelperOf(@Nullable NestableFuture<?> parent) {
        NestableFuture<?> ancestor = parent;
        for (int level = 1; ancestor != null && !ancestor.wakeHelper() && level < MOST_ANCESTORS; level++) {
            ancestor = ancestor.parent();
        }
    }
}
