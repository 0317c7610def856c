package dev.baton.examples.compare.driver;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.baton.examples.compare.row.Contender;
import dev.baton.examples.compare.row.Labels;
import io.netty.util.HashedWheelTimer;
import io.netty.util.Timeout;
import io.netty.util.TimerTask;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledThreadPoolExecutor;

/** A contender's timers. Each runs its tasks on one thread, since Netty's wheel has no more. */
interface Scheduler extends AutoCloseable {
    /** A task that every contender takes as it is, so that none pays for an adapter. */
    interface Task extends Runnable, TimerTask {
        @Override
        default void run(Timeout timeout) {
            run();
        }
    }

    /** Returns what {@link #cancel} takes. */
    Object schedule(Task task, long delayNanos);

    boolean cancel(Object timer);

    /** Whether timers are promised to start in the order of their deadlines. */
    boolean keepsOrder();

    @Override
    void close();

    static Scheduler create(Contender contender) {
        return switch (contender) {
            case BATON -> new Standard(new dev.baton.executor.ScheduledThreadPoolExecutor(1), true);
            case JDK -> {
                ScheduledThreadPoolExecutor pool = new ScheduledThreadPoolExecutor(1);
                pool.setRemoveOnCancelPolicy(true);
                yield new Standard(pool, true);
            }
            case FORK_JOIN -> new Standard((ScheduledExecutorService) new ForkJoinPool(1), false);
            // Each tick walks one bucket. With the default of 512, that would be 2,000 of a million pending timers.
            case NETTY -> new Wheel(new HashedWheelTimer(1, MILLISECONDS, 1 << 16));
            default -> throw new IllegalArgumentException("no such scheduler: " + Labels.of(contender));
        };
    }

    record Standard(ScheduledExecutorService pool, boolean keepsOrder) implements Scheduler {
        @Override
        public Future<?> schedule(Task task, long delayNanos) {
            return pool.schedule(task, delayNanos, NANOSECONDS);
        }

        @Override
        public boolean cancel(Object timer) {
            return ((Future<?>) timer).cancel(false);
        }

        @Override
        public void close() {
            pool.shutdownNow();
        }
    }

    record Wheel(HashedWheelTimer wheel) implements Scheduler {
        @Override
        public Object schedule(Task task, long delayNanos) {
            return wheel.newTimeout(task, delayNanos, NANOSECONDS);
        }

        @Override
        public boolean cancel(Object timer) {
            return ((Timeout) timer).cancel();
        }

        @Override
        public boolean keepsOrder() {
            return false;
        }

        @Override
        public void close() {
            wheel.stop();
        }
    }
}
