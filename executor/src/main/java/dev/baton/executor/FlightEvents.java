package dev.baton.executor;

import java.util.Collection;
import java.util.concurrent.atomic.AtomicLong;
import jdk.jfr.FlightRecorder;
import org.jspecify.annotations.Nullable;

/**
 * What one pool tells Flight Recorder. The pool calls these methods unconditionally, and each returns at once unless a
 * recording wants its event.
 *
 * <p>Every method passes {@link #recorderStarted} before it touches a {@link PoolEvent}. So the event classes are never
 * loaded on a runtime without {@code jdk.jfr}, and a process that never records does not pay for starting the recorder.
 *
 * <p>Recording must not change what the pool does: tasks are not wrapped, and none of their methods is called.
 */
final class FlightEvents {
    private static final boolean RECORDER_PRESENT =
            ModuleLayer.boot().findModule("jdk.jfr").isPresent();
    private static final AtomicLong lastPoolId = new AtomicLong();

    private final String poolName;
    private final long poolId = lastPoolId.incrementAndGet();
    private final Collection<?> queue;
    private final SubmissionTimes submissionTimes = new SubmissionTimes();

    FlightEvents(String poolName, Collection<?> queue) {
        this.poolName = poolName;
        this.queue = queue;
    }

    /** A constant and one volatile read, which is all that events cost until the process first records something. */
    private static boolean recorderStarted() {
        return RECORDER_PRESENT && FlightRecorder.isInitialized();
    }

    /** The pool has entered the run state of this name. */
    void stateChanged(String state) {
        if (recorderStarted()) {
            PoolEvent.StateChanged.emit(this, state);
        }
    }

    /** The calling thread is a new worker, which {@code addWorker} counted against the core size or the maximum. */
    void workerStarted(boolean core, boolean hasFirstTask) {
        if (recorderStarted()) {
            PoolEvent.WorkerStarted.emit(this, core, hasFirstTask);
        }
    }

    /** The calling thread is a worker that has run its last task. */
    void workerRetired(boolean abruptly, boolean poolShutDown) {
        if (recorderStarted()) {
            PoolEvent.WorkerRetired.emit(this, abruptly ? "exception" : poolShutDown ? "shutdown" : "not needed");
        }
    }

    /** Starts the clock of the task's queue wait. Called before any worker can see the task. */
    void taskSubmitted(Runnable task) {
        if (recorderStarted() && PoolEvent.Task.isWanted()) {
            submissionTimes.add(task);
        }
    }

    /** The queue has accepted a task. */
    void taskQueued() {
        if (recorderStarted()) {
            PoolEvent.TaskQueued.emit(this);
        }
    }

    /** A submitted task has left the queue and no worker will run it. */
    void taskRemoved(Runnable task) {
        if (recorderStarted()) {
            submissionTimes.removeOldest(task);
            PoolEvent.TaskRemoved.emit(this);
        }
    }

    /** A submitted task is about to go to the rejection handler. */
    void taskRejected(Runnable task, Object handler, boolean poolShutDown) {
        if (recorderStarted()) {
            submissionTimes.removeNewest(task);
            PoolEvent.TaskRejected.emit(this, task, handler, poolShutDown);
        }
    }

    /** The calling worker is about to run the task. Returns what {@link #taskEnded} needs. */
    @Nullable
    Object taskStarting(Runnable task) {
        if (!recorderStarted()) {
            return null;
        }
        if (!PoolEvent.Task.isWanted()) {
            // Times left by a recording that has stopped would be charged to the same task in the next one.
            submissionTimes.clear();
            return null;
        }
        return PoolEvent.Task.start(this, task, submissionTimes.removeOldest(task));
    }

    /** The task for which {@link #taskStarting} returned {@code started} has returned, or thrown {@code failure}. */
    static void taskEnded(@Nullable Object started, @Nullable Throwable failure) {
        if (started != null) {
            ((PoolEvent.Task) started).finish(failure);
        }
    }

    String poolName() {
        return poolName;
    }

    long poolId() {
        return poolId;
    }

    int queueDepth() {
        return queue.size();
    }
}
