package dev.baton.executor.internal.backlog;

import dev.baton.queues.LinkedBlockingQueue;
import java.util.Queue;

/**
 * Jobs that carry on accepted work, and so cannot be refused, but found the backlog full. Their worker cannot wait for
 * room, since it may be the one that has to make it. They take the next places that workers free.
 *
 * <p>A worker comes here after it takes a job, and before it waits or leaves. So a job here always has one in the
 * backlog ahead of it, or a worker about to move it, and the pool cannot terminate without it.
 */
public final class Overflow {
    private final Queue<Runnable> jobs = new LinkedBlockingQueue<>();
    private final Backlog backlog;

    /** Spares the workers of most pools any look at the jobs. */
    private volatile boolean everUsed;

    public Overflow(Backlog backlog) {
        this.backlog = backlog;
    }

    /** With no buffer nothing waits ahead, and a subclass of a queue may refuse a job although it has room. */
    public boolean applies() {
        return !backlog.isSubclassed() && !backlog.isEmpty();
    }

    public void add(Runnable job) {
        everUsed = true;
        jobs.add(job);
        moveToBacklog();
    }

    public void moveToBacklog() {
        if (everUsed) {
            moveWhileThereIsRoom();
        }
    }

    private void moveWhileThereIsRoom() {
        for (Runnable job = jobs.poll(); job != null; job = jobs.poll()) {
            if (!backlog.offer(job)) {
                jobs.add(job);
                // Or the others could have emptied the backlog, and gone to sleep, while the job was in neither.
                if (!backlog.isEmpty()) {
                    return;
                }
            }
        }
    }
}
