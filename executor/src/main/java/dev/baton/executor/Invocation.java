package dev.baton.executor;

import static dev.baton.sync.internal.WaitMode.INTERRUPTIBLE;
import static dev.baton.sync.internal.WaitMode.TIMED;

import dev.baton.sync.internal.WaitMode;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.RunnableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/** One call of {@code invokeAll} or {@code invokeAny}: a batch of tasks, and how long the caller will wait. */
final class Invocation<T extends @Nullable Object> {
    private final ThreadPoolExecutor pool;
    private final List<RunnableFuture<T>> futures;
    private final WaitMode mode;
    private final long deadline;

    /** Makes every future before any is submitted, so that a null task starts nothing. */
    private Invocation(ThreadPoolExecutor pool, Collection<? extends Callable<T>> tasks, WaitMode mode, long nanos) {
        this.pool = pool;
        this.mode = mode;
        this.deadline = mode.deadlineAfter(nanos);
        this.futures = new ArrayList<>(Objects.requireNonNull(tasks, "tasks").size());
        for (Callable<T> task : tasks) {
            futures.add(pool.newTaskFor(Objects.requireNonNull(task, "tasks contains null")));
        }
    }

    static <T extends @Nullable Object> Invocation<T> untimed(
            ThreadPoolExecutor pool, Collection<? extends Callable<T>> tasks) {
        return new Invocation<>(pool, tasks, INTERRUPTIBLE, 0);
    }

    static <T extends @Nullable Object> Invocation<T> timed(
            ThreadPoolExecutor pool, Collection<? extends Callable<T>> tasks, long timeout, TimeUnit unit) {
        return new Invocation<>(
                pool, tasks, TIMED, Objects.requireNonNull(unit, "unit").toNanos(timeout));
    }

    /** Runs the tasks until all are done or time is up, and cancels what is left. */
    List<Future<T>> all() throws InterruptedException {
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
        for (RunnableFuture<T> future : futures) {
            runInlineIfAllowed(future);
        }
        for (int index = futures.size() - 1; index >= 0; index--) {
            if (!await(futures.get(index))) {
                return false;
            }
        }
        return true;
    }

    /** Runs the tasks until one succeeds, all have failed or time is up, and cancels the rest. */
    Race<T> any() throws InterruptedException {
        Arguments.require(!futures.isEmpty(), "tasks must hold at least one task", futures);
        Race<T> race = new Race<>(pool.futures, futures.size());
        List<FutureTask<T>> entrants = new ArrayList<>();
        try {
            for (RunnableFuture<T> future : futures) {
                if (race.isDone() || (!entrants.isEmpty() && isOverdue())) {
                    break;
                }
                FutureTask<T> entrant = race.enter(future);
                entrants.add(entrant);
                submit(entrant);
            }
            for (int index = 0; index < entrants.size() && !race.isDone(); index++) {
                runInlineIfAllowed(entrants.get(index));
            }
            boolean unused = await(race);
            return race;
        } finally {
            race.close();
            cancelAll(entrants, false);
        }
    }

    /** A wait for room is part of the call's wait: it keeps to the same deadline, and an interrupt ends it alike. */
    private void submit(Runnable task) throws InterruptedException {
        BackPressure backPressure = pool.backPressure;
        try {
            if (mode == TIMED && backPressure != null) {
                backPressure.withDeadline(deadline, () -> pool.execute(task));
            } else {
                pool.execute(task);
            }
        } catch (RejectedExecutionException rejection) {
            if (backPressure != null && Thread.interrupted()) {
                throw new InterruptedException(rejection.getMessage());
            }
            throw rejection;
        }
    }

    private void runInlineIfAllowed(Future<?> future) {
        if (mode != TIMED && future instanceof FutureTask<?> own) {
            pool.futures.runInlineIfAllowed(own);
        }
    }

    /** Waits without reading the outcome where it can, so that a failure that the caller ignores is still logged. */
    private boolean await(Future<?> future) throws InterruptedException {
        if (future instanceof FutureTask<?> own) {
            if (mode == TIMED) {
                return own.await(mode.nanosUntil(deadline));
            }
            own.await();
            return true;
        }
        try {
            Object unused = mode == TIMED ? future.get(mode.nanosUntil(deadline), TimeUnit.NANOSECONDS) : future.get();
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
