import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.atomic.AtomicInteger;

/** Steps 7 to 10. A pool that grows, shrinks and shuts down. */
final class Pool {
    private static final int COUNT_MASK = (1 << 29) - 1;
    private static final int RUNNING = 0;
    private static final int SHUTDOWN = 1 << 29;
    private static final int TERMINATED = 2 << 29;

    /** The run state in the high bits and the worker count in the low ones, so adding 1 counts a worker. */
    private final AtomicInteger ctl = new AtomicInteger(RUNNING);

    private final int core;
    private final int maximum;
    private final long keepAliveNanos;
    private final BoundedQueue<Runnable> queue;
    private final ThreadFactory factory;
    private final Lock mainLock = new Lock();

    /** Guarded by the main lock. */
    private final List<Worker> workers = new ArrayList<>();

    private final class Worker {
        // TODO Step 10: let other threads tell whether this worker is running a task.
        final Thread thread = factory.newThread(() -> runWorker(this));

        /** May be null. */
        Runnable firstTask;
    }

    Pool(int core, int maximum, long keepAliveNanos, int capacity, ThreadFactory factory) {
        this.core = core;
        this.maximum = maximum;
        this.keepAliveNanos = keepAliveNanos;
        this.queue = new BoundedQueue<>(capacity);
        this.factory = factory;
    }

    private static int stateOf(int control) {
        return control & ~COUNT_MASK;
    }

    private static int countOf(int control) {
        return control & COUNT_MASK;
    }

    /** Sees to it that the task runs, or throws {@link RejectedExecutionException}. Never waits for room. */
    void execute(Runnable task) {
        // Step 7: core, queue, maximum, reject.
        // Step 9: refuse tasks after a shutdown, even one that comes in the middle of this method.
        throw new UnsupportedOperationException("Step 7"); // TODO
    }

    /** Counts and starts a worker unless there are {@code bound} already, and says whether it did. */
    private boolean addWorker(Runnable firstTask, int bound) {
        // Step 7: count the worker in ctl, then call startWorker.
        // Step 9: after a shutdown, a worker may start only to drain the queue.
        throw new UnsupportedOperationException("Step 7"); // TODO
    }

    private void startWorker(Runnable firstTask) {
        Worker worker = new Worker();
        worker.firstTask = firstTask;
        mainLock.lock();
        try {
            workers.add(worker);
        } finally {
            mainLock.unlock();
        }
        worker.thread.start();
    }

    private void runWorker(Worker worker) {
        Runnable task = worker.firstTask != null ? worker.firstTask : getTask();
        worker.firstTask = null;
        for (; task != null; task = getTask()) {
            // TODO Step 10: keep the pool's interrupts away from the task.
            try {
                task.run();
            } catch (RuntimeException | Error failure) {
                report(failure);
            }
        }
        processWorkerExit(worker);
    }

    /** Waits for the next task. Returns null if this worker is to end, having taken it off the count. */
    private Runnable getTask() {
        // Step 7: take from the queue. After an interrupt, try again.
        // Step 8: above the core size, give up after the keep-alive time.
        // Step 9: after a shutdown, give up once the queue is empty.
        throw new UnsupportedOperationException("Step 7"); // TODO
    }

    private void processWorkerExit(Worker worker) {
        mainLock.lock();
        try {
            workers.remove(worker);
        } finally {
            mainLock.unlock();
        }
        // TODO Step 8: was a task queued just as this worker gave up?
        // TODO Step 9: this may have been the last worker.
    }

    /** Refuses new tasks from now on. Those already accepted still run. Does not wait. */
    void shutdown() {
        throw new UnsupportedOperationException("Step 9"); // TODO
    }

    /** If the pool is shut down and its queue is empty: wakes the idle workers, or terminates if no worker is left. */
    private void tryTerminate() {
        throw new UnsupportedOperationException("Step 9"); // TODO
    }

    private void interruptIdleWorkers() {
        mainLock.lock();
        try {
            for (Worker worker : workers) {
                worker.thread.interrupt(); // TODO Step 10: only if it is idle.
            }
        } finally {
            mainLock.unlock();
        }
    }

    boolean isTerminated() {
        return stateOf(ctl.get()) == TERMINATED;
    }

    private static void report(Throwable failure) {
        Thread me = Thread.currentThread();
        me.getUncaughtExceptionHandler().uncaughtException(me, failure);
    }
}
