package dev.baton.executor;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.baton.executor.internal.Wrapper;
import dev.baton.executor.internal.backlog.Timer;
import dev.baton.executor.internal.backlog.TimerClock;
import java.lang.ref.WeakReference;
import java.util.concurrent.Callable;
import java.util.concurrent.Delayed;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.RunnableScheduledFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/** The future of a task that runs once, when its timer is due. */
class ScheduledTask<V extends @Nullable Object> extends FutureTask<V>
        implements RunnableScheduledFuture<V>, Timer.Holder, Wrapper {

    /** What all the futures of one pool share. Weak, so that a future that is kept does not keep its pool. */
    static final class Link extends WeakReference<Scheduler> {
        final TimerClock clock;

        Link(Scheduler scheduler, TimerClock clock) {
            super(scheduler);
            this.clock = clock;
        }
    }

    /** A runnable with no result, in a third less memory than one with. */
    record Command(Runnable wrapped) implements Callable<@Nullable Void>, Wrapper {
        @Override
        public @Nullable Void call() {
            wrapped.run();
            return null;
        }

        @Override
        public String toString() {
            return wrapped.toString();
        }
    }

    final Link link;
    private volatile Timer timer;

    ScheduledTask(Callable<V> callable, Link link, Timer timer) {
        super(callable);
        this.link = link;
        this.timer = timer;
    }

    /** The timer of the turn that is pending, or else of the last one. */
    final Timer timer() {
        return timer;
    }

    final void setTimer(Timer next) {
        timer = next;
    }

    @Override
    public final @Nullable Timer timerOn(TimerClock clock) {
        return clock == link.clock ? timer() : null;
    }

    @Override
    public final @Nullable Object wrapped() {
        return callable();
    }

    /** The runnable that was submitted, if it was one and is still held. */
    final @Nullable Runnable command() {
        return callable() instanceof Command command ? command.wrapped() : null;
    }

    @Override
    public void run() {
        Scheduler scheduler = link.get();
        if (scheduler != null && scheduler.mayRun(this)) {
            super.run();
        } else {
            cancel(false);
        }
    }

    @Override
    public final boolean cancel(boolean mayInterruptIfRunning) {
        boolean cancelled = super.cancel(mayInterruptIfRunning);
        Scheduler scheduler = link.get();
        if (cancelled && scheduler != null) {
            scheduler.cancelled(this, timer);
        }
        return cancelled;
    }

    @Override
    public final V get() throws InterruptedException, ExecutionException {
        checkMayWait();
        return super.get();
    }

    @Override
    public final V get(long timeout, TimeUnit unit) throws InterruptedException, ExecutionException, TimeoutException {
        if (timeout > 0) {
            checkMayWait();
        }
        return super.get(timeout, unit);
    }

    private void checkMayWait() {
        Scheduler scheduler = link.get();
        if (scheduler != null && !hasOutcome()) {
            scheduler.checkMayWait();
        }
    }

    @Override
    public boolean isPeriodic() {
        return false;
    }

    @Override
    public final long getDelay(TimeUnit unit) {
        return unit.convert(timer().deadline - link.clock.now(), NANOSECONDS);
    }

    @Override
    public final int compareTo(Delayed other) {
        if (other instanceof ScheduledTask<?> task && task.link == link) {
            return task == this ? 0 : timer().compareTo(task.timer());
        }
        return Long.compare(getDelay(NANOSECONDS), other.getDelay(NANOSECONDS));
    }
}
