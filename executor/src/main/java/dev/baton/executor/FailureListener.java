package dev.baton.executor;

/** Hears of each task that throws, whether or not anybody reads its future. What it throws is logged and ignored. */
@FunctionalInterface
public interface FailureListener {
    /**
     * Called on the thread that ran the task. A future is already done by then.
     *
     * @param task what was passed to {@code execute}; for {@code submit}, the future
     * @param failure what the task threw
     */
    void taskFailed(Runnable task, Throwable failure);
}
