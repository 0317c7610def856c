package dev.baton.executor.internal.lane;

import dev.baton.executor.KeyedStats;
import dev.baton.executor.internal.Hashing;
import dev.baton.executor.internal.monitor.Ending;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.LongAdder;
import org.jspecify.annotations.Nullable;

/** All the lanes of one keyed executor: the way in for a job, and its two ways out. {@link Lane} has the proofs. */
public final class Lanes {
    public final Host host;
    final LaneLimits limits;

    private final Stripe[] stripes;
    private final LongAdder completed = new LongAdder();
    private final LongAdder failed = new LongAdder();
    private final LongAdder cancelled = new LongAdder();
    private final LongAdder rejected = new LongAdder();

    /** What each lane held when it was given up. Null unless a shutdown report is being made. */
    private volatile @Nullable Map<Lane, List<Runnable>> dropped;

    public Lanes(Host host, LaneLimits limits, int stripeCount) {
        this.host = host;
        this.limits = limits;
        stripes = new Stripe[stripeCount];
        Arrays.setAll(stripes, index -> new Stripe());
    }

    /** Queues the job behind the others of its key. If this throws, the job does not run. */
    public void submit(Object key, Runnable job) {
        try {
            if (host.isShutdown()) {
                throw shutDown(key);
            }
            Lane lane = limits.admit(stripes[Hashing.indexOf(key, stripes.length)], key, job);
            if (!lane.isScheduled()) {
                schedule(lane, job);
            }
        } catch (RejectedExecutionException refusal) {
            rejected.increment();
            throw refusal;
        }
    }

    /** Has a turn accepted for the lane, or else takes the job back. */
    private void schedule(Lane lane, Runnable job) {
        Turn turn;
        try {
            turn = new Turn(this, lane, job, /* first= */ true);
            if (turn.offerFirst()) {
                // A handler may have kept the turn or lost it, so the key's next submitter offers another.
                if (!host.wasRefused(turn)) {
                    lane.markScheduled();
                }
                return;
            }
        } catch (Throwable refusal) {
            if (withdraw(lane, job)) {
                throw refusal;
            }
            // Another submitter's turn has the job, so to throw would be to deny a task that may run.
            return;
        }
        if (withdraw(lane, job)) {
            if (!turn.isCancelled()) {
                throw shutDown(lane.key);
            }
            // The executor's policy is to discard.
            rejected.increment();
            host.cancel(job);
        }
    }

    private boolean withdraw(Lane lane, Runnable job) {
        boolean withdrawn = lane.withdraw(job);
        if (withdrawn) {
            limits.free(lane);
        }
        return withdrawn;
    }

    static RejectedExecutionException shutDown(Object key) {
        return new RejectedExecutionException("Task for key " + key + " rejected: the executor is shut down");
    }

    /** Runs the first job of a lane that the caller has claimed. */
    Ending runFirst(Lane lane, Runnable job) {
        lane.removeFirst();
        limits.free(lane);
        Ending ending = host.run(job);
        (ending == Ending.RETURNED ? completed : ending == Ending.THREW ? failed : cancelled).increment();
        return ending;
    }

    /** Empties and closes a lane that the caller has claimed. */
    void cancelJobs(Lane lane) {
        Map<Lane, List<Runnable>> noted = dropped;
        if (noted != null) {
            noted.put(lane, lane.waitingJobs());
        }
        for (Runnable job = lane.peekOrClose(); job != null; job = lane.peekOrClose()) {
            lane.removeFirst();
            limits.free(lane);
            cancelled.increment();
            host.cancel(job);
        }
    }

    /** Cancels the lane's jobs, unless a turn is running them. */
    void abandon(Lane lane) {
        if (lane.claim()) {
            cancelJobs(lane);
        }
    }

    /** The executor will start no more turns. */
    public void abandonAll() {
        for (Stripe stripe : stripes) {
            for (Lane lane : stripe.snapshot()) {
                abandon(lane);
                // A claimant cancels its own jobs, but not while it is stuck in one.
                lane.waitingJobs().forEach(host::cancel);
            }
        }
    }

    public void startNotingDrops() {
        dropped = new ConcurrentHashMap<>();
    }

    /** The jobs dropped since {@link #startNotingDrops}, and those behind a running one. Each key's are in order. */
    public List<Runnable> takeUnstarted() {
        Map<Lane, List<Runnable>> noted = dropped;
        if (noted == null) {
            return List.of();
        }
        for (Stripe stripe : stripes) {
            // A claimant that is dropping its jobs has noted them all first.
            stripe.snapshot().forEach(lane -> noted.putIfAbsent(lane, lane.waitingJobs()));
        }
        dropped = null;
        return noted.values().stream().flatMap(List::stream).toList();
    }

    public KeyedStats stats() {
        // Endings first: a job is appended before it ends, so the difference cannot miss a job that is still queued.
        long returned = completed.sum();
        long threw = failed.sum();
        long dropped = cancelled.sum();
        long unfinished = -(returned + threw + dropped);
        int keys = 0;
        int running = 0;
        for (Stripe stripe : stripes) {
            stripe.lock.lock();
            try {
                unfinished += stripe.appended;
                keys += stripe.size();
                running += stripe.claimed;
            } finally {
                stripe.lock.unlock();
            }
        }
        return new KeyedStats(
                keys, running, Math.max(unfinished - running, 0), returned, threw, dropped, rejected.sum());
    }
}
