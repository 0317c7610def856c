package dev.baton.executor;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** Calls the user's listeners, if any. They only watch: one that throws changes nothing for the task or its worker. */
record Listeners(
        String poolName,
        @Nullable FailureListener failureListener,
        @Nullable TaskListener taskListener) {

    boolean timesTasks() {
        return taskListener != null;
    }

    void taskFailed(Runnable task, Throwable failure) {
        try {
            if (failureListener != null) {
                failureListener.taskFailed(task, failure);
            }
        } catch (Throwable thrown) {
            Log.listenerFailed(poolName, thrown);
        }
    }

    void taskFinished(Runnable task, long queueWaitNanos, long runNanos) {
        try {
            if (taskListener != null) {
                taskListener.taskFinished(task, Duration.ofNanos(queueWaitNanos), Duration.ofNanos(runNanos));
            }
        } catch (Throwable thrown) {
            Log.listenerFailed(poolName, thrown);
        }
    }
}
