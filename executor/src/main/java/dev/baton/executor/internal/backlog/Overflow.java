package dev.baton.executor.internal.backlog;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import dev.baton.sync.ReentrantLock;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;

/**
 * Jobs that carry on accepted work, and so cannot be refused, but found the backlog full. Their worker cannot wait for
 * room, since it may be the one that has to make it. They take the next places that workers free.
 *
 * <p>A worker comes here after it takes a job, and before it waits or leaves. So a job here always has one in the
 * backlog ahead of it, or a worker about to move it, and the pool cannot terminate without it.
 */
public final class Overflow {
    private final ReentrantLock lock = new ReentrantLock();

    @GuardedBy("lock")
    private final Deque<Runnable> jobs = new ArrayDeque<>();

    private final Backlog backlog;

    /** Set before a job is offered, and read after a place is freed: so the offer finds room, or the worker the job. */
    private volatile boolean hasJobs;

    @GuardedBy("lock")
    private boolean closed;

    public Overflow(Backlog backlog) {
        this.backlog = backlog;
    }

    /** With no buffer nothing waits ahead, and a subclass of a queue may refuse a job although it has room. */
    public boolean applies() {
        return !backlog.isSubclassed() && !backlog.isEmpty();
    }

    /** Returns false if the pool has stopped. */
    public boolean add(Runnable job) {
        lock.lock();
        try {
            if (closed) {
                return false;
            }
            jobs.add(job);
            hasJobs = true;
            moveToBacklog();
            return true;
        } finally {
            lock.unlock();
        }
    }

    public void moveToBacklog() {
        if (hasJobs) {
            moveWhileThereIsRoom();
        }
    }

    private void moveWhileThereIsRoom() {
        lock.lock();
        try {
            for (Runnable job = jobs.poll(); job != null; job = jobs.poll()) {
                if (!backlog.offer(job)) {
                    // It keeps its place, or the same job could miss every free one.
                    jobs.addFirst(job);
                    return;
                }
            }
            hasJobs = false;
        } finally {
            lock.unlock();
        }
    }

    /** Gives up the jobs, and takes no more. */
    public List<Runnable> close() {
        lock.lock();
        try {
            closed = true;
            List<Runnable> left = List.copyOf(jobs);
            jobs.clear();
            return left;
        } finally {
            lock.unlock();
        }
    }
}
