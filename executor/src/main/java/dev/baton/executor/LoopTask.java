package dev.baton.executor;

import dev.baton.executor.internal.Wrapper;
import dev.baton.executor.internal.backlog.Envelope;
import dev.baton.executor.internal.monitor.Ending;
import dev.baton.executor.internal.monitor.Log;
import dev.baton.executor.internal.monitor.TaskNames;
import org.jspecify.annotations.Nullable;

/**
 * Catches the failure of a task that was passed to an event loop's {@code execute}, and has it counted and reported as
 * any future's is. The loop makes this as it takes the task, so it never crosses between processors, and no other
 * thread can run or cancel it.
 */
final class LoopTask extends FutureTask<@Nullable Void> implements Wrapper {
    private final Runnable job;
    private final ThreadPoolExecutor pool;

    private LoopTask(Runnable job, ThreadPoolExecutor pool) {
        // Never called: run needs none of the claiming that a shared future does.
        super(() -> null);
        this.job = job;
        this.pool = pool;
    }

    /** Returns a job that throws only if a decorator around a future does. */
    static Runnable around(Runnable job, ThreadPoolExecutor pool) {
        if (Envelope.taskOf(job) instanceof ScheduledTask) {
            return job;
        }
        LoopTask future = new LoopTask(job, pool);
        return job instanceof Envelope ? new Envelope(future, future, Envelope.submittedNanosOf(job)) : future;
    }

    @Override
    public Runnable wrapped() {
        return Envelope.taskOf(job);
    }

    @Override
    @SuppressWarnings("NullAway") // Void has only null.
    public void run() {
        try {
            job.run();
            set(null);
        } catch (Throwable failure) {
            // A decorator may have thrown before a future of the user's ran.
            pool.futures().cancel(wrapped());
            pool.futures().own(this).setException(failure);
            // Nobody holds this future, so the failure is logged now and not when it is collected.
            markFailureRead();
            Log.loopTaskFailed(pool.monitor().poolName, TaskNames.of(Tasks.sourceOf(this)), failure);
        }
    }

    @Override
    Ending endingOfTurn() {
        return ending();
    }
}
