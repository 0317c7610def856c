package dev.baton.executor;

import org.jspecify.annotations.Nullable;

/** The backlog of a pool with a task decorator or a task listener, on a {@link JobQueue}. */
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
        return queue.removeJob(queued -> queued == job) != null;
    }

    @Override
    public @Nullable Runnable remove(@Nullable Runnable task) {
        return task == null ? null : queue.removeJob(JobQueue.holding(task));
    }
}
