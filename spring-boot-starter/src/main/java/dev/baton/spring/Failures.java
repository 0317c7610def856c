package dev.baton.spring;

import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;

/** The pool logs a failure that nobody reads, which would be a second report of one that Spring has handled. */
final class Failures {
    private Failures() {}

    static void markAsRead(Future<?> future) {
        try {
            if (future.isDone() && !future.isCancelled()) {
                Object unused = future.get();
            }
        } catch (ExecutionException | CancellationException read) {
            // Reading was the point.
        } catch (InterruptedException interrupt) {
            Thread.currentThread().interrupt();
        }
    }
}
