package dev.baton.executor;

import dev.baton.queues.LinkedBlockingQueue;
import dev.baton.sync.ReentrantLock;
import dev.baton.sync.internal.Backoff;
import dev.baton.sync.internal.Parker;
import java.util.List;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a pool with no buffer from rejecting a task only because a free worker has not got back to the queue yet.
 *
 * <p>A future's waiter wakes before the worker has finished with {@code done} and {@code afterExecute}. If it submits
 * again at once, the queue has no taker. Waiting for the worker would mean waiting for user code, so the submitter
 * instead <i>reserves</i> it and leaves the job here, where every worker looks before it turns to the queue.
 *
 * <pre>
 * Worker.availability   meaning                               a submitter
 * a task                running it                            passes, unless it is a finished future: then reserves
 * FINISHING             only hooks or start-up are left       reserves
 * RESERVED              a job is waiting here for the worker  passes
 * SEEKING               in getTask, or gone                   tries the queue again
 * </pre>
 *
 * <p>The submitter adds the job and then reserves; the worker marks itself SEEKING and then looks here. So either the
 * reservation fails or the worker finds the job. A worker that exits does the same, and has another take the job.
 */
final class HandoffBacklog implements Backlog, WorkerObserver {
    private static final long RETRY_NANOS = TimeUnit.MICROSECONDS.toNanos(20);

    /** Ends the retries on a queue that refuses tasks even when a worker is waiting on it. */
    private static final long PATIENCE_NANOS = TimeUnit.SECONDS.toNanos(2);

    private enum Mark {
        FINISHING,
        RESERVED,
        SEEKING
    }

    private enum Search {
        RESERVED_ONE,
        ONE_IS_COMING,
        ALL_BUSY
    }

    private final ThreadPoolExecutor pool;
    private final Backlog queued;
    private final Backoff backoff = new Backoff();
    private final LinkedBlockingQueue<Runnable> reserved = new LinkedBlockingQueue<>();

    /** One reservation at a time, or a worker could take another submitter's job in place of its own. */
    private final ReentrantLock reserving = new ReentrantLock();

    HandoffBacklog(ThreadPoolExecutor pool, Backlog queued) {
        this.pool = pool;
        this.queued = queued;
    }

    /** Places a job that the pool has just refused, if any worker is done with its task. */
    boolean handOver(Runnable job) {
        long start = System.nanoTime();
        while (pool.workers.ctl.isRunning()) {
            Search search = reserveWorker(job);
            if (search == Search.RESERVED_ONE) {
                // A worker that turned idle during the search may have looked here too early, and beats a slow hook.
                if (!reserved.isEmpty() && isAnySeeking(pool.workers.snapshot())) {
                    pool.workers.interruptIdleWorkers();
                }
                return pool.confirmQueued(job);
            }
            // Even with all busy: a worker may have retired, and left room, between the refusal and the search.
            if (pool.tryAccept(job)) {
                return true;
            }
            if (search == Search.ALL_BUSY || System.nanoTime() - start > PATIENCE_NANOS) {
                break;
            }
            if (backoff.spinUntil(job, pool::tryAccept, RETRY_NANOS)) {
                return true;
            }
            Parker.parkNanos(this, RETRY_NANOS);
        }
        // The pool may have shut down, and put off its end, while the job was briefly here.
        pool.workers.tryTerminate();
        return false;
    }

    private Search reserveWorker(Runnable job) {
        List<Worker> workers = pool.workers.snapshot();
        // A worker on its way to the queue is the better bet: one that is finishing may be in a slow hook.
        if (isAnySeeking(workers)) {
            return Search.ONE_IS_COMING;
        }
        for (Worker worker : workers) {
            Object availability = worker.availability.get();
            if (availability == Mark.SEEKING) {
                return Search.ONE_IS_COMING;
            }
            if (isFinishing(availability)) {
                return tryReserve(worker, availability, job) ? Search.RESERVED_ONE : Search.ONE_IS_COMING;
            }
        }
        return Search.ALL_BUSY;
    }

    private static boolean isAnySeeking(List<Worker> workers) {
        return workers.stream().anyMatch(worker -> worker.availability.get() == Mark.SEEKING);
    }

    /** A cancelled future is done, but its task may run on. */
    private static boolean isFinishing(@Nullable Object availability) {
        return availability == Mark.FINISHING
                || (availability instanceof Future<?> future && future.isDone() && !future.isCancelled());
    }

    private boolean tryReserve(Worker worker, @Nullable Object availability, Runnable job) {
        reserving.lock();
        try {
            reserved.add(job);
            // A job that cannot be taken back has found a worker all the same.
            return worker.availability.compareAndSet(availability, Mark.RESERVED) || !withdrawReserved(job);
        } finally {
            reserving.unlock();
        }
    }

    private boolean withdrawReserved(Runnable job) {
        return new QueueBacklog(reserved).withdraw(job);
    }

    @Override
    public void created(Worker worker, @Nullable Runnable firstJob) {
        worker.availability.set(firstJob == null ? Mark.FINISHING : Job.taskOf(firstJob));
    }

    @Override
    public void tookJob(Worker worker, Runnable job) {
        // Conditional, so as not to undo a reservation made on the strength of a first job that was already done.
        worker.availability.compareAndSet(Mark.SEEKING, Job.taskOf(job));
    }

    @Override
    public void taskEnded(Worker worker) {
        worker.availability.updateAndGet(now -> now == Mark.RESERVED ? now : Mark.FINISHING);
    }

    @Override
    public void seeksJob(Worker worker) {
        worker.availability.set(Mark.SEEKING);
    }

    /** The job that a departed worker was reserved for goes to an idle one, if no replacement gets to it first. */
    @Override
    public void exited(Worker worker) {
        // Before the look: a submitter that chose this worker earlier could otherwise still reserve it afterwards.
        worker.availability.set(Mark.SEEKING);
        if (!reserved.isEmpty()) {
            pool.workers.interruptIdleWorkers();
        }
    }

    @Override
    public void neverStarted(Worker worker) {
        exited(worker);
    }

    @Override
    public boolean offer(Runnable job) {
        return queued.offer(job);
    }

    @Override
    public Runnable take() throws InterruptedException {
        Runnable job = pollReserved();
        return job != null ? job : queued.take();
    }

    @Override
    public @Nullable Runnable poll(long nanos) throws InterruptedException {
        Runnable job = pollReserved();
        return job != null ? job : queued.poll(nanos);
    }

    /** A reserved job is as good as started, so a discard policy does not get it. */
    @Override
    public @Nullable Runnable poll() {
        return queued.poll();
    }

    private @Nullable Runnable pollReserved() {
        return reserved.isEmpty() ? null : reserved.poll();
    }

    @Override
    public boolean withdraw(Runnable job) {
        return withdrawReserved(job) || queued.withdraw(job);
    }

    @Override
    public @Nullable Runnable remove(@Nullable Runnable task) {
        for (Runnable job : reserved) {
            if (Job.holds(job, task) && withdrawReserved(job)) {
                return job;
            }
        }
        return queued.remove(task);
    }

    @Override
    public List<Runnable> removeIf(Predicate<Runnable> filter) {
        return queued.removeIf(filter);
    }

    @Override
    public List<Runnable> drain() {
        List<Runnable> tasks = queued.drain();
        // Under the lock, so as not to return a job whose reservation is about to fail.
        reserving.lock();
        try {
            for (Runnable job = reserved.poll(); job != null; job = reserved.poll()) {
                tasks.add(Job.taskOf(job));
            }
        } finally {
            reserving.unlock();
        }
        return tasks;
    }

    @Override
    public boolean isEmpty() {
        return reserved.isEmpty() && queued.isEmpty();
    }

    @Override
    public int size() {
        return reserved.size() + queued.size();
    }
}
