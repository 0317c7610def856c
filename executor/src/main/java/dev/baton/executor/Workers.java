package dev.baton.executor;

import static dev.baton.executor.RunState.SHUTDOWN;
import static dev.baton.executor.RunState.STOP;
import static dev.baton.executor.RunState.TERMINATED;
import static dev.baton.executor.RunState.TIDYING;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import com.google.errorprone.annotations.concurrent.GuardedBy;
import dev.baton.executor.internal.Overrides;
import dev.baton.executor.internal.admission.EagerGrowth;
import dev.baton.executor.internal.admission.IdleWorkers;
import dev.baton.executor.internal.admission.Limits;
import dev.baton.executor.internal.admission.RoomSignal;
import dev.baton.executor.internal.admission.WorkerSupply;
import dev.baton.executor.internal.backlog.Backlog;
import dev.baton.executor.internal.backlog.Envelope;
import dev.baton.executor.internal.backlog.Overflow;
import dev.baton.executor.internal.future.DeadlockWatch;
import dev.baton.executor.internal.monitor.Log;
import dev.baton.executor.internal.monitor.Monitor;
import dev.baton.executor.internal.monitor.Watchdog;
import dev.baton.sync.CountDownLatch;
import dev.baton.sync.ReentrantLock;
import dev.baton.sync.internal.StackGuard;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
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
 * it. So whatever empties the queue or removes a worker calls {@code tryTerminate}, which wakes one worker if it is
 * idle. Idle or busy, that one leaves in time and calls it in turn.
 */
final class Workers implements WorkerSupply {
    private static final ThreadLocal<Worker> CURRENT = new ThreadLocal<>();

    final Ctl ctl = new Ctl();
    final IdleWorkers idle = new IdleWorkers(this);
    final RoomSignal roomMade = new RoomSignal();
    final DeadlockWatch deadlocks;
    final OwnedFutures futures;
    final Overflow overflow;

    /** Taken to start or end a worker, to wake workers and to change the limits; not to queue or run a task. */
    private final ReentrantLock mainLock = new ReentrantLock();

    @GuardedBy("mainLock")
    private final Set<Worker> members = new LinkedHashSet<>();

    private final Droppers droppers = new Droppers();
    private final CountDownLatch termination = new CountDownLatch(1);

    /** Only for the methods that a subclass may override. */
    private final ThreadPoolExecutor hooks;

    private final Backlog backlog;
    private final Monitor monitor;
    private final TaskRunner runner;
    private final Watchdog watchdog = new Watchdog();
    private final @Nullable EagerGrowth eagerGrowth;
    private final @Nullable LazyGrowth lazyGrowth;
    private final @Nullable SpareWorkers spares;
    private final boolean overridesFactory;
    private volatile Limits limits;
    private volatile boolean factoryRefused;
    private volatile boolean aStartHasThrown;

    Workers(ThreadPoolExecutor hooks, Overrides overrides, PoolBuilder settings, Backlog backlog, Monitor monitor) {
        this.hooks = hooks;
        this.backlog = backlog;
        this.monitor = monitor;
        limits = settings.limits();
        overridesFactory = overrides.include("getThreadFactory");
        overflow = new Overflow(backlog);
        if (backlog.isForSubtasks() && limits.maximum() > limits.core()) {
            SpareWorkers check = new SpareWorkers(this, backlog, watchdog);
            watchdog.add(check);
            deadlocks = new DeadlockWatch(monitor, () -> workerCount() + (check.mayAdd() ? 1 : 0));
            spares = check;
        } else {
            deadlocks = new DeadlockWatch(monitor, this::workerCount);
            spares = null;
        }
        eagerGrowth = settings.growsBeforeQueueing ? new EagerGrowth(this, idle, backlog) : null;
        lazyGrowth = backlog.isForSubtasks() ? new LazyGrowth(this, backlog) : null;
        futures = new OwnedFutures(this, backlog, monitor, overrides, settings);
        QueueTimeout queueTimeout = settings.queueTimeoutNanos == 0
                ? null
                : new QueueTimeout(settings.queueTimeoutNanos, backlog, this, futures, monitor);
        runner = new TaskRunner(hooks, futures, monitor, queueTimeout);
        if (queueTimeout != null) {
            watchdog.add(queueTimeout::dropAllExpired);
        }
        long slowTaskNanos = settings.slowTaskNanos;
        if (slowTaskNanos != 0) {
            watchdog.add(() -> monitor.running.reportSlow(slowTaskNanos));
        }
    }

    // Starting.

    /** The count below which a new task gets a new worker: the core size, unless the pool grows sooner or later. */
    int startAtOnceBelow() {
        if (eagerGrowth != null && eagerGrowth.isShortOfWorkers(1)) {
            return limits.maximum();
        }
        return lazyGrowth != null && lazyGrowth.queuesFirst() ? 0 : limits.core();
    }

    /** The count below which a task that has just been queued gets a new worker. */
    int startForQueuedBelow() {
        return lazyGrowth != null && lazyGrowth.wantsWorker() ? limits.core() : 1;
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
            idle.noteNeeded(workerCount());
            countAs(worker, /* busy= */ firstJob != null);
            started = start(worker, firstJob);
            return started;
        } catch (RuntimeException | Error failure) {
            aStartHasThrown = true;
            throw failure;
        } finally {
            if (!started) {
                ctl.countWorkerOut();
                if (worker != null) {
                    remove(worker);
                }
                if (firstJob != null) {
                    rescueQueuedTasks();
                }
                // It counted as idle, so whoever queued a job meanwhile left the watchdog at rest.
                alertSpares();
                tryTerminate();
            }
        }
    }

    /**
     * Starts a worker if tasks are queued and there is none. That happens when a worker fails to start: it was counted
     * meanwhile, so other submitters may have queued tasks on the strength of it.
     */
    void rescueQueuedTasks() {
        if (!backlog.isEmpty()) {
            addWorkerOrLog(1);
        }
    }

    private boolean reserveWorker(@Nullable Runnable firstJob, int bound) {
        while (true) {
            int snapshot = ctl.snapshot();
            if (Ctl.workerCount(snapshot) >= Math.min(bound, Ctl.MAXIMUM_WORKERS) || !mayStart(snapshot, firstJob)) {
                return false;
            }
            // Or a stack overflow could leave a worker counted that never starts.
            StackGuard.reserve();
            if (ctl.tryCountWorkerIn(snapshot)) {
                return true;
            }
        }
    }

    /** After {@code shutdown}, a worker may still start to empty the queue, but not to bring a new task in. */
    private boolean mayStart(int snapshot, @Nullable Runnable firstJob) {
        return firstJob == null ? !isOutOfWork(snapshot) : Ctl.isRunning(snapshot);
    }

    /** Whether the caller may queue a task. A recursion that has begun needs its subtasks even after {@code shutdown}. */
    boolean mayQueue(int snapshot) {
        return Ctl.isRunning(snapshot)
                || (backlog.isForSubtasks() && !Ctl.hasReached(snapshot, STOP) && isCallerAWorker());
    }

    /** Whether no queued task will ever be started again. */
    private boolean isOutOfWork(int snapshot) {
        return !Ctl.isRunning(snapshot) && (Ctl.hasReached(snapshot, STOP) || backlog.isEmpty());
    }

    private boolean start(Worker worker, @Nullable Runnable firstJob) {
        Thread thread = hooks.getThreadFactory().newThread(worker);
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
            worker.record = monitor.records.open(worker);
            members.add(worker);
            watchdog.start(monitor.poolName, thread);
        } finally {
            mainLock.unlock();
        }
        thread.start();
        return true;
    }

    /** Adds a worker for a caller that has no way to act on a failure. Queued tasks then wait for the next worker. */
    @Override
    @CanIgnoreReturnValue
    public boolean addWorkerOrLog(int bound) {
        try {
            return addWorker(null, bound);
        } catch (RuntimeException | Error failure) {
            Log.workerNotStarted(monitor.poolName, failure);
            return false;
        }
    }

    /** Whether starting a worker runs none of the user's code, and has not been failing. */
    boolean startsAreSafe() {
        return !aStartHasThrown
                && !factoryRefused
                && !overridesFactory
                && hooks.getThreadFactory() instanceof NamedThreadFactory;
    }

    /** Whether a queued job will get a worker without any task having to end. */
    boolean hasWorkerToSpare() {
        // In this order, or a worker that was counted in between the two readings would be missed by both.
        return (workerCount() < limits.core() && lazyGrowth != null && lazyGrowth.queuesFirst()) || idle.count() > 0;
    }

    /** Whether a job waits and no worker is idle. */
    boolean isShortHanded() {
        return idle.count() <= 0 && !backlog.isEmpty();
    }

    // Running.

    /** A worker's whole life. A task or hook that throws ends it, and reaches the uncaught-exception handler. */
    void runWorker(Worker worker) {
        boolean retired = false;
        try {
            CURRENT.set(worker);
            backlog.workerStarted();
            monitor.workerStarted(worker.startedAsCore, worker.hasFirstJob());
            Runnable job = worker.begin();
            if (job == null) {
                job = getTask(worker);
            }
            while (job != null) {
                worker.lock();
                try {
                    prepareToRun(worker);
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

    private void prepareToRun(Worker worker) {
        countAs(worker, /* busy= */ true);
        overflow.moveToBacklog();
        loadChanged();
        if (Ctl.hasReached(clearInterruptAndReadCtl(), STOP)) {
            worker.thread.interrupt();
        }
    }

    /** A method of its own, since the loop in {@link #runWorker} never returns and so compiles less well. */
    private @Nullable Runnable runAndPollNext(Worker worker, Runnable job) {
        runner.run(worker, job);
        return pollReadyTask();
    }

    /**
     * A short cut past {@link #getTask} that spares a busy worker the unlock and lock between two tasks. It never
     * waits, so the worker has no use for the wake-ups that it misses by staying locked.
     */
    private @Nullable Runnable pollReadyTask() {
        int snapshot = clearInterruptAndReadCtl();
        if (!Ctl.isRunning(snapshot) || Ctl.workerCount(snapshot) > limits.maximum()) {
            return null;
        }
        Runnable job = backlog.pollReady();
        overflow.moveToBacklog();
        roomMade.signal();
        return job;
    }

    /** Runs a job on the calling worker, in the middle of the task that waits for it. */
    void runNested(Runnable job) {
        runner.run(Objects.requireNonNull(current()), job);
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
        countAs(worker, /* busy= */ false);
        // With no buffer, room is an idle worker.
        roomMade.signal();
        boolean timedOut = isSurplus();
        while (true) {
            overflow.moveToBacklog();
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
                Runnable job = mayRetire ? poll(current.keepAliveNanos(), count) : backlog.take();
                if (job != null) {
                    return job;
                }
                timedOut = true;
            } catch (InterruptedException stateOrLimitsChanged) {
                timedOut = false;
            }
        }
    }

    private @Nullable Runnable poll(long nanos, int workerCount) throws InterruptedException {
        return workerCount == 1 ? backlog.pollAsLastWorker(nanos) : backlog.poll(nanos);
    }

    private boolean leavesNoTaskBehind(int workerCount) {
        return workerCount > 1 || backlog.isEmpty();
    }

    /** Whether a worker may retire without waiting out its keep-alive. A queue of the user's own decides for itself. */
    private boolean isSurplus() {
        Limits current = limits;
        int count = workerCount();
        return count > current.permanentWorkers()
                && (eagerGrowth != null || backlog.isPlain())
                && idle.hasSurplus(count, current.keepAliveNanos())
                && backlog.isEmpty();
    }

    private void countAs(Worker worker, boolean busy) {
        if (worker.busy != busy) {
            worker.busy = busy;
            if (busy) {
                idle.countBusy();
            } else {
                idle.countIdle();
            }
        }
    }

    /** Does nothing unless the caller is one of the workers. */
    void countCallerAs(boolean busy) {
        Worker worker = current();
        if (worker != null) {
            countAs(worker, busy);
        }
    }

    /** Called after any change that may have made room, or left a queued task without the idle worker it is due. */
    private void loadChanged() {
        roomMade.signal();
        growForQueuedTasks();
    }

    void growForQueuedTasks() {
        if (eagerGrowth != null) {
            eagerGrowth.rebalance();
        } else if (lazyGrowth != null) {
            lazyGrowth.rebalance();
            alertSpares();
        }
    }

    private void alertSpares() {
        if (spares != null) {
            spares.wakeIfShortHanded();
        }
    }

    // Ending.

    private void processWorkerExit(Worker worker, boolean retired) {
        if (!retired) {
            ctl.countWorkerOut();
        }
        monitor.workerRetired(!retired, !ctl.isRunning());
        backlog.workerEnded();
        CURRENT.remove();
        remove(worker);
        // Out of the set, the thread gets no more wake-ups. One that came late is not meant for terminated().
        Thread.interrupted();
        tryTerminate();
        if (retired) {
            // Replaced only if too few are left: a task may have been queued just as this worker gave up.
            addWorkerOrLog(Math.max(limits.permanentWorkers(), backlog.isEmpty() ? 0 : 1));
        } else {
            // A task or a hook threw, which says nothing about the load. Nor is it a reason for a spare.
            addWorkerOrLog(backlog.isForSubtasks() ? Math.max(limits.core(), 1) : limits.maximum());
        }
        loadChanged();
        // A pool that is stopping interrupts its workers one by one, and the rest may look stuck meanwhile.
        if (!ctl.hasReached(STOP)) {
            deadlocks.check();
        }
    }

    private void remove(Worker worker) {
        countAs(worker, /* busy= */ false);
        mainLock.lock();
        try {
            if (members.remove(worker)) {
                monitor.records.close(worker.record);
            }
            if (members.isEmpty()) {
                watchdog.stop();
            }
        } finally {
            mainLock.unlock();
        }
    }

    /** Tasks have left the backlog other than through {@code getTask}. That makes room, and may end a shut-down pool. */
    void tasksRemoved() {
        overflow.moveToBacklog();
        roomMade.signal();
        tryTerminate();
    }

    /** For a thread that is not a worker, and so does not otherwise hold termination off. */
    void dropTasks(Runnable withdrawAndDrop) {
        try {
            droppers.runAsOne(withdrawAndDrop);
        } finally {
            tasksRemoved();
        }
    }

    /** Whether the pool cannot terminate until the caller's present work is done. */
    boolean terminationAwaitsCaller() {
        return isCallerAWorker() || droppers.includeCaller();
    }

    /** Terminates the pool if it is out of work and workers. If only workers are left, sends one on its way. */
    void tryTerminate() {
        while (true) {
            int snapshot = ctl.snapshot();
            if (Ctl.hasReached(snapshot, TIDYING) || !isOutOfWork(snapshot)) {
                return;
            }
            if (Ctl.workerCount(snapshot) > 0) {
                interruptIdleWorkers(/* onlyOne= */ true);
                return;
            }
            if (droppers.exist()) {
                return;
            }
            if (ctl.tryAdvance(snapshot, TIDYING)) {
                try {
                    monitor.stateChanged(TIDYING);
                    hooks.tidy();
                } finally {
                    // First, so that whoever sees the pool terminated finds the event.
                    monitor.stateChanged(TERMINATED);
                    futures.unreadFailures.poolTerminated();
                    ctl.advanceTo(TERMINATED);
                    termination.countDown();
                }
                return;
            }
        }
    }

    private void interruptIdleWorkers(boolean onlyOne) {
        mainLock.lock();
        try {
            for (Worker worker : members) {
                worker.interruptIfIdle();
                if (onlyOne) {
                    return;
                }
            }
        } finally {
            mainLock.unlock();
        }
    }

    void shutdown() {
        advanceTo(SHUTDOWN);
        hooks.onShutdown();
        interruptIdleWorkers(/* onlyOne= */ false);
        // Tasks stranded by a failed replacement can expect no later submission to bring them a worker.
        rescueQueuedTasks();
        tasksRemoved();
    }

    List<Runnable> shutdownNow() {
        advanceTo(STOP);
        mainLock.lock();
        try {
            members.forEach(Worker::interruptIfStarted);
        } finally {
            mainLock.unlock();
        }
        List<Runnable> overflowed = overflow.close();
        List<Runnable> unstarted = backlog.drain();
        unstarted.addAll(overflowed);
        unstarted.replaceAll(Envelope::taskOf);
        unstarted.forEach(task -> monitor.taskRemoved());
        tasksRemoved();
        return unstarted;
    }

    private void advanceTo(RunState state) {
        if (ctl.advanceTo(state)) {
            monitor.stateChanged(state);
        }
    }

    boolean awaitTermination(long nanos) throws InterruptedException {
        return ctl.hasReached(TERMINATED) || termination.await(nanos, TimeUnit.NANOSECONDS);
    }

    // Sizes and state.

    /** The last workers count themselves out, which lets the pool terminate, a moment before they leave the set. */
    int poolSize() {
        return ctl.hasReached(TIDYING) ? 0 : monitor.records.size();
    }

    @Override
    public int workerCount() {
        return ctl.workerCount();
    }

    @Override
    public boolean isRunning() {
        return ctl.isRunning();
    }

    @Override
    public boolean factoryRefused() {
        return factoryRefused;
    }

    @Override
    public Limits limits() {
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
            interruptIdleWorkers(/* onlyOne= */ false);
        }
        int wanted = Math.min(after.core() - before.core(), backlog.size());
        while (wanted > 0 && addWorker(null, after.core())) {
            wanted--;
        }
        loadChanged();
    }

    @Override
    public boolean isCallerAWorker() {
        return current() != null;
    }

    private @Nullable Worker current() {
        Worker worker = CURRENT.get();
        return worker != null && worker.belongsTo(this) ? worker : null;
    }

    List<Thread> threads() {
        mainLock.lock();
        try {
            return members.stream().map(worker -> worker.thread).toList();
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
