package dev.baton.executor.soak;

import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.baton.executor.PoolBuilder;
import dev.baton.executor.PoolStats;
import dev.baton.executor.ScheduledThreadPoolExecutor;
import dev.baton.executor.ThreadPoolExecutor;
import java.time.Duration;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.RunnableScheduledFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;

/** Sets, cancels and repeats timers while the pool is resized and shut down. None runs early, twice or not at all. */
final class TimerScenario implements Soak.Scenario {
    private final Round round;
    private final ScheduledThreadPoolExecutor pool;
    private final Queue<Alarm> alarms = new ConcurrentLinkedQueue<>();

    TimerScenario(Round round) {
        this.round = round;
        Dice setup = round.setup();
        PoolBuilder builder = ThreadPoolExecutor.builder()
                .corePoolSize(setup.between(0, 4))
                .keepAlive(setup.oneIn(2) ? Duration.ofDays(1) : Duration.ofNanos(setup.briefNanos()))
                .threadFactory(worker -> round.newThread("worker", worker));
        if (setup.oneIn(3)) {
            builder.allowCoreThreadTimeOut();
        }
        if (setup.oneIn(2)) {
            builder.keepPeriodicTasksAfterFailure().skipMissedTurns();
        }
        pool = setup.oneIn(3) ? new OnOneHeap(builder) : builder.buildScheduled();
        pool.setExecuteExistingDelayedTasksAfterShutdownPolicy(setup.oneIn(2));
    }

    private static final class OnOneHeap extends ScheduledThreadPoolExecutor {
        OnOneHeap(PoolBuilder settings) {
            super(settings);
            setRemoveOnCancelPolicy(true);
        }

        @Override
        protected <V> RunnableScheduledFuture<V> decorateTask(Runnable runnable, RunnableScheduledFuture<V> task) {
            return task;
        }
    }

    private final class Alarm implements Runnable {
        final long due;
        final boolean periodic;
        final boolean fails;
        final AtomicInteger runs = new AtomicInteger();
        final AtomicBoolean running = new AtomicBoolean();
        Future<?> future;

        Alarm(long delay, Dice dice) {
            due = System.nanoTime() + delay;
            periodic = dice.oneIn(8);
            fails = dice.oneIn(16);
        }

        @Override
        public void run() {
            round.check(!running.getAndSet(true), "turns do not overlap");
            round.check(System.nanoTime() - due >= 0, "no timer is early");
            round.check(runs.incrementAndGet() == 1 || periodic, "a timer runs once");
            running.set(false);
            if (fails) {
                throw new PlannedFailure();
            }
        }
    }

    @Override
    public void run() throws InterruptedException {
        Dice setup = round.setup();
        List<Thread> submitters = round.start(setup.between(1, 4), "submitter", this::submitSome);
        LockSupport.parkNanos(setup.briefNanos());
        if (setup.oneIn(3)) {
            pool.setCorePoolSize(setup.between(0, 4));
        }
        if (setup.oneIn(2)) {
            Round.join(submitters);
            // With nobody left to wake a worker that oversleeps.
            Round.await(() -> alarms.stream().allMatch(alarm -> alarm.runs.get() > 0 || alarm.future.isDone()));
        }
        List<Runnable> handedBack = List.of();
        if (setup.oneIn(3)) {
            handedBack = pool.shutdownNow();
        } else {
            pool.shutdown();
        }
        Round.join(submitters);
        Round.await(pool::isTerminated);
        handedBack.forEach(task -> ((Future<?>) task).cancel(false));
        for (Alarm alarm : alarms) {
            round.check(alarm.future.isDone(), "every future ends");
            round.check(alarm.future.isCancelled() || alarm.runs.get() > 0, "a timer that is not cancelled runs");
        }
        PoolStats stats = pool.stats();
        round.check(
                stats.submitted() == stats.completed() + stats.failed() + stats.cancelled() + handedBack.size(),
                stats + " adds up with " + handedBack.size() + " handed back");
        round.count("timers", stats.submitted());
    }

    private void submitSome(Dice dice) {
        try {
            for (int left = dice.between(1, 200); left > 0; left--) {
                submit(dice);
            }
        } catch (RejectedExecutionException rejected) {
            round.check(pool.isShutdown(), "only a shut-down pool rejects");
        }
    }

    private void submit(Dice dice) {
        boolean far = dice.oneIn(4);
        long delay = far ? HOURS.toNanos(1) : dice.oneIn(4) ? 0 : dice.briefNanos() * dice.between(1, 16);
        Alarm alarm = new Alarm(delay, dice);
        alarm.future = alarm.periodic
                ? pool.scheduleAtFixedRate(alarm, delay, 200_000 + dice.briefNanos(), NANOSECONDS)
                : pool.schedule(alarm, delay, NANOSECONDS);
        alarms.add(alarm);
        dice.dawdle();
        if (dice.oneIn(32)) {
            // It moves timers out of the wheels.
            Runnable unused = pool.getQueue().peek();
        }
        if (far || dice.oneIn(3)) {
            alarm.future.cancel(dice.oneIn(2));
        }
    }

    @Override
    public String toString() {
        return "Timers on " + pool.stats();
    }
}
