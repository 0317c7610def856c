package dev.baton.examples.trace;

import org.jspecify.annotations.Nullable;

/** One task on one worker. Times are nanoseconds on the recording's clock. */
final class Run {
    /** For a wait, a delay or a queue depth that the recording does not have. */
    static final int UNKNOWN = -1;

    /**
     * How far apart two threads' accounts of one moment may lie. An event is written after what it reports, and its
     * thread can lose the processor in between.
     */
    static final long SLACK = 100_000_000;

    final WorkerHistory worker;
    final Task task;
    final long begin;

    /** If the run was not {@link #timed}, the last time that it was seen. */
    long end;

    /** Whether it has an event of its own. If not, it outlasts the recording, and is known from snapshots. */
    final boolean timed;

    /** For a run that was not timed: when its worker was next seen without it, if ever. */
    @Nullable
    Long endedBy;

    int queueDepth = UNKNOWN;
    long wait = UNKNOWN;

    @Nullable
    String failure;

    PoolHistory.@Nullable Queueing queueing;

    /** The run that this one interrupts on the same thread: a lane's turn, or a task that waits for a subtask. */
    @Nullable
    Run outer;

    int nesting;

    /** Whether the worker was started for it. */
    boolean first;

    Run(WorkerHistory worker, Task task, long begin, long end, boolean timed) {
        this.worker = worker;
        this.task = task;
        this.begin = begin;
        this.end = end;
        this.timed = timed;
    }
}
