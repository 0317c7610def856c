package dev.baton.executor;

import dev.baton.executor.internal.backlog.Backlog;
import dev.baton.executor.internal.backlog.Envelope;
import dev.baton.executor.internal.future.ForeignFutures;
import dev.baton.executor.internal.monitor.Monitor;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;

/**
 * Drops tasks that have waited too long to start. A worker checks each job that it takes, and the watchdog searches the
 * backlog in case no worker comes. Whoever gets the job out of the backlog is the one to drop it.
 */
record QueueTimeout(long nanos, Backlog backlog, Workers workers, OwnedFutures futures, Monitor monitor) {
    /** Also bounds how often the search meets one task, so its cost per task does not grow with the queue. */
    private static final int SEARCHES_PER_TIMEOUT = 8;

    boolean dropIfExpired(Runnable job) {
        boolean expired = hasExpired(job, System.nanoTime());
        if (expired) {
            drop(job);
        }
        return expired;
    }

    /** The watchdog's check. */
    long dropAllExpired() {
        if (backlog.isEmpty()) {
            return nanos;
        }
        long now = System.nanoTime();
        workers.dropTasks(() -> backlog.withdrawAll(job -> hasExpired(job, now)).forEach(this::drop));
        return nanos / SEARCHES_PER_TIMEOUT;
    }

    private boolean hasExpired(Runnable job, long now) {
        long submitted = Envelope.submittedNanosOf(job);
        return submitted != Envelope.UNTIMED && now - submitted >= nanos;
    }

    private void drop(Runnable job) {
        if (!(Envelope.taskOf(job) instanceof Future<?> future && ForeignFutures.isCancelled(future))) {
            monitor.taskExpired();
        }
        futures.drop(job, "it waited in the queue for over " + TimeUnit.NANOSECONDS.toMillis(nanos) + " ms");
    }
}
