package dev.baton.executor;

import dev.baton.executor.internal.monitor.WorkerRecord;
import dev.baton.sync.AbstractQueuedSynchronizer;
import org.jspecify.annotations.Nullable;

/**
 * One thread of the pool, and a lock that the thread holds while it runs a task.
 *
 * <p>Whoever wants to wake idle workers takes each one's lock before interrupting it, so the interrupt never lands in a
 * task. The lock is deliberately not reentrant: a task that calls {@code shutdown} or {@code resize} fails to take its
 * own worker's lock, and so does not interrupt itself.
 */
@SuppressWarnings("serial") // Serializable only by inheritance; a worker never leaves its pool.
final class Worker extends AbstractQueuedSynchronizer implements Runnable, WorkerRecord.Occupant {
    /** Counts as locked: a thread that has not reached its loop yet has nothing to be woken from. */
    private static final int STARTING = -1;

    private static final int IDLE = 0;
    private static final int RUNNING_TASK = 1;
    private static final int BEING_WOKEN = 2;

    private final Workers workers;
    private @Nullable Runnable firstJob;

    /** Only for the record: once started, core workers and others are alike. */
    final boolean startedAsCore;

    /** Set, like {@link #record}, before the worker joins the pool's set. */
    @SuppressWarnings("NullAway.Init")
    Thread thread;

    @SuppressWarnings("NullAway.Init")
    WorkerRecord record;

    /** How the record of idle workers counts this one. Once it has started, only its own thread changes this. */
    boolean busy;

    Worker(Workers workers, @Nullable Runnable firstJob, boolean startedAsCore) {
        this.startedAsCore = startedAsCore;
        this.workers = workers;
        this.firstJob = firstJob;
        setState(STARTING);
    }

    @Override
    public void run() {
        // Null if the factory started the thread itself, which addWorker refuses.
        if (thread != null) {
            workers.runWorker(this);
        }
    }

    boolean belongsTo(Workers candidate) {
        return workers == candidate;
    }

    boolean hasFirstJob() {
        return firstJob != null;
    }

    /** Opens the worker to interrupts and gives up its first job, which it would otherwise keep alive for ever. */
    @Nullable
    Runnable begin() {
        Runnable job = firstJob;
        firstJob = null;
        unlock();
        return job;
    }

    void lock() {
        acquire(RUNNING_TASK);
    }

    void unlock() {
        release(IDLE);
    }

    @Override
    public boolean isRunningTask() {
        // As in the JDK, a first task counts from the moment that execute returns: queues grow the pool by this count.
        int state = getState();
        return state == RUNNING_TASK || (state == STARTING && busy);
    }

    @Override
    public Thread thread() {
        return thread;
    }

    void interruptIfIdle() {
        if (tryAcquire(BEING_WOKEN)) {
            try {
                tryInterrupt();
            } finally {
                unlock();
            }
        }
    }

    void interruptIfStarted() {
        if (getState() != STARTING) {
            tryInterrupt();
        }
    }

    private void tryInterrupt() {
        try {
            thread.interrupt();
        } catch (SecurityException refused) {
            // As in JDK 17's pool, this must not keep a shutdown from reaching the other workers.
        }
    }

    @Override
    protected boolean tryAcquire(int purpose) {
        return compareAndSetState(IDLE, purpose);
    }

    @Override
    protected boolean tryRelease(int unused) {
        setState(IDLE);
        return true;
    }
}
