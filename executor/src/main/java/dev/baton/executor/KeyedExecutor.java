package dev.baton.executor;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.baton.executor.internal.Arguments;
import dev.baton.executor.internal.backlog.Envelope;
import dev.baton.executor.internal.jdk.JdkView;
import dev.baton.executor.internal.lane.LaneLimits;
import dev.baton.executor.internal.lane.Lanes;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.Executor;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import org.jspecify.annotations.Nullable;

/**
 * Runs tasks with equal keys one at a time, in the order of their submission, and tasks with different keys in
 * parallel. Each task happens before the next one of its key, so state that belongs to a key needs no lock.
 *
 * <pre>{@code
 * KeyedExecutor<String> accounts = KeyedExecutor.on(pool);
 * accounts.execute("alice", () -> deposit("alice", 10));
 * Future<Long> balance = accounts.submit("alice", () -> balanceOf("alice"));
 * }</pre>
 *
 * <p>It has no workers and no life cycle of its own. The tasks of a key wait in a <em>lane</em>, which exists only
 * while the key has work, and the executor is given <em>turns</em>, each of which runs a lane for a short while. A
 * task that throws or is cancelled does not hold up the next. If the executor's {@code execute} might block, a long
 * lane's next turn is passed to it by a short-lived thread, so that no worker waits for the room that it has to make.
 * Context that an executor takes from its caller belongs to a turn, and a later one may have none: carry a task's with
 * {@link Builder#taskDecorator}.
 *
 * <p>Once the executor is shut down, new tasks are rejected and accepted ones still finish. If a {@link
 * ThreadPoolExecutor} drops a turn or is stopped by {@code shutdownNow}, the tasks that have not started are cancelled,
 * and a {@link ShutdownReport} lists them.
 * Its decorator and listeners apply to each task, while its queue, hooks and statistics deal in turns. Do not use an
 * executor that discards a task without cancelling it, as the JDK's discard policies do: that lane would never run.
 *
 * <p>Keys are compared as in a {@link java.util.HashMap}, and must not change while they have work. No argument may be
 * null.
 *
 * @param <K> the type of the keys
 */
public final class KeyedExecutor<K> {
    private static final int STRIPES = 64;

    private final ExecutorHost host;
    private final Lanes lanes;
    private final boolean nests;
    private final @Nullable TaskDecorator decorator;

    private KeyedExecutor(Builder settings) {
        ThreadPoolExecutor pool = poolBehind(settings.executor);
        nests = pool instanceof WorkStealingPool;
        host = pool != null ? new PoolHost(settings.executor, pool) : new ExecutorHost(settings.executor);
        decorator = settings.decorator;
        LaneLimits limits = new LaneLimits(host, settings.perKey, settings.total, settings.blockNanos);
        lanes = new Lanes(host, limits, STRIPES);
        if (pool != null) {
            pool.monitor().stopListeners.add(lanes, Lanes::abandonAll);
            UnstartedKeyedTasks.register(lanes);
        }
    }

    private static @Nullable ThreadPoolExecutor poolBehind(Executor executor) {
        if (executor instanceof SealedExecutor sealed) {
            return poolBehind(sealed.delegate);
        }
        if (executor instanceof JdkView view) {
            return view.pool();
        }
        return executor instanceof ThreadPoolExecutor pool ? pool : null;
    }

    /**
     * Creates a keyed executor with no limits.
     *
     * @param executor runs the tasks, and may have other work too
     * @param <K> the type of the keys
     * @return a new keyed executor, whose keys have nothing to do with those of any other
     */
    public static <K> KeyedExecutor<K> on(Executor executor) {
        return builder(executor).build();
    }

    /**
     * Starts the configuration of a keyed executor with limits or a decorator.
     *
     * @param executor runs the tasks, and may have other work too
     * @return a new builder
     */
    public static Builder builder(Executor executor) {
        return new Builder(Objects.requireNonNull(executor, "executor"));
    }

    /**
     * Runs the task after all earlier tasks of its key. What it throws goes to the uncaught-exception handler of its
     * thread, which lives on. If this method throws, the task does not run.
     *
     * @param key what the task is ordered by
     * @param task the task
     * @throws RejectedExecutionException if a limit is reached, the executor is shut down, or the key had no work and
     *     the executor rejects its turn
     */
    public void execute(K key, Runnable task) {
        Objects.requireNonNull(key, "key");
        lanes.submit(key, host.wrap(decorate(Objects.requireNonNull(task, "task"))));
    }

    private Runnable decorate(Runnable task) {
        if (decorator == null) {
            return task;
        }
        Runnable decorated = Objects.requireNonNull(decorator.decorate(task), "the task decorator returned null");
        return new Envelope(task, decorated, Envelope.UNTIMED);
    }

    /**
     * Calls the task after all earlier tasks of its key. A task must not wait for a later one of its own key.
     *
     * @param key what the task is ordered by
     * @param task the task
     * @param <T> the type of the result
     * @return the future of the result
     * @throws RejectedExecutionException as {@link #execute} does
     */
    public <T extends @Nullable Object> Future<T> submit(K key, Callable<T> task) {
        Objects.requireNonNull(task, "task");
        return submitFuture(key, nests ? new NestableFuture<>(task) : new FutureTask<>(task));
    }

    /**
     * Runs the task after all earlier tasks of its key.
     *
     * @param key what the task is ordered by
     * @param task the task
     * @return a future that gives null once the task has returned
     * @throws RejectedExecutionException as {@link #execute} does
     */
    @SuppressWarnings("NullAway") // It does not see that the type argument allows null.
    public Future<?> submit(K key, Runnable task) {
        Objects.requireNonNull(task, "task");
        return submitFuture(
                key,
                nests ? new NestableFuture<@Nullable Void>(task, null) : new FutureTask<@Nullable Void>(task, null));
    }

    private <T extends @Nullable Object> Future<T> submitFuture(K key, FutureTask<T> future) {
        execute(key, future);
        return future;
    }

    /**
     * Gives a snapshot of the sizes and counts, in a time that does not depend on the number of keys.
     *
     * @return a snapshot of the sizes and counts
     */
    public KeyedStats stats() {
        return lanes.stats();
    }

    /**
     * Describes the keyed executor.
     *
     * @return its identity and its statistics
     */
    @Override
    public String toString() {
        return super.toString() + "[" + stats() + "]";
    }

    /** The configuration of a {@link KeyedExecutor}. Its limits count the tasks that are queued, not those running. */
    public static final class Builder {
        private final Executor executor;
        private int perKey = LaneLimits.NONE;
        private int total = LaneLimits.NONE;
        private long blockNanos = LaneLimits.NEVER_BLOCKS;
        private @Nullable TaskDecorator decorator;

        private Builder(Executor executor) {
            this.executor = executor;
        }

        /**
         * Limits the tasks that one key may have queued. There is no limit by default.
         *
         * @param capacityPerKey the most queued tasks of one key
         * @return this builder
         * @throws IllegalArgumentException if it is not positive
         */
        @CanIgnoreReturnValue
        public Builder capacityPerKey(int capacityPerKey) {
            Arguments.require(capacityPerKey > 0, "capacityPerKey must be positive", capacityPerKey);
            perKey = capacityPerKey;
            return this;
        }

        /**
         * Limits the tasks that all keys together may have queued. There is no limit by default.
         *
         * @param totalCapacity the most queued tasks
         * @return this builder
         * @throws IllegalArgumentException if it is not positive
         */
        @CanIgnoreReturnValue
        public Builder totalCapacity(int totalCapacity) {
            Arguments.require(totalCapacity > 0, "totalCapacity must be positive", totalCapacity);
            total = totalCapacity;
            return this;
        }

        /**
         * Makes a submitter that reaches a limit wait for room. It is rejected after all if it is interrupted, which
         * leaves its status set, or if the executor shuts down. One of the keyed tasks, or a worker of the {@link
         * ThreadPoolExecutor} beneath, is rejected at once, since it might be the thread that has to make room.
         *
         * @return this builder
         */
        @CanIgnoreReturnValue
        public Builder blockWhenFull() {
            blockNanos = Long.MAX_VALUE;
            return this;
        }

        /**
         * Like {@link #blockWhenFull()}, but rejects the task if no room comes in time.
         *
         * @param timeout the longest wait
         * @return this builder
         * @throws IllegalArgumentException if it is negative
         */
        @CanIgnoreReturnValue
        public Builder blockWhenFull(Duration timeout) {
            blockNanos = Arguments.toNanos(timeout, "timeout");
            return this;
        }

        /**
         * Carries each submitter's context to its task. If the executor is a {@link ThreadPoolExecutor} with a decorator
         * of its own, that applies already, and this one runs inside it.
         *
         * @param taskDecorator the decorator
         * @return this builder
         */
        @CanIgnoreReturnValue
        public Builder taskDecorator(TaskDecorator taskDecorator) {
            decorator = Objects.requireNonNull(taskDecorator, "taskDecorator");
            return this;
        }

        /**
         * Creates the keyed executor.
         *
         * @param <K> the type of the keys
         * @return a new keyed executor
         */
        public <K> KeyedExecutor<K> build() {
            return new KeyedExecutor<>(this);
        }
    }
}
