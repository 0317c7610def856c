package dev.baton.executor.internal.backlog;

import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/**
 * One worker's part of a {@link StealingBacklog}. It outlives its worker and passes to a later one, and thieves visit
 * it meanwhile, so a worker that dies or retires has no task to hand over. Only the worker writes the fields.
 */
public final class WorkerDeques {
    static final ThreadLocal<WorkerDeques> CURRENT = new ThreadLocal<>();

    final StealingBacklog backlog;
    final AtomicBoolean occupied = new AtomicBoolean(true);

    /** What the worker has submitted. */
    final WorkDeque tasks = new WorkDeque();

    /** The right sides that its calls of {@code forkJoin} offer. Those calls take back whatever nobody steals. */
    public final WorkDeque forks = new WorkDeque();

    /** Whether the worker has forked and not yet joined, and so may offer more. */
    public volatile boolean forking;

    /** The innermost of the futures on the worker's stack, if it is one that a work-stealing pool made. */
    public @Nullable Future<?> running;

    /** How many jobs the worker is running in the middle of others. */
    public int nesting;

    int turn;
    int nextVictim;

    WorkerDeques(StealingBacklog backlog) {
        this.backlog = backlog;
    }

    /** Those of the calling thread, if it is a worker of any work-stealing pool. */
    public static @Nullable WorkerDeques current() {
        return CURRENT.get();
    }
}
