package dev.baton.executor;

import dev.baton.executor.ShutdownReport.StuckThread;
import dev.baton.executor.internal.Carrier;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** The two ways to shut a pool down and wait for it. Unlike {@code shutdownNow}, both cancel what they abandon. */
final class StagedShutdown {
    private StagedShutdown() {}

    static ShutdownReport run(ThreadPoolExecutor pool, long drainNanos, long interruptNanos) {
        pool.shutdown();
        if (await(pool, drainNanos)) {
            return new ShutdownReport(true, List.of(), List.of());
        }
        UnstartedKeyedTasks keyed = new UnstartedKeyedTasks(pool);
        List<Runnable> neverStarted = abandon(pool);
        List<StuckThread> stuck = await(pool, interruptNanos) ? List.of() : stuckThreads(pool);
        boolean terminated = pool.isTerminated();
        neverStarted.addAll(keyed.take());
        return new ShutdownReport(terminated, neverStarted, terminated ? List.of() : stuck);
    }

    private static List<StuckThread> stuckThreads(ThreadPoolExecutor pool) {
        return pool.workers().threads().stream()
                .map(thread -> new StuckThread(thread, List.of(thread.getStackTrace())))
                .toList();
    }

    static void close(ThreadPoolExecutor pool) {
        if (pool.isTerminated()) {
            return;
        }
        pool.shutdown();
        if (pool.workers().terminationAwaitsCaller()) {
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

    /** Returns the user's tasks from the queue, which a lane's turn is not. */
    private static List<Runnable> abandon(ThreadPoolExecutor pool) {
        List<Runnable> neverStarted = new ArrayList<>();
        for (Runnable task : pool.shutdownNow()) {
            if (!Carrier.isIn(pool.futures().hidden.unwrap(task))) {
                neverStarted.add(task);
            }
            pool.futures().drop(task, "the pool was shut down");
        }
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
