package dev.baton.executor.internal.monitor;

import dev.baton.executor.internal.Fields;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.concurrent.atomic.AtomicLongArray;
import org.jspecify.annotations.Nullable;

/**
 * One worker's counts, and the task that it is running. Only that worker writes them.
 *
 * <p>Reading the clock takes as long as a short task does. So while tasks are short, the worker times only one in
 * {@value #UNTIMED_RUNS}, and the others are timed from when somebody first sees them.
 */
public final class WorkerRecord {
    /** The worker, as far as monitoring sees it. */
    public interface Occupant {
        boolean isRunningTask();

        Thread thread();
    }

    /** A moment by which a run had begun. It does not hold the task, since it may outlast the run. */
    static final class Start {
        final long nanos = System.nanoTime();
        private final long tasksEnded;
        boolean reportedAsSlow;

        private Start(long tasksEnded) {
            this.tasksEnded = tasksEnded;
        }
    }

    record Run(Runnable task, Start start) {}

    private static final int UNTIMED_RUNS = 128;
    private static final long SHORT_TASK_NANOS = 4_000;

    /** Unused elements on both sides keep other threads' data off the counters' cache line. */
    private static final int PADDING = 8;

    private static final VarHandle CURRENT = Fields.handle(MethodHandles.lookup(), "current", Object.class);

    private final AtomicLongArray endings = new AtomicLongArray(PADDING + Ending.values().length + PADDING);
    final @Nullable WorkerRecord older;
    volatile @Nullable Occupant occupant;

    /** The task, or its {@link Run} if it was timed. One field, so that no reader pairs a task with another's time. */
    private @Nullable Object current;

    private int runsToSkip;
    private boolean skipping;
    private long lastTimedNanos = System.nanoTime() - UNTIMED_RUNS * SHORT_TASK_NANOS;

    /** Written by observers. If two race, one age starts again. */
    private volatile @Nullable Start firstSeen;

    WorkerRecord(@Nullable WorkerRecord older) {
        this.older = older;
    }

    /** Returns what {@link #end} needs: the task that waits for this one, if it is run inline. */
    public @Nullable Object begin(Runnable task) {
        Object outer = current;
        // Opaque, or the compiler could drop the write for a task that never blocks, and so hide an endless loop.
        CURRENT.setOpaque(this, --runsToSkip < 0 ? timed(task) : task);
        return outer;
    }

    private Run timed(Runnable task) {
        Start start = new Start(0);
        skipping = start.nanos - lastTimedNanos < (skipping ? UNTIMED_RUNS : 1) * SHORT_TASK_NANOS;
        runsToSkip = skipping ? UNTIMED_RUNS - 1 : 0;
        lastTimedNanos = start.nanos;
        return new Run(task, start);
    }

    public void end(@Nullable Object outer) {
        CURRENT.setOpaque(this, outer);
    }

    @Nullable
    Run currentRun() {
        long ended = tasksEnded();
        Object seen = CURRENT.getAcquire(this);
        if (!(seen instanceof Runnable task)) {
            return (Run) seen;
        }
        Start start = firstSeen;
        if (start == null || start.tasksEnded != tasksEnded()) {
            start = new Start(ended);
            firstSeen = start;
        }
        return new Run(task, start);
    }

    /** One writer, so no atomic instruction; opaque, so that a reader never sees half a long. */
    public void count(Ending ending) {
        endings.setOpaque(index(ending), endings.getPlain(index(ending)) + 1);
    }

    long get(Ending ending) {
        return endings.get(index(ending));
    }

    private long tasksEnded() {
        return get(Ending.RETURNED) + get(Ending.THREW) + get(Ending.CANCELLED);
    }

    @SuppressWarnings("EnumOrdinal")
    private static int index(Ending ending) {
        return PADDING + ending.ordinal();
    }
}
