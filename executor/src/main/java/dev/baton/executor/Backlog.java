package dev.baton.executor;

import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The work that the pool has accepted and not started: the user's queue, and whatever a feature keeps beside it.
 *
 * <p>A <i>task</i> is what the user submitted. A <i>job</i> is what a worker runs: the task itself, or a {@link Job}
 * if tasks have a context.
 */
interface Backlog {
    boolean offer(Runnable job);

    Runnable take() throws InterruptedException;

    @Nullable
    Runnable poll(long nanos) throws InterruptedException;

    /** Removes the job that would start next, without waiting. */
    @Nullable
    Runnable poll();

    /** Undoes the {@code offer} of this very job. Returns false if somebody has taken it. */
    boolean withdraw(Runnable job);

    /** Removes the first task equal to this one, and returns its job. */
    @Nullable
    Runnable remove(@Nullable Runnable task);

    /** Removes the matching tasks from the queue, and returns them. A worker may have taken one of them first. */
    List<Runnable> removeIf(Predicate<Runnable> filter);

    /** Removes everything, and returns the tasks. */
    List<Runnable> drain();

    boolean isEmpty();

    int size();
}
