package dev.baton.executor.internal.monitor;

import dev.baton.executor.internal.Carrier;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.TimeUnit;
import jdk.jfr.Category;
import jdk.jfr.Description;
import jdk.jfr.Event;
import jdk.jfr.Label;
import jdk.jfr.Name;
import jdk.jfr.Period;
import jdk.jfr.StackTrace;
import jdk.jfr.Timespan;
import org.jspecify.annotations.Nullable;

/**
 * The pool's Flight Recorder events, which only {@link Monitor} may touch. Their names and fields are a file
 * format, described in {@code docs/trace.md}.
 *
 * <p>Classes are recorded as such, not by name: JDK 17's recorder can lose a string of more than 16 characters that an
 * earlier recording also held.
 */
@Category({"Baton", "Thread Pool"})
@StackTrace(false)
abstract class PoolEvent extends Event {
    @Label("Pool")
    @Nullable
    String pool;

    @Label("Pool Id")
    @Description("Tells apart pools of the same name")
    long poolId;

    @Label("Pool Kind")
    @Description("Baton's class of pool, whatever subclass the user made of it")
    @Nullable
    Class<?> poolKind;

    @Label("Queue Depth")
    @Description("Tasks in the queue at the start of the event")
    int queueDepth;

    final void describe(Monitor source, int depthChange) {
        pool = source.poolName;
        poolId = source.poolId;
        poolKind = source.poolKind;
        source.snapshots.start();
        queueDepth = source.queueDepth.after(depthChange);
    }

    final void commitIfEnabled(Monitor source, int depthChange) {
        if (isEnabled()) {
            describe(source, depthChange);
            commit();
        }
    }

    /** An event about one task. */
    abstract static class TaskEvent extends PoolEvent {
        @Label("Task Class")
        @Description("For submit, that of the runnable or callable")
        @Nullable
        Class<?> taskClass;

        @Label("Task Label")
        @Nullable
        String taskLabel;

        @Label("Task Id")
        @Description("The task's identity hash code, which links the events about it")
        int taskId;

        @Label("Turn")
        @Description("A turn of a keyed lane, named after the lane's current task; its tasks have events of their own")
        boolean turn;

        final void name(Monitor source, Runnable task) {
            Object named = source.sourceOf.apply(task);
            taskClass = named.getClass();
            taskLabel = TaskNames.labelOf(named);
            taskId = System.identityHashCode(task);
            turn = task instanceof Carrier;
        }
    }

    @Name("dev.baton.WorkerState")
    @Label("Worker State")
    @Description("What a worker is doing as a recording begins or ends; it has no task if it is idle")
    @Period("everyChunk")
    static final class WorkerState extends TaskEvent {
        @Label("Worker")
        @Nullable
        Thread worker;

        @Label("Pool State")
        @Nullable
        String state;

        @Label("Task Age")
        @Description("How long the task has been running, at least")
        @Timespan(Timespan.NANOSECONDS)
        long taskAge;

        static void emit(Monitor source, Thread worker, WorkerRecord.@Nullable Run run) {
            WorkerState event = new WorkerState();
            event.worker = worker;
            event.state = source.state.name();
            if (run != null) {
                event.name(source, run.task());
                event.taskAge = System.nanoTime() - run.start().nanos;
            }
            event.commitIfEnabled(source, 0);
        }
    }

    @Name("dev.baton.StateChanged")
    @Label("Run State Changed")
    static final class StateChanged extends PoolEvent {
        @Label("State")
        @Nullable
        String state;

        static void emit(Monitor source, String state) {
            StateChanged event = new StateChanged();
            event.state = state;
            event.commitIfEnabled(source, 0);
        }
    }

    @Name("dev.baton.WorkerStarted")
    @Label("Worker Started")
    static final class WorkerStarted extends PoolEvent {
        @Label("Core")
        @Description("Started to reach the core size")
        boolean core;

        @Label("Has First Task")
        @Description("Started for a task, which bypassed the queue")
        boolean hasFirstTask;

        static void emit(Monitor source, boolean core, boolean hasFirstTask) {
            WorkerStarted event = new WorkerStarted();
            event.core = core;
            event.hasFirstTask = hasFirstTask;
            event.commitIfEnabled(source, 0);
        }
    }

    @Name("dev.baton.WorkerRetired")
    @Label("Worker Retired")
    static final class WorkerRetired extends PoolEvent {
        @Label("Reason")
        @Nullable
        String reason;

        static void emit(Monitor source, String reason) {
            WorkerRetired event = new WorkerRetired();
            event.reason = reason;
            event.commitIfEnabled(source, 0);
        }
    }

    @Name("dev.baton.TaskQueued")
    @Label("Task Queued")
    static final class TaskQueued extends TaskEvent {
        @Label("Delay")
        @Description("Until a timer is due; not available for any other task")
        @Timespan(Timespan.NANOSECONDS)
        long delay = Long.MIN_VALUE;

        static void emit(Monitor source, Runnable task) {
            TaskQueued event = new TaskQueued();
            if (event.isEnabled()) {
                event.name(source, task);
                // Any other kind of pool has no business asking a task for its delay.
                if (task instanceof ScheduledFuture<?> timer
                        && ScheduledExecutorService.class.isAssignableFrom(source.poolKind)) {
                    event.delay = Math.max(0, timer.getDelay(TimeUnit.NANOSECONDS));
                }
                event.commitIfEnabled(source, 1);
            }
        }
    }

    @Name("dev.baton.TaskRemoved")
    @Label("Task Removed")
    @Description("A task left the queue other than through a worker")
    static final class TaskRemoved extends PoolEvent {
        static void emit(Monitor source) {
            new TaskRemoved().commitIfEnabled(source, -1);
        }
    }

    @Name("dev.baton.TaskRejected")
    @Label("Task Rejected")
    static final class TaskRejected extends TaskEvent {
        @Label("Handler Class")
        @Nullable
        Class<?> handlerClass;

        @Label("Pool Shut Down")
        boolean shutDown;

        static void emit(Monitor source, Runnable task, Object handler, boolean shutDown) {
            TaskRejected event = new TaskRejected();
            event.name(source, task);
            event.handlerClass = handler.getClass();
            event.shutDown = shutDown;
            event.commitIfEnabled(source, 0);
        }
    }

    @Name("dev.baton.Task")
    @Label("Task")
    @Description("A worker ran a task; the duration is its run time")
    static final class Task extends TaskEvent {
        @Label("Queue Wait")
        @Description("From execute to the start of the task; not available if the task had no envelope")
        @Timespan(Timespan.NANOSECONDS)
        long queueWait;

        @Label("Failure Class")
        @Nullable
        Class<?> failureClass;

        static boolean isWanted() {
            return new Task().isEnabled();
        }

        static Object start(Monitor source, Runnable task, long queueWait) {
            Task event = new Task();
            event.name(source, task);
            event.queueWait = queueWait;
            event.describe(source, -1);
            event.begin();
            return event;
        }

        void finish(@Nullable Throwable failure) {
            failureClass = failure == null ? null : failure.getClass();
            commit();
        }
    }
}
