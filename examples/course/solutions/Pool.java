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
        /** Step 10: held while a task runs. */
        final Lock lock = new Lock();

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
        if (addWorker(task, core)) {
            return;
        }
        if (stateOf(ctl.get()) == RUNNING && queue.offer(task)) {
            // Step 9: the pool may have shut down between the look and the offer.
            if (stateOf(ctl.get()) != RUNNING && queue.remove(task)) {
                tryTerminate();
                throw new RejectedExecutionException("The pool has shut down");
            }
            addWorker(null, 1); // In case there is no worker at all.
        } else if (!addWorker(task, maximum)) {
            throw new RejectedExecutionException("The pool is full, or has shut down");
        }
    }

    /** Counts and starts a worker unless there are {@code bound} already, and says whether it did. */
    private boolean addWorker(Runnable firstTask, int bound) {
        int control;
        do {
            control = ctl.get();
            // Step 9: after a shutdown, a worker may start only to drain the queue.
            boolean drains = stateOf(control) == SHUTDOWN && firstTask == null && !queue.isEmpty();
            if (countOf(control) >= bound || (stateOf(control) != RUNNING && !drains)) {
                return false;
            }
        } while (!ctl.compareAndSet(control, control + 1));
        startWorker(firstTask);
        return true;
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
            worker.lock.lock();
            try {
                Thread.interrupted(); // Step 10: an interrupt from before the lock was meant for an idle worker.
                task.run();
            } catch (RuntimeException | Error failure) {
                report(failure);
            } finally {
                worker.lock.unlock();
            }
        }
        processWorkerExit(worker);
    }

    /** Waits for the next task. Returns null if this worker is to end, having taken it off the count. */
    private Runnable getTask() {
        boolean timedOut = false;
        while (true) {
            int control = ctl.get();
            boolean surplus = countOf(control) > core; // Step 8.
            boolean finished = stateOf(control) != RUNNING && queue.isEmpty(); // Step 9.
            if (finished || (surplus && timedOut)) {
                if (ctl.compareAndSet(control, control - 1)) {
                    return null;
                }
                continue;
            }
            try {
                Runnable task = surplus ? queue.poll(keepAliveNanos) : queue.take();
                if (task != null) {
                    return task;
                }
                timedOut = true;
            } catch (InterruptedException lookAgain) {
                timedOut = false;
            }
        }
    }

    private void processWorkerExit(Worker worker) {
        mainLock.lock();
        try {
            workers.remove(worker);
        } finally {
            mainLock.unlock();
        }
        // Step 8: execute may have queued a task while it could still count on this worker.
        if (!queue.isEmpty()) {
            addWorker(null, 1);
        }
        tryTerminate(); // Step 9.
    }

    /** Refuses new tasks from now on. Those already accepted still run. Does not wait. */
    void shutdown() {
        ctl.updateAndGet(control -> stateOf(control) == RUNNING ? SHUTDOWN | countOf(control) : control);
        tryTerminate();
    }

    /** If the pool is shut down and its queue is empty: wakes the idle workers, or terminates if no worker is left. */
    private void tryTerminate() {
        int control = ctl.get();
        if (stateOf(control) != SHUTDOWN || !queue.isEmpty()) {
            return;
        }
        if (countOf(control) > 0) {
            interruptIdleWorkers();
        } else {
            ctl.compareAndSet(control, TERMINATED); // If a worker has started since, it comes here when it ends.
        }
    }

    private void interruptIdleWorkers() {
        mainLock.lock();
        try {
            for (Worker worker : workers) {
                // Step 10: a task that calls shutdown holds its worker's lock, and must not get it again.
                if (worker.lock.holdCount() == 0 && worker.lock.tryLock()) {
                    worker.thread.interrupt();
                    worker.lock.unlock();
                }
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
