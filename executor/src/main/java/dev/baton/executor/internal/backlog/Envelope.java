package dev.baton.executor.internal.backlog;

import java.util.concurrent.Delayed;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * A task together with all that travels with it. A plain pool makes none: each task is its own job.
 *
 * <p>A queue of the user's own holds the envelope, so it compares, equals and prints as its task does.
 */
public class Envelope implements Runnable {
    /** The time of submission of a task that nobody times. */
    public static final long UNTIMED = Long.MIN_VALUE;

    final Runnable task;
    private final Runnable decorated;
    private final long submittedNanos;

    /** Set by the submitter while it takes this envelope back, so that an equal one does not go in its place. */
    boolean equalsOnlyItself;

    public Envelope(Runnable task, Runnable decorated, long submittedNanos) {
        this.task = taskOf(task);
        this.decorated = decorated;
        this.submittedNanos = submittedNanos;
    }

    /** Makes an envelope that will do wherever a queue casts the task to order it. */
    public static Envelope orderedAs(Runnable task, Runnable decorated, long submittedNanos) {
        return task instanceof Delayed
                ? new DelayedEnvelope(task, decorated, submittedNanos)
                : new ComparableEnvelope(task, decorated, submittedNanos);
    }

    public static Runnable taskOf(Runnable job) {
        return job instanceof Envelope envelope ? envelope.task : job;
    }

    public static long submittedNanosOf(Runnable job) {
        return job instanceof Envelope envelope ? envelope.submittedNanos : UNTIMED;
    }

    private static @Nullable Object open(@Nullable Object other) {
        return other instanceof Envelope envelope ? envelope.task : other;
    }

    @Override
    public final void run() {
        decorated.run();
    }

    @Override
    public final boolean equals(@Nullable Object other) {
        return other == this || (!equalsOnlyItself && task.equals(open(other)));
    }

    @Override
    public final int hashCode() {
        return task.hashCode();
    }

    @Override
    public final String toString() {
        return task.toString();
    }

    @SuppressWarnings({"unchecked", "NullAway"}) // A task that is not comparable fails as it would in the queue.
    final int compareTasks(Object other) {
        return ((Comparable<Object>) task).compareTo(open(other));
    }

    @SuppressWarnings("ComparableType") // Also compared with tasks that were put straight into the queue.
    private static final class ComparableEnvelope extends Envelope implements Comparable<Object> {
        ComparableEnvelope(Runnable task, Runnable decorated, long submittedNanos) {
            super(task, decorated, submittedNanos);
        }

        @Override
        public int compareTo(Object other) {
            return compareTasks(other);
        }
    }

    private static final class DelayedEnvelope extends Envelope implements Delayed {
        DelayedEnvelope(Runnable task, Runnable decorated, long submittedNanos) {
            super(task, decorated, submittedNanos);
        }

        @Override
        public long getDelay(TimeUnit unit) {
            return ((Delayed) task).getDelay(unit);
        }

        @Override
        public int compareTo(Delayed other) {
            return compareTasks(other);
        }
    }
}
