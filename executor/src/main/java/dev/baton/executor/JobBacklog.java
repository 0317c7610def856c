package dev.baton.executor;

import org.jspecify.annotations.Nullable;

/**
 * The backlog of a pool with a task decorator or a task listener, on a {@link JobQueue}. It overrides the methods that
 * deal in jobs. The inherited {@code removeIf} and {@code drain} deal in tasks, which is what the queue shows them.
 */
final class JobBacklog extends QueueBacklog {
    private final JobQueue queue;

    JobBacklog(JobQueue queue) {
        super(queue);
        this.queue = queue;
    }

    @Override
    public Runnable take() throws InterruptedException {
        return queue.takeJob();
    }

    @Override
    public @Nullable Runnable poll(long nanos) throws InterruptedException {
        return queue.pollJob(nanos);
    }

    @Override
    public @Nullable Runnable poll() {
        return queue.pollJob();
    }

    @Override
    public boolean withdraw(Runnable job) {
        return queue.removeJob(SearchKey.sameAs(job)) != null;
    }

    @Override
    public @Nullable Runnable remove(@Nullable Runnable task) {
        return task == null ? null : queue.removeJob(SearchKey.holding(task));
    }
}
