package dev.baton.executor.internal.admission;

import dev.baton.executor.internal.backlog.Backlog;
import dev.baton.sync.ReentrantLock;
import dev.baton.sync.internal.StackGuard;

/**
 * Grows the pool to its maximum before tasks wait in the queue.
 *
 * <p>Below the maximum, there should be an idle worker for every queued task. A submitter queues and then compares the
 * two; a worker stops counting as idle and then compares them. So whichever upsets the balance last sees it.
 */
public final class EagerGrowth {
    private final WorkerSupply workers;
    private final IdleWorkers idle;
    private final Backlog backlog;

    /** Keeps two threads from each adding a worker for the same task. */
    private final ReentrantLock growing = new ReentrantLock();

    public EagerGrowth(WorkerSupply workers, IdleWorkers idle, Backlog backlog) {
        this.workers = workers;
        this.idle = idle;
        this.backlog = backlog;
    }

    /** Whether the pool should grow if it had {@code newTasks} more tasks. */
    public boolean isShortOfWorkers(int newTasks) {
        return workers.workerCount() < workers.limits().maximum() && idle.count() - newTasks < backlog.size();
    }

    /** Adds workers until every queued task has an idle one, or the pool is at its maximum. */
    public void rebalance() {
        if (!isShortOfWorkers(0)) {
            return;
        }
        StackGuard.reserve();
        growing.lock();
        try {
            boolean added = true;
            while (added && isShortOfWorkers(0) && !backlog.isEmpty()) {
                added = workers.addWorkerOrLog(workers.limits().maximum());
            }
        } finally {
            growing.unlock();
        }
    }
}
