package dev.baton.executor;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.baton.executor.internal.Arguments;
import dev.baton.executor.internal.admission.Limits;
import dev.baton.executor.internal.admission.RateLimit;
import dev.baton.executor.internal.admission.Room;
import dev.baton.executor.internal.backlog.Backlog;
import dev.baton.executor.internal.backlog.EnvelopeBacklog;
import dev.baton.executor.internal.backlog.JdkLinkedBacklog;
import dev.baton.executor.internal.backlog.PriorityTaskQueue;
import dev.baton.executor.internal.backlog.QueueBacklog;
import dev.baton.executor.internal.backlog.TimerBacklog;
import dev.baton.executor.internal.backlog.TimerClock;
import dev.baton.executor.internal.jdk.JdkQueues;
import dev.baton.queues.SynchronousQueue;
import java.time.Duration;
import java.util.Comparator;
import java.util.Objects;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Configures a {@link ThreadPoolExecutor}; obtained from {@link ThreadPoolExecutor#builder()}.
 *
 * <p>The defaults are one named thread for each processor, a queue of 1,024 tasks, and an exception when it is full.
 * Each method rejects a bad argument at once, with {@link IllegalArgumentException} or {@link NullPointerException};
 * {@link #build} checks the combination. Where an option is set twice, the last call wins. Not thread-safe.
 */
public final class PoolBuilder {
    private static final int DEFAULT_QUEUE_CAPACITY = 1024;

    private @Nullable Integer corePoolSize;
    private @Nullable Integer maximumPoolSize;
    private long keepAliveNanos = TimeUnit.SECONDS.toNanos(60);
    private boolean coreTimesOut;

    @Nullable
    String name;

    private @Nullable Integer queueCapacity;
    private @Nullable BlockingQueue<Runnable> givenQueue;
    private @Nullable Comparator<Object> priority;

    @Nullable
    ThreadFactory threadFactory;

    RejectedExecutionHandler rejectionHandler = new ThreadPoolExecutor.AbortPolicy();
    boolean growsBeforeQueueing;

    long blockNanos = Room.NEVER_BLOCKS;

    RateLimit.@Nullable Setting rateLimit;

    @Nullable
    TaskDecorator taskDecorator;

    boolean runsAwaitedTasksInline;

    @Nullable
    FailureListener failureListener;

    @Nullable
    TaskListener taskListener;

    /** Zero if there is none, like the next. */
    long queueTimeoutNanos;

    long slowTaskNanos;

    boolean keepsPeriodicTasksAfterFailure;
    boolean skipsMissedTurns;

    PoolBuilder() {}

    /** The settings of the JDK-shaped constructors. */
    static PoolBuilder classic(
            int corePoolSize,
            int maximumPoolSize,
            long keepAliveTime,
            TimeUnit unit,
            BlockingQueue<Runnable> workQueue,
            ThreadFactory threadFactory,
            RejectedExecutionHandler handler) {
        PoolBuilder builder = new PoolBuilder().corePoolSize(corePoolSize).maximumPoolSize(maximumPoolSize);
        builder.keepAliveNanos = Objects.requireNonNull(unit, "unit").toNanos(keepAliveTime);
        return builder.queue(workQueue).threadFactory(threadFactory).rejectionHandler(handler);
    }

    /**
     * Names the pool in messages and monitoring, and its threads {@code name-1}, {@code name-2} and so on.
     *
     * @param name not blank
     * @return this builder
     */
    @CanIgnoreReturnValue
    public PoolBuilder name(String name) {
        this.name = Arguments.requireName(name);
        return this;
    }

    /**
     * Sets how many threads the pool keeps when idle. The default is the number of processors, or the maximum size if
     * that is less.
     *
     * @param corePoolSize zero or more
     * @return this builder
     */
    @CanIgnoreReturnValue
    public PoolBuilder corePoolSize(int corePoolSize) {
        Arguments.require(corePoolSize >= 0, "corePoolSize must not be negative", corePoolSize);
        this.corePoolSize = corePoolSize;
        return this;
    }

    /**
     * Sets the most threads that the pool may have. The default is the core size. Without {@link #growBeforeQueueing},
     * threads beyond the core size start only when the queue is full.
     *
     * @param maximumPoolSize one or more
     * @return this builder
     */
    @CanIgnoreReturnValue
    public PoolBuilder maximumPoolSize(int maximumPoolSize) {
        Arguments.require(maximumPoolSize > 0, "maximumPoolSize must be positive", maximumPoolSize);
        this.maximumPoolSize = maximumPoolSize;
        return this;
    }

    /**
     * Sets how long a thread beyond the core size may be idle before it ends. The default is 60 seconds.
     *
     * @param keepAlive not negative
     * @return this builder
     */
    @CanIgnoreReturnValue
    public PoolBuilder keepAlive(Duration keepAlive) {
        keepAliveNanos = Arguments.toNanos(keepAlive, "keepAlive");
        return this;
    }

    /**
     * Applies the keep-alive to core threads too, so that an idle pool has no threads.
     *
     * @return this builder
     */
    @CanIgnoreReturnValue
    public PoolBuilder allowCoreThreadTimeOut() {
        coreTimesOut = true;
        return this;
    }

    /**
     * Sets how many tasks may wait. With zero, a task is accepted only if a thread can take it.
     *
     * @param queueCapacity zero or more
     * @return this builder
     */
    @CanIgnoreReturnValue
    public PoolBuilder queueCapacity(int queueCapacity) {
        Arguments.require(queueCapacity >= 0, "queueCapacity must not be negative", queueCapacity);
        this.queueCapacity = queueCapacity;
        givenQueue = null;
        return this;
    }

    /**
     * Lets any number of tasks wait, so that overload uses up memory instead of causing rejections.
     *
     * @return this builder
     */
    @CanIgnoreReturnValue
    public PoolBuilder unboundedQueue() {
        return queueCapacity(Integer.MAX_VALUE);
    }

    /**
     * Starts waiting tasks least first, and equal ones in the order they came. The comparator is given your own tasks:
     * what was passed to {@code execute}, or the runnable or callable that was passed to {@code submit}. It runs on the
     * submitting thread, and what it throws reaches the submitter.
     *
     * @param comparator must accept every task that the pool is given
     * @param <T> the type of the tasks
     * @return this builder
     */
    @CanIgnoreReturnValue
    @SuppressWarnings("unchecked") // A task of another type fails its submitter with a ClassCastException.
    public <T> PoolBuilder priority(Comparator<T> comparator) {
        priority = (Comparator<Object>) Objects.requireNonNull(comparator, "comparator");
        return this;
    }

    /**
     * Uses the given queue. If the pool has a decorator, a task listener or a queue time-out, that queue holds each task in an envelope,
     * which compares and equals as the task does.
     *
     * @param workQueue a queue that no other pool uses
     * @return this builder
     */
    @CanIgnoreReturnValue
    public PoolBuilder queue(BlockingQueue<Runnable> workQueue) {
        givenQueue = Objects.requireNonNull(workQueue, "workQueue");
        return this;
    }

    /**
     * Makes threads with the given factory, which then also names them. Virtual threads will do.
     *
     * @param threadFactory the factory
     * @return this builder
     */
    @CanIgnoreReturnValue
    public PoolBuilder threadFactory(ThreadFactory threadFactory) {
        this.threadFactory = Objects.requireNonNull(threadFactory, "threadFactory");
        return this;
    }

    /**
     * Sets what becomes of a task that the pool cannot accept. The default is {@link ThreadPoolExecutor.AbortPolicy}.
     *
     * @param handler the policy
     * @return this builder
     */
    @CanIgnoreReturnValue
    public PoolBuilder rejectionHandler(RejectedExecutionHandler handler) {
        this.rejectionHandler = Objects.requireNonNull(handler, "handler");
        return this;
    }

    /**
     * Gives a task to an idle thread, else to a new one up to the maximum size, and only then to the queue. Threads
     * that were not needed for a whole keep-alive end, even if a trickle of tasks keeps reaching them.
     *
     * @return this builder
     */
    @CanIgnoreReturnValue
    public PoolBuilder growBeforeQueueing() {
        growsBeforeQueueing = true;
        return this;
    }

    /**
     * Makes submitters wait for room when the pool is full. A task still goes to the rejection handler if the pool
     * shuts down, if the submitter is interrupted (its interrupt status stays set), or if the submitter is one of the
     * pool's own workers.
     *
     * @return this builder
     */
    @CanIgnoreReturnValue
    public PoolBuilder blockWhenFull() {
        blockNanos = Long.MAX_VALUE;
        return this;
    }

    /**
     * As {@link #blockWhenFull()}, and rejects a task for which no room comes in time.
     *
     * @param timeout the longest wait; not negative
     * @return this builder
     */
    @CanIgnoreReturnValue
    public PoolBuilder blockWhenFull(Duration timeout) {
        blockNanos = Arguments.toNanos(timeout, "timeout");
        return this;
    }

    /**
     * Limits submissions with a token bucket, which starts full. A submission that finds no token goes to the rejection
     * handler at once, even with {@link #blockWhenFull()}.
     *
     * @param perSecond the tokens added each second; above zero
     * @param burst the tokens that the bucket holds; one or more
     * @return this builder
     */
    @CanIgnoreReturnValue
    public PoolBuilder rateLimit(double perSecond, int burst) {
        rateLimit = new RateLimit.Setting(perSecond, burst);
        return this;
    }

    /**
     * Wraps each task, to carry context from its submitter. {@link TaskDecorator#around} combines several.
     *
     * @param taskDecorator such as {@link TaskDecorator#mdc()}
     * @return this builder
     */
    @CanIgnoreReturnValue
    public PoolBuilder taskDecorator(TaskDecorator taskDecorator) {
        this.taskDecorator = Objects.requireNonNull(taskDecorator, "taskDecorator");
        return this;
    }

    /**
     * Lets a worker that waits without a time limit for one of the pool's futures run that task itself, with the hooks,
     * if it is still queued. Tasks can then wait for their subtasks on a pool of any size.
     *
     * <p>Such a subtask shares the locks and thread-locals of the task that waits for it. Cancelling it does not
     * interrupt the thread.
     *
     * @return this builder
     */
    @CanIgnoreReturnValue
    public PoolBuilder runAwaitedTasksInline() {
        runsAwaitedTasksInline = true;
        return this;
    }

    /**
     * Drops a task that has not started this long after its submission, even while every worker is stuck. A future is
     * cancelled, and says why. The hooks do not see a dropped task, and {@link PoolStats#expired()} counts it.
     *
     * @param timeout positive; less than callers wait, by the time that a task takes
     * @return this builder
     */
    @CanIgnoreReturnValue
    public PoolBuilder queueTimeout(Duration timeout) {
        queueTimeoutNanos = Arguments.toPositiveNanos(timeout, "queueTimeout");
        return this;
    }

    /**
     * Logs a warning with the stack of each task that has been running for this long, once, and lets it run on.
     *
     * @param threshold positive
     * @return this builder
     */
    @CanIgnoreReturnValue
    public PoolBuilder slowTaskThreshold(Duration threshold) {
        slowTaskNanos = Arguments.toPositiveNanos(threshold, "slowTaskThreshold");
        return this;
    }

    /**
     * Reports each task that throws.
     *
     * @param failureListener the listener
     * @return this builder
     */
    @CanIgnoreReturnValue
    public PoolBuilder failureListener(FailureListener failureListener) {
        this.failureListener = Objects.requireNonNull(failureListener, "failureListener");
        return this;
    }

    /**
     * Reports the queue wait and run time of each task.
     *
     * @param taskListener the listener
     * @return this builder
     */
    @CanIgnoreReturnValue
    public PoolBuilder taskListener(TaskListener taskListener) {
        this.taskListener = Objects.requireNonNull(taskListener, "taskListener");
        return this;
    }

    /**
     * Keeps a periodic task scheduled when a turn throws. The failure is logged and reported all the same. Only for
     * {@link #buildScheduled}.
     *
     * @return this builder
     */
    @CanIgnoreReturnValue
    public PoolBuilder keepPeriodicTasksAfterFailure() {
        keepsPeriodicTasksAfterFailure = true;
        return this;
    }

    /**
     * Has a fixed-rate task that has fallen behind skip to its next turn in the future, instead of running the missed
     * ones back to back. Only for {@link #buildScheduled}.
     *
     * @return this builder
     */
    @CanIgnoreReturnValue
    public PoolBuilder skipMissedTurns() {
        skipsMissedTurns = true;
        return this;
    }

    /**
     * Creates a pool, which starts its threads as tasks arrive. The builder can be used again.
     *
     * @return the pool
     * @throws IllegalArgumentException if the core size exceeds the maximum, or core threads time out with a keep-alive
     *     of zero, or the options cannot work with the queue, or one is only for a scheduled pool
     */
    public ThreadPoolExecutor build() {
        return new ThreadPoolExecutor(this);
    }

    /**
     * Creates a scheduled pool. It has its core size of threads, and keeps any number of tasks in deadline order. So it
     * takes no option that limits or orders the queue, or that lets the pool grow. The builder can be used again.
     *
     * @return the pool
     * @throws IllegalArgumentException if such an option is set, or core threads time out with a keep-alive of zero
     */
    public ScheduledThreadPoolExecutor buildScheduled() {
        return new ScheduledThreadPoolExecutor(this);
    }

    /** Whether the pool has to know when each task was submitted. */
    boolean timesTasks() {
        return taskListener != null || queueTimeoutNanos != 0;
    }

    TimerBacklog newTimerBacklog() {
        refuseQueueOptions("a scheduled pool");
        return new TimerBacklog(new TimerClock(System::nanoTime));
    }

    /** Checks these as the settings of a group of event loops, and returns its size. */
    int loopCount() {
        refuseQueueOptions("event loops");
        refuse(coreTimesOut, "allowCoreThreadTimeOut", "event loops");
        int count = limits().core();
        Arguments.require(count > 0, "corePoolSize is the number of loops, and must be positive", count);
        return count;
    }

    /** The settings of one loop of that group, less the decorator. */
    PoolBuilder forOneLoop(String loopName) {
        PoolBuilder loop = new PoolBuilder().name(loopName).corePoolSize(1).rejectionHandler(rejectionHandler);
        loop.threadFactory = threadFactory;
        loop.failureListener = failureListener;
        loop.taskListener = taskListener;
        loop.slowTaskNanos = slowTaskNanos;
        loop.keepsPeriodicTasksAfterFailure = keepsPeriodicTasksAfterFailure;
        loop.skipsMissedTurns = skipsMissedTurns;
        return loop;
    }

    private void refuseQueueOptions(String kind) {
        refuse(maximumPoolSize != null, "maximumPoolSize", kind);
        refuse(growsBeforeQueueing, "growBeforeQueueing", kind);
        refuse(queueCapacity != null && queueCapacity != Integer.MAX_VALUE, "queueCapacity", kind);
        refuse(givenQueue != null, "queue", kind);
        refuse(priority != null, "priority", kind);
        refuse(blockNanos != Room.NEVER_BLOCKS, "blockWhenFull", kind);
        refuse(queueTimeoutNanos != 0, "queueTimeout", kind);
        // With either of these, a task could be run by a caller before it is due.
        refuse(rateLimit != null, "rateLimit", kind);
        refuse(runsAwaitedTasksInline, "runAwaitedTasksInline", kind);
    }

    private static void refuse(boolean isSet, String option, String kind) {
        if (isSet) {
            throw new IllegalArgumentException(option + " does not apply to " + kind);
        }
    }

    Backlog newBacklog() {
        refuse(keepsPeriodicTasksAfterFailure, "keepPeriodicTasksAfterFailure", "a pool without timers");
        refuse(skipsMissedTurns, "skipMissedTurns", "a pool without timers");
        int capacity = queueCapacity == null ? DEFAULT_QUEUE_CAPACITY : queueCapacity;
        boolean envelopes = taskDecorator != null || timesTasks();
        if (givenQueue != null) {
            String queueType = givenQueue.getClass().getName();
            Arguments.require(priority == null, "priority needs queueCapacity or unboundedQueue, not queue", queueType);
            Arguments.require(
                    !envelopes || !JdkQueues.hasComparator(givenQueue),
                    "with a taskDecorator, taskListener or queueTimeout, a queue's comparator would be given envelopes and not tasks,"
                            + " so use priority(comparator) instead: queue must have no comparator",
                    queueType);
            return JdkQueues.isUnboundedLinked(givenQueue)
                    ? new JdkLinkedBacklog(givenQueue, envelopes)
                    : new QueueBacklog(givenQueue, envelopes);
        }
        if (priority != null) {
            Arguments.require(capacity > 0, "with a priority, queueCapacity must be positive", capacity);
            return new QueueBacklog(new PriorityTaskQueue(capacity, priority, Tasks::sourceOf), envelopes);
        }
        return capacity == 0 ? new QueueBacklog(new SynchronousQueue<>(), false) : new EnvelopeBacklog(capacity);
    }

    Limits limits() {
        int processors = Runtime.getRuntime().availableProcessors();
        int maximumOrProcessors = maximumPoolSize == null ? processors : maximumPoolSize;
        int core = corePoolSize == null ? Math.min(processors, maximumOrProcessors) : corePoolSize;
        int maximum = maximumPoolSize == null ? Math.max(core, 1) : maximumPoolSize;
        return new Limits(core, maximum, keepAliveNanos, coreTimesOut);
    }
}
