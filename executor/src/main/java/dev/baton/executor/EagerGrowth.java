package dev.baton.executor;

import dev.baton.sync.ReentrantLock;
import dev.baton.sync.internal.Parker;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * Grows the pool to its maximum before tasks wait in the queue, and shrinks it again when the load has gone.
 *
 * <p><b>Growing.</b> Below the maximum, there should be an idle worker for every queued task. A submitter queues and
 * then compares the two; a worker stops counting as idle and then compares them. So whichever upsets the balance last
 * sees it, and adds a worker.
 *
 * <p><b>Shrinking.</b> A queue serves its waiters in turn, so a trickle of tasks keeps every worker's keep-alive from
 * running out. What counts here is instead the fewest workers that were idle at once during a whole keep-alive: that
 * many were not needed, and may retire.
 */
final class EagerGrowth implements WorkerObserver {
    private static final long RETRY_NANOS = TimeUnit.MICROSECONDS.toNanos(20);

    /** Ends the retries on a queue that holds tasks back from idle workers, as a delay queue does. */
    private static final int MOST_RETRIES = 20_000;

    private final ThreadPoolExecutor pool;
    private final AtomicInteger idle = new AtomicInteger();

    /** Keeps two threads from each adding a worker for the same task. */
    private final ReentrantLock growing = new ReentrantLock();

    private final AtomicInteger fewestIdle = new AtomicInteger();
    private final AtomicInteger surplus = new AtomicInteger();
    private final AtomicLong periodStart = new AtomicLong(System.nanoTime());

    EagerGrowth(ThreadPoolExecutor pool) {
        this.pool = pool;
    }

    /** Whether a new task would find no idle worker that is not spoken for. */
    boolean needsWorker() {
        return mayGrow() && idle.get() <= pool.backlog.size();
    }

    private boolean mayGrow() {
        return pool.workers.ctl.workerCount() < pool.workers.limits().maximum();
    }

    private boolean isShortOfWorkers() {
        return mayGrow() && idle.get() < pool.backlog.size();
    }

    /** Adds workers until every queued task has an idle one, or the pool is at its maximum. */
    void rebalance() {
        if (!isShortOfWorkers()) {
            return;
        }
        growing.lock();
        try {
            boolean added = true;
            while (added && isShortOfWorkers()) {
                added = pool.workers.addWorkerOrLog(pool.workers.limits().maximum());
            }
        } finally {
            growing.unlock();
        }
    }

    /** Retries a refused job while the queue is full only of tasks that idle workers are about to take. */
    boolean awaitIdleWorkers(Runnable job) {
        for (int retry = 0; retry < MOST_RETRIES && pool.workers.ctl.isRunning(); retry++) {
            boolean roomIsComing = idle.get() > 0 && !pool.backlog.isEmpty();
            if (pool.tryAccept(job)) {
                return true;
            }
            if (!roomIsComing) {
                break;
            }
            Parker.parkNanos(this, RETRY_NANOS);
        }
        return false;
    }

    @Override
    public void created(Worker worker, @Nullable Runnable firstJob) {
        if (firstJob == null) {
            countIdle(worker);
        } else {
            noteIdle(0);
        }
    }

    @Override
    public void seeksJob(Worker worker) {
        countIdle(worker);
    }

    @Override
    public void tookJob(Worker worker, Runnable job) {
        countNotIdle(worker);
        rebalance();
    }

    @Override
    public void exited(Worker worker) {
        countNotIdle(worker);
        rebalance();
    }

    @Override
    public void neverStarted(Worker worker) {
        countNotIdle(worker);
    }

    @Override
    public void limitsChanged() {
        rebalance();
    }

    private void countIdle(Worker worker) {
        if (!worker.countedIdle) {
            worker.countedIdle = true;
            idle.incrementAndGet();
        }
    }

    private void countNotIdle(Worker worker) {
        if (worker.countedIdle) {
            worker.countedIdle = false;
            noteIdle(idle.decrementAndGet());
        }
    }

    private void noteIdle(int stillIdle) {
        if (stillIdle < fewestIdle.get()) {
            fewestIdle.accumulateAndGet(stillIdle, Math::min);
        }
        // The load may be back before all of the last period's surplus has left.
        if (stillIdle < surplus.get()) {
            surplus.accumulateAndGet(stillIdle, Math::min);
        }
    }

    @Override
    public boolean claimsSurplus() {
        Limits limits = pool.workers.limits();
        if (pool.workers.ctl.workerCount() <= limits.permanentWorkers() || !pool.backlog.isEmpty()) {
            return false;
        }
        long start = periodStart.get();
        long now = System.nanoTime();
        if (now - start >= limits.keepAliveNanos() && periodStart.compareAndSet(start, now)) {
            surplus.set(fewestIdle.getAndSet(idle.get()));
        }
        return surplus.get() > 0 && surplus.getAndUpdate(count -> Math.max(count - 1, 0)) > 0;
    }
}
