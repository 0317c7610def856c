package dev.baton.examples.trace;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.baton.executor.RejectedExecutionHandler;
import dev.baton.executor.ThreadPoolExecutor;
import dev.baton.queues.LinkedBlockingQueue;
import dev.baton.queues.SynchronousQueue;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Locale;
import java.util.Random;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import jdk.jfr.Recording;
import picocli.CommandLine.Option;

/**
 * A pool and its load. A burst arrives and drains, the pool shrinks, and it is shut down with a few last tasks in hand.
 * By default the burst arrives twice as fast as the largest pool can serve it, so it meets every stage of {@code
 * execute}.
 */
final class Scenario {
    private static final double DAY_MILLIS = 86_400_000;
    private static final double POLL_MILLIS = 2;

    enum Policy {
        ABORT,
        CALLER_RUNS,
        DISCARD,
        DISCARD_OLDEST;

        RejectedExecutionHandler handler() {
            return switch (this) {
                case ABORT -> new ThreadPoolExecutor.AbortPolicy();
                case CALLER_RUNS -> new ThreadPoolExecutor.CallerRunsPolicy();
                case DISCARD -> new ThreadPoolExecutor.DiscardPolicy();
                case DISCARD_OLDEST -> new ThreadPoolExecutor.DiscardOldestPolicy();
            };
        }

        /** The spelling on the command line. */
        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT).replace('_', '-');
        }
    }

    @Option(names = "--core", paramLabel = "N", description = "Core pool size.")
    int core = 2;

    @Option(names = "--maximum", paramLabel = "N", description = "Maximum pool size.")
    int maximum = 4;

    @Option(names = "--capacity", paramLabel = "N", description = "Queue capacity; 0 hands tasks over directly.")
    int capacity = 4;

    @Option(names = "--keep-alive", paramLabel = "MS", description = "How long a surplus worker waits for a task.")
    double keepAlive = 150;

    @Option(names = "--policy", paramLabel = "NAME", description = "Rejection policy: ${COMPLETION-CANDIDATES}.")
    Policy policy = Policy.ABORT;

    @Option(names = "--tasks", paramLabel = "N", description = "Tasks in the burst.")
    int tasks = 30;

    @Option(names = "--interval", paramLabel = "MS", description = "Time between two arrivals.")
    double interval = 15;

    @Option(names = "--task-time", paramLabel = "MS", description = "Mean time of a task; each is within 25%% of it.")
    double taskTime = 120;

    @Option(names = "--idle", paramLabel = "MS", description = "The longest to wait for the pool to shrink.")
    double idle = 5000;

    @Option(names = "--last-tasks", paramLabel = "N", description = "Tasks submitted just before the shutdown.")
    int lastTasks = 4;

    @Option(names = "--shutdown-now", description = "End with shutdownNow instead of shutdown.")
    boolean shutdownNow;

    /** Throws {@link IllegalArgumentException} for the first option that makes no sense. */
    void validate() {
        requireAtLeast("--core", core, 0);
        requireAtLeast("--maximum", maximum, 1);
        if (maximum < core) {
            throw new IllegalArgumentException("--maximum " + maximum + " is less than --core " + core);
        }
        requireAtLeast("--capacity", capacity, 0);
        requireAtLeast("--tasks", tasks, 0);
        requireAtLeast("--last-tasks", lastTasks, 0);
        requireTime("--keep-alive", keepAlive);
        requireTime("--interval", interval);
        requireTime("--task-time", taskTime);
        requireTime("--idle", idle);
        if (capacity == 0 && policy == Policy.DISCARD_OLDEST) {
            throw new IllegalArgumentException("--policy discard-oldest has nothing to discard with --capacity 0");
        }
    }

    private static void requireAtLeast(String option, int value, int least) {
        if (value < least) {
            throw new IllegalArgumentException(option + " must be at least " + least + ", but is " + value);
        }
    }

    private static void requireTime(String option, double millis) {
        if (!(millis >= 0 && millis <= DAY_MILLIS)) {
            throw new IllegalArgumentException(option + " must be between 0 ms and a day, but is " + millis);
        }
    }

    String description() {
        return "Core %s, maximum %s, capacity %s, keep-alive %s ms, policy %s. %s tasks of about %s ms, %s ms apart."
                .formatted(core, maximum, capacity, plain(keepAlive), policy, tasks, plain(taskTime), plain(interval));
    }

    private static String plain(double number) {
        return BigDecimal.valueOf(number).stripTrailingZeros().toPlainString();
    }

    void recordTo(Path file) throws IOException, InterruptedException {
        // Flight Recorder rewrites each event class on first use, which would stall the first tasks of the picture.
        try (Recording discarded = new Recording()) {
            discarded.start();
            rehearsal().run();
        }
        try (Recording recording = new Recording()) {
            recording.enable("jdk.DataLoss");
            recording.start();
            run();
            recording.stop();
            recording.dump(file);
        }
    }

    /** A short run with every kind of event. */
    private static Scenario rehearsal() {
        Scenario rehearsal = new Scenario();
        rehearsal.policy = Policy.DISCARD_OLDEST;
        rehearsal.interval = 0;
        rehearsal.taskTime = 20;
        rehearsal.keepAlive = 0;
        return rehearsal;
    }

    private void run() throws InterruptedException {
        Random random = new Random(1);
        WorkerThreads threads = new WorkerThreads("worker");
        ThreadPoolExecutor pool = ThreadPoolExecutor.builder()
                .name("trace")
                .threadFactory(threads)
                .corePoolSize(core)
                .maximumPoolSize(maximum)
                .keepAlive(Duration.ofNanos(nanos(keepAlive)))
                .queue(capacity == 0 ? new SynchronousQueue<>() : new LinkedBlockingQueue<>(capacity))
                .rejectionHandler(policy.handler())
                .build();
        try {
            submit(pool, tasks, random);
            waitUntil(() -> pool.getQueue().isEmpty() && pool.getActiveCount() == 0);
            long idleEnds = System.nanoTime() + nanos(idle);
            waitUntil(() -> pool.getPoolSize() <= core || System.nanoTime() - idleEnds >= 0);
            sleep(nanos(taskTime / 2)); // Sets the last tasks apart from the retirements.
            submit(pool, lastTasks, random);
            if (shutdownNow) {
                pool.shutdownNow();
            } else {
                pool.shutdown();
            }
            pool.awaitTermination(Long.MAX_VALUE, NANOSECONDS);
            threads.joinAll();
        } finally {
            pool.shutdownNow();
        }
    }

    /** Arrivals keep to a timetable, so that a late one does not lighten the load. */
    private void submit(ThreadPoolExecutor pool, int count, Random random) {
        long arrival = System.nanoTime();
        for (int submitted = 0; submitted < count; submitted++) {
            try {
                pool.execute(new Sleep(nanos(taskTime * (0.75 + random.nextDouble() / 2))));
            } catch (RejectedExecutionException expected) {
                // The recording has it.
            }
            arrival += nanos(interval);
            sleep(arrival - System.nanoTime());
        }
    }

    private static void waitUntil(BooleanSupplier condition) throws InterruptedException {
        while (!condition.getAsBoolean()) {
            sleep(nanos(POLL_MILLIS));
            if (Thread.interrupted()) {
                throw new InterruptedException();
            }
        }
    }

    /** Sleeps until the time is up or the thread is interrupted. JDK 17's Thread.sleep rounds up to a millisecond. */
    private static void sleep(long nanos) {
        long deadline = System.nanoTime() + nanos;
        long remaining = nanos;
        while (remaining > 0 && !Thread.currentThread().isInterrupted()) {
            LockSupport.parkNanos(remaining);
            remaining = deadline - System.nanoTime();
        }
    }

    private static long nanos(double millis) {
        return Math.round(millis * 1e6);
    }

    private record Sleep(long nanos) implements Runnable {
        @Override
        public void run() {
            sleep(nanos);
        }
    }
}
