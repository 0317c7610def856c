package dev.baton.examples.lesson;

import dev.baton.examples.lab.Experiment;
import dev.baton.examples.lab.Implementation;
import dev.baton.examples.lab.Lab;
import dev.baton.examples.lab.Watch;
import dev.baton.executor.WorkStealingPool;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.Future;
import java.util.concurrent.RecursiveTask;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.LongAdder;

final class WorkStealingLesson {
    static final Experiment LESSON = new Experiment(
            "work-stealing", "Why does recursion need another kind of pool?", WorkStealingLesson::run, """
            On a plain pool, a task that waits for its subtask keeps the thread that the subtask needs. A work-stealing
            pool (the JDK's ForkJoinPool, Baton's WorkStealingPool) puts the subtask in the worker's own deque, where an
            idle worker can steal it and a waiting one can take it back. A RecursiveTask goes through the deque at every
            fork, which is why it needs a cut-off. Baton's forkJoin makes a plain call unless it has too few on offer.
            """);

    private static final int LEAVES = 1 << 16;

    private WorkStealingLesson() {}

    private static void run(Lab lab) throws Exception {
        ExecutorService plain = lab.fixedPool(1).executor();
        lab.observe("A plain pool of one thread: each task submits half of its work and waits", recurse(plain, 200));

        ExecutorService stealing = lab.pool(threads ->
                        lab.implementation() == Implementation.JDK ? new ForkJoinPool(1) : new WorkStealingPool(1))
                .executor();
        lab.observe("The same on a work-stealing pool of one thread", recurse(stealing, 20_000));
        lab.observe("There, does cancel(true) interrupt a running task?", cancelInterrupts(stealing));
        lab.observe("Tasks made to count " + LEAVES + " leaves on two threads, with no cut-off", tasksMade(lab));
    }

    private static String recurse(ExecutorService pool, long millis) throws InterruptedException, ExecutionException {
        try {
            return "counts " + pool.submit(() -> count(pool, 8)).get(millis, TimeUnit.MILLISECONDS) + " leaves";
        } catch (TimeoutException stuck) {
            return "deadlock";
        }
    }

    private static int count(ExecutorService pool, int leaves) throws InterruptedException, ExecutionException {
        if (leaves == 1) {
            return 1;
        }
        Future<Integer> half = pool.submit(() -> count(pool, leaves / 2));
        return count(pool, leaves / 2) + half.get();
    }

    private static boolean cancelInterrupts(ExecutorService pool) throws InterruptedException {
        Semaphore cancelled = new Semaphore(0);
        Semaphore ended = new Semaphore(0);
        AtomicBoolean interrupted = new AtomicBoolean();
        Future<?> task = pool.submit(() -> {
            cancelled.acquireUninterruptibly();
            interrupted.set(Thread.interrupted());
            ended.release();
        });
        Watch.until("the task is running", cancelled::hasQueuedThreads);
        task.cancel(true);
        cancelled.release();
        ended.acquire();
        return interrupted.get();
    }

    private static long tasksMade(Lab lab) throws InterruptedException, ExecutionException {
        LongAdder made = new LongAdder();
        if (lab.implementation() == Implementation.JDK) {
            ForkJoinPool pool =
                    (ForkJoinPool) lab.pool(threads -> new ForkJoinPool(2)).executor();
            made.increment();
            pool.submit(new Count(LEAVES, made)).get();
        } else {
            // The decorator sees the first call, and every side that is put on offer.
            WorkStealingPool pool = (WorkStealingPool) lab.pool(threads -> new WorkStealingPool(
                            WorkStealingPool.builder().corePoolSize(2).taskDecorator(task -> {
                                made.increment();
                                return task;
                            })))
                    .executor();
            int unused = forkJoin(pool, LEAVES);
        }
        return made.sum();
    }

    private static int forkJoin(WorkStealingPool pool, int leaves) {
        return leaves == 1
                ? 1
                : pool.forkJoin(() -> forkJoin(pool, leaves / 2), () -> forkJoin(pool, leaves / 2), Integer::sum);
    }

    @SuppressWarnings("serial")
    private static final class Count extends RecursiveTask<Integer> {
        private final int leaves;
        private final LongAdder made;

        Count(int leaves, LongAdder made) {
            this.leaves = leaves;
            this.made = made;
        }

        @Override
        protected Integer compute() {
            if (leaves == 1) {
                return 1;
            }
            made.increment();
            Count half = new Count(leaves / 2, made);
            Future<Integer> unused = half.fork();
            return new Count(leaves / 2, made).compute() + half.join();
        }
    }
}
