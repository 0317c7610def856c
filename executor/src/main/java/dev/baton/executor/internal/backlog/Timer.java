package dev.baton.executor.internal.backlog;

import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A job's place in a {@link TimerBacklog}: a deadline, and the links of whichever list holds it. A timer is added once,
 * so each turn of a periodic task has its own. The narrow fields keep it to 40 bytes.
 */
public class Timer implements Comparable<Timer> {
    /** A task that knows its timer, and so can be removed without a search. */
    public interface Holder {
        /** Null if the task was scheduled on another clock, which is to say in another pool. */
        @Nullable
        Timer timerOn(TimerClock clock);
    }

    /** The stripe of a timer with no delay, which never enters a wheel. */
    static final byte IMMEDIATE = -1;

    // The places other than a slot of a wheel.
    static final short NOWHERE = -1;
    static final short IN_LINE = -2;
    static final short IN_HEAP = -3;

    public final long deadline;

    /** Which wheel it goes to. */
    final byte stripe;

    /** Whether the user put the task straight into the queue, so that its {@code getDelay} has the last word. */
    boolean asksTask;

    // Guarded by the lock of whatever holds the timer. All references are cleared as it leaves.
    short place = NOWHERE;
    int sequence;

    @Nullable
    Runnable job;

    @Nullable
    Timer previous;

    @Nullable
    Timer next;

    Timer(long deadline, byte stripe) {
        this.deadline = deadline;
        this.stripe = stripe;
    }

    /** The task, or null if the timer is not pending. Without a lock, the answer may be out of date. */
    public final @Nullable Runnable task() {
        Runnable seen = job;
        return seen == null ? null : Envelope.taskOf(seen);
    }

    final boolean holds(Predicate<Runnable> rule) {
        Runnable task = task();
        return task != null && rule.test(task);
    }

    /** By deadline; one thread's timers for the same instant are in the order in which it set them. */
    @Override
    public final int compareTo(Timer other) {
        if (deadline != other.deadline) {
            return deadline < other.deadline ? -1 : 1;
        }
        // Tasks with no delay come last: a timer for the same instant was set before that instant.
        return stripe != other.stripe ? other.stripe - stripe : Integer.signum(sequence - other.sequence);
    }
}
