package dev.baton.executor.internal.admission;

import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/**
 * A call of the rejection handler. A handler is passed only the task and the pool, so policies look the rest up. Most
 * refusals have nothing to tell, and are not recorded.
 */
public final class Refusal {
    private static final ThreadLocal<@Nullable Refusal> CURRENT = new ThreadLocal<>();

    /** The current one while a policy submits a task again. */
    private static final Refusal RETRY = new Refusal(null, null, null);

    private final @Nullable Runnable task;

    /** Null if the rate limit turned the task away, which happens before it has a job. */
    public final @Nullable Runnable job;

    private final @Nullable Refusal outer;

    private Refusal(@Nullable Runnable task, @Nullable Runnable job, @Nullable Refusal outer) {
        this.task = task;
        this.job = job;
        this.outer = outer;
    }

    /** Returns what to {@link #end} after the handler, or null if the task is its own job and no other refusal needs hiding. */
    public static @Nullable Refusal begin(Runnable task, @Nullable Runnable job) {
        Refusal outer = CURRENT.get();
        if (job == task && outer == null) {
            return null;
        }
        Refusal refusal = new Refusal(task, job, outer);
        CURRENT.set(refusal);
        return refusal;
    }

    public void end() {
        CURRENT.set(outer);
    }

    /** The recorded refusal of this task that the calling thread is handling, if any. */
    public static @Nullable Refusal of(Runnable task) {
        Refusal refusal = CURRENT.get();
        return refusal != null && refusal.task == task ? refusal : null;
    }

    /** Like {@link #followsRetry}, it does not go by the task, which a handler may wrap before it calls a policy. */
    public static boolean isOverRate() {
        Refusal refusal = CURRENT.get();
        return refusal != null && refusal != RETRY && refusal.job == null;
    }

    /** Whether the task was refused as a policy submitted it again. */
    public static boolean followsRetry() {
        Refusal refusal = CURRENT.get();
        return refusal != null && refusal.outer == RETRY;
    }

    /** Submits a refused task again. */
    public static void retry(Runnable task, Executor pool) {
        Refusal outer = CURRENT.get();
        CURRENT.set(RETRY);
        try {
            pool.execute(task);
        } finally {
            CURRENT.set(outer);
        }
    }

    /** Whether the calling thread is submitting a task again, which has had its token and its wait already. */
    public static boolean isBeingRetried() {
        return CURRENT.get() == RETRY;
    }
}
