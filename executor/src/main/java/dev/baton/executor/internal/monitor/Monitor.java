package dev.baton.executor.internal.monitor;

import dev.baton.executor.FailureListener;
import dev.baton.executor.RunState;
import dev.baton.executor.TaskListener;
import dev.baton.executor.internal.backlog.Backlog;
import dev.baton.executor.internal.backlog.Envelope;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Function;
import jdk.jfr.FlightRecorder;
import org.jspecify.annotations.Nullable;

/**
 * The one sink of a pool's events. The pool reports what happens, and this feeds the counts, the listeners, Flight
 * Recorder and the log. They only watch: a listener that throws changes nothing for the task or its worker.
 *
 * <p>Every method passes {@link #recorderStarted} before it touches a {@link PoolEvent}. So the event classes are never
 * loaded where {@code jdk.jfr} is out of reach, and a process that never records does not pay for starting the recorder.
 */
public final class Monitor {
    private static final boolean RECORDER_PRESENT = isRecorderPresent();
    private static final AtomicLong LAST_POOL_ID = new AtomicLong();

    public volatile String poolName;
    public final WorkerRecords records = new WorkerRecords();
    public final RunningTasks running = new RunningTasks(this);
    public final StopListeners stopListeners = new StopListeners();

    final long poolId = LAST_POOL_ID.incrementAndGet();
    final Class<?> poolKind;
    final QueueDepth queueDepth;
    volatile RunState state = RunState.RUNNING;

    /** Finds what the user handed over, inside our own futures. */
    final Function<Runnable, Object> sourceOf;

    final WorkerSnapshots snapshots = new WorkerSnapshots(this);
    /** Plain: a submitter that sees it late leaves one task out of the peak. */
    private boolean tracksPeakDepth;

    private final @Nullable FailureListener failureListener;
    private final @Nullable TaskListener taskListener;
    private final CallerCounter submitted = new CallerCounter();
    private final CallerCounter cancelled = new CallerCounter();
    private final LongAdder expired = new LongAdder();
    private final CallerCounter swept = new CallerCounter();
    private final CallerCounter rejected = new CallerCounter();

    public Monitor(
            String poolName,
            Class<?> poolKind,
            Backlog backlog,
            Function<Runnable, Object> sourceOf,
            @Nullable FailureListener failureListener,
            @Nullable TaskListener taskListener) {
        this.poolName = poolName;
        this.poolKind = poolKind;
        this.sourceOf = sourceOf;
        this.queueDepth = new QueueDepth(backlog);
        this.failureListener = failureListener;
        this.taskListener = taskListener;
    }

    /** The module may be missing, or hidden by a container's class loader. */
    private static boolean isRecorderPresent() {
        try {
            boolean unused = FlightRecorder.isInitialized();
            return true;
        } catch (LinkageError outOfReach) {
            return false;
        }
    }

    /** A constant and one volatile read, which is all that events cost until the process first records something. */
    private static boolean recorderStarted() {
        return RECORDER_PRESENT && FlightRecorder.isInitialized();
    }

    /** Whether a recording would like to know when a task was submitted. */
    public static boolean isRecordingTasks() {
        return recorderStarted() && PoolEvent.Task.isWanted();
    }

    String nameOf(Runnable task) {
        return TaskNames.of(sourceOf.apply(task));
    }

    // The pool and its workers.

    public void stateChanged(RunState newState) {
        state = newState;
        if (recorderStarted()) {
            PoolEvent.StateChanged.emit(this, newState.name());
        }
        if (newState == RunState.TERMINATED) {
            snapshots.stop();
        }
        if (newState == RunState.STOP) {
            stopListeners.poolStopped();
        }
    }

    /** The calling thread is a new worker, which {@code addWorker} counted against the core size or the maximum. */
    public void workerStarted(boolean core, boolean hasFirstTask) {
        if (recorderStarted()) {
            PoolEvent.WorkerStarted.emit(this, core, hasFirstTask);
        }
    }

    /** The calling thread is a worker that has run its last task. */
    public void workerRetired(boolean abruptly, boolean poolShutDown) {
        if (recorderStarted()) {
            PoolEvent.WorkerRetired.emit(this, abruptly ? "exception" : poolShutDown ? "shutdown" : "not needed");
        }
    }

    // Tasks coming in.

    public void taskAccepted() {
        submitted.increment();
    }

    public void taskQueued(Runnable job) {
        if (tracksPeakDepth) {
            queueDepth.trackPeak();
        }
        if (recorderStarted()) {
            PoolEvent.TaskQueued.emit(this, Envelope.taskOf(job));
        }
    }

    /** The task is about to go to the rejection handler. */
    public void taskRejected(Runnable task, Object handler, boolean poolShutDown) {
        rejected.increment();
        if (recorderStarted()) {
            PoolEvent.TaskRejected.emit(this, task, handler, poolShutDown);
        }
    }

    // Tasks leaving without being run.

    /** One or more tasks have left the backlog other than through a worker. */
    public void taskRemoved() {
        if (recorderStarted()) {
            PoolEvent.TaskRemoved.emit(this);
        }
    }

    /** A cancelled future has been removed, which in the JDK's pool a worker would have come to and counted. */
    public void taskSwept() {
        swept.increment();
    }

    public void taskExpired() {
        expired.increment();
        taskRemoved();
    }

    public void taskCancelled() {
        cancelled.increment();
    }

    // Tasks being run.

    /** The calling worker is about to run the job. Returns what {@link #taskEnded} needs. */
    public @Nullable TaskRun taskStarting(Runnable job) {
        boolean recording = isRecordingTasks();
        if (taskListener == null && !recording) {
            return null;
        }
        Runnable task = Envelope.taskOf(job);
        long now = System.nanoTime();
        long submittedNanos = Envelope.submittedNanosOf(job);
        long queueWait = submittedNanos == Envelope.UNTIMED ? Envelope.UNTIMED : now - submittedNanos;
        return new TaskRun(task, now, queueWait, recording ? PoolEvent.Task.start(this, task, queueWait) : null);
    }

    /** A run that somebody is timing. The event is untyped so that its class stays unloaded. */
    public record TaskRun(
            Runnable task,
            long startNanos,
            long queueWait,
            @Nullable Object event) {}

    public void taskEnded(@Nullable TaskRun run, @Nullable Throwable failure) {
        if (run == null) {
            return;
        }
        if (run.event() != null) {
            ((PoolEvent.Task) run.event()).finish(failure);
        }
        try {
            if (taskListener != null && run.queueWait() != Envelope.UNTIMED) {
                taskListener.taskFinished(
                        run.task(),
                        Duration.ofNanos(run.queueWait()),
                        Duration.ofNanos(System.nanoTime() - run.startNanos()));
            }
        } catch (Throwable thrown) {
            Log.listenerFailed(poolName, thrown);
        }
    }

    public void taskFailed(Runnable task, Throwable failure) {
        try {
            if (failureListener != null) {
                failureListener.taskFailed(task, failure);
            }
        } catch (Throwable thrown) {
            Log.listenerFailed(poolName, thrown);
        }
    }

    // The counts.

    public long submittedCount() {
        return submitted.sum();
    }

    public long cancelledCount() {
        return cancelled.sum();
    }

    public long expiredCount() {
        return expired.sum();
    }

    /** Following the peak costs submitters a little, so it starts only when somebody first asks. */
    public int peakQueueDepth() {
        tracksPeakDepth = true;
        return queueDepth.peak();
    }

    public long sweptCount() {
        return swept.sum();
    }

    public long rejectedCount() {
        return rejected.sum();
    }
}
