package dev.baton.executor.internal.future;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.baton.executor.FutureTask;
import dev.baton.sync.internal.WaitMode;
import java.util.concurrent.Future;

/** What a bulk call needs a pool to do for its futures. */
public interface FutureHost {
    /** Has the pool watch waits for the future, and report its failure; or, if not {@code owned}, do neither. */
    void setOwned(Future<?> future, boolean owned);

    /** Waits for the outcome without reading it, so that a failure that the caller ignores is still logged. */
    boolean await(FutureTask<?> future, WaitMode mode, long deadline) throws InterruptedException;

    /** Whether the caller is a worker that may run the tasks that it waits for. */
    boolean mayRunInline();

    /** Runs the future's task now, unless it has left the backlog. Only if {@link #mayRunInline}. */
    @CanIgnoreReturnValue
    boolean runInline(Future<?> future);

    /** Whether {@link #runInline} itself keeps the task's interrupts from the caller. */
    boolean keepsInterruptsApart();

    boolean hasStarted(FutureTask<?> future);

    /** Whether a worker other than the caller is free to take a task. */
    boolean hasIdleWorker();
}
