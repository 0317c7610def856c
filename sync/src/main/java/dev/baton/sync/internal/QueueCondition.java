package dev.baton.sync.internal;

/** Marks a {@code ConditionObject} of a blocking queue. Its waiters have backed off already, so they park at once. */
public interface QueueCondition {
    /** Returns whether a signal goes to the most recent waiter instead of the one that has waited longest. */
    boolean signalsNewestFirst();
}
