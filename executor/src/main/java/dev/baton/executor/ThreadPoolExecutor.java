package dev.baton.executor;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.AbstractExecutorService;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Callable;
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

    // The parts reach each other through these fields, never through a method that a subclass could override.
    final String name;
    final BlockingQueue<Runnable> queue;
    final Backlog backlog;
    final Workers workers;
    final FutureOwner futures;
    final Rejections rejections;
    final Listeners listeners;
    final FlightEvents events;
    final SubmissionCounter submissions = new SubmissionCounter();

    // Features, each null unless it is in use, and the observer through which they follow the workers.
    final @Nullable RateLimit rateLimit;
    final @Nullable BackPressure backPressure;
    private final @Nullable EagerGrowth growth;
    private final @Nullable HandoffBacklog handoff;
    private final @Nullable TaskDecorator decorator;
    final WorkerObserver observer;

    private final boolean hasContexts;

    /** Whether busy workers may poll the queue directly: no feature, and no subclass of the queue, can tell. */
    final boolean takesShortCut;

    private final AtomicReference<@Nullable JdkView> jdkView = new AtomicReference<>();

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
        Limits limits = Objects.requireNonNull(settings, "settings").limits();
        name = settings.name != null ? settings.name : "baton-" + UNNAMED_POOLS.incrementAndGet();
        queue = settings.newQueue();
        workers = new Workers(
                this, limits, settings.threadFactory != null ? settings.threadFactory : new NamedThreadFactory(name));
        events = new FlightEvents(name, queue);
        futures = new FutureOwner(this, QueueBacklog.isBatonBuffer(queue), settings.runsAwaitedTasksInline);
        rejections = new Rejections(this, settings.rejectionHandler);
        listeners = new Listeners(name, settings.failureListener, settings.taskListener);

        decorator = settings.taskDecorator;
        hasContexts = settings.hasContexts();
        Backlog queued = queue instanceof JobQueue jobs
                ? new JobBacklog(jobs)
                : hasContexts ? new ContextBacklog(this, queue) : new QueueBacklog(queue);
        handoff = queue.remainingCapacity() == 0 && queue.isEmpty() ? new HandoffBacklog(this, queued) : null;
        backlog = handoff != null ? handoff : queued;
        growth = settings.growsBeforeQueueing ? new EagerGrowth(this) : null;
        backPressure = settings.blockNanos != null ? new BackPressure(this, settings.blockNanos) : null;
        rateLimit = settings.rateLimit != null ? new RateLimit(settings.rateLimit, System::nanoTime) : null;
        observer = WorkerObserver.all(handoff, growth, backPressure);
        takesShortCut = observer == WorkerObserver.NONE && !hasContexts && QueueBacklog.isPlainBatonBuffer(queue);
        events.stateChanged(RunState.RUNNING.name());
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
     * whether from the handler, the thread factory or the queue, the pool does not run the task.
     *
     * @param task the task
     * @throws RejectedExecutionException if the pool cannot accept the task and the handler says so
     */
    @Override
    public void execute(Runnable task) {
        futures.adopt(Objects.requireNonNull(task, "task"));
        if (rateLimit != null && !rateLimit.tryAcquire()) {
            rejections.rejectOverRate(task);
            return;
        }
        Runnable job = jobFor(task);
        events.taskSubmitted(task);
        if (tryAccept(job) || tryMakeRoom(job) || (backPressure != null && backPressure.awaitRoom(job))) {
            submissions.increment();
        } else {
            rejections.reject(task, job);
        }
    }

    /** Captures the submitter's context, if tasks have one. */
    final Runnable jobFor(Runnable task) {
        return hasContexts ? new Job(task, new TaskContext(decorator, listeners)) : task;
    }

    /** The three places that a job can go. Returns false if none will have it. */
    final boolean tryAccept(Runnable job) {
        Limits limits = workers.limits();
        int bound = startAtOnceBelow(limits);
        int snapshot = workers.ctl.snapshot();
        // 1. A core worker.
        if (Ctl.workerCount(snapshot) < bound) {
            if (workers.addWorker(job, bound)) {
                return true;
            }
            snapshot = workers.ctl.snapshot();
        }
        // 2. The queue, and then the recheck.
        if (Ctl.isRunning(snapshot) && backlog.offer(job)) {
            events.taskQueued();
            return confirmQueued(job);
        }
        // 3. An extra worker.
        return workers.addWorker(job, limits.maximum());
    }

    /** The core size, unless the pool grows before queueing and has no idle worker to spare. */
    private int startAtOnceBelow(Limits limits) {
        return growth != null && growth.needsWorker() ? limits.maximum() : limits.core();
    }

    /**
     * Looks again once the job is queued, since the pool may have shut down or lost its last worker meanwhile. The
     * offer is ordered before this read of {@code ctl}: otherwise the last worker could see an empty queue and leave,
     * while we still saw the worker.
     *
     * @return false if the job was taken back, and so must be rejected
     */
    final boolean confirmQueued(Runnable job) {
        int snapshot = workers.ctl.snapshot();
        if (!Ctl.isRunning(snapshot)) {
            return !withdraw(job);
        }
        if (Ctl.workerCount(snapshot) == 0) {
            return startWorkerFor(job);
        }
        if (growth != null) {
            growth.rebalance();
        }
        return true;
    }

    /** Gives a queued job the worker that it lacks, or else takes it back and returns false. */
    private boolean startWorkerFor(Runnable job) {
        try {
            return workers.addWorker(null, 1) || workers.ctl.workerCount() > 0 || !withdraw(job);
        } catch (RuntimeException | Error failure) {
            if (withdraw(job)) {
                throw failure;
            }
            // Somebody has taken the job, so to throw would be to deny a task that may run.
            Log.workerNotStarted(name, failure);
            return true;
        }
    }

    private boolean withdraw(Runnable job) {
        boolean withdrawn = backlog.withdraw(job);
        workers.rescueQueuedTasks();
        workers.tryTerminate();
        return withdrawn;
    }

    /** The ways in which a pool that looks full may not be: cancelled tasks, and workers just about to be free. */
    final boolean tryMakeRoom(Runnable job) {
        return (futures.cancelledTasks.reclaimRoom() && tryAccept(job))
                || (handoff != null && handoff.handOver(job))
                || (growth != null && growth.awaitIdleWorkers(job));
    }

    // Futures

    @Override
    protected <T extends @Nullable Object> RunnableFuture<T> newTaskFor(Callable<T> callable) {
        return futures.own(new FutureTask<>(callable));
    }

    @Override
    protected <T extends @Nullable Object> RunnableFuture<T> newTaskFor(Runnable runnable, T value) {
        return futures.own(new FutureTask<>(runnable, value));
    }

    @Override
    public <T extends @Nullable Object> List<Future<T>> invokeAll(Collection<? extends Callable<T>> tasks)
            throws InterruptedException {
        return Invocation.untimed(this, tasks).all();
    }

    @Override
    public <T extends @Nullable Object> List<Future<T>> invokeAll(
            Collection<? extends Callable<T>> tasks, long timeout, TimeUnit unit) throws InterruptedException {
        return Invocation.timed(this, tasks, timeout, unit).all();
    }

    @Override
    public <T extends @Nullable Object> T invokeAny(Collection<? extends Callable<T>> tasks)
            throws InterruptedException, ExecutionException {
        return Invocation.untimed(this, tasks).any().get();
    }

    @Override
    public <T extends @Nullable Object> T invokeAny(
            Collection<? extends Callable<T>> tasks, long timeout, TimeUnit unit)
            throws InterruptedException, ExecutionException, TimeoutException {
        Race<T> race = Invocation.timed(this, tasks, timeout, unit).any();
        if (race.isCancelled()) {
            throw new TimeoutException("No task succeeded within " + timeout + " " + unit);
        }
        return race.get();
    }

    // The queue

    /**
     * Gives the queue, for monitoring. To take a task out of it, prefer {@link #remove}.
     *
     * @return the queue that the pool was created with
     */
    public BlockingQueue<Runnable> getQueue() {
        return queue;
    }

    /**
     * Removes a task that has not started, without cancelling it. For {@code submit}, the task is the future.
     *
     * @param task the task as it was passed to {@code execute}
     * @return whether it was removed
     */
    @CanIgnoreReturnValue
    public boolean remove(Runnable task) {
        Runnable job = backlog.remove(task);
        if (job != null) {
            events.taskRemoved(Job.taskOf(job));
        }
        tasksRemoved();
        return job != null;
    }

    /**
     * Removes all cancelled futures from the queue. On Baton's queues, the pool's own futures need no such call.
     */
    public void purge() {
        backlog.removeIf(task -> task instanceof Future<?> future && future.isCancelled())
                .forEach(events::taskRemoved);
        tasksRemoved();
    }

    /** Tasks have left the queue other than through {@code getTask}. That makes room, and may end a shut-down pool. */
    final void tasksRemoved() {
        if (backPressure != null) {
            backPressure.wakeAll();
        }
        workers.tryTerminate();
    }

    // Shutting down

    /**
     * Accepts no more tasks, and lets those already accepted finish. Does not wait for them.
     */
    @Override
    public void shutdown() {
        workers.shutdown();
        tasksRemoved();
    }

    /**
     * Accepts no more tasks, interrupts those running and empties the queue. Does not wait.
     *
     * @return the tasks that never started, not cancelled, so that they can be run elsewhere
     */
    @Override
    @CanIgnoreReturnValue
    public List<Runnable> shutdownNow() {
        List<Runnable> neverStarted = workers.shutdownNow();
        tasksRemoved();
        return neverStarted;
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
        workers.threadFactory = Objects.requireNonNull(threadFactory, "threadFactory");
    }

    /**
     * Gives the thread factory.
     *
     * @return the thread factory
     */
    public ThreadFactory getThreadFactory() {
        return workers.threadFactory;
    }

    /**
     * Sets what becomes of tasks that the pool cannot accept.
     *
     * @param handler the policy
     */
    public void setRejectedExecutionHandler(RejectedExecutionHandler handler) {
        rejections.handler = Objects.requireNonNull(handler, "handler");
    }

    /**
     * Gives the rejection handler.
     *
     * @return the rejection handler
     */
    public RejectedExecutionHandler getRejectedExecutionHandler() {
        return rejections.handler;
    }

    // Monitoring

    /**
     * Gives the pool's name, which is {@code baton-N} unless the builder set one.
     *
     * @return the pool's name
     */
    public String getName() {
        return name;
    }

    /**
     * Gives a snapshot of the sizes and counts. Taking it holds up no worker and no submitter.
     *
     * @return a snapshot of the sizes and counts
     */
    public PoolStats stats() {
        return PoolStats.of(this);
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
        return workers.roster.totals().active();
    }

    /**
     * Gives the most threads that the pool ever had at once.
     *
     * @return the most threads that the pool ever had at once
     */
    public int getLargestPoolSize() {
        return workers.roster.largestSize();
    }

    /**
     * Gives the approximate number of tasks that have ended, are running or are queued.
     *
     * @return the number of tasks
     */
    public long getTaskCount() {
        Roster.Totals totals = workers.roster.totals();
        return totals.ended() + totals.active() + backlog.size();
    }

    /**
     * Gives the approximate number of tasks that workers have finished with, normally or not.
     *
     * @return the approximate number of tasks that workers have finished with
     */
    public long getCompletedTaskCount() {
        return workers.roster.totals().ended();
    }

    /**
     * Shows this pool as a JDK pool, for libraries that insist on that class. Every call on the view acts on this pool.
     *
     * @return the view, which is the same object each time
     */
    public java.util.concurrent.ThreadPoolExecutor asThreadPoolExecutor() {
        if (jdkView.get() == null) {
            jdkView.compareAndSet(null, new JdkView(this));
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
                throw new IllegalStateException("Pool '" + name + "' has terminated");
            }
            if (unregisterMBean == null) {
                unregisterMBean = Management.register(this);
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
        Roster.Totals totals = workers.roster.totals();
        String state = switch (workers.ctl.state()) {
            case RUNNING -> "Running";
            case SHUTDOWN, STOP, TIDYING -> "Shutting down";
            case TERMINATED -> "Terminated";
        };
        return super.toString() + "[" + state + ", pool size = " + workers.poolSize() + ", active threads = "
                + totals.active() + ", queued tasks = " + backlog.size() + ", completed tasks = " + totals.ended()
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
     * pool's reach: it never completes if its task is dropped. Use {@link AbortPolicy} with them.
     */
    public static class CallerRunsPolicy implements RejectedExecutionHandler {
        /** Creates the policy. */
        public CallerRunsPolicy() {}

        @Override
        public void rejectedExecution(Runnable task, ThreadPoolExecutor executor) {
            if (executor.isShutdown()) {
                Rejections.drop(task);
            } else {
                executor.rejections.runInCaller(task);
            }
        }
    }

    /**
     * Drops the task, and cancels it if it is a future.
     *
     * <p>{@code CompletableFuture} and {@code ExecutorCompletionService} hide their future inside a wrapper, out of the
     * pool's reach: it never completes if its task is dropped. Use {@link AbortPolicy} with them.
     */
    public static class DiscardPolicy implements RejectedExecutionHandler {
        /** Creates the policy. */
        public DiscardPolicy() {}

        @Override
        public void rejectedExecution(Runnable task, ThreadPoolExecutor executor) {
            Rejections.drop(task);
        }
    }

    /**
     * Drops the task at the head of the queue to make room for the new one. Drops the new one instead if nothing is
     * queued, the rate limit refused it or the pool is shut down. A dropped future is cancelled.
     *
     * <p>{@code CompletableFuture} and {@code ExecutorCompletionService} hide their future inside a wrapper, out of the
     * pool's reach: it never completes if its task is dropped. Use {@link AbortPolicy} with them.
     */
    public static class DiscardOldestPolicy implements RejectedExecutionHandler {
        /** Creates the policy. */
        public DiscardOldestPolicy() {}

        @Override
        public void rejectedExecution(Runnable task, ThreadPoolExecutor executor) {
            executor.rejections.displaceOldest(task);
        }
    }
}
