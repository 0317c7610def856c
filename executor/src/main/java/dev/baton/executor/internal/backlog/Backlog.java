package dev.baton.executor.internal.backlog;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The work that a pool has accepted and not started. Pools differ in this, and share all else.
 *
 * <p>A <i>task</i> is what the user submitted. A <i>job</i> is what a worker runs: the task itself, or its {@link
 * Envelope}. A backlog deals in jobs.
 */
public interface Backlog {
    /** What {@code getQueue} shows. */
    BlockingQueue<Runnable> queue();

    /** Must be ordered before the caller's next volatile read, as an unlock or a volatile write is. */
    boolean offer(Runnable job);

    Runnable take() throws InterruptedException;

    @Nullable
    Runnable poll(long nanos) throws InterruptedException;

    /** As {@link #poll}, for a worker that may not leave a job behind, and so need not time out while there is one. */
    default @Nullable Runnable pollAsLastWorker(long nanos) throws InterruptedException {
        return poll(nanos);
    }

    /** Gives a busy worker its next job without waiting. Null sends the worker the long way round, to {@link #take}. */
    @Nullable
    Runnable pollReady();

    /** Undoes the {@code offer} of this very job. Returns false if somebody has taken it. */
    boolean withdraw(Runnable job);

    /** Removes a job whose task equals this one. */
    boolean remove(@Nullable Runnable task);

    /** Removes the jobs that match. A worker may still get one of them first. */
    void removeIf(Predicate<Runnable> filter);

    /** Removes the jobs that match, and returns exactly those that nobody else got. They should be among the oldest. */
    default List<Runnable> withdrawAll(Predicate<Runnable> filter) {
        List<Runnable> matches = new ArrayList<>();
        removeIf(job -> filter.test(job) && !matches.add(job));
        return matches.stream().filter(this::withdraw).toList();
    }

    /** Removes every job. */
    List<Runnable> drain();

    boolean isEmpty();

    int size();

    /** Removes and returns the job of this very task, which is likely to be among the newest. */
    @Nullable
    Runnable removeNewest(Runnable task);

    /** Removes one job that matches, looking first at the oldest and the newest. Only if {@link #isPlain}. */
    default boolean removeOne(Predicate<Runnable> filter) {
        return false;
    }

    /** Whether the caller is user code that runs under this backlog's lock, and so must not remove from it. */
    default boolean isLockedByCaller() {
        return false;
    }

    /** Whether this is a queue of the user's own class, which should get only the calls that the JDK's pool makes. */
    default boolean isSubclassed() {
        return false;
    }

    /** Whether this is our own code throughout: nobody can tell how it is called, and {@link #size} is cheap. */
    default boolean isPlain() {
        return true;
    }

    /** Called by each worker before its first job. */
    default void workerStarted() {}

    /** Called by each worker after its last job. */
    default void workerEnded() {}

    /** Whether tasks are expected to add tasks and wait for them, so that a queued job may hold up a worker. */
    default boolean isForSubtasks() {
        return false;
    }

    /** Whether this holds nothing, and accepts a job exactly when a worker waits for one. */
    default boolean handsOff() {
        return false;
    }

    /** As {@link #offer}, after waiting for room. Only a backlog that is a blocking queue does either. */
    default boolean offerWithin(Runnable job, long nanos) throws InterruptedException {
        return false;
    }

    /** Whether an envelope would stay hidden from users, so that a task may be given one just for a recording. */
    default boolean hidesEnvelopes() {
        return false;
    }
}
