package dev.baton.executor;

import dev.baton.executor.internal.backlog.Timer;
import dev.baton.executor.internal.backlog.TimerClock;
import dev.baton.executor.internal.monitor.Ending;
import org.jspecify.annotations.Nullable;

/** The future of a task that runs again and again. Each turn sets the timer of the next, so turns never overlap. */
final class PeriodicTask extends ScheduledTask<@Nullable Void> {
    /** When the next turn is due. */
    enum Rhythm {
        /** A period after this turn ended. */
        FIXED_DELAY,
        /** A period after this turn was due, even if that has passed. */
        FIXED_RATE,
        /** A whole number of periods after this turn was due: the first such time that has not passed. */
        FIXED_RATE_SKIPPING;

        long nextDeadline(long deadline, long period, long now) {
            return switch (this) {
                case FIXED_DELAY -> TimerClock.after(now, period);
                case FIXED_RATE -> TimerClock.after(deadline, period);
                case FIXED_RATE_SKIPPING -> {
                    long missed = Math.max(now - deadline - 1, 0) / period;
                    yield TimerClock.after(deadline + missed * period, period);
                }
            };
        }
    }

    /** Not a field: by the time a worker counts its turn, another worker may have ended the next. */
    private static final ThreadLocal<@Nullable Ending> LAST_TURN = new ThreadLocal<>();

    private final Rhythm rhythm;
    private final long period;

    /** What is queued for each turn: this future, inside whatever decorates it. Null once there are no more turns. */
    private volatile @Nullable Runnable job;

    /** Passes from {@link #setException} to {@link #run}, on one thread. */
    private boolean turnFailed;

    PeriodicTask(Runnable command, Link link, Timer first, Rhythm rhythm, long period) {
        super(new Command(command), link, first);
        this.rhythm = rhythm;
        this.period = period;
    }

    void repeatAs(Runnable job) {
        this.job = job;
    }

    @Override
    public boolean isPeriodic() {
        return true;
    }

    @Override
    public void run() {
        Scheduler scheduler = link.get();
        if (scheduler == null || !scheduler.mayRun(this)) {
            cancel(false);
            return;
        }
        boolean returned = runAndReset();
        boolean failed = turnFailed;
        turnFailed = false;
        Runnable again = job;
        if ((returned || failed) && again != null) {
            LAST_TURN.set(failed ? Ending.THREW : Ending.RETURNED);
            Timer last = timer();
            setTimer(scheduler.timerAt(rhythm.nextDeadline(last.deadline, period, link.clock.now())));
            scheduler.repeat(this, again, last);
        }
    }

    @Override
    protected void setException(Throwable failure) {
        Scheduler scheduler = link.get();
        if (scheduler == null || hasOutcome()) {
            return;
        }
        try {
            scheduler.turnFailed(this, failure);
        } finally {
            if (scheduler.keepsFailedTasks) {
                turnFailed = true;
            } else {
                super.setException(failure);
                // It has been logged, and must not be again if nobody else reads it.
                markFailureRead();
            }
        }
    }

    @Override
    protected void done() {
        job = null;
    }

    @Override
    Ending endingOfTurn() {
        Ending repeated = LAST_TURN.get();
        LAST_TURN.set(null);
        return repeated != null ? repeated : ending();
    }
}
