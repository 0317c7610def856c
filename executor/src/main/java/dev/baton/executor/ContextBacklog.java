package dev.baton.executor;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import dev.baton.sync.ReentrantLock;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The backlog of a pool with a task decorator or a task listener, on a queue that is not a {@link JobQueue}.
 *
 * <p>Queueing a wrapper would hide the task from a priority queue's comparator, from {@code remove} and from {@code
 * shutdownNow}. So the queue holds the user's own task, and its context waits in a table until a worker joins the two
 * again. The lock makes "queue the task and file its context" one step; nobody waits for the queue while holding it.
 */
final class ContextBacklog implements Backlog {
    private final ThreadPoolExecutor pool;
    private final BlockingQueue<Runnable> queue;
    private final Backlog tasks;
    private final ReentrantLock lock = new ReentrantLock();

    @GuardedBy("lock")
    private final ContextTable contexts = new ContextTable();

    ContextBacklog(ThreadPoolExecutor pool, BlockingQueue<Runnable> queue) {
        this.pool = pool;
        this.queue = queue;
        this.tasks = new QueueBacklog(queue);
    }

    @Override
    public boolean offer(Runnable submitted) {
        Job job = (Job) submitted;
        boolean queued = false;
        lock.lock();
        try {
            // Filed first: once the task is queued, a failed allocation could no longer keep it from running.
            contexts.add(job.task(), job.context());
            queued = tasks.offer(job.task());
            return queued;
        } finally {
            try {
                if (!queued) {
                    contexts.remove(job.task(), job.context());
                }
            } finally {
                lock.unlock();
            }
        }
    }

    @Override
    public Runnable take() throws InterruptedException {
        return rejoin(tasks.take());
    }

    @Override
    public @Nullable Runnable poll(long nanos) throws InterruptedException {
        Runnable task = tasks.poll(nanos);
        return task == null ? null : rejoin(task);
    }

    @Override
    public @Nullable Runnable poll() {
        lock.lock();
        try {
            Runnable task = tasks.poll();
            return task == null ? null : rejoin(task);
        } finally {
            lock.unlock();
        }
    }

    /** Gives a task that has left the queue its context back. One that was put straight into the queue has none. */
    private Runnable rejoin(Runnable task) {
        lock.lock();
        try {
            // Each context in use belongs to a queued task, or to one that has only just been taken.
            TaskContext context = contexts.takeOldest(task, () -> queue.size() + takers());
            return context == null ? task : new Job(task, context);
        } finally {
            lock.unlock();
        }
    }

    private int takers() {
        return pool.workers.ctl.workerCount() + (pool.workers.current() == null ? 1 : 0);
    }

    @Override
    public boolean withdraw(Runnable submitted) {
        Job job = (Job) submitted;
        lock.lock();
        try {
            // A context that has gone is running, even if another submission of the same task is still queued.
            return contexts.contains(job.task(), job.context())
                    && tasks.withdraw(job.task())
                    && contexts.remove(job.task(), job.context());
        } finally {
            lock.unlock();
        }
    }

    @Override
    public @Nullable Runnable remove(@Nullable Runnable task) {
        lock.lock();
        try {
            // The context is filed under the queued object, which may be merely equal to the argument.
            for (Runnable queued : queue) {
                if (Job.holds(queued, task) && tasks.withdraw(queued)) {
                    return rejoin(queued);
                }
            }
            return null;
        } finally {
            lock.unlock();
        }
    }

    /** Filters only for cancelled futures, whose contexts are of no use even to a worker that has just taken one. */
    @Override
    public List<Runnable> removeIf(Predicate<Runnable> filter) {
        List<Runnable> matched = tasks.removeIf(filter);
        lock.lock();
        try {
            matched.forEach(contexts::dropNewest);
            return matched;
        } finally {
            lock.unlock();
        }
    }

    @Override
    public List<Runnable> drain() {
        lock.lock();
        try {
            List<Runnable> drained = tasks.drain();
            drained.forEach(contexts::dropNewest);
            return drained;
        } finally {
            lock.unlock();
        }
    }

    @Override
    public boolean isEmpty() {
        return tasks.isEmpty();
    }

    @Override
    public int size() {
        return tasks.size();
    }
}
