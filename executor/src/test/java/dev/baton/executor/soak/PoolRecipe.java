package dev.baton.executor.soak;

import dev.baton.executor.RejectedExecutionHandler;
import dev.baton.executor.TaskDecorator;
import dev.baton.executor.ThreadPoolExecutor;
import dev.baton.queues.ArrayBlockingQueue;
import dev.baton.queues.SynchronousQueue;
import java.time.Duration;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.atomic.LongAdder;

/** A random combination of sizes, queue, rejection policy and features. */
record PoolRecipe(
        int core,
        int maximum,
        Duration keepAlive,
        Storage storage,
        int capacity,
        Policy policy,
        Set<Feature> features) {
    static final int MOST_WORKERS = 5;

    enum Storage {
        BOUNDED,
        UNBOUNDED,
        ARRAY,
        HAND_OFF,
        JDK,
        PRIORITY,
        /** A subclass that counts what comes and goes. */
        METERED
    }

    enum Policy {
        ABORT,
        CALLER_RUNS,
        DISCARD,
        DISCARD_OLDEST
    }

    enum Feature {
        CORE_TIME_OUT,
        GROW_FIRST,
        BLOCK,
        BLOCK_BRIEFLY,
        RATE_LIMIT,
        CONTEXT,
        INLINE,
        LISTENERS,
        QUEUE_TIMEOUT,
        /** A subclass that counts its hooks. */
        SUBCLASS
    }

    static PoolRecipe random(Dice dice) {
        Set<Feature> features = EnumSet.allOf(Feature.class);
        features.removeIf(feature -> !dice.oneIn(3));
        int maximum = dice.between(1, MOST_WORKERS);
        Storage storage = dice.pick(List.of(Storage.values()));
        if (!dice.oneIn(2)) {
            features.remove(Feature.QUEUE_TIMEOUT);
        }
        int core = dice.between(0, maximum);
        return new PoolRecipe(
                core,
                maximum,
                dice.oneIn(2) ? Duration.ofDays(1) : Duration.ofNanos(dice.briefNanos()),
                storage,
                dice.pick(List.of(1, 4, 64)),
                dice.oneIn(3) ? Policy.ABORT : dice.pick(List.of(Policy.values())),
                features);
    }

    boolean has(Feature feature) {
        return features.contains(feature);
    }

    boolean blocksForEver() {
        return has(Feature.BLOCK) && !has(Feature.BLOCK_BRIEFLY) && !has(Feature.RATE_LIMIT);
    }

    ThreadPoolExecutor build(ThreadFactory threads, LongAdder tasksHeard, LongAdder failuresHeard, LongAdder hooked) {
        var builder = ThreadPoolExecutor.builder()
                .name("soak")
                .corePoolSize(core)
                .maximumPoolSize(maximum)
                .keepAlive(keepAlive)
                .threadFactory(threads)
                .rejectionHandler(handler());
        switch (storage) {
            case BOUNDED -> builder.queueCapacity(capacity);
            case UNBOUNDED -> builder.unboundedQueue();
            case ARRAY -> builder.queue(new ArrayBlockingQueue<>(capacity));
            case HAND_OFF -> builder.queue(new SynchronousQueue<>(capacity == 1));
            case JDK -> builder.queue(new java.util.concurrent.LinkedBlockingQueue<>(capacity));
            case PRIORITY ->
                builder.queueCapacity(capacity).priority(Comparator.comparingInt(task -> task.hashCode() % 3));
            case METERED -> builder.queue(new MeteredQueue(capacity));
        }
        for (Feature feature : features) {
            switch (feature) {
                case CORE_TIME_OUT -> builder.allowCoreThreadTimeOut();
                case GROW_FIRST -> builder.growBeforeQueueing();
                case BLOCK -> builder.blockWhenFull();
                case BLOCK_BRIEFLY -> builder.blockWhenFull(Duration.ofNanos(50_000));
                case RATE_LIMIT -> builder.rateLimit(50_000, 100);
                case CONTEXT -> builder.taskDecorator(TaskDecorator.mdc());
                case QUEUE_TIMEOUT -> builder.queueTimeout(Duration.ofNanos(100_000));
                case SUBCLASS -> {}
                case INLINE -> builder.runAwaitedTasksInline();
                case LISTENERS ->
                    builder.taskListener((task, waited, ran) -> tasksHeard.increment())
                            .failureListener((task, failure) -> failuresHeard.increment());
            }
        }
        if (!has(Feature.SUBCLASS)) {
            return builder.build();
        }
        return new ThreadPoolExecutor(builder) {
            @Override
            protected void afterExecute(Runnable task, Throwable thrown) {
                hooked.increment();
            }
        };
    }

    private RejectedExecutionHandler handler() {
        return switch (policy) {
            case ABORT -> new ThreadPoolExecutor.AbortPolicy();
            case CALLER_RUNS -> new ThreadPoolExecutor.CallerRunsPolicy();
            case DISCARD -> new ThreadPoolExecutor.DiscardPolicy();
            case DISCARD_OLDEST -> new ThreadPoolExecutor.DiscardOldestPolicy();
        };
    }
}
