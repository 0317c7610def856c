package dev.baton.executor;

import static dev.baton.executor.RunState.SHUTDOWN;
import static dev.baton.executor.RunState.STOP;
import static dev.baton.executor.RunState.TERMINATED;
import static dev.baton.executor.RunState.TIDYING;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.baton.sync.CountDownLatch;
import dev.baton.sync.ReentrantLock;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The life of the pool's workers, from {@link #addWorker} through {@link #runWorker} and {@link #getTask} to {@link
 * #processWorkerExit}, and with the last of them the end of the pool, in {@link #tryTerminate}.
 *
 * <p><b>No task is left without a worker.</b> A submitter queues its task and then reads {@code ctl}. A leaving worker
 * counts itself out of {@code ctl} and then looks at the queue. So at least one of them sees the other, and adds a
 * worker.
 *
 * <p><b>No worker sleeps through a change.</b> Whoever changes the state or the limits then interrupts the idle
 * workers. A worker that was busy at that moment reads both again before it next waits.
 *
 * <p><b>A shut-down pool ends.</b> Several workers may see the last queued task and wait for it, though only one gets
 * it. So whatever empties the queue or removes a worker calls {@code tryTerminate}, which wakes one idle worker. That
 * one leaves and calls it in turn.
 */
final class Workers {
    private static final ThreadLocal<Worker> CURRENT = new ThreadLocal<>();

    final Ctl ctl = new Ctl();
    final Roster roster = new Roster();

    /** Guards the roster's members and changes of the limits. Nobody takes it to submit or run a task. */
    private final ReentrantLock mainLock = new ReentrantLock();

    private final CountDownLatch termination = new CountDownLatch(1);
    private final ThreadPoolExecutor pool;
    private volatile Limits limits;
    private volatile boolean factoryRefused;
    volatile ThreadFactory threadFactory;

    Workers(ThreadPoolExecutor pool, Limits limits, ThreadFactory threadFactory) {
        this.pool = pool;
        this.limits = limits;
        this.threadFactory = threadFactory;
    }

    /**
     * Starts a worker, unless there are {@code bound} already, the state forbids it or the factory gives no thread.
     * Unless it returns true, {@code firstJob} never runs.
     */
    @CanIgnoreReturnValue
    boolean addWorker(@Nullable Runnable firstJob, int bound) {
        if (!reserveWorker(firstJob, bound)) {
            return false;
        }
        Worker worker = null;
        boolean started = false;
        try {
            worker = new Worker(this, firstJob, bound <= limits.core());
            pool.observer.created(worker, firstJob);
            started = start(worker, firstJob);
            return started;
        } finally {
            if (!started) {
                ctl.countWorkerOut();
                if (worker != null) {
                    removeFromRoster(worker);
                    pool.observer.neverStarted(worker);
                }
                if (firstJob != null) {
                    rescueQueuedTasks();
                }
                tryTerminate();
            }
        }
    }

    /**
     * Starts a worker if tasks are queued and there is none. That happens when a worker fails to start: it was counted
     * meanwhile, so other submitters may have queued tasks on the strength of it.
     */
    void rescueQueuedTasks() {
        if (!pool.backlog.isEmpty()) {
            addWorkerOrLog(1);
        }
    }

    /** Whether the pool is without workers because its factory gives none, and not just between two of them. */
    boolean isStarvedOfThreads() {
        return factoryRefused && ctl.workerCount() == 0;
    }

    private boolean reserveWorker(@Nullable Runnable firstJob, int bound) {
        while (true) {
            int snapshot = ctl.snapshot();
            if (Ctl.workerCount(snapshot) >= Math.min(bound, Ctl.MAXIMUM_WORKERS) || !mayStart(snapshot, firstJob)) {
                return false;
            }
            if (ctl.tryCountWorkerIn(snapshot)) {
                return true;
            }
        }
    }

    /** After {@code shutdown}, a worker may still start to empty the queue, but not to bring a new task in. */
    private boolean mayStart(int snapshot, @Nullable Runnable firstJob) {
        return firstJob == null ? !isOutOfWork(snapshot) : Ctl.isRunning(snapshot);
    }

    /** Whether no queued task will ever be started again. */
    private boolean isOutOfWork(int snapshot) {
        return !Ctl.isRunning(snapshot) && (Ctl.hasReached(snapshot, STOP) || pool.backlog.isEmpty());
    }

    private boolean start(Worker worker, @Nullable Runnable firstJob) {
        Thread thread = threadFactory.newThread(worker);
        factoryRefused = thread == null;
        if (thread == null) {
            return false;
        }
        if (thread.getState() != Thread.State.NEW) {
            throw new IllegalThreadStateException("The thread factory returned a started thread: " + thread);
        }
        worker.thread = thread;
        mainLock.lock();
        try {
            // The factory may have taken long enough for the pool to shut down.
            if (!mayStart(ctl.snapshot(), firstJob)) {
                return false;
            }
            roster.add(worker);
        } finally {
            mainLock.unlock();
        }
        thread.start();
        return true;
    }

    /** Adds a worker for a caller that has no way to act on a failure. Queued tasks then wait for the next worker. */
    @CanIgnoreReturnValue
    boolean addWorkerOrLog(int bound) {
        try {
            return addWorker(null, bound);
        } catch (RuntimeException | Error failure) {
            Log.workerNotStarted(pool.name, failure);
            return false;
        }
    }

    /** A worker's whole life. A task or hook that throws ends it, and reaches the uncaught-exception handler. */
    void runWorker(Worker worker) {
        boolean retired = false;
        try {
            CURRENT.set(worker);
            pool.events.workerStarted(worker.startedAsCore, worker.hasFirstJob());
            Runnable job = worker.begin();
            if (job == null) {
                job = getTask(worker);
            }
            while (job != null) {
                worker.lock();
                try {
                    prepareToRun(worker, job);
                    do {
                        job = runAndPollNext(worker, job);
                    } while (job != null);
                } finally {
                    worker.unlock();
                }
                job = getTask(worker);
            }
            retired = true;
        } finally {
            processWorkerExit(worker, retired);
        }
    }

    private void prepareToRun(Worker worker, Runnable job) {
        pool.observer.tookJob(worker, job);
        if (Ctl.hasReached(clearInterruptAndReadCtl(), STOP)) {
            worker.thread.interrupt();
        }
    }

    /** A method of its own, since the loop in {@link #runWorker} never returns and so compiles less well. */
    private @Nullable Runnable runAndPollNext(Worker worker, Runnable job) {
        TaskRunner.run(pool, worker, job, pool.observer);
        return pollReadyTask();
    }

    /**
     * A short cut past {@link #getTask} that spares a busy worker the unlock and lock between two tasks. It never
     * waits, so the worker has no use for the wake-ups that it misses by staying locked.
     */
    private @Nullable Runnable pollReadyTask() {
        if (!pool.takesShortCut) {
            return null;
        }
        BlockingQueue<Runnable> queue = pool.queue;
        int snapshot = clearInterruptAndReadCtl();
        return Ctl.isRunning(snapshot) && Ctl.workerCount(snapshot) <= limits.maximum() ? queue.poll() : null;
    }

    /**
     * An interrupt meant for an idle worker, or for the previous task, must not reach the next task. It is cleared
     * before {@code ctl} is read: the other order could swallow the interrupt of a {@code shutdownNow} in between.
     */
    private int clearInterruptAndReadCtl() {
        Thread.interrupted();
        return ctl.snapshot();
    }

    /** Waits for the next job. Returns null, having counted the worker out of {@code ctl}, when it should end. */
    private @Nullable Runnable getTask(Worker worker) {
        pool.observer.seeksJob(worker);
        // False, unless the pool grows before queueing and has found that it has too many workers.
        boolean timedOut = pool.observer.claimsSurplus();
        while (true) {
            int snapshot = ctl.snapshot();
            Limits current = limits;
            int count = Ctl.workerCount(snapshot);
            boolean mayRetire = count > current.permanentWorkers();
            boolean expired = mayRetire && timedOut && leavesNoTaskBehind(count);
            if (expired || count > current.maximum() || isOutOfWork(snapshot)) {
                // Conditional, or several workers could leave on the strength of the same count.
                if (ctl.tryCountWorkerOut(snapshot)) {
                    return null;
                }
                continue;
            }
            try {
                Runnable job = mayRetire ? pool.backlog.poll(current.keepAliveNanos()) : pool.backlog.take();
                if (job != null) {
                    return job;
                }
                timedOut = true;
            } catch (InterruptedException stateOrLimitsChanged) {
                timedOut = false;
            }
        }
    }

    private boolean leavesNoTaskBehind(int workerCount) {
        return workerCount > 1 || pool.backlog.isEmpty();
    }

    private void processWorkerExit(Worker worker, boolean retired) {
        if (!retired) {
            ctl.countWorkerOut();
        }
        pool.events.workerRetired(!retired, !ctl.isRunning());
        CURRENT.remove();
        removeFromRoster(worker);
        // Off the roster, the thread gets no more wake-ups. One that came late is not meant for terminated().
        Thread.interrupted();
        tryTerminate();
        if (retired) {
            // Replaced only if too few are left: a task may have been queued just as this worker gave up.
            addWorkerOrLog(Math.max(limits.permanentWorkers(), pool.backlog.isEmpty() ? 0 : 1));
        } else {
            // A task or a hook threw, which says nothing about the load.
            addWorkerOrLog(limits.maximum());
        }
        pool.observer.exited(worker);
        pool.futures.deadlocks.check();
    }

    private void removeFromRoster(Worker worker) {
        withMainLock(() -> roster.remove(worker));
    }

    /** Terminates the pool if it is out of work and workers. If only workers are left, sends one on its way. */
    void tryTerminate() {
        while (true) {
            int snapshot = ctl.snapshot();
            if (Ctl.hasReached(snapshot, TIDYING) || !isOutOfWork(snapshot)) {
                return;
            }
            if (Ctl.workerCount(snapshot) > 0) {
                interruptIdleWorkers(1);
                return;
            }
            if (ctl.tryAdvance(snapshot, TIDYING)) {
                try {
                    pool.events.stateChanged(TIDYING.name());
                    pool.tidy();
                } finally {
                    // First, so that whoever sees the pool terminated finds the event.
                    pool.events.stateChanged(TERMINATED.name());
                    ctl.advanceTo(TERMINATED);
                    termination.countDown();
                }
                return;
            }
        }
    }

    void interruptIdleWorkers() {
        interruptIdleWorkers(Integer.MAX_VALUE);
    }

    private void interruptIdleWorkers(int atMost) {
        mainLock.lock();
        try {
            int interrupted = 0;
            for (Worker worker : roster.members()) {
                if (worker.interruptIfIdle() && ++interrupted == atMost) {
                    return;
                }
            }
        } finally {
            mainLock.unlock();
        }
    }

    void shutdown() {
        advanceTo(SHUTDOWN);
        interruptIdleWorkers();
        // Tasks stranded by a failed replacement can expect no later submission to bring them a worker.
        rescueQueuedTasks();
        tryTerminate();
    }

    List<Runnable> shutdownNow() {
        advanceTo(STOP);
        withMainLock(() -> roster.members().forEach(Worker::interruptIfStarted));
        List<Runnable> unstarted = pool.backlog.drain();
        unstarted.forEach(pool.events::taskRemoved);
        tryTerminate();
        return unstarted;
    }

    private void advanceTo(RunState state) {
        if (ctl.advanceTo(state)) {
            pool.events.stateChanged(state.name());
        }
    }

    boolean awaitTermination(long nanos) throws InterruptedException {
        return ctl.hasReached(TERMINATED) || termination.await(nanos, TimeUnit.NANOSECONDS);
    }

    /** The last workers count themselves out, which lets the pool terminate, a moment before they leave the roster. */
    int poolSize() {
        return ctl.hasReached(TIDYING) ? 0 : roster.size();
    }

    Limits limits() {
        return limits;
    }

    /** Applies {@code change}, which throws if the result is invalid, and brings the workers into line with it. */
    void changeLimits(UnaryOperator<Limits> change) {
        Limits before;
        Limits after;
        mainLock.lock();
        try {
            before = limits;
            after = change.apply(before);
            limits = after;
        } finally {
            mainLock.unlock();
        }
        // Waking a worker restarts its keep-alive, so wake none for a change that cannot end its wait sooner.
        if (after.permanentWorkers() < before.permanentWorkers()
                || after.maximum() < ctl.workerCount()
                || after.keepAliveNanos() < before.keepAliveNanos()) {
            interruptIdleWorkers();
        }
        int wanted = Math.min(after.core() - before.core(), pool.backlog.size());
        while (wanted > 0 && addWorker(null, after.core())) {
            wanted--;
        }
        pool.observer.limitsChanged();
    }

    /** The calling thread's worker, if it is one of this pool's. */
    @Nullable
    Worker current() {
        Worker worker = CURRENT.get();
        return worker != null && worker.belongsTo(this) ? worker : null;
    }

    List<Worker> snapshot() {
        mainLock.lock();
        try {
            return List.copyOf(roster.members());
        } finally {
            mainLock.unlock();
        }
    }

    void withMainLock(Runnable action) {
        mainLock.lock();
        try {
            action.run();
        } finally {
            mainLock.unlock();
        }
    }
}
