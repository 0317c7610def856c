package dev.baton.executor.internal.admission;

import dev.baton.executor.TaskDecorator;
import dev.baton.executor.internal.Carrier;
import dev.baton.executor.internal.backlog.Backlog;
import dev.baton.executor.internal.backlog.Envelope;
import dev.baton.executor.internal.monitor.Monitor;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Turns a task into a job, on the submitting thread: the task itself, unless something has to travel with it. */
public final class Envelopes {
    private final @Nullable TaskDecorator decorator;
    private final boolean timed;
    private final boolean hidden;

    public Envelopes(@Nullable TaskDecorator decorator, boolean timed, Backlog backlog) {
        this.decorator = decorator;
        this.timed = timed;
        this.hidden = backlog.hidesEnvelopes();
    }

    public Runnable wrap(Runnable task) {
        boolean visiblyWrapped = timed || decorator != null;
        // Starting a recording must not change what a queue of the user's own is given.
        boolean stamped = timed || ((visiblyWrapped || hidden) && Monitor.isRecordingTasks());
        if ((!visiblyWrapped && !stamped) || Carrier.isIn(task)) {
            return task;
        }
        long submittedNanos = stamped ? System.nanoTime() : Envelope.UNTIMED;
        return hidden
                ? new Envelope(task, decorate(task), submittedNanos)
                : Envelope.orderedAs(task, decorate(task), submittedNanos);
    }

    /** Captures the calling thread's context, if the pool has a decorator. */
    public Runnable decorate(Runnable task) {
        return decorator == null || Carrier.isIn(task)
                ? task
                : Objects.requireNonNull(decorator.decorate(task), "the task decorator returned null");
    }
}
