package dev.baton.executor;

import dev.baton.sync.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * Makes a submitter wait for room instead of rejecting its task.
 *
 * <p>It does not wait in the queue's {@code put}, which a shutdown could not end, and which would let the task in after
 * it. It waits here for a hint, and then submits again from the top.
 *
 * <p>A submitter counts itself in and then tries; a worker makes room and then reads the count. So one sees the other,
 * and a hint given early keeps as a permit. Room made behind the pool's back, such as by clearing or enlarging the
 * queue, gives no hint and is found by looking again every so often.
 */
final class BackPressure implements WorkerObserver {
    private static final long LOOK_AGAIN_NANOS = TimeUnit.MILLISECONDS.toNanos(50);

    private final ThreadPoolExecutor pool;
    private final long limitNanos;
    private final AtomicInteger waiting = new AtomicInteger();
    private final Semaphore hints = new Semaphore(0);

    /** The deadline of the timed {@code invokeAll} or {@code invokeAny} that the thread is in, if any. */
    @SuppressWarnings("ThreadLocalUsage") // One for each pool: the deadline must not shorten a wait on another.
    private final ThreadLocal<Long> callersDeadline = new ThreadLocal<>();

    BackPressure(ThreadPoolExecutor pool, long limitNanos) {
        this.pool = pool;
        this.limitNanos = limitNanos;
    }

    /** Waits until the pool accepts the job, and returns true; or until waiting is over or pointless. */
    boolean awaitRoom(Runnable job) {
        // A worker that waited for room could be the very one that has to make it.
        if (pool.workers.current() != null) {
            return false;
        }
        long start = System.nanoTime();
        Long deadline = callersDeadline.get();
        long allowedNanos = deadline == null ? limitNanos : Math.min(limitNanos, deadline - start);
        waiting.incrementAndGet();
        try {
            while (!pool.tryAccept(job) && !pool.tryMakeRoom(job)) {
                long remaining = allowedNanos - (System.nanoTime() - start);
                if (remaining <= 0 || !pool.workers.ctl.isRunning() || pool.workers.isStarvedOfThreads()) {
                    return false;
                }
                boolean unused = hints.tryAcquire(Math.min(remaining, LOOK_AGAIN_NANOS), TimeUnit.NANOSECONDS);
            }
            return true;
        } catch (InterruptedException interrupt) {
            Thread.currentThread().interrupt();
            return false;
        } finally {
            waiting.decrementAndGet();
        }
    }

    /** Runs a submission that must not wait beyond {@code deadline}. */
    void withDeadline(long deadline, Runnable submission) {
        callersDeadline.set(deadline);
        try {
            submission.run();
        } finally {
            callersDeadline.remove();
        }
    }

    /**
     * Tells whether the caller's own time is up, and forgets its deadline, which must not apply to what a rejection
     * handler goes on to submit.
     */
    boolean settleCallersDeadline() {
        Long deadline = callersDeadline.get();
        callersDeadline.remove();
        return deadline != null && deadline - System.nanoTime() <= 0;
    }

    /** Says why a submitter that {@link #awaitRoom} turned away, on this thread, did not wait longer. */
    String explainRefusal() {
        if (pool.workers.current() != null) {
            return "the pool's own workers do not wait for room";
        }
        return Thread.currentThread().isInterrupted()
                ? "the wait for room was interrupted"
                : "no room came within " + TimeUnit.NANOSECONDS.toMillis(limitNanos) + " ms";
    }

    void wakeAll() {
        hints.release(Math.max(waiting.get() - hints.availablePermits(), 0));
    }

    private void wakeOne() {
        int waiters = waiting.get();
        if (waiters > 0 && hints.availablePermits() < waiters) {
            hints.release();
        }
    }

    @Override
    public void tookJob(Worker worker, Runnable job) {
        wakeOne();
    }

    /** With no buffer, room is a free worker. */
    @Override
    public void seeksJob(Worker worker) {
        wakeOne();
    }

    @Override
    public void exited(Worker worker) {
        wakeOne();
    }

    @Override
    public void limitsChanged() {
        wakeAll();
    }
}
