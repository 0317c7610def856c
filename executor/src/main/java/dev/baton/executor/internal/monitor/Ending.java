package dev.baton.executor.internal.monitor;

/** How a worker's turn with a task ended. */
public enum Ending {
    RETURNED,
    THREW,
    CANCELLED
}
