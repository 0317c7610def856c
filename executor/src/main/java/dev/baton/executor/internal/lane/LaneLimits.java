package dev.baton.executor.internal.lane;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.baton.sync.Semaphore;
import dev.baton.sync.internal.WaitMode;
import java.util.concurrent.RejectedExecutionException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * How many jobs may be queued, for one key and in all. A job holds its place until it starts, as in a pool's queue.
 *
 * <p>A blocked submitter holds no place of either kind, so those that wait for a slow key keep no other key out.
 */
@SuppressWarnings("GuardedBy") // The checker cannot tell that a lane's stripe is the one that is locked.
public final class LaneLimits {
    public static final int NONE = Integer.MAX_VALUE;
    public static final long NEVER_BLOCKS = -1;

    /** An executor gives no signal when it shuts down, so a blocked submitter looks now and then. */
    private static final long LONGEST_PAUSE_NANOS = MILLISECONDS.toNanos(50);

    private final Host host;
    private final int perKey;
    private final int total;
    private final long blockNanos;
    private final boolean limited;
    private final @Nullable Semaphore places;

    /** Set while a thread runs a turn. Null if nobody ever blocks. */
    @SuppressWarnings("ThreadLocalUsage") // A turn of one keyed executor may well wait for room in another.
    private final @Nullable ThreadLocal<Turn> runningTurn;

    public LaneLimits(Host host, int perKey, int total, long blockNanos) {
        this.host = host;
        this.perKey = perKey;
        this.total = total;
        this.blockNanos = blockNanos;
        limited = perKey != NONE || total != NONE;
        places = total == NONE ? null : new Semaphore(total);
        runningTurn = limited && blockNanos != NEVER_BLOCKS ? new ThreadLocal<>() : null;
    }

    /** Appends the job to its key's lane once there is room, or else throws {@link RejectedExecutionException}. */
    Lane admit(Stripe stripe, Object key, Runnable job) {
        if (!limited) {
            return stripe.append(key, job);
        }
        Lane lane = tryAppend(stripe, key, job);
        if (lane != null) {
            return lane;
        }
        if (runningTurn == null) {
            throw full(key, "");
        }
        if (runningTurn.get() != null || host.isCallerAWorker()) {
            // It could be the very thread that has to make room.
            throw full(key, "; the executor's own threads do not wait for room");
        }
        try {
            return awaitRoom(stripe, key, job);
        } catch (InterruptedException interrupt) {
            Thread.currentThread().interrupt();
            throw full(key, "; the wait for room was interrupted");
        }
    }

    private @Nullable Lane tryAppend(Stripe stripe, Object key, Runnable job) {
        stripe.lock.lock();
        try {
            if (isFull(stripe, key) || (places != null && !places.tryAcquire())) {
                return null;
            }
            Lane lane = stripe.append(key, job);
            lane.queued++;
            return lane;
        } finally {
            stripe.lock.unlock();
        }
    }

    private boolean isFull(Stripe stripe, Object key) {
        Lane lane = stripe.find(key);
        return lane != null && lane.queued >= perKey;
    }

    private Lane awaitRoom(Stripe stripe, Object key, Runnable job) throws InterruptedException {
        long deadline = WaitMode.TIMED.deadlineAfter(blockNanos);
        for (long left = blockNanos; left > 0; left = WaitMode.TIMED.nanosUntil(deadline)) {
            pauseWhileFull(stripe, key, Math.min(left, LONGEST_PAUSE_NANOS));
            if (host.isShutdown()) {
                throw Lanes.shutDown(key);
            }
            Lane lane = tryAppend(stripe, key, job);
            if (lane != null) {
                return lane;
            }
        }
        throw full(key, "; no room came within " + NANOSECONDS.toMillis(blockNanos) + " ms");
    }

    @SuppressWarnings("WaitNotInLoop") // The caller loops.
    private void pauseWhileFull(Stripe stripe, Object key, long nanos) throws InterruptedException {
        stripe.lock.lock();
        try {
            if (isFull(stripe, key)) {
                long unused = stripe.notFull.awaitNanos(nanos);
                return;
            }
        } finally {
            stripe.lock.unlock();
        }
        if (places != null && places.tryAcquire(nanos, NANOSECONDS)) {
            places.release();
        }
    }

    private RejectedExecutionException full(Object key, String whyNoWait) {
        boolean inTotal = perKey == NONE || (places != null && places.availablePermits() == 0);
        String limit = inTotal ? total + " queued tasks in total" : perKey + " queued tasks for one key";
        return new RejectedExecutionException("Task for key " + key + " rejected: the limit is " + limit + whyNoWait);
    }

    /** A job has left the lane. */
    void free(Lane lane) {
        if (!limited) {
            return;
        }
        lane.stripe.lock.lock();
        try {
            if (lane.queued-- == perKey) {
                lane.stripe.notFull.signalAll();
            }
        } finally {
            lane.stripe.lock.unlock();
        }
        if (places != null) {
            places.release();
        }
    }

    /** Runs the turn on a thread that is marked meanwhile as one that must not block. */
    void runAsWorker(Turn turn, Consumer<Turn> body) {
        if (runningTurn == null || runningTurn.get() != null) {
            body.accept(turn);
            return;
        }
        runningTurn.set(turn);
        try {
            body.accept(turn);
        } finally {
            runningTurn.remove();
        }
    }
}
