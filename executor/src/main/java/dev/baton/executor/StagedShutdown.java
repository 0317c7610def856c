package dev.baton.executor;

import dev.baton.executor.ShutdownReport.StuckThread;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** The two ways to shut a pool down and wait for it. Unlike {@code shutdownNow}, both cancel what they abandon. */
final class StagedShutdown {
    private StagedShutdown() {}

    static ShutdownReport run(ThreadPoolExecutor pool, long drainNanos, long interruptNanos) {
        pool.shutdown();
        List<Runnable> neverStarted = List.of();
        if (!await(pool, drainNanos)) {
            neverStarted = abandon(pool);
            if (!await(pool, interruptNanos)) {
                List<StuckThread> stuck = pool.workers().threads().stream()
                        .map(thread -> new StuckThread(thread, List.of(thread.getStackTrace())))
                        .toList();
                if (!pool.isTerminated()) {
                    return new ShutdownReport(false, neverStarted, stuck);
                }
            }
        }
        return new ShutdownReport(true, neverStarted, List.of());
    }

    static void close(ThreadPoolExecutor pool) {
        if (pool.isTerminated()) {
            return;
        }
        pool.shutdown();
        if (pool.workers().isCallerAWorker()) {
            // The pool cannot terminate while its own worker waits for it to.
            return;
        }
        boolean interrupted = false;
        while (!await(pool, Long.MAX_VALUE)) {
            if (Thread.interrupted() && !interrupted) {
                interrupted = true;
                List<Runnable> unused = abandon(pool);
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }

    private static List<Runnable> abandon(ThreadPoolExecutor pool) {
        List<Runnable> neverStarted = pool.shutdownNow();
        neverStarted.forEach(task -> pool.futures().drop(task, "the pool was shut down"));
        return neverStarted;
    }

    /** Waits for termination. An interrupt ends the wait, and stays set. */
    private static boolean await(ThreadPoolExecutor pool, long nanos) {
        try {
            return pool.awaitTermination(nanos, TimeUnit.NANOSECONDS);
        } catch (InterruptedException interrupt) {
            Thread.currentThread().interrupt();
            return false;
        }
    }
}
