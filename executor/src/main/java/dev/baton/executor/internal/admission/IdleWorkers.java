package dev.baton.executor.internal.admission;

import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;

/**
 * The one record of which workers are free. A worker is <em>busy</em> from getting a job until it runs dry, and
 * otherwise <em>idle</em>: in the queue, or on its way there. It is the busy that are counted, so that "the pool is
 * full" is a single reading, whatever workers come and go.
 *
 * <p>A queue that serves its waiters in turn lets a trickle of tasks keep every worker's keep-alive from running out. So
 * this also keeps the most workers that were busy at once in the last whole keep-alive. Any more are surplus.
 */
public final class IdleWorkers {
    private final WorkerSupply workers;
    private final AtomicInteger busy = new AtomicInteger();
    private final AtomicLong periodStart = new AtomicLong(System.nanoTime());

    // A lost update makes one worker retire a period early or late.
    private volatile int mostNeeded;
    private volatile int mostNeededLastPeriod = Integer.MAX_VALUE;

    public IdleWorkers(WorkerSupply workers) {
        this.workers = workers;
    }

    public int count() {
        return workers.workerCount() - busy.get();
    }

    /** Whether every worker that the pool can have is busy. */
    public boolean isSaturated() {
        return busy.get()
                >= (workers.factoryRefused()
                        ? workers.workerCount()
                        : workers.limits().maximum());
    }

    public void countBusy() {
        noteNeeded(busy.incrementAndGet());
    }

    public void countIdle() {
        busy.decrementAndGet();
    }

    /** Keeps this many workers for at least a keep-alive from now. */
    public void noteNeeded(int count) {
        if (count > mostNeeded) {
            mostNeeded = count;
        }
    }

    public boolean hasSurplus(int workerCount, long keepAliveNanos) {
        long start = periodStart.get();
        long now = System.nanoTime();
        if (now - start >= keepAliveNanos && periodStart.compareAndSet(start, now)) {
            mostNeededLastPeriod = mostNeeded;
            mostNeeded = busy.get();
        }
        // The caller has just been needed itself.
        return workerCount > Math.max(1, Math.max(mostNeeded, mostNeededLastPeriod));
    }
}
