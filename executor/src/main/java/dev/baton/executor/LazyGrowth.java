package dev.baton.executor;

import dev.baton.executor.internal.backlog.Backlog;
import org.jspecify.annotations.Nullable;

/**
 * Starts a work-stealing pool's threads only as they are needed: when a job waits and no worker is idle. Below the core
 * size that means one more worker, which counts as idle until it has a job, and then starts the next. Beyond it, it
 * means starting or waking the watchdog, on whose thread {@link SpareWorkers} runs.
 *
 * <p><b>No job waits for a thread that never starts.</b> Whoever adds a job then looks for an idle worker, and a worker
 * that stops being idle then looks for jobs. So at least one of them sees the other.
 */
final class LazyGrowth {
    private final Workers workers;
    private final @Nullable SpareWorkers spares;
    private final boolean isUnbounded;

    LazyGrowth(Workers workers, Backlog backlog, @Nullable SpareWorkers spares) {
        this.workers = workers;
        this.spares = spares;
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
        if (wantsWorker && workers.isShortHanded() && workers.addWorkerOrLog(core)) {
            return;
        }
        if (spares != null && spares.isResting() && workers.isShortHanded()) {
            workers.wakeWatchdogOrLog();
        }
    }
}
