package dev.baton.executor;

import dev.baton.executor.internal.backlog.Backlog;

/**
 * Starts a work-stealing pool's core workers only as they are needed: when a job waits and no worker is idle. A new one
 * counts as idle until it has a job, and then starts the next.
 *
 * <p><b>No job waits for a thread that never starts.</b> Whoever adds a job then looks for an idle worker, and a worker
 * that stops being idle then looks for jobs. So at least one of them sees the other.
 */
final class LazyGrowth {
    private final Workers workers;
    private final boolean isUnbounded;

    LazyGrowth(Workers workers, Backlog backlog) {
        this.workers = workers;
        isUnbounded = backlog.queue().remainingCapacity() == Integer.MAX_VALUE;
    }

    /**
     * Whether a new task skips the core worker that a plain pool would give it. In a bounded queue it would take another's
     * place while its worker starts. And where a start may fail or stall, the submitter must hear of it, and the tasks
     * behind must not depend on it.
     */
    boolean queuesFirst() {
        return isUnbounded && workers.startsAreSafe();
    }

    boolean wantsWorker() {
        return workers.workerCount() < workers.limits().core() && !workers.factoryRefused() && workers.isShortHanded();
    }

    void rebalance() {
        if (wantsWorker()) {
            workers.addWorkerOrLog(workers.limits().core());
        }
    }
}
