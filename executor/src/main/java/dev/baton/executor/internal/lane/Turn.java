package dev.baton.executor.internal.lane;

import dev.baton.executor.FutureTask;
import dev.baton.executor.internal.Carrier;
import dev.baton.executor.internal.backlog.Envelope;
import dev.baton.executor.internal.monitor.Ending;
import dev.baton.sync.internal.StackGuard;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;

/**
 * What the executor is given: one spell of running a lane's jobs. A turn does nothing unless it can claim its lane, so
 * a spare one is harmless. It is a future so that an executor that drops it has a way to say so.
 */
final class Turn extends FutureTask<Boolean> implements Carrier {
    private static final Callable<Boolean> UNUSED = () -> true;

    private static final int MOST_JOBS_BETWEEN_CLOCK_READS = 32;

    private final Lanes lanes;
    private final Lane lane;

    /** Whether a submitter offers this turn, and not the turn before. */
    private final boolean first;

    /** The job that is running, or else the one that will run first. Monitoring may read a stale one. */
    private @Nullable Runnable job;

    /** The thread that is passing this turn to the executor. Each thread compares it only with itself. */
    private @Nullable Thread offerer;

    /** Set on a later turn once the executor has accepted it. */
    private volatile boolean queued;

    /** Set on a later turn once it has been refused, or is about to try for the claim. */
    private volatile boolean spent;

    private Slice slice = Slice.SHORT;
    private long sliceStart;

    Turn(Lanes lanes, Lane lane, Runnable job, boolean first) {
        super(UNUSED);
        this.lanes = lanes;
        this.lane = lane;
        this.job = job;
        this.first = first;
    }

    /** Passes a first turn to the executor, and returns whether that is sure to run it or to cancel it later. */
    boolean offerFirst() {
        offerer = Thread.currentThread();
        try {
            lanes.host.execute(this);
        } finally {
            offerer = null;
        }
        // An executor that is shut down may discard a task without a word.
        return !isCancelled() && !lanes.host.isShutdown();
    }

    /** Passes a later turn to the executor. The turn before it reads the answer from the two flags. */
    private void offerLater() {
        offerer = Thread.currentThread();
        try {
            queued = lanes.host.executeLast(this) && !lanes.host.wasRefused(this);
        } catch (Throwable refused) {
            // The jobs were accepted, and the turn before this one can still run them.
        } finally {
            offerer = null;
            if (!queued) {
                spent = true;
            }
        }
    }

    @Override
    public void run() {
        if (offerer == Thread.currentThread()) {
            if (!first) {
                // To run inside the previous turn would deepen the stack without end. That turn goes on instead.
                cancel(false);
                return;
            }
            // Tasks that submit to a direct executor can nest to any depth, and must not leave a lane claimed.
            StackGuard.reserve();
        }
        if (!first) {
            spent = true;
        }
        try {
            if (!isDone() && lane.claim()) {
                lanes.limits.runAsWorker(this, Turn::runJobs);
            }
        } finally {
            job = null;
            set(true);
        }
    }

    /** An interrupt must not reach the next job. It is put back at the end, since the thread may be a submitter's. */
    private void runJobs() {
        boolean interrupted = Thread.interrupted();
        boolean stopped = lanes.host.isStopped(interrupted);
        int ran = 0;
        Turn successor = null;
        for (Runnable next = lane.peekOrClose(); next != null; next = lane.peekOrClose()) {
            if (stopped) {
                lanes.cancelJobs(lane);
                break;
            }
            if (isSliceOver(ran)) {
                ran = 0;
                successor = successor == null || successor.isSpent() ? offerSuccessor(next) : successor;
            }
            if (successor != null && successor.queued) {
                if (handOver(successor)) {
                    break;
                }
                successor = null;
                stopped = lanes.host.isStopped(false);
                continue;
            }
            job = next;
            Ending ending = lanes.runFirst(lane, next);
            ran++;
            // The interrupt of a cancellation was meant for that job alone.
            boolean justInterrupted = Thread.interrupted() && ending != Ending.CANCELLED;
            interrupted |= justInterrupted;
            stopped = lanes.host.isStopped(justInterrupted);
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }

    /** The clock costs more than a short job, so it is read after 1, 2, 4... jobs, and never in a turn of one. */
    private boolean isSliceOver(int ran) {
        if (ran == 1) {
            slice = lanes.host.slice();
        }
        if (ran >= slice.mostJobs()) {
            return true;
        }
        if (ran == 1) {
            sliceStart = System.nanoTime();
        }
        return ran > 1
                && (Integer.bitCount(ran) == 1 || ran % MOST_JOBS_BETWEEN_CLOCK_READS == 0)
                && System.nanoTime() - sliceStart > slice.nanos();
    }

    /** Asks for a place at the back of the executor's queue. This turn goes on with the lane until there is one. */
    private @Nullable Turn offerSuccessor(Runnable next) {
        Turn successor = new Turn(lanes, lane, next, /* first= */ false);
        return !lanes.host.isShutdown() && lanes.host.withoutBlocking(successor::offerLater) ? successor : null;
    }

    /**
     * Leaves the lane to a successor that was queued. Returns false if this thread has to go on with it.
     *
     * <p>The successor is spent before it tries for the claim, and the claim is released before this looks. So if it
     * found the lane taken, this sees that it is spent. An executor that is shut down may have lost it without a word.
     */
    private boolean handOver(Turn successor) {
        lane.release();
        return (!successor.isSpent() && !lanes.host.isShutdown()) || !lane.claim();
    }

    private boolean isSpent() {
        return spent || isCancelled();
    }

    /** A turn that is cancelled while it is being offered counts as refused, which its offerer deals with. */
    @Override
    protected void done() {
        if (isCancelled() && offerer != Thread.currentThread()) {
            job = null;
            lanes.abandon(lane);
        }
    }

    @Override
    public @Nullable Object wrapped() {
        Runnable current = job;
        return current == null ? null : Envelope.taskOf(current);
    }

    @Override
    public String toString() {
        return "Turn[key = " + lane.key + ", task = " + wrapped() + "]";
    }
}
