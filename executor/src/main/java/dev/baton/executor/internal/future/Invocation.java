package dev.baton.executor.internal.future;

import static dev.baton.sync.internal.WaitMode.TIMED;

import dev.baton.executor.FutureTask;
import dev.baton.executor.internal.Arguments;
import dev.baton.executor.internal.Wrapper;
import dev.baton.executor.internal.admission.Room;
import dev.baton.sync.internal.WaitMode;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.RunnableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/** One call of {@code invokeAll} or {@code invokeAny}: a batch of futures, and how long the caller will wait. */
public record Invocation<T extends @Nullable Object>(
        Executor executor, FutureHost host, Room room, List<RunnableFuture<T>> futures, WaitMode mode, long deadline) {

    /** How soon a worker in {@code invokeAny} looks again whether the others are still free to run its tasks. */
    private static final long LOOK_AGAIN_NANOS = TimeUnit.MILLISECONDS.toNanos(1);

    /** Runs the tasks until all are done or time is up, and cancels what is left. */
    public List<Future<T>> all() throws InterruptedException {
        boolean finished = false;
        try {
            finished = submitAll() && awaitAll();
            return new ArrayList<>(futures);
        } finally {
            if (!finished) {
                cancelAll(futures, true);
            }
        }
    }

    private boolean submitAll() throws InterruptedException {
        for (RunnableFuture<T> future : futures) {
            if (isOverdue()) {
                return false;
            }
            submit(future);
        }
        return true;
    }

    /** Last first: tasks tend to finish in order, so the caller parks about once rather than once for each. */
    private boolean awaitAll() throws InterruptedException {
        for (int index = 0; index < futures.size() && mayRunInline(); index++) {
            host.runInline(futures.get(index));
        }
        for (int index = futures.size() - 1; index >= 0; index--) {
            if (!await(futures.get(index))) {
                return false;
            }
        }
        return true;
    }

    /** Runs the tasks until one succeeds, all have failed or time is up, and cancels the rest. */
    public T any() throws InterruptedException, ExecutionException, TimeoutException {
        Arguments.require(!futures.isEmpty(), "tasks must hold at least one task", futures);
        Race<T> race = new Race<>(futures.size());
        host.setOwned(race, true);
        List<Race<T>.Entrant> entrants = new ArrayList<>();
        try {
            for (RunnableFuture<T> future : futures) {
                if (race.isDone() || (!entrants.isEmpty() && isOverdue())) {
                    break;
                }
                // The pool deals with the entrant, and must not report its task twice.
                host.setOwned(future, false);
                Race<T>.Entrant entrant = race.new Entrant(future);
                entrants.add(entrant);
                submit(entrant);
            }
            for (int index = 0; index < entrants.size() && !race.isDone() && mayRunInline(); index++) {
                runInlineAsLastResort(race, entrants.get(index));
            }
            if (!host.await(race, mode, deadline)) {
                throw new TimeoutException("No task succeeded in time");
            }
            return race.result();
        } finally {
            cancelAll(entrants, false);
        }
    }

    /** Any entrant may be the one that never ends, so the caller runs one only while no other worker is free. */
    private void runInlineAsLastResort(Race<T> race, Race<T>.Entrant entrant) throws InterruptedException {
        while (host.hasIdleWorker() && !host.hasStarted(entrant)) {
            if (host.await(race, TIMED, TIMED.deadlineAfter(LOOK_AGAIN_NANOS))) {
                return;
            }
        }
        race.inline = entrant;
        try {
            if (!race.isDone() && host.runInline(entrant) && entrant.isCancelled() && !host.keepsInterruptsApart()) {
                // The winner's interrupt was meant for the loser.
                Thread.interrupted();
            }
        } finally {
            race.inline = null;
        }
    }

    /** A wait for room is part of the call's wait: it keeps to the same deadline, and an interrupt ends it alike. */
    private void submit(Runnable task) throws InterruptedException {
        try {
            if (mode == TIMED && room.everWaits()) {
                room.withDeadline(deadline, () -> executor.execute(task));
            } else {
                executor.execute(task);
            }
        } catch (RejectedExecutionException rejection) {
            if (room.blocks() && Thread.interrupted()) {
                throw new InterruptedException(rejection.getMessage());
            }
            throw rejection;
        }
    }

    private boolean mayRunInline() {
        return mode != TIMED && host.mayRunInline();
    }

    /** Any future but our own may do something of its own in {@code get}. */
    private boolean await(Future<?> future) throws InterruptedException {
        if (future.getClass() == FutureTask.class || (future instanceof FutureTask && future instanceof Wrapper)) {
            return host.await((FutureTask<?>) future, mode, deadline);
        }
        try {
            if (!future.isDone()) {
                Object unused =
                        mode == TIMED ? future.get(mode.nanosUntil(deadline), TimeUnit.NANOSECONDS) : future.get();
            }
            return true;
        } catch (ExecutionException | CancellationException doneAllTheSame) {
            return true;
        } catch (TimeoutException late) {
            return false;
        }
    }

    private boolean isOverdue() {
        return mode.nanosUntil(deadline) <= 0;
    }

    /** Last first, or a worker freed by one cancellation would start a task that is about to get the next. */
    private static void cancelAll(List<? extends Future<?>> futures, boolean interrupt) {
        for (int index = futures.size() - 1; index >= 0; index--) {
            futures.get(index).cancel(interrupt);
        }
    }
}
