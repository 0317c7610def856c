package dev.baton.executor.internal.admission;

import org.jspecify.annotations.Nullable;

/** A call of the rejection handler. A handler is passed only the task and the pool, so policies look the rest up. */
public final class Refusal {
    private static final ThreadLocal<@Nullable Refusal> CURRENT = new ThreadLocal<>();

    private final Runnable task;

    /** Null if the rate limit turned the task away, which happens before it has a job. */
    public final @Nullable Runnable job;

    /** Whether this is the refusal of a task that a policy had submitted again. */
    public final boolean followsRetry;

    private boolean retrying;

    private Refusal(Runnable task, @Nullable Runnable job, boolean followsRetry) {
        this.task = task;
        this.job = job;
        this.followsRetry = followsRetry;
    }

    /** The refusal of this task that the calling thread is handling, if any. */
    public static @Nullable Refusal of(Runnable task) {
        Refusal refusal = CURRENT.get();
        return refusal != null && refusal.task == task ? refusal : null;
    }

    /** Whether the calling thread is submitting a task again, which has had its token and its wait already. */
    public static boolean isBeingRetried() {
        Refusal refusal = CURRENT.get();
        return refusal != null && refusal.retrying;
    }

    public static boolean isOverRate(Runnable task) {
        Refusal refusal = of(task);
        return refusal != null && refusal.job == null;
    }

    public static void handle(Runnable task, @Nullable Runnable job, Runnable handler) {
        Refusal outer = CURRENT.get();
        CURRENT.set(new Refusal(task, job, outer != null && outer.retrying));
        try {
            handler.run();
        } finally {
            CURRENT.set(outer);
        }
    }

    public void retry(Runnable submission) {
        retrying = true;
        try {
            submission.run();
        } finally {
            retrying = false;
        }
    }
}
