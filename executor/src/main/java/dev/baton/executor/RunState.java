package dev.baton.executor;

/** The stages of a pool's life. A pool moves only forwards, and may skip {@link #SHUTDOWN} or {@link #STOP}. */
public enum RunState {
    /** Accepts tasks and runs them. */
    RUNNING,
    /** Accepts no tasks, but runs those already queued. Entered by {@code shutdown}. */
    SHUTDOWN,
    /** Accepts no tasks, starts no queued ones and interrupts those running. Entered by {@code shutdownNow}. */
    STOP,
    /** No worker or task is left, and the {@code terminated} hook is running. */
    TIDYING,
    /** The {@code terminated} hook has returned. */
    TERMINATED
}
