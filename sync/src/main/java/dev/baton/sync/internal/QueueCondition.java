package dev.baton.sync.internal;

/**
 * Marks a {@code ConditionObject} of a blocking queue. Its callers have backed off and reserved their stack already, so
 * the condition does neither.
 */
public interface QueueCondition {}
