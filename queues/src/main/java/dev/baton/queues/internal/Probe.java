package dev.baton.queues.internal;

/** An argument of {@code contains} that asks a two-lock queue a question, for which its API must have no method. */
public enum Probe {
    /** Whether the caller is inside the queue's take lock, as the sink of {@code drainTo} is. */
    CALLER_HOLDS_LOCK
}
