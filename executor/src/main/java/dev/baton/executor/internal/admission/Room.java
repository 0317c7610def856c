package dev.baton.executor.internal.admission;

import static java.util.concurrent.TimeUnit.MICROSECONDS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import dev.baton.executor.internal.backlog.Backlog;
import dev.baton.sync.ReentrantLock;
import dev.baton.sync.internal.Backoff;
import dev.baton.sync.internal.Parker;
import dev.baton.sync.internal.StackGuard;
import dev.baton.sync.internal.WaitMode;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The one wait for room. A refused submitter waits if it was told to block, or if room is <em>imminent</em>: a worker
 * is free, and only has yet to reach the queue. Either way it then submits again from the top. It does not wait in the
 * queue's {@code put}, which a shutdown could not end.
 *
 * <p>Blocked submitters line up on a lock, and take turns to look for room. Room made behind the pool's back, through
 * {@code getQueue()}, gives no signal, so the first in line also looks again now and then.
 */
public final class Room {
    /** The limit of a pool whose submitters do not block. */
    public static final long NEVER_BLOCKS = -1;

    private static final long SHORTEST_PAUSE_NANOS = MICROSECONDS.toNanos(100);
    private static final long LONGEST_PAUSE_NANOS = MILLISECONDS.toNanos(50);

    /** A worker that has been woken on another processor mostly runs within this time. */
    private static final long WAKE_UP_NANOS = MICROSECONDS.toNanos(10);

    /** Ends the wait for a free worker that is held up in a decorator, a listener or its own start. */
    private static final long IMMINENT_NANOS = SECONDS.toNanos(1);

    /** With this many idle, another thread helps nobody. Until then a pool with a buffer grows as the JDK's does. */
    private static final int MANY_IDLE_WORKERS = 32;

    private record CallersDeadline(Room room, long nanos) {}

    private static final ThreadLocal<CallersDeadline> CALLERS_DEADLINE = new ThreadLocal<>();

    private final WorkerSupply workers;
    private final IdleWorkers idle;
    private final Backlog backlog;
    private final RoomSignal roomMade;
    private final long blockNanos;
    private final boolean handsOff;
    private final boolean growsEagerly;
    private final ReentrantLock line;
    private final Backoff backoff = new Backoff();

    /** Guarded by the line. Short after a signal, which may have come just ahead of the room. */
    private long pause = SHORTEST_PAUSE_NANOS;

    // Volatile only so that no thread reads half of one. A lost update only moves the next nap.
    private volatile long betweenNaps = SHORTEST_PAUSE_NANOS;
    private volatile long nextNapAt = System.nanoTime();

    public Room(
            WorkerSupply workers,
            IdleWorkers idle,
            Backlog backlog,
            RoomSignal roomMade,
            long blockNanos,
            boolean growsEagerly) {
        this.workers = workers;
        this.idle = idle;
        this.backlog = backlog;
        this.roomMade = roomMade;
        this.blockNanos = blockNanos;
        this.handsOff = backlog.handsOff();
        this.growsEagerly = growsEagerly;
        // A queue of the user's own may have room for one submitter's task and not for another's.
        line = new ReentrantLock(/* fair= */ backlog.isSubclassed());
    }

    public boolean blocks() {
        return blockNanos != NEVER_BLOCKS;
    }

    public boolean everWaits() {
        return blocks() || handsOff || growsEagerly;
    }

    /**
     * Offers a refused job again for a moment, if workers are idle. They lack only a processor to make room. A new thread
     * would make that worse, and so call for the next.
     *
     * <p>In a hand-off one idle worker is enough, since it takes this very job. In a buffer it would take an older one, which
     * may wait for this one. And under caller-runs a pool had better fill up, so that its submitter works too.
     */
    public boolean offerToIdleWorkers(Runnable job, boolean callerRuns) {
        int enough = handsOff && !callerRuns ? 1 : MANY_IDLE_WORKERS;
        if (idle.count() < enough || backlog.isSubclassed() || !callerMayPause()) {
            return false;
        }
        long limit = callersNanosLeft();
        try {
            // A spin alone would keep this processor from the workers, and leave them all to share another.
            return backoff.yieldUntil(job, backlog::offer, limit)
                    || offerWithin(job, Math.min(limit, SHORTEST_PAUSE_NANOS));
        } catch (InterruptedException interrupt) {
            Thread.currentThread().interrupt();
            return false;
        }
    }

    /**
     * Submits a job again for a moment, to a full pool that has an idle worker. That one may have lost its processor while it
     * backed off. No job can wake it then, and a whole time slice of them would be rejected.
     */
    public boolean standBack(Runnable job, Predicate<Runnable> tryAccept) {
        // Below the maximum it was the thread factory that refused, and each try would call it again.
        if (workers.workerCount() < workers.limits().maximum()
                || !workers.isRunning()
                || backlog.isSubclassed()
                || !callerMayPause()) {
            return false;
        }
        return backoff.yieldUntil(job, tryAccept, Long.MAX_VALUE) || napAndRetry(job, tryAccept);
    }

    /**
     * Leaves this processor free for a worker that is waiting for another. A timed offer would not: the worker's first take
     * would wake it. Naps lie apart, and further after each that fails, since the submitter may have better use for the time.
     */
    private boolean napAndRetry(Runnable job, Predicate<Runnable> tryAccept) {
        long overdue = System.nanoTime() - nextNapAt;
        if (overdue < 0) {
            return false;
        }
        // Read before the nap, or submitters that nap together would each double it. Old failures say nothing.
        long before = overdue > LONGEST_PAUSE_NANOS ? SHORTEST_PAUSE_NANOS : betweenNaps;
        boolean accepted = Backoff.spinBriefly(job, tryAccept, WAKE_UP_NANOS);
        if (!accepted) {
            Parker.sleep(this, 2 * WAKE_UP_NANOS);
            accepted = tryAccept.test(job);
        }
        long between = accepted ? SHORTEST_PAUSE_NANOS : Math.min(2 * before, LONGEST_PAUSE_NANOS);
        betweenNaps = between;
        nextNapAt = System.nanoTime() + between;
        return accepted;
    }

    /**
     * A virtual thread might not get its carrier back until a task has ended. An interrupted one would have to put its status
     * back, through a method that it may override.
     */
    private static boolean callerMayPause() {
        return !Parker.isVirtualThread() && !Thread.currentThread().isInterrupted();
    }

    /** Waits until the job is accepted, and returns true; or until waiting is over or pointless. */
    public boolean await(Runnable job, Predicate<Runnable> tryAccept) {
        if (!blocks() && !isImminent()) {
            // Room may have come since the refusal, and so no longer be imminent.
            return tryAccept.test(job);
        }
        StackGuard.reserve();
        long limit = Math.min(blocks() ? blockNanos : Long.MAX_VALUE, callersNanosLeft());
        // A worker that blocked could be the very one that has to make room.
        boolean blocking = blocks() && !workers.isCallerAWorker() && !Refusal.isBeingRetried();
        long deadline = WaitMode.TIMED.deadlineAfter(blocking ? limit : Math.min(limit, IMMINENT_NANOS));
        try {
            if (!blocking) {
                return retry(job, tryAccept, deadline, false);
            }
            do {
                if (!line.tryLock(WaitMode.TIMED.nanosUntil(deadline), NANOSECONDS)) {
                    return false;
                }
                try {
                    long turn = Math.min(WaitMode.TIMED.nanosUntil(deadline), LONGEST_PAUSE_NANOS);
                    if (retry(job, tryAccept, WaitMode.TIMED.deadlineAfter(turn), true)) {
                        return true;
                    }
                } finally {
                    line.unlock();
                }
            } while (WaitMode.TIMED.nanosUntil(deadline) > 0 && mayEverAccept());
            return false;
        } catch (InterruptedException interrupt) {
            Thread.currentThread().interrupt();
            return false;
        }
    }

    private boolean retry(Runnable job, Predicate<Runnable> tryAccept, long deadline, boolean blocking)
            throws InterruptedException {
        // It doubles, or the looks of hundreds of submitters would keep the free worker from running.
        for (long brief = SHORTEST_PAUSE_NANOS; workers.isRunning(); brief = Math.min(2 * brief, LONGEST_PAUSE_NANOS)) {
            if (blocking) {
                roomMade.request();
            }
            // Before the attempt: afterwards, room that had just come would no longer look imminent.
            boolean imminent = isImminent();
            if (tryAccept.test(job)) {
                return true;
            }
            long left = WaitMode.TIMED.nanosUntil(deadline);
            if (left <= 0 || !(blocking || imminent) || !mayEverAccept()) {
                return false;
            }
            if (imminent && handsOff) {
                // Briefly, since another submitter may get that worker.
                if (offerWithin(job, Math.min(left, brief))) {
                    return true;
                }
            } else if (blocking) {
                boolean signalled = roomMade.await(Math.min(left, pause));
                pause = signalled ? SHORTEST_PAUSE_NANOS : Math.min(2 * pause, LONGEST_PAUSE_NANOS);
            } else {
                WaitMode.throwIfInterrupted();
                Parker.sleep(this, Math.min(left, brief));
            }
        }
        return false;
    }

    private boolean offerWithin(Runnable job, long nanos) throws InterruptedException {
        try {
            return backlog.offerWithin(job, nanos);
        } finally {
            Parker.givePermitBack();
        }
    }

    private boolean mayEverAccept() {
        return workers.isRunning() && !(workers.factoryRefused() && workers.workerCount() == 0);
    }

    private boolean isImminent() {
        return handsOff ? !idle.isSaturated() : growsEagerly && idle.count() > 0 && !backlog.isEmpty();
    }

    /** Runs a submission for a timed {@code invokeAll} or {@code invokeAny}, which must not wait beyond its own time. */
    public void withDeadline(long deadline, Runnable submission) {
        CALLERS_DEADLINE.set(new CallersDeadline(this, deadline));
        try {
            submission.run();
        } finally {
            CALLERS_DEADLINE.remove();
        }
    }

    /**
     * Tells whether a blocked caller's own time is up. Forgets its deadline, which must not apply to what a rejection
     * handler goes on to submit.
     */
    public boolean settleCallersDeadline() {
        boolean overdue = blocks() && callersNanosLeft() <= 0;
        CALLERS_DEADLINE.remove();
        return overdue;
    }

    private long callersNanosLeft() {
        @Nullable CallersDeadline deadline = CALLERS_DEADLINE.get();
        return deadline == null || deadline.room() != this
                ? Long.MAX_VALUE
                : WaitMode.TIMED.nanosUntil(deadline.nanos());
    }

    /** Says why the calling thread, just turned away, did not block for longer. Empty if the pool never blocks. */
    public String explainRefusal() {
        if (!blocks()) {
            return "";
        }
        if (workers.isCallerAWorker()) {
            return "; the pool's own workers do not wait for room";
        }
        return Thread.currentThread().isInterrupted()
                ? "; the wait for room was interrupted"
                : "; no room came within " + NANOSECONDS.toMillis(blockNanos) + " ms";
    }
}
