package dev.baton.executor.internal.backlog;

import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Pending timers, given out in order once they are due. Nothing here waits for one: {@link TimerBacklog} does. Read
 * {@link HeapTimers} first, and then the faster {@link WheelTimers}.
 */
sealed interface Timers permits HeapTimers, WheelTimers {
    /** Makes a timer that can be added here, once. */
    Timer create(long deadline, boolean immediate);

    /** Whether a task with no delay may have to be ranked against a timer, and so needs the time of its submission. */
    boolean needsTimes();

    /** Returns whether the timer may be due before all others, so that whoever sleeps until the first must be woken. */
    boolean add(Timer timer);

    /** Returns the timer's job, or null if it is not pending. */
    @Nullable
    Runnable remove(Timer timer);

    /** Removes the first timer if it is due, and returns its job. The caller must have room on its stack. */
    @Nullable
    Runnable poll();

    /** A time before which {@link #poll} gives nothing, unless a timer is added. */
    long nextDeadline();

    /** False only if no timer will fall due until an {@link #add} has returned true. It runs none of the user's code. */
    boolean needsLeader();

    /** A hint for a thread that spins, which takes no lock: whether anything has come in that is before this time. */
    boolean hasNewsBefore(long time);

    int size();

    /** The first timer, due or not. */
    @Nullable
    Timer peek();

    /** Every timer. */
    List<Timer> snapshot();

    /** A pending timer whose task matches. */
    @Nullable
    Timer search(Predicate<Runnable> rule);

    /** Removes every timer, and returns the jobs in the order of their deadlines. */
    List<Runnable> drain();
}
