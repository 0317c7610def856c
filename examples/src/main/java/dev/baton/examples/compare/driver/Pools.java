package dev.baton.examples.compare.driver;

import dev.baton.examples.compare.row.Contender;
import dev.baton.examples.compare.row.Labels;
import dev.baton.examples.compare.row.Row;
import dev.baton.examples.compare.row.Variant;
import dev.baton.executor.PoolBuilder;
import dev.baton.executor.TaskDecorator;
import dev.baton.executor.TaskListener;
import dev.baton.executor.WorkStealingPool;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.AbstractExecutorService;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.LinkedTransferQueue;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor.CallerRunsPolicy;
import java.util.concurrent.TimeUnit;
import org.eclipse.jetty.util.component.LifeCycle;
import org.eclipse.jetty.util.thread.QueuedThreadPool;
import org.jboss.threads.EnhancedQueueExecutor;

/** Makes a contender's pool: a fixed number of workers, an unbounded queue if it has one, and default settings. */
final class Pools {
    /** Small enough for a submitter to fill it, so that it has to wait. */
    private static final int SMALL_CAPACITY = 256;

    private static final TaskListener LISTENER = (task, queueWait, runTime) -> {};

    private Pools() {}

    static ExecutorService create(Row row, Contender contender) {
        // In the inline row each submitter occupies a worker.
        int workers = row.partners() + (row.variant() == Variant.INLINE ? row.threads() : 0);
        return switch (contender) {
            case BATON -> baton(workers, row.variant());
            case JDK -> namesake(workers, row.variant());
            case JDK_ARRAY -> jdk(workers, new ArrayBlockingQueue<>(row.threads() * PoolDriver.TASKS_IN_FLIGHT));
            case JDK_TRANSFER -> jdk(workers, new LinkedTransferQueue<>());
            case JDK_SYNCHRONOUS -> jdk(workers, new SynchronousQueue<>());
            case JBOSS -> jboss(workers);
            case JETTY -> new Jetty(workers);
            case FORK_JOIN -> new ForkJoinPool(workers);
            default -> throw new IllegalArgumentException("no such pool: " + Labels.of(contender));
        };
    }

    static ExecutorService workStealing(Row row, Contender contender) {
        return contender == Contender.BATON ? new WorkStealingPool(row.partners()) : new ForkJoinPool(row.partners());
    }

    private static ExecutorService baton(int workers, Variant variant) {
        PoolBuilder plain = dev.baton.executor.ThreadPoolExecutor.builder()
                .corePoolSize(workers)
                .maximumPoolSize(workers)
                .unboundedQueue();
        PoolBuilder configured = switch (variant) {
            case PLAIN, FAIR, VIRTUAL, COLD -> plain;
            case GROW_BEFORE_QUEUEING -> plain.corePoolSize(1).growBeforeQueueing();
            case BLOCK_WHEN_FULL -> plain.queueCapacity(SMALL_CAPACITY).blockWhenFull();
            // A limit that is never reached: the row shows the price of the check.
            case RATE_LIMIT -> plain.rateLimit(1e9, 1_000_000);
            case MDC -> plain.taskDecorator(TaskDecorator.mdc());
            case MDC_OWN_QUEUE ->
                plain.taskDecorator(TaskDecorator.mdc()).queue(new dev.baton.queues.LinkedBlockingQueue<>());
            case INLINE -> plain.runAwaitedTasksInline();
            case LISTENERS -> plain.taskListener(LISTENER).failureListener((task, failure) -> {});
            case CORE_TIME_OUT -> plain.allowCoreThreadTimeOut();
            case JDK_QUEUE -> plain.queue(new LinkedBlockingQueue<>());
            case CALLER_RUNS ->
                plain.queueCapacity(0).rejectionHandler(new dev.baton.executor.ThreadPoolExecutor.CallerRunsPolicy());
        };
        return configured.build();
    }

    /** Returns the JDK's pool with its nearest equivalent of the option, or plain if there is none. */
    private static ExecutorService namesake(int workers, Variant variant) {
        int capacity = variant == Variant.BLOCK_WHEN_FULL ? SMALL_CAPACITY : Row.UNBOUNDED;
        BlockingQueue<Runnable> queue = new LinkedBlockingQueue<>(capacity);
        ThreadPoolExecutor pool = switch (variant) {
            case MDC, MDC_OWN_QUEUE -> new Wrapping(workers, queue, TaskDecorator.mdc());
            case LISTENERS -> new Wrapping(workers, queue, Pools::timed);
            case CALLER_RUNS ->
                new ThreadPoolExecutor(
                        workers, workers, 1, TimeUnit.MINUTES, new SynchronousQueue<>(), new CallerRunsPolicy());
            default -> jdk(workers, queue);
        };
        pool.allowCoreThreadTimeOut(variant == Variant.CORE_TIME_OUT);
        return pool;
    }

    private static ThreadPoolExecutor jdk(int workers, BlockingQueue<Runnable> queue) {
        return new ThreadPoolExecutor(workers, workers, 1, TimeUnit.MINUTES, queue, (task, pool) -> {
            try {
                queue.put(task);
            } catch (InterruptedException interruption) {
                Thread.currentThread().interrupt();
                throw new RejectedExecutionException(interruption);
            }
        });
    }

    private static Runnable timed(Runnable task) {
        long submitted = System.nanoTime();
        return () -> {
            long started = System.nanoTime();
            task.run();
            LISTENER.taskFinished(
                    task, Duration.ofNanos(started - submitted), Duration.ofNanos(System.nanoTime() - started));
        };
    }

    private static ExecutorService jboss(int workers) {
        return new EnhancedQueueExecutor.Builder()
                .setCorePoolSize(workers)
                .setMaximumPoolSize(workers)
                .setThreadFactory(Executors.defaultThreadFactory())
                .setRegisterMBean(false)
                .build();
    }

    /** How users add context or timing to the JDK's pool. Unlike Baton's way, it hides the task from the queue. */
    private static final class Wrapping extends ThreadPoolExecutor {
        private final TaskDecorator decorator;

        Wrapping(int workers, BlockingQueue<Runnable> queue, TaskDecorator decorator) {
            super(workers, workers, 1, TimeUnit.MINUTES, queue);
            this.decorator = decorator;
        }

        @Override
        public void execute(Runnable task) {
            super.execute(decorator.decorate(task));
        }
    }

    /** Jetty's pool is a plain executor. This gives it {@code submit}, with the JDK's future. */
    private static final class Jetty extends AbstractExecutorService {
        private final QueuedThreadPool pool;

        Jetty(int workers) {
            pool = new QueuedThreadPool(workers, workers);
            // Reserved threads serve only tryExecute, and would take workers away from the queue.
            pool.setReservedThreads(0);
            LifeCycle.start(pool);
        }

        @Override
        public void execute(Runnable task) {
            pool.execute(task);
        }

        @Override
        public void shutdown() {
            LifeCycle.stop(pool);
        }

        @Override
        public List<Runnable> shutdownNow() {
            shutdown();
            return List.of();
        }

        @Override
        public boolean isShutdown() {
            return !pool.isRunning();
        }

        @Override
        public boolean isTerminated() {
            return pool.isStopped();
        }

        /** Stopping is synchronous, so there is never anything to wait for. */
        @Override
        public boolean awaitTermination(long timeout, TimeUnit unit) {
            return isTerminated();
        }
    }
}
