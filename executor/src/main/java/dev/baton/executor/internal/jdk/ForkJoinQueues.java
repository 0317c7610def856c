package dev.baton.executor.internal.jdk;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ForkJoinTask;

/**
 * A worker of a {@code ForkJoinPool} prefers what it submitted itself to all other work, so a task that submits its own
 * successor keeps the thread for ever. This puts the work that is waiting in front of that successor.
 */
public final class ForkJoinQueues {
    private ForkJoinQueues() {}

    public static void executeLast(Executor executor, Runnable task) {
        if (executor instanceof ForkJoinPool pool && pool.equals(ForkJoinTask.getPool())) {
            Access.executeLast(pool, task);
        } else {
            executor.execute(task);
        }
    }

    /** Unlike other executors, this pool says whether it will still run what it has queued. */
    public static boolean isPoolThatGoesOn(Executor executor) {
        return executor instanceof ForkJoinPool pool && !pool.isTerminating();
    }

    /** A subclass only to reach the protected methods. */
    @SuppressWarnings("serial")
    private abstract static class Access extends ForkJoinTask<Object> {
        static void executeLast(ForkJoinPool pool, Runnable task) {
            List<ForkJoinTask<?>> order = new ArrayList<>();
            for (ForkJoinTask<?> own = pollNextLocalTask(); own != null; own = pollNextLocalTask()) {
                order.add(own);
            }
            for (int left = pool.getQueuedSubmissionCount(); left > 0; left--) {
                ForkJoinTask<?> outside = pollSubmission();
                if (outside != null) {
                    order.add(outside);
                }
            }
            order.add(adapt(task));
            if (!pool.getAsyncMode()) {
                // The worker takes the newest first.
                Collections.reverse(order);
            }
            for (ForkJoinTask<?> next : order) {
                ForkJoinTask<?> unused = next.fork();
            }
        }
    }
}
