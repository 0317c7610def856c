package dev.baton.examples.trace;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.baton.executor.EventLoop;
import dev.baton.executor.EventLoopGroup;
import dev.baton.executor.KeyedExecutor;
import dev.baton.executor.Labelled;
import dev.baton.executor.PoolBuilder;
import dev.baton.executor.ScheduledThreadPoolExecutor;
import dev.baton.executor.ThreadPoolExecutor;
import dev.baton.executor.WorkStealingPool;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.IntConsumer;

/** One run of a scenario. A burst arrives and drains, and the pool is shut down with a few last tasks in hand. */
final class Demo {
    private static final double POLL_MILLIS = 2;
    private static final int TASKS_IN_A_BATCH = 10;
    private static final int CANCEL_EVERY = 5;

    private final Scenario scenario;
    private final Random random = new Random(1);
    private final WorkerThreads threads = new WorkerThreads("worker");

    /** Of the tasks that the burst is not over without. Only the thread that submits uses it. */
    private final List<Future<?>> futures = new ArrayList<>();

    Demo(Scenario scenario) {
        this.scenario = scenario;
    }

    void run() throws InterruptedException {
        PoolBuilder settings = ThreadPoolExecutor.builder().name("trace").threadFactory(threads);
        switch (scenario.kind) {
            case PLAIN -> plain(settings);
            case STEALING -> stealing(settings.corePoolSize(scenario.workers).unboundedQueue());
            case SCHEDULED -> scheduled(settings.corePoolSize(scenario.workers));
            case KEYED -> keyed(settings.corePoolSize(scenario.workers).unboundedQueue());
            case EVENT_LOOPS -> eventLoops(settings.corePoolSize(scenario.workers));
        }
        threads.joinAll();
    }

    /** The pool shrinks again before the last tasks. */
    private void plain(PoolBuilder settings) throws InterruptedException {
        ThreadPoolExecutor pool = settings.corePoolSize(scenario.core)
                .maximumPoolSize(scenario.maximum)
                .keepAlive(Duration.ofNanos(nanos(scenario.keepAlive)))
                .queueCapacity(scenario.capacity)
                .rejectionHandler(scenario.policy.handler())
                .build();
        drive(List.of(pool), number -> pool.execute(task(number)), () -> {
            waitUntil(() -> pool.getQueue().isEmpty() && pool.getActiveCount() == 0);
            long idleEnds = System.nanoTime() + nanos(scenario.idle);
            waitUntil(() -> pool.getPoolSize() <= scenario.core || System.nanoTime() - idleEnds >= 0);
        });
    }

    /** The burst arrives in batches. A worker that takes one submits its tasks, and the others steal them. */
    private void stealing(PoolBuilder settings) throws InterruptedException {
        WorkStealingPool pool = new WorkStealingPool(settings);
        List<Runnable> gathered = new ArrayList<>();
        drive(List.of(pool), number -> {
            Runnable task = task(number);
            if (number > scenario.tasks) {
                pool.execute(task);
                return;
            }
            gathered.add(task);
            if (gathered.size() == TASKS_IN_A_BATCH || number == scenario.tasks) {
                List<Runnable> batch = List.copyOf(gathered);
                gathered.clear();
                futures.add(pool.submit(Labelled.of("batch " + (futures.size() + 1), () -> {
                    for (Future<?> part : batch.stream().map(pool::submit).toList()) {
                        part.get();
                    }
                    return batch.size();
                })));
            }
        });
    }

    /** Each task is a timer, due after one to six task times. Some are cancelled, and a heartbeat runs throughout. */
    private void scheduled(PoolBuilder settings) throws InterruptedException {
        ScheduledThreadPoolExecutor pool = settings.buildScheduled();
        startHeartbeat(pool);
        drive(List.of(pool), number -> {
            if (number % CANCEL_EVERY == 0) {
                futures.get(futures.size() - 1).cancel(false);
            }
            long delay = number > scenario.tasks ? 0 : nanos(scenario.taskTime * (1 + 5 * random.nextDouble()));
            futures.add(pool.schedule(task(number), delay, NANOSECONDS));
        });
    }

    private void keyed(PoolBuilder settings) throws InterruptedException {
        ThreadPoolExecutor pool = settings.build();
        KeyedExecutor<Integer> keyed = KeyedExecutor.on(pool);
        drive(List.of(pool), number -> futures.add(keyed.submit(keyOf(number), keyedTask(number))));
    }

    /** Each key is bound to a loop, and the first loop has a heartbeat too. */
    private void eventLoops(PoolBuilder settings) throws InterruptedException {
        List<EventLoop> loops = new EventLoopGroup(settings).loops();
        startHeartbeat(loops.get(0));
        drive(
                loops,
                number -> futures.add(
                        loops.get((keyOf(number) - 1) % loops.size()).submit(keyedTask(number))));
    }

    private void startHeartbeat(ScheduledExecutorService pool) {
        long period = nanos(Math.max(1, 2 * scenario.taskTime));
        Runnable beat = Labelled.of("heartbeat", () -> sleep(period / 20));
        Future<?> unused = pool.scheduleWithFixedDelay(beat, period, period, NANOSECONDS);
    }

    private interface Pause {
        void await() throws InterruptedException;
    }

    private void drive(List<? extends ExecutorService> pools, IntConsumer submit) throws InterruptedException {
        drive(pools, submit, () -> {
            for (Future<?> future : futures) {
                waitUntil(future::isDone);
            }
        });
    }

    /** Submits the tasks by their numbers, from 1, with the pause between the burst and the last ones. */
    private void drive(List<? extends ExecutorService> pools, IntConsumer submit, Pause pause)
            throws InterruptedException {
        try {
            arrive(1, scenario.tasks, submit);
            pause.await();
            sleep(nanos(scenario.taskTime / 2)); // Sets the last tasks apart.
            arrive(scenario.tasks + 1, scenario.lastTasks, submit);
            pools.forEach(scenario.shutdownNow ? ExecutorService::shutdownNow : ExecutorService::shutdown);
            for (ExecutorService pool : pools) {
                pool.awaitTermination(Long.MAX_VALUE, NANOSECONDS);
            }
        } finally {
            pools.forEach(ExecutorService::shutdownNow);
        }
    }

    /** Arrivals keep to a timetable, so that a late one does not lighten the load. */
    private void arrive(int first, int count, IntConsumer submit) {
        long arrival = System.nanoTime();
        for (int submitted = 0; submitted < count; submitted++) {
            try {
                submit.accept(first + submitted);
            } catch (RejectedExecutionException expected) {
                // The recording has it.
            }
            arrival += nanos(scenario.interval);
            sleep(arrival - System.nanoTime());
        }
    }

    private int keyOf(int number) {
        return (number - 1) % scenario.keys + 1;
    }

    private Runnable keyedTask(int number) {
        return task("key " + keyOf(number) + " #" + number);
    }

    private Runnable task(int number) {
        return task("task " + number);
    }

    private Runnable task(String label) {
        long nanos = nanos(scenario.taskTime * (0.75 + random.nextDouble() / 2));
        return Labelled.of(label, () -> sleep(nanos));
    }

    private static void waitUntil(BooleanSupplier condition) throws InterruptedException {
        while (!condition.getAsBoolean()) {
            sleep(nanos(POLL_MILLIS));
            if (Thread.interrupted()) {
                throw new InterruptedException();
            }
        }
    }

    /** Sleeps until the time is up or the thread is interrupted. JDK 17's Thread.sleep rounds up to a millisecond. */
    private static void sleep(long nanos) {
        long deadline = System.nanoTime() + nanos;
        long remaining = nanos;
        while (remaining > 0 && !Thread.currentThread().isInterrupted()) {
            LockSupport.parkNanos(remaining);
            remaining = deadline - System.nanoTime();
        }
    }

    private static long nanos(double millis) {
        return Math.round(millis * 1e6);
    }
}
