package dev.baton.executor;

import dev.baton.executor.ShutdownReport.StuckThread;
import dev.baton.sync.internal.WaitMode;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * Logs, once for each occurrence, that every worker is waiting without a time limit for a future of its own pool.
 *
 * <p>That state begins when the last free worker starts to wait, or leaves. Both check, so no thread has to watch.
 */
final class DeadlockDetector {
    private final ThreadPoolExecutor pool;
    private final AtomicInteger waiting = new AtomicInteger();
    private final AtomicBoolean reported = new AtomicBoolean();

    DeadlockDetector(ThreadPoolExecutor pool) {
        this.pool = pool;
    }

    /** Parks until the future is done, as one of the pool's waiting workers if the caller is a worker. */
    void parkWatched(FutureTask<?> future) throws InterruptedException {
        Worker worker = pool.workers.current();
        if (worker == null) {
            future.park(WaitMode.INTERRUPTIBLE, 0);
            return;
        }
        worker.awaited = future;
        waiting.incrementAndGet();
        try {
            check();
            future.park(WaitMode.INTERRUPTIBLE, 0);
        } finally {
            worker.awaited = null;
            waiting.decrementAndGet();
            reported.set(false);
        }
    }

    void check() {
        int count = waiting.get();
        if (count == 0 || count < pool.workers.ctl.workerCount()) {
            return;
        }
        List<Worker> workers = pool.workers.snapshot();
        if (isDeadlocked(workers) && reported.compareAndSet(false, true)) {
            Log.deadlock(pool.name, StuckThread.of(workers));
        }
    }

    /**
     * Two passes. In one, a worker seen late could complete the future of a worker seen early and then wait itself. A
     * future still pending in the second pass has held its waiter since the first, so all were waiting at once.
     */
    private boolean isDeadlocked(List<Worker> workers) {
        List<FutureTask<?>> futures = new ArrayList<>();
        Set<Thread> threads = new HashSet<>();
        for (Worker worker : workers) {
            FutureTask<?> awaited = worker.awaited;
            if (awaited == null || worker.thread.isInterrupted()) {
                return false;
            }
            futures.add(awaited);
            threads.add(worker.thread);
        }
        for (FutureTask<?> future : futures) {
            // A thread outside the pool, under caller-runs for example, may be running the task or about to.
            Thread runner = future.runner();
            if (future.hasOutcome() || future.rejected || (runner != null && !threads.contains(runner))) {
                return false;
            }
        }
        return !workers.isEmpty() && workers.size() == pool.workers.ctl.workerCount();
    }
}
