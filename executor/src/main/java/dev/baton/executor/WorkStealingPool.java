package dev.baton.executor;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.baton.executor.internal.Arguments;
import dev.baton.executor.internal.backlog.Backlog;
import dev.baton.executor.internal.backlog.EnvelopeBacklog;
import dev.baton.executor.internal.backlog.StealingBacklog;
import dev.baton.executor.internal.backlog.WorkerDeques;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.RunnableFuture;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A pool for tasks that make more tasks. What a worker submits goes to a deque of its own, and idle workers steal from
 * there. What comes from outside waits in a shared queue, which busy workers visit regularly.
 *
 * <pre>{@code
 * long sum(Node node) {
 *     return node.isLeaf() ? node.value : pool.forkJoin(() -> sum(node.left), () -> sum(node.right), Long::sum);
 * }
 * }</pre>
 *
 * <p>A worker that waits without a time limit for one of the pool's futures runs that task itself if it has not
 * started, and otherwise helps with the sides that it forks. So tasks can wait for each other on a pool of any size.
 * Such a task shares the locks and thread-locals of the one that waits, but not its interrupts: {@code cancel(true)} on
 * a future that this pool made interrupts that task alone. A wait with a time limit runs nothing, and keeps its limit.
 *
 * <p>If tasks are queued while every worker is blocked on a future, a condition or a managed blocker, the pool adds a
 * spare worker, up to its maximum size. After {@code shutdown} it still accepts its own workers' tasks. All else is as
 * in {@link ThreadPoolExecutor}.
 */
public class WorkStealingPool extends ThreadPoolExecutor {
    /** The limit that {@code ForkJoinPool} documents. */
    private static final int MOST_THREADS = 32_767;

    private final StealingBacklog backlog;
    private final ForkJoin forkJoin;

    /** Creates a pool with a worker for each processor, as {@link #WorkStealingPool(int)} does. */
    public WorkStealingPool() {
        this(Runtime.getRuntime().availableProcessors());
    }

    /**
     * Creates a pool that, like a {@code ForkJoinPool}, need not be shut down: its threads are daemons, and end after a
     * minute without work. Any number of tasks may wait.
     *
     * @param parallelism the number of threads, not counting spares
     * @throws IllegalArgumentException if {@code parallelism} is not positive
     */
    public WorkStealingPool(int parallelism) {
        this(settingsFor(parallelism));
        super.setThreadFactory(new NamedThreadFactory(monitor().poolName, /* daemons= */ true));
    }

    /**
     * Creates a pool with a builder's options and defaults. The core size is the parallelism, and there are spare workers only if the maximum is larger. The queue's capacity
     * limits the tasks from outside, and not those that workers submit.
     *
     * @param settings the configuration, which is copied
     * @throws IllegalArgumentException if it has {@code queue}, {@code priority}, {@code growBeforeQueueing}, a {@code
     *     queueCapacity} or {@code corePoolSize} of zero, or anything that {@link PoolBuilder#build} refuses
     */
    public WorkStealingPool(PoolBuilder settings) {
        this(settings, newBacklog(Objects.requireNonNull(settings, "settings")));
    }

    private WorkStealingPool(PoolBuilder settings, StealingBacklog backlog) {
        super(settings, backlog, WorkStealingPool.class);
        this.backlog = backlog;
        backlog.growWith(workers()::growForQueuedTasks);
        Helping helping = new Helping(workers(), backlog);
        futures().waits.inlineWith(helping);
        forkJoin = new ForkJoin(workers(), backlog, envelopes(), monitor(), helping);
    }

    private static PoolBuilder settingsFor(int parallelism) {
        Arguments.require(parallelism > 0, "parallelism must be positive", parallelism);
        return builder()
                .corePoolSize(parallelism)
                .maximumPoolSize(Math.max(parallelism, MOST_THREADS))
                .allowCoreThreadTimeOut()
                .unboundedQueue();
    }

    private static StealingBacklog newBacklog(PoolBuilder settings) {
        Arguments.require(!settings.growsBeforeQueueing, "growBeforeQueueing cannot apply to work stealing", "set");
        int core = settings.limits().core();
        Arguments.require(core > 0, "corePoolSize is the parallelism, and must be positive", core);
        Backlog outside = settings.newBacklog();
        Arguments.require(
                outside instanceof EnvelopeBacklog,
                "queue, priority and queueCapacity(0) cannot apply to work stealing: the queue must be the pool's own",
                outside.queue().getClass().getSimpleName());
        return new StealingBacklog((EnvelopeBacklog) outside);
    }

    /**
     * Computes two results, in parallel if a worker is free, and combines them. The sides may call this method in
     * turn, down to the smallest piece of work: most calls run both sides on the spot, so no cut-off is needed. Neither
     * side may wait for the other.
     *
     * <p>A thread outside the pool submits the whole call as one task, and waits. An interrupt does not end that wait,
     * and stays set. A side that another worker takes is a task too, with the hooks and its forker's context.
     *
     * <p>What a side throws is thrown here, as it is, once both have ended. If both throw, the left one's failure wins.
     * Only a {@link VirtualMachineError} on the left keeps the right side from starting.
     *
     * @param left computes the first result
     * @param right computes the second
     * @param combine is given both
     * @param <A> the type of the first result
     * @param <B> the type of the second
     * @param <R> the type of the combination
     * @return what {@code combine} returned
     * @throws RejectedExecutionException if the caller is outside the pool, and the pool rejects the task
     * @throws CancellationException if the pool drops that task before it starts, as {@code shutdownNow} does
     */
    public <A extends @Nullable Object, B extends @Nullable Object, R extends @Nullable Object> R forkJoin(
            Supplier<? extends A> left,
            Supplier<? extends B> right,
            BiFunction<? super A, ? super B, ? extends R> combine) {
        Objects.requireNonNull(left, "left");
        Objects.requireNonNull(right, "right");
        Objects.requireNonNull(combine, "combine");
        WorkerDeques own = backlog.own();
        return own != null
                ? forkJoin.compute(own, left, right, combine)
                : submitAndWait(() -> forkJoin.compute(backlog.own(), left, right, combine));
    }

    private <R extends @Nullable Object> R submitAndWait(Callable<R> computation) {
        OutsideCall<R> call = new OutsideCall<>(computation);
        futures().hidden.execute(this, call);
        forkJoin.awaitUninterruptibly(call, /* helps= */ false);
        return ForkJoin.resultOf(call);
    }

    private static final class OutsideCall<R extends @Nullable Object> extends NestableFuture<R> {
        OutsideCall(Callable<R> call) {
            super(call);
        }
    }

    /**
     * As in any pool, except that a {@link #forkJoin} from outside that has not started is cancelled and not returned,
     * since its caller has no other way to stop waiting. One that has started runs to its end, interrupted.
     */
    @Override
    @CanIgnoreReturnValue
    public List<Runnable> shutdownNow() {
        List<Runnable> unstarted = new ArrayList<>();
        for (Runnable task : super.shutdownNow()) {
            if (futures().hidden.unwrap(task) instanceof OutsideCall) {
                futures().drop(task, "the pool was shut down");
            } else {
                unstarted.add(task);
            }
        }
        return unstarted;
    }

    @Override
    protected <T extends @Nullable Object> RunnableFuture<T> newTaskFor(Callable<T> callable) {
        return futures().own(new NestableFuture<>(callable));
    }

    @Override
    protected <T extends @Nullable Object> RunnableFuture<T> newTaskFor(Runnable runnable, T value) {
        return futures().own(new NestableFuture<>(runnable, value));
    }
}
