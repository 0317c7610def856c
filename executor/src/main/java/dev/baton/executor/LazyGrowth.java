package dev.baton.executor;

import dev.baton.executor.internal.backlog.Backlog;

/**
 * Starts a work-stealing pool's threads only as they are needed: when a job waits and no worker is idle. Below the core
 * size that means one more worker, which counts as idle until it has a job, and then starts the next. Beyond it, it
 * means the watchdog, on whose thread {@link SpareWorkers} runs.
 *
 * <p><b>No job waits for a thread that never starts.</b> Whoever adds a job then looks for an idle worker, and a worker
 * that stops being idle then looks for jobs. So at least one of them sees the other.
 */
final class LazyGrowth {
    private final Workers workers;
    private final Backlog backlog;
    private final boolean hasSpares;
    private final boolean isUnbounded;

    LazyGrowth(Workers workers, Backlog backlog, boolean hasSpares) {
        this.workers = workers;
        this.backlog = backlog;
        this.hasSpares = hasSpares;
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

    void rebalance() {
        int core = workers.limits().core();
        boolean wantsWorker = workers.workerCount() < core && !workers.factoryRefused();
        boolean wantsWatchdog = hasSpares && !workers.isWatched();
        if ((wantsWorker || wantsWatchdog) && workers.idle.count() <= 0 && !backlog.isEmpty()) {
            boolean added = wantsWorker && workers.addWorkerOrLog(core);
            if (!added && wantsWatchdog) {
                workers.startWatchdogOrLog();
            }
        }
    }
}
