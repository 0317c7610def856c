package dev.baton.executor.internal.backlog;

import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/**
 * One worker's part of a {@link StealingBacklog}. It outlives its worker and passes to a later one, and thieves visit
 * it meanwhile, so a worker that dies or retires has no task to hand over.
 */
public final class WorkerDeques {
    static final ThreadLocal<WorkerDeques> CURRENT = new ThreadLocal<>();

    // Keeps the fields that one worker writes for every task off the cache line of another's.
    long padding1, padding2, padding3, padding4, padding5, padding6, padding7, padding8;

    final StealingBacklog backlog;
    final AtomicBoolean occupied = new AtomicBoolean(true);

    /** What the worker has submitted. */
    final WorkDeque tasks = new WorkDeque();

    /** The right sides that its calls of {@code forkJoin} offer. Those calls take back whatever nobody steals. */
    final WorkDeque forks = new WorkDeque();

    /** Saves most calls of {@code forkJoin} from counting. Whoever takes a fork clears it. */
    private volatile boolean enoughForks;

    /** Whether the worker has forked and not yet joined, and so may offer more. */
    public volatile boolean forking;

    // Only the worker uses the rest.

    /** The innermost of the futures on the worker's stack, if it is one that a work-stealing pool made. */
    public @Nullable Future<?> running;

    /** How many jobs the worker is running in the middle of others. */
    public int nesting;

    /** Whether a fork has gone unstolen since the outermost one was offered. */
    public boolean tookForkBack;

    int turn;
    int nextVictim;

    WorkerDeques(StealingBacklog backlog) {
        this.backlog = backlog;
    }

    /** Those of the calling thread, if it is a worker of any work-stealing pool. */
    public static @Nullable WorkerDeques current() {
        return CURRENT.get();
    }

    /** Whether there were enough at the last count, and none has been taken since. */
    public boolean hasEnoughForks() {
        return enoughForks;
    }

    /** Only for the worker. */
    public boolean hasFewerForksThan(int enough) {
        if (forks.size() >= enough) {
            // Before a second count: or this write could undo a thief's, and the worker would offer no more.
            enoughForks = true;
            if (forks.size() >= enough) {
                return false;
            }
            enoughForks = false;
        }
        return true;
    }

    /** The oldest fork, which may have left by now. */
    public @Nullable Runnable peekFork() {
        return forks.peekOldest();
    }

    @Nullable
    Runnable pollFork() {
        return noteTaken(forks.pollOldest());
    }

    public boolean removeFork(Runnable fork, boolean byOwner) {
        return noteTaken(forks.remove(fork, byOwner)) != null;
    }

    private @Nullable Runnable noteTaken(@Nullable Runnable fork) {
        if (fork != null && enoughForks) {
            enoughForks = false;
        }
        return fork;
    }
}
