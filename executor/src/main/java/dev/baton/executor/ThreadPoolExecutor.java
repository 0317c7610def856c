package dev.baton.executor;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.baton.executor.internal.Arguments;
import dev.baton.executor.internal.Overrides;
import dev.baton.executor.internal.admission.Envelopes;
import dev.baton.executor.internal.admission.RateLimit;
import dev.baton.executor.internal.admission.Refusal;
import dev.baton.executor.internal.admission.Room;
import dev.baton.executor.internal.backlog.Backlog;
import dev.baton.executor.internal.backlog.Envelope;
import dev.baton.executor.internal.future.Invocation;
import dev.baton.executor.internal.jdk.JdkHandlers;
import dev.baton.executor.internal.jdk.JdkView;
import dev.baton.executor.internal.monitor.Log;
import dev.baton.executor.internal.monitor.Management;
import dev.baton.executor.internal.monitor.Monitor;
import dev.baton.executor.internal.monitor.WorkerRecords;
import dev.baton.sync.internal.WaitMode;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.AbstractExecutorService;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.RunnableFuture;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Runs tasks on a pool of threads. It replaces {@link java.util.concurrent.ThreadPoolExecutor}, and {@link #builder()}
 * offers more than the constructors do.
 *
 * <p>A task goes to the first of these that will have it:
 *
 * <ol>
 *   <li>a new thread, while there are fewer than the core size;
 *   <li>the queue;
 *   <li>a new thread, while there are fewer than the maximum size;
 *   <li>the {@link RejectedExecutionHandler}.
 * </ol>
 *
 * <p>Threads start on demand, not in the constructor, and those beyond the core size end once they have been idle for
 * the keep-alive. A task passed to {@link #execute} that throws ends its thread: the uncaught-exception handler runs,
 * and a new thread takes its place. A task passed to {@code submit} leaves its failure in its future, and the pool logs
 * it if that future is collected unread.
 *
 * <p>What a thread does before it submits a task happens before the task runs, and the task happens before {@code get}
 * returns its result. No argument may be null unless it is marked so.
 */
public class ThreadPoolExecutor extends AbstractExecutorService implements AutoCloseable {
    private static final AtomicLong UNNAMED_POOLS = new AtomicLong();

    private final Backlog backlog;
    private final Workers workers;
    private final OwnedFutures futures;
    private final Envelopes envelopes;
    private final Room room;
    private final Rejections rejections;
    private final Monitor monitor;
    private final @Nullable RateLimit rateLimit;
    private final boolean overridesRemove;
    private final Predicate<Runnable> tryAccept = this::tryAccept;
    private volatile ThreadFactory threadFactory;
    private volatile RejectedExecutionHandler handler;

    private final AtomicReference<java.util.concurrent.@Nullable ThreadPoolExecutor> jdkView = new AtomicReference<>();

    /** Guarded by the workers' main lock. */
    private @Nullable Runnable unregisterMBean;

    /**
     * Creates a pool with the default thread factory and {@link AbortPolicy}.
     *
     * @param corePoolSize the threads to keep even when idle
     * @param maximumPoolSize the most threads
     * @param keepAliveTime how long a thread beyond the core size may be idle
     * @param unit the unit of {@code keepAliveTime}
     * @param workQueue holds tasks until a thread is free
     * @throws IllegalArgumentException if a size or the time is negative, or the maximum is zero or below the core size
     */
    public ThreadPoolExecutor(
            int corePoolSize,
            int maximumPoolSize,
            long keepAliveTime,
            TimeUnit unit,
            BlockingQueue<Runnable> workQueue) {
        this(
                corePoolSize,
                maximumPoolSize,
                keepAliveTime,
                unit,
                workQueue,
                Executors.defaultThreadFactory(),
                new AbortPolicy());
    }

    /**
     * Creates a pool with {@link AbortPolicy}.
     *
     * @param corePoolSize the threads to keep even when idle
     * @param maximumPoolSize the most threads
     * @param keepAliveTime how long a thread beyond the core size may be idle
     * @param unit the unit of {@code keepAliveTime}
     * @param workQueue holds tasks until a thread is free
     * @param threadFactory makes the threads
     * @throws IllegalArgumentException if a size or the time is negative, or the maximum is zero or below the core size
     */
    public ThreadPoolExecutor(
            int corePoolSize,
            int maximumPoolSize,
            long keepAliveTime,
            TimeUnit unit,
            BlockingQueue<Runnable> workQueue,
            ThreadFactory threadFactory) {
        this(corePoolSize, maximumPoolSize, keepAliveTime, unit, workQueue, threadFactory, new AbortPolicy());
    }

    /**
     * Creates a pool with the default thread factory.
     *
     * @param corePoolSize the threads to keep even when idle
     * @param maximumPoolSize the most threads
     * @param keepAliveTime how long a thread beyond the core size may be idle
     * @param unit the unit of {@code keepAliveTime}
     * @param workQueue holds tasks until a thread is free
     * @param handler deals with tasks that the pool cannot accept
     * @throws IllegalArgumentException if a size or the time is negative, or the maximum is zero or below the core size
     */
    public ThreadPoolExecutor(
            int corePoolSize,
            int maximumPoolSize,
            long keepAliveTime,
            TimeUnit unit,
            BlockingQueue<Runnable> workQueue,
            RejectedExecutionHandler handler) {
        this(corePoolSize, maximumPoolSize, keepAliveTime, unit, workQueue, Executors.defaultThreadFactory(), handler);
    }

    /**
     * Creates a pool.
     *
     * @param corePoolSize the threads to keep even when idle
     * @param maximumPoolSize the most threads
     * @param keepAliveTime how long a thread beyond the core size may be idle
     * @param unit the unit of {@code keepAliveTime}
     * @param workQueue holds tasks until a thread is free
     * @param threadFactory makes the threads
     * @param handler deals with tasks that the pool cannot accept
     * @throws IllegalArgumentException if a size or the time is negative, or the maximum is zero or below the core size
     */
    public ThreadPoolExecutor(
            int corePoolSize,
            int maximumPoolSize,
            long keepAliveTime,
            TimeUnit unit,
            BlockingQueue<Runnable> workQueue,
            ThreadFactory threadFactory,
            RejectedExecutionHandler handler) {
        this(PoolBuilder.classic(
                corePoolSize, maximumPoolSize, keepAliveTime, unit, workQueue, threadFactory, handler));
    }

    /**
     * Creates a pool as {@link PoolBuilder#build} does, for a subclass that wants the builder's options and the hooks.
     *
     * @param settings the configuration, which is copied
     */
    protected ThreadPoolExecutor(PoolBuilder settings) {
        this(settings, Objects.requireNonNull(settings, "settings").newBacklog(), ThreadPoolExecutor.class);
    }

    /** A pool is workers plus a backlog. Whatever a subclass of {@code kind} overrides is the user's own code. */
    ThreadPoolExecutor(PoolBuilder settings, Backlog backlog, Class<? extends ThreadPoolExecutor> kind) {
        String name = settings.name != null ? settings.name : "baton-" + UNNAMED_POOLS.incrementAndGet();
        Overrides overrides = new Overrides(getClass(), kind);
        this.backlog = backlog;
        threadFactory = settings.threadFactory != null
                ? settings.threadFactory
                : new NamedThreadFactory(name, /* daemons= */ false);
        handler = settings.rejectionHandler;
        monitor = new Monitor(name, kind, backlog, Tasks::sourceOf, settings.failureListener, settings.taskListener);
        workers = new Workers(this, overrides, settings, backlog, monitor);
        futures = workers.futures;
        envelopes = new Envelopes(settings.taskDecorator, settings.timesTasks(), backlog);
        room = new Room(
                workers, workers.idle, backlog, workers.roomMade, settings.blockNanos, settings.growsBeforeQueueing);
        rateLimit = settings.rateLimit != null ? new RateLimit(settings.rateLimit, System::nanoTime) : null;
        rejections = new Rejections(backlog, workers, futures, monitor, room, rateLimit);
        overridesRemove = overrides.include("remove");
        monitor.stateChanged(RunState.RUNNING);
    }

    /**
     * Starts the configuration of a pool with named threads and a bounded queue.
     *
     * @return a new builder
     */
    public static PoolBuilder builder() {
        return new PoolBuilder();
    }

    // Submission

    /**
     * Runs the task on one of the pool's threads, or else passes it to the rejection handler. If this method throws,
     * whether from the handler, the thread factory or the queue, the pool does not run the task. Only a {@link
     * StackOverflowError}, which any call can throw, may come after the task has been queued for good.
     *
     * @param task the task
     * @throws RejectedExecutionException if the pool cannot accept the task and the handler says so
     */
    @Override
    public void execute(Runnable task) {
        futures.adopt(Objects.requireNonNull(task, "task"));
        Runnable job = null;
        boolean accepted = false;
        try {
            if (rateLimit == null || Refusal.isBeingRetried() || rateLimit.tryAcquire()) {
                job = envelopes.wrap(task);
                accepted = tryAccept(job) || makeRoomFor(job);
            }
        } finally {
            if (!accepted) {
                futures.disown(task);
            }
        }
        if (accepted) {
            monitor.taskAccepted();
        } else {
            // 4. The rejection handler.
            reject(task, job);
        }
    }

    /** Like {@link #execute}, but returns false where that would wait for room in a full pool, or reject. */
    final boolean tryExecute(Runnable task) {
        futures.adopt(task);
        boolean accepted = false;
        try {
            accepted = (rateLimit == null || rateLimit.tryAcquire()) && tryAccept(envelopes.wrap(task));
        } finally {
            if (!accepted) {
                futures.disown(task);
            }
        }
        if (accepted) {
            monitor.taskAccepted();
        }
        return accepted;
    }

    /** The three places that a job can go. Returns false if none will have it. */
    private boolean tryAccept(Runnable job) {
        int bound = workers.startAtOnceBelow();
        int snapshot = workers.ctl.snapshot();
        // 1. A core worker.
        if (Ctl.workerCount(snapshot) < bound) {
            if (workers.addWorker(job, bound)) {
                return true;
            }
            snapshot = workers.ctl.snapshot();
        }
        // 2. The queue, and then the recheck.
        if (workers.mayQueue(snapshot) && (backlog.offer(job) || offerRatherThanGrow(job))) {
            monitor.taskQueued(job);
            return confirmQueued(job);
        }
        // 3. An extra worker.
        return workers.addWorker(job, workers.limits().maximum());
    }

    private boolean offerRatherThanGrow(Runnable job) {
        return workers.workerCount() < workers.limits().maximum()
                && room.offerToIdleWorkers(job, JdkHandlers.isCallerRuns(handler));
    }

    /**
     * Looks again once the job is queued, since the pool may have shut down or lost its last worker meanwhile. The
     * offer is ordered before this read of {@code ctl}: otherwise the last worker could see an empty queue and leave,
     * while we still saw the worker.
     *
     * @return false if the job was taken back, and so must be rejected
     */
    private boolean confirmQueued(Runnable job) {
        int snapshot = workers.ctl.snapshot();
        if (!workers.mayQueue(snapshot)) {
            return !withdraw(job);
        }
        int bound = workers.startForQueuedBelow();
        if (Ctl.workerCount(snapshot) < bound) {
            return startWorkerFor(job, bound);
        }
        workers.growForQueuedTasks();
        return true;
    }

    /** Gives a queued job the worker that it lacks, or else takes it back and returns false. */
    private boolean startWorkerFor(Runnable job, int bound) {
        try {
            return workers.addWorker(null, bound) || workers.ctl.workerCount() > 0 || !withdraw(job);
        } catch (RuntimeException | Error failure) {
            if (withdraw(job)) {
                throw failure;
            }
            // Somebody has taken the job, so to throw would be to deny a task that may run.
            Log.workerNotStarted(monitor.poolName, failure);
            return true;
        }
    }

    private boolean withdraw(Runnable job) {
        // The JDK's pool takes a task back through remove, where a subclass may keep its accounts.
        boolean withdrawn = overridesRemove ? remove(Envelope.taskOf(job)) : backlog.withdraw(job);
        workers.rescueQueuedTasks();
        workers.tryTerminate();
        return withdrawn;
    }

    /** A pool that looks full may only be holding cancelled futures, or may soon have room. */
    private boolean makeRoomFor(Runnable job) {
        if (!room.everWaits() || runsInCallerAtOnce()) {
            return futures.reclaimRoomFor(job, tryAccept) || retryRatherThanReject(job);
        }
        // A worker that submits from a listener is not free, whatever its future has said.
        workers.countCallerAs(/* busy= */ true);
        return futures.reclaimRoomFor(job, tryAccept)
                || room.await(job, again -> tryAccept(again) || futures.reclaimRoomFor(again, tryAccept));
    }

    /** Caller-runs loses no task, and its submitter had better work than wait. */
    private boolean retryRatherThanReject(Runnable job) {
        return workers.idle.count() > 0 && !JdkHandlers.isCallerRuns(handler) && room.standBack(job, tryAccept);
    }

    /** With no buffer some worker is nearly always on its way, so a caller that waited for it would seldom do its share. */
    private boolean runsInCallerAtOnce() {
        return backlog.handsOff() && !room.blocks() && JdkHandlers.isCallerRuns(handler);
    }

    /** Rejects a task, whose job is null if it was the rate limit that refused it. */
    final void reject(Runnable task, @Nullable Runnable job) {
        if (room.everWaits() && room.settleCallersDeadline()) {
            // A timed invokeAll or invokeAny has run out of time. It will cancel the task, and must not throw for it.
            return;
        }
        RejectedExecutionHandler chosen = handler;
        monitor.taskRejected(task, chosen, !workers.isRunning());
        Refusal refusal = Refusal.begin(task, job);
        try {
            chosen.rejectedExecution(task, this);
        } catch (RejectedExecutionException rejection) {
            // A handler that returns has dealt with the task as a matter of course.
            if (workers.isRunning() && !(chosen instanceof CallerRunsPolicy)) {
                monitor.running.warnOfRejection(rejection);
            }
            throw rejection;
        } finally {
            if (refusal != null) {
                refusal.end();
            }
        }
    }

    // The parts, for the other kinds of pool.

    final Workers workers() {
        return workers;
    }

    final OwnedFutures futures() {
        return futures;
    }

    final Envelopes envelopes() {
        return envelopes;
    }

    final Monitor monitor() {
        return monitor;
    }

    /** Called by {@code shutdown}, once the pool accepts no more and before its workers are woken. */
    void onShutdown() {}

    // Futures

    @Override
    protected <T extends @Nullable Object> RunnableFuture<T> newTaskFor(Callable<T> callable) {
        return futures.own(new FutureTask<>(callable));
    }

    @Override
    protected <T extends @Nullable Object> RunnableFuture<T> newTaskFor(Runnable runnable, T value) {
        return futures.own(new FutureTask<>(runnable, value));
    }

    /**
     * Like {@link CompletableFuture#supplyAsync(Supplier, java.util.concurrent.Executor)}, but the future is in the
     * pool's reach: it is cancelled if the task is dropped, {@code cancel(true)} interrupts the task, and a failure is
     * counted and reported.
     *
     * @param supplier the task
     * @param <T> the type of the result
     * @return the task's outcome
     * @throws RejectedExecutionException if the pool cannot accept the task and the handler says so
     */
    public <T extends @Nullable Object> CompletableFuture<T> supplyAsync(Supplier<T> supplier) {
        return start(new AsyncTask<>(Objects.requireNonNull(supplier, "supplier")));
    }

    /**
     * As {@link #supplyAsync}, for a task with no result.
     *
     * @param task the task
     * @return the task's outcome
     * @throws RejectedExecutionException if the pool cannot accept the task and the handler says so
     */
    @SuppressWarnings("NullAway") // Void has only null.
    public CompletableFuture<Void> runAsync(Runnable task) {
        return start(new AsyncTask<Void>(Objects.requireNonNull(task, "task"), null));
    }

    private <T extends @Nullable Object> CompletableFuture<T> start(AsyncTask<T> task) {
        execute(futures.own(task));
        return task.stage;
    }

    @Override
    public <T extends @Nullable Object> List<Future<T>> invokeAll(Collection<? extends Callable<T>> tasks)
            throws InterruptedException {
        return invocation(tasks, WaitMode.INTERRUPTIBLE, 0).all();
    }

    @Override
    public <T extends @Nullable Object> List<Future<T>> invokeAll(
            Collection<? extends Callable<T>> tasks, long timeout, TimeUnit unit) throws InterruptedException {
        return invocation(
                        tasks,
                        WaitMode.TIMED,
                        Objects.requireNonNull(unit, "unit").toNanos(timeout))
                .all();
    }

    @Override
    public <T extends @Nullable Object> T invokeAny(Collection<? extends Callable<T>> tasks)
            throws InterruptedException, ExecutionException {
        try {
            return invocation(tasks, WaitMode.INTERRUPTIBLE, 0).any();
        } catch (TimeoutException untimed) {
            throw new AssertionError(untimed);
        }
    }

    @Override
    public <T extends @Nullable Object> T invokeAny(
            Collection<? extends Callable<T>> tasks, long timeout, TimeUnit unit)
            throws InterruptedException, ExecutionException, TimeoutException {
        return invocation(
                        tasks,
                        WaitMode.TIMED,
                        Objects.requireNonNull(unit, "unit").toNanos(timeout))
                .any();
    }

    /** Makes every future before any is submitted, so that a null task starts nothing. */
    private <T extends @Nullable Object> Invocation<T> invocation(
            Collection<? extends Callable<T>> tasks, WaitMode mode, long nanos) {
        long deadline = mode.deadlineAfter(nanos);
        List<RunnableFuture<T>> batch =
                new ArrayList<>(Objects.requireNonNull(tasks, "tasks").size());
        for (Callable<T> task : tasks) {
            batch.add(newTaskFor(Objects.requireNonNull(task, "tasks contains null")));
        }
        return new Invocation<>(this, futures.waits, room, batch, mode, deadline);
    }

    // The queue

    /**
     * Gives the queue, for monitoring. To take a task out of it, prefer {@link #remove}.
     *
     * @return the queue that the pool was created with
     */
    public BlockingQueue<Runnable> getQueue() {
        return backlog.queue();
    }

    /**
     * Removes a task that has not started, without cancelling it. For {@code submit}, the task is the future.
     *
     * @param task the task as it was passed to {@code execute}
     * @return whether it was removed
     */
    @CanIgnoreReturnValue
    public boolean remove(Runnable task) {
        boolean removed = backlog.remove(task);
        if (removed) {
            monitor.taskRemoved();
        }
        workers.tasksRemoved();
        return removed;
    }

    /**
     * Removes all cancelled futures from the queue. A pool with no hooks, on one of Baton's own queues, does this
     * by itself for the futures that {@code submit} returns.
     */
    public void purge() {
        List<Runnable> purged = new ArrayList<>();
        backlog.removeIf(
                job -> Envelope.taskOf(job) instanceof Future<?> future && future.isCancelled() && purged.add(job));
        for (Runnable job : purged) {
            monitor.taskRemoved();
            futures.drop(job, null);
        }
        workers.tasksRemoved();
    }

    // Shutting down

    /**
     * Accepts no more tasks, and lets those already accepted finish. Does not wait for them.
     */
    @Override
    public void shutdown() {
        workers.shutdown();
    }

    /**
     * Accepts no more tasks, interrupts those running and empties the queue. Does not wait.
     *
     * @return the tasks that never started, not cancelled, so that they can be run elsewhere
     */
    @Override
    @CanIgnoreReturnValue
    public List<Runnable> shutdownNow() {
        return workers.shutdownNow();
    }

    /**
     * Shuts down in stages: lets accepted tasks finish; then interrupts those running and cancels those queued; then
     * reports what is left. If the caller is interrupted, the remaining waits are skipped and its status stays set.
     *
     * @param drainTime how long accepted tasks have to finish
     * @param interruptTime how long interrupted tasks then have to end
     * @return what never started, and which threads are stuck
     * @throws IllegalArgumentException if a time is negative
     */
    @CanIgnoreReturnValue
    public ShutdownReport shutdownGracefully(Duration drainTime, Duration interruptTime) {
        return StagedShutdown.run(
                this, Arguments.toNanos(drainTime, "drainTime"), Arguments.toNanos(interruptTime, "interruptTime"));
    }

    /**
     * Shuts down and waits for termination. If the caller is interrupted, this interrupts the running tasks, cancels
     * the queued ones, goes on waiting, and returns with the interrupt status set. One of the pool's own tasks does not
     * wait.
     */
    @Override
    public void close() {
        StagedShutdown.close(this);
    }

    @Override
    public boolean awaitTermination(long timeout, TimeUnit unit) throws InterruptedException {
        return workers.awaitTermination(Objects.requireNonNull(unit, "unit").toNanos(timeout));
    }

    @Override
    public boolean isShutdown() {
        return !workers.ctl.isRunning();
    }

    /**
     * Tells whether the pool is shut down but has not terminated. If that lasts, a task may be ignoring interrupts.
     *
     * @return whether the pool is on its way to termination
     */
    public boolean isTerminating() {
        RunState state = workers.ctl.state();
        return state != RunState.RUNNING && state != RunState.TERMINATED;
    }

    @Override
    public boolean isTerminated() {
        return workers.ctl.hasReached(RunState.TERMINATED);
    }

    /** The pool's last act, in state TIDYING. */
    final void tidy() {
        try {
            terminated();
        } finally {
            workers.withMainLock(() -> {
                if (unregisterMBean != null) {
                    unregisterMBean.run();
                }
            });
        }
    }

    // Hooks

    /**
     * Called on the worker before each task. If it throws, the task does not run, its future is cancelled and the
     * worker is replaced. Does nothing by default.
     *
     * @param thread the worker's thread
     * @param task the task; for {@code submit}, the future
     */
    protected void beforeExecute(Thread thread, Runnable task) {}

    /**
     * Called on the worker after each task. If it throws, the worker is replaced. Does nothing by default.
     *
     * @param task the task; for {@code submit}, the future
     * @param thrown what the task threw, or null; always null for a future, which keeps its failure for {@code get}
     */
    protected void afterExecute(Runnable task, @Nullable Throwable thrown) {}

    /**
     * Called once, when the pool is shut down and its last task and worker have gone. Does nothing by default.
     */
    protected void terminated() {}

    // Configuration

    /**
     * Sets both sizes in one step, so that their order does not matter. New core threads start at once for queued
     * tasks; threads beyond the maximum end when their task does.
     *
     * @param corePoolSize the threads to keep even when idle
     * @param maximumPoolSize the most threads
     * @throws IllegalArgumentException unless {@code 0 <= corePoolSize <= maximumPoolSize} and the maximum is positive;
     *     nothing is changed
     */
    public void resize(int corePoolSize, int maximumPoolSize) {
        workers.changeLimits(limits -> limits.withSizes(corePoolSize, maximumPoolSize));
    }

    /**
     * Sets the core size. New threads start at once for queued tasks; surplus ones end after the keep-alive.
     *
     * @param corePoolSize the threads to keep even when idle
     * @throws IllegalArgumentException if it is negative or above the maximum size
     */
    public void setCorePoolSize(int corePoolSize) {
        workers.changeLimits(limits -> limits.withSizes(corePoolSize, limits.maximum()));
    }

    /**
     * Gives the core size.
     *
     * @return the core size
     */
    public int getCorePoolSize() {
        return workers.limits().core();
    }

    /**
     * Sets the maximum size. Surplus threads end when their task does.
     *
     * @param maximumPoolSize the most threads
     * @throws IllegalArgumentException if it is not positive, or below the core size
     */
    public void setMaximumPoolSize(int maximumPoolSize) {
        workers.changeLimits(limits -> limits.withSizes(limits.core(), maximumPoolSize));
    }

    /**
     * Gives the maximum size.
     *
     * @return the maximum size
     */
    public int getMaximumPoolSize() {
        return workers.limits().maximum();
    }

    /**
     * Sets how long a thread that may time out can be idle before it ends.
     *
     * @param time the keep-alive
     * @param unit the unit of {@code time}
     * @throws IllegalArgumentException if it is negative, or zero while core threads time out
     */
    public void setKeepAliveTime(long time, TimeUnit unit) {
        long nanos = Objects.requireNonNull(unit, "unit").toNanos(time);
        workers.changeLimits(limits -> limits.withKeepAlive(nanos));
    }

    /**
     * Gives the keep-alive.
     *
     * @param unit the unit of the result
     * @return how long a thread that may time out can be idle
     */
    public long getKeepAliveTime(TimeUnit unit) {
        return unit.convert(workers.limits().keepAliveNanos(), TimeUnit.NANOSECONDS);
    }

    /**
     * Sets whether the keep-alive applies to core threads too.
     *
     * @param value whether core threads time out
     * @throws IllegalArgumentException if they are to, and the keep-alive is zero
     */
    public void allowCoreThreadTimeOut(boolean value) {
        workers.changeLimits(limits -> limits.withCoreTimeOut(value));
    }

    /**
     * Tells whether core threads time out.
     *
     * @return whether core threads time out
     */
    public boolean allowsCoreThreadTimeOut() {
        return workers.limits().coreTimesOut();
    }

    /**
     * Starts a core thread now, rather than with the next task.
     *
     * @return false if all core threads exist already, or none could be started
     */
    @CanIgnoreReturnValue
    public boolean prestartCoreThread() {
        return workers.addWorker(null, workers.limits().core());
    }

    /**
     * Starts all missing core threads now.
     *
     * @return how many were started
     */
    @CanIgnoreReturnValue
    public int prestartAllCoreThreads() {
        int started = 0;
        while (workers.addWorker(null, workers.limits().core())) {
            started++;
        }
        return started;
    }

    /**
     * Sets the factory for threads started from now on.
     *
     * @param threadFactory the factory
     */
    public void setThreadFactory(ThreadFactory threadFactory) {
        this.threadFactory = Objects.requireNonNull(threadFactory, "threadFactory");
    }

    /**
     * Gives the thread factory.
     *
     * @return the thread factory
     */
    public ThreadFactory getThreadFactory() {
        return threadFactory;
    }

    /**
     * Sets what becomes of tasks that the pool cannot accept.
     *
     * @param handler the policy
     */
    public void setRejectedExecutionHandler(RejectedExecutionHandler handler) {
        this.handler = Objects.requireNonNull(handler, "handler");
    }

    /**
     * Gives the rejection handler.
     *
     * @return the rejection handler
     */
    public RejectedExecutionHandler getRejectedExecutionHandler() {
        return handler;
    }

    // Monitoring

    /**
     * Gives the pool's name, which is {@code baton-N} unless it was given one.
     *
     * @return the pool's name
     */
    public String getName() {
        return monitor.poolName;
    }

    /**
     * Names the pool in messages and monitoring, which is how one made by a constructor gets a name. Its thread factory
     * still names the threads.
     *
     * @param name not blank
     * @throws IllegalStateException if the pool is registered with JMX, under its present name
     */
    public void setName(String name) {
        Arguments.requireName(name);
        workers.withMainLock(() -> {
            if (unregisterMBean != null) {
                throw new IllegalStateException("Pool '" + monitor.poolName + "' is registered with JMX");
            }
            monitor.poolName = name;
        });
    }

    /**
     * Says what the workers are doing. Asking holds up none of them.
     *
     * @return the tasks that are running now, oldest first
     */
    public List<RunningTask> runningTasks() {
        return monitor.running.list();
    }

    /**
     * Gives a snapshot of the sizes and counts. Taking it holds up no worker and no submitter.
     *
     * @return a snapshot of the sizes and counts
     */
    public PoolStats stats() {
        return PoolStats.of(workers, monitor, backlog.size());
    }

    /**
     * Gives the number of threads.
     *
     * @return the number of threads
     */
    public int getPoolSize() {
        return workers.poolSize();
    }

    /**
     * Gives the approximate number of threads that are running a task.
     *
     * @return the approximate number of threads that are running a task
     */
    public int getActiveCount() {
        return monitor.records.totals().active();
    }

    /**
     * Gives the most threads that the pool ever had at once.
     *
     * @return the most threads that the pool ever had at once
     */
    public int getLargestPoolSize() {
        return monitor.records.largestSize();
    }

    /**
     * Gives the approximate number of tasks that have ended, are running or are queued.
     *
     * @return the number of tasks
     */
    public long getTaskCount() {
        WorkerRecords.Totals totals = monitor.records.totals();
        return totals.ended() + monitor.sweptCount() + totals.active() + backlog.size();
    }

    /**
     * Gives the approximate number of tasks that workers have finished with, normally or not.
     *
     * @return the approximate number of tasks that workers have finished with
     */
    public long getCompletedTaskCount() {
        return monitor.records.totals().ended() + monitor.sweptCount();
    }

    /**
     * Shows this pool as a JDK pool, for libraries that insist on that class. Every call on the view acts on this pool.
     *
     * @return the view, which is the same object each time
     */
    public java.util.concurrent.ThreadPoolExecutor asThreadPoolExecutor() {
        if (jdkView.get() == null) {
            jdkView.compareAndSet(null, JdkView.of(this));
        }
        return Objects.requireNonNull(jdkView.get());
    }

    /**
     * Publishes the pool in the platform MBean server, under its name, until it terminates. Needs the {@code
     * java.management} module. A second call does nothing.
     *
     * @throws IllegalStateException if the pool has terminated, or another registered pool has the same name
     */
    public void registerMBean() {
        workers.withMainLock(() -> {
            if (workers.ctl.hasReached(RunState.TIDYING)) {
                throw new IllegalStateException("Pool '" + monitor.poolName + "' has terminated");
            }
            if (unregisterMBean == null) {
                unregisterMBean = Management.register(new ManagedPool(this, monitor));
                int unused = monitor.peakQueueDepth();
            }
        });
    }

    /**
     * Describes the pool.
     *
     * @return its identity, and in brackets its state, sizes and completed tasks
     */
    @Override
    public String toString() {
        WorkerRecords.Totals totals = monitor.records.totals();
        String state = switch (workers.ctl.state()) {
            case RUNNING -> "Running";
            case SHUTDOWN, STOP, TIDYING -> "Shutting down";
            case TERMINATED -> "Terminated";
        };
        return super.toString() + "[" + state + ", pool size = " + workers.poolSize() + ", active threads = "
                + totals.active() + ", queued tasks = " + backlog.size() + ", completed tasks = "
                + (totals.ended() + monitor.sweptCount())
                + "]";
    }

    // Rejection policies

    /**
     * Throws {@link RejectedExecutionException}, with the pool's name, its state and the limit that was hit. A rejected
     * future is left as it is. This is the default policy.
     */
    public static class AbortPolicy implements RejectedExecutionHandler {
        /** Creates the policy. */
        public AbortPolicy() {}

        @Override
        public void rejectedExecution(Runnable task, ThreadPoolExecutor executor) {
            throw new RejectedExecutionException(executor.rejections.describe(task));
        }
    }

    /**
     * Runs the task on the submitting thread, inside the task decorator but without the hooks. If the pool is shut
     * down, drops the task instead, and cancels it if it is a future.
     *
     * <p>{@code CompletableFuture} and {@code ExecutorCompletionService} hide their future inside a wrapper, out of the
     * pool's reach: it never completes if its task is dropped. Use {@link AbortPolicy} with them, or {@link #supplyAsync}.
     */
    public static class CallerRunsPolicy implements RejectedExecutionHandler {
        /** Creates the policy. */
        public CallerRunsPolicy() {}

        @Override
        public void rejectedExecution(Runnable task, ThreadPoolExecutor executor) {
            if (executor.isShutdown()) {
                executor.futures.cancel(task);
            } else {
                // The job that execute made, so that the decorator is called once for a submission.
                Refusal refusal = Refusal.of(task);
                (refusal != null && refusal.job != null ? refusal.job : executor.envelopes.decorate(task)).run();
            }
        }
    }

    /**
     * Drops the task, and cancels it if it is a future.
     *
     * <p>{@code CompletableFuture} and {@code ExecutorCompletionService} hide their future inside a wrapper, out of the
     * pool's reach: it never completes if its task is dropped. Use {@link AbortPolicy} with them, or {@link #supplyAsync}.
     */
    public static class DiscardPolicy implements RejectedExecutionHandler {
        /** Creates the policy. */
        public DiscardPolicy() {}

        @Override
        public void rejectedExecution(Runnable task, ThreadPoolExecutor executor) {
            executor.futures.cancel(task);
        }
    }

    /**
     * Drops the task at the head of the queue to make room for the new one. Drops the new one instead if nothing is
     * queued, the rate limit refused it or the pool is shut down. A dropped future is cancelled.
     *
     * <p>{@code CompletableFuture} and {@code ExecutorCompletionService} hide their future inside a wrapper, out of the
     * pool's reach: it never completes if its task is dropped. Use {@link AbortPolicy} with them, or {@link #supplyAsync}.
     */
    public static class DiscardOldestPolicy implements RejectedExecutionHandler {
        /** Creates the policy. */
        public DiscardOldestPolicy() {}

        @Override
        public void rejectedExecution(Runnable task, ThreadPoolExecutor executor) {
            if (executor.isShutdown() || executor.rejections.isOverRate()) {
                executor.futures.cancel(task);
            } else {
                executor.rejections.displaceOldest(task, executor.getQueue(), executor);
            }
        }
    }
}
