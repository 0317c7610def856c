package dev.baton.executor;

import java.time.Duration;

/** Receives the times of each task that a worker has run. What it throws is logged and otherwise ignored. */
@FunctionalInterface
public interface TaskListener {
    /**
     * Called on the worker once the task has returned or thrown, before {@code afterExecute}.
     *
     * @param task what was passed to {@code execute}; for {@code submit}, the future
     * @param queueWait from submission to the start of the task, including any time that the submitter was blocked
     * @param runTime how long the task ran, including its decorator
     */
    void taskFinished(Runnable task, Duration queueWait, Duration runTime);
}
