package dev.baton.examples.traps;

import dev.baton.examples.lab.Implementation;
import dev.baton.examples.lab.Lab;
import dev.baton.examples.lab.Pool;
import dev.baton.executor.ThreadPoolExecutor;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;

/** Offers a pool with a deep queue three times the tasks that it can run, and then blocks its workers. */
final class Overload {
    private static final int WORKERS = 4;
    private static final int OVERLOAD = 3;
    private static final long TASK_NANOS = Duration.ofMillis(10).toNanos();
    private static final long CALLERS_NANOS = Duration.ofMillis(100).toNanos();

    /** Below the callers' limit by the time of a task, and as much again to spare. */
    private static final Duration QUEUE_TIMEOUT = Duration.ofNanos(CALLERS_NANOS - 2 * TASK_NANOS);

    private Overload() {}

    static void run(Lab lab, Duration length) {
        boolean onBaton = lab.implementation() == Implementation.BATON;
        Pool pool = onBaton
                ? lab.pool(threads -> ThreadPoolExecutor.builder()
                        .corePoolSize(WORKERS)
                        .unboundedQueue()
                        .threadFactory(threads)
                        .queueTimeout(QUEUE_TIMEOUT)
                        .build())
                : lab.fixedPool(WORKERS);
        long possible = WORKERS * length.toNanos() / TASK_NANOS;
        AtomicInteger inTime = new AtomicInteger();
        AtomicInteger started = new AtomicInteger();
        List<Future<?>> futures = new ArrayList<>();

        long begin = System.nanoTime();
        long end = begin + length.toNanos();
        for (long number = 0; number < OVERLOAD * possible; number++) {
            // Callers keep to a timetable, and count their 100 ms from it, however late this thread is.
            long arrival = begin + number * TASK_NANOS / (OVERLOAD * WORKERS);
            sleepUntil(arrival);
            futures.add(pool.executor().submit(() -> {
                started.incrementAndGet();
                sleepUntil(System.nanoTime() + TASK_NANOS);
                long finished = System.nanoTime();
                if (finished - end > 0) {
                    pool.hold();
                } else if (finished - arrival <= CALLERS_NANOS) {
                    inTime.incrementAndGet();
                }
            }));
        }
        sleepUntil(end + CALLERS_NANOS);
        if (onBaton) {
            lab.happens(() -> waiting(futures, started) == 0);
        }

        lab.observe(
                "%d workers and tasks of 10 ms, at three times capacity for %d ms. Finished within their callers' 100 ms"
                        .formatted(WORKERS, length.toMillis()),
                "%d of a possible %d (%d%%)".formatted(inTime.get(), possible, 100L * inTime.get() / possible));
        lab.observe(
                "Then every worker blocks. Tasks still queued for callers that have given up",
                waiting(futures, started));
    }

    private static long waiting(List<Future<?>> futures, AtomicInteger started) {
        return futures.stream().filter(future -> !future.isCancelled()).count() - started.get();
    }

    private static void sleepUntil(long deadline) {
        while (deadline - System.nanoTime() > 0 && !Thread.currentThread().isInterrupted()) {
            LockSupport.parkNanos(deadline - System.nanoTime());
        }
    }
}
