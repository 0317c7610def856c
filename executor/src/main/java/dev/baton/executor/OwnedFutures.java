package dev.baton.executor;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.baton.executor.FutureOwner.Standing;
import dev.baton.executor.internal.Overrides;
import dev.baton.executor.internal.backlog.Backlog;
import dev.baton.executor.internal.backlog.Envelope;
import dev.baton.executor.internal.future.CancelledTasks;
import dev.baton.executor.internal.future.Failure;
import dev.baton.executor.internal.future.ForeignFutures;
import dev.baton.executor.internal.future.UnreadFailures;
import dev.baton.executor.internal.monitor.Ending;
import dev.baton.executor.internal.monitor.Log;
import dev.baton.executor.internal.monitor.Monitor;
import dev.baton.executor.internal.monitor.TaskNames;
import java.lang.ref.WeakReference;
import java.util.concurrent.Future;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Follows a pool's futures from {@code execute} to their end, and is the one way out for a task that will never run. */
final class OwnedFutures {
    /** The latest failure of one of our futures inside a wrapper, which may be a future that shows it again. */
    private static final ThreadLocal<WeakReference<Throwable>> REPORTED_FROM_WRAPPER = new ThreadLocal<>();

    private final WeakReference<OwnedFutures> link = new WeakReference<>(this);
    final FutureOwner created = new FutureOwner(Standing.CREATED, link, null);
    final FutureOwner accepted = new FutureOwner(Standing.ACCEPTED, link, null);
    final FutureOwner inline = new FutureOwner(Standing.INLINE, link, null);
    private final FutureOwner refused = new FutureOwner(Standing.REFUSED, link, null);

    final FutureWaits waits;
    final HiddenFutures hidden;
    final UnreadFailures unreadFailures = new UnreadFailures();
    private final Workers workers;
    private final Monitor monitor;
    private final boolean freesWorkersEarly;

    /** Null if a sweep would skip code of the user's: a hook, a decorator's wrapper, or a queue's accounts. */
    private final @Nullable CancelledTasks sweeper;

    OwnedFutures(Workers workers, Backlog backlog, Monitor monitor, Overrides overrides, PoolBuilder settings) {
        this.workers = workers;
        this.monitor = monitor;
        waits = new FutureWaits(this, workers, backlog, settings.runsAwaitedTasksInline);
        hidden = new HiddenFutures(overrides.include("execute"));
        boolean hasAfterExecute = overrides.include("afterExecute");
        freesWorkersEarly = backlog.handsOff() && !hasAfterExecute;
        boolean sweeps = backlog.isPlain()
                && !hasAfterExecute
                && !overrides.include("beforeExecute")
                && (settings.taskDecorator == null || settings.taskDecorator == MdcDecorator.INSTANCE);
        sweeper = sweeps ? new CancelledTasks(backlog, this::claimForSweep, this::afterSweep) : null;
    }

    // Coming in.

    <F extends FutureTask<?>> F own(F future) {
        future.setOwner(created);
        return future;
    }

    /** Called before any worker can see the task. A future becomes this pool's, whoever made it. */
    void adopt(Runnable task) {
        hidden.noteArrival(task);
        if (task instanceof FutureTask<?> future) {
            future.setOwner(accepted);
        }
    }

    /** The pool did not accept the task after all. */
    void disown(Runnable task) {
        if (task instanceof FutureTask<?> future
                && replaceOwner(future, refused).isCounted()) {
            // Cancelled while it was being submitted, and counted as such.
            monitor.taskAccepted();
        }
    }

    /** Removes cancelled futures from a full backlog until the job is accepted. */
    boolean reclaimRoomFor(Runnable job, Predicate<Runnable> tryAccept) {
        return sweeper != null && sweeper.makeRoomFor(job, tryAccept);
    }

    // What a future reports.

    /**
     * The task has ended, and its waiters are about to wake. One may submit again at once, and with no buffer would be
     * rejected unless its worker already counted as idle. That is safe only if no hook can hold the worker up.
     */
    void finishing(FutureTask<?> future) {
        if (freesWorkersEarly && future.owner() == accepted && Tasks.isPlain(future)) {
            workers.countCallerAs(/* busy= */ false);
        }
    }

    void failed(FutureTask<?> future, Object source, Failure failure) {
        unreadFailures.follow(future, failure, monitor.poolName, TaskNames.of(source));
        if (future.owner() == created) {
            REPORTED_FROM_WRAPPER.set(new WeakReference<>(failure.peek()));
        }
        monitor.taskFailed(future, failure.peek());
    }

    void cancelled(FutureTask<?> future) {
        FutureOwner owner = future.owner();
        boolean sweepable =
                sweeper != null && future.runner() == null && (Tasks.isPlain(future) || future instanceof AsyncTask);
        if ((owner == accepted || owner == inline)
                && future.compareAndSetOwner(owner, sweepable ? FutureOwner.SWEEPABLE : FutureOwner.COUNTED)) {
            monitor.taskCancelled();
            if (sweepable && sweeper != null) {
                sweeper.noteCancellation();
                workers.roomMade.signal();
            }
        }
    }

    // Going out.

    /** A worker has had its turn with the future. Returns what the worker should count, if anything. */
    @Nullable
    Ending ran(FutureTask<?> future) {
        Ending turn = future.endingOfTurn();
        if (turn != null) {
            if (turn == Ending.CANCELLED) {
                monitor.taskCancelled();
            }
            return turn;
        }
        if (!future.hasOutcome()) {
            // This turn is about to be counted, so a later cancellation must not be.
            boolean unused = future.compareAndSetOwner(accepted, created) || future.compareAndSetOwner(inline, created);
        }
        Ending ending = future.ending();
        return ending == Ending.CANCELLED && countOnce(future, FutureOwner.COUNTED) == FutureOwner.SWEPT
                ? null
                : ending;
    }

    /** A worker has run a task that is somebody else's future, and so has kept any failure to itself. */
    Ending ranForeign(Runnable task, Future<?> future, Monitor.@Nullable TaskRun timed) {
        Throwable failure = ForeignFutures.failureOf(future);
        monitor.taskEnded(timed, failure);
        if (failure != null) {
            WeakReference<Throwable> reported = REPORTED_FROM_WRAPPER.get();
            REPORTED_FROM_WRAPPER.remove();
            if (reported == null || !reported.refersTo(failure)) {
                monitor.taskFailed(task, failure);
            }
            return Ending.THREW;
        }
        if (ForeignFutures.isCancelled(future)) {
            monitor.taskCancelled();
            return Ending.CANCELLED;
        }
        return Ending.RETURNED;
    }

    /** Gives up for good on an accepted task that has left the backlog: counts it, and ends it if it is a future. */
    void drop(Runnable job, @Nullable String reason) {
        Runnable task = Envelope.taskOf(job);
        if (task instanceof FutureTask<?> future) {
            countOnce(future, new FutureOwner(Standing.COUNTED, null, future.hasOutcome() ? null : reason));
        } else {
            monitor.taskCancelled();
        }
        cancel(task);
    }

    /** Releases whoever waits for the task. The JDK makes no such call, so it must not get the caller an exception. */
    void cancel(Runnable task) {
        try {
            if (task instanceof Future<?> future && !future.isCancelled()) {
                Runnable carried = task instanceof ScheduledTask<?> timed ? timed.command() : null;
                if (future.cancel(false) && carried != null) {
                    // A scheduled pool puts a future of its own around every task, even around another future.
                    cancel(carried);
                }
            }
            Runnable inside = hidden.unwrap(task);
            if (inside != task) {
                cancel(inside);
            }
        } catch (RuntimeException | Error failure) {
            Log.cancelFailed(monitor.poolName, failure);
        }
    }

    private boolean claimForSweep(Runnable job) {
        if (Envelope.taskOf(job) instanceof FutureTask<?> future
                && future.owner() == FutureOwner.SWEEPABLE
                && future.compareAndSetOwner(FutureOwner.SWEEPABLE, FutureOwner.SWEPT)) {
            noteDeparture();
            monitor.taskSwept();
        }
        // Again if it is still there: a sweep may have failed after its claim.
        return Envelope.taskOf(job) instanceof FutureTask<?> future && future.owner() == FutureOwner.SWEPT;
    }

    private void afterSweep() {
        monitor.taskRemoved();
        workers.tasksRemoved();
    }

    @CanIgnoreReturnValue
    private FutureOwner countOnce(FutureTask<?> future, FutureOwner counted) {
        FutureOwner previous = replaceOwner(future, counted);
        if (!previous.isCounted()) {
            monitor.taskCancelled();
        }
        return previous;
    }

    private FutureOwner replaceOwner(FutureTask<?> future, FutureOwner replacement) {
        FutureOwner previous = future.getAndSetOwner(replacement);
        if (previous == FutureOwner.SWEEPABLE) {
            noteDeparture();
        }
        return previous == null ? created : previous;
    }

    private void noteDeparture() {
        if (sweeper != null) {
            sweeper.noteDeparture();
        }
    }
}
