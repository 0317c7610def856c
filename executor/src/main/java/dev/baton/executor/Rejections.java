package dev.baton.executor;

import dev.baton.executor.internal.admission.RateLimit;
import dev.baton.executor.internal.admission.Refusal;
import dev.baton.executor.internal.admission.Room;
import dev.baton.executor.internal.backlog.Backlog;
import dev.baton.executor.internal.monitor.Monitor;
import dev.baton.executor.internal.monitor.TaskNames;
import dev.baton.queues.LinkedBlockingQueue;
import java.util.Objects;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/** The work of the two stock policies that have any: explaining a rejection, and displacing the oldest task. */
record Rejections(
        Backlog backlog,
        Workers workers,
        OwnedFutures futures,
        Monitor monitor,
        Room room,
        @Nullable RateLimit rateLimit) {

    /** Names the pool, its state and the limit that the task ran into. */
    String describe(Runnable task) {
        Object source = Tasks.sourceOf(task);
        return "Task " + Objects.requireNonNullElse(TaskNames.labelOf(source), source) + " rejected from pool '"
                + monitor.poolName + "' (" + workers.ctl.state() + "): " + limitHit();
    }

    /** The refusal under way may be another pool's, whose handler has called a policy on this one. */
    boolean isOverRate() {
        return rateLimit != null && Refusal.isOverRate();
    }

    private String limitHit() {
        if (!workers.isRunning()) {
            return "the pool is shut down";
        }
        if (isOverRate()) {
            return "over the rate limit of " + rateLimit;
        }
        if (workers.factoryRefused() && workers.workerCount() == 0) {
            return "the thread factory gave no thread";
        }
        BlockingQueue<Runnable> queue = backlog.queue();
        String refusal = backlog.isSubclassed()
                ? "the queue refused it"
                : "the queue is full (capacity " + ((long) queue.size() + queue.remainingCapacity()) + ")";
        return refusal + " and the pool has " + workers.workerCount() + " of a maximum of "
                + workers.limits().maximum() + " threads" + room.explainRefusal();
    }

    /** Drops the head of the queue and submits again, through the methods that the JDK's policy calls. */
    void displaceOldest(Runnable task, BlockingQueue<Runnable> queue, Executor pool) {
        boolean displaced = false;
        do {
            Runnable oldest = queue.poll();
            if (oldest == null) {
                break;
            }
            displaced = true;
            monitor.taskRemoved();
            futures.drop(oldest, "it was the oldest in a full queue");
            // A queue that was shrunk may be over its capacity by more than the stack could recurse.
        } while (queue instanceof LinkedBlockingQueue<?> linked && linked.size() >= linked.capacity());
        // The pool may have shut down meanwhile, and be waiting for the task that has just gone.
        workers.tryTerminate();
        // With nothing to displace, it is worth one more try if workers have emptied the queue since the refusal.
        if (!displaced && (backlog.handsOff() || Refusal.followsRetry())) {
            futures.cancel(task);
        } else {
            Refusal.retry(task, pool);
        }
    }
}
