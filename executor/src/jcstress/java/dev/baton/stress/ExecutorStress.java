package dev.baton.stress;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;

import dev.baton.executor.FutureTask;
import dev.baton.executor.ThreadPoolExecutor;
import dev.baton.queues.LinkedBlockingQueue;
import java.util.concurrent.RejectedExecutionException;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.II_Result;
import org.openjdk.jcstress.infra.results.I_Result;
import org.openjdk.jcstress.infra.results.ZZ_Result;

/** The orderings in the future and the pool. Any outcome not listed fails. */
public final class ExecutorStress {
    private ExecutorStress() {}

    /** A runner publishes the outcome and then looks for waiters; a waiter enlists and then looks for the outcome. */
    @JCStressTest
    @Outcome(id = "1", expect = ACCEPTABLE, desc = "Woken, and sees the earlier write")
    @State
    public static class CompleteAndGet {
        private final StartLine start = new StartLine();
        private final FutureTask<int[]> task = new FutureTask<>(() -> new int[] {1});

        @Actor
        public void run() {
            start.meet();
            task.run();
        }

        @Actor
        public void get(I_Result result) {
            start.meet();
            Waits.block(() -> result.r1 = task.get()[0]);
        }
    }

    /** The interrupt of a cancellation lands inside {@code run} or not at all. */
    @JCStressTest
    @Outcome(
            id = {"true, false", "false, false"},
            expect = ACCEPTABLE,
            desc = "No interrupt arrives after run has returned")
    @State
    public static class CancelAndRun {
        private final StartLine start = new StartLine();
        private final StartLine finish = new StartLine();
        private final FutureTask<Integer> task = new FutureTask<>(() -> 1);

        @Actor
        public void run(ZZ_Result result) {
            start.meet();
            task.run();
            Thread.interrupted();
            finish.meet();
            result.r2 = Thread.interrupted();
        }

        @Actor
        public void cancel(ZZ_Result result) {
            start.meet();
            result.r1 = task.cancel(true);
            finish.meet();
        }
    }

    /** A task that races a shutdown is rejected or handed back: never both, never neither. */
    @JCStressTest
    @Outcome(
            id = {"1, 0", "0, 1"},
            expect = ACCEPTABLE,
            desc = "Rejected, or handed back")
    @State
    public static class ExecuteAndShutdownNow {
        private final StartLine start = new StartLine();
        private final ThreadPoolExecutor pool = poolWithAWorkerThatNeverRuns();

        @Actor
        public void execute(II_Result result) {
            start.meet();
            try {
                pool.execute(() -> {});
            } catch (RejectedExecutionException rejected) {
                result.r1 = 1;
            }
        }

        @Actor
        public void shutdownNow(II_Result result) {
            start.meet();
            result.r2 = pool.shutdownNow().size();
        }
    }

    /** The constructor's fence stands in for a final field. */
    @JCStressTest
    @Outcome(
            id = {"-1", "1"},
            expect = ACCEPTABLE,
            desc = "Not seen, or seen with its task")
    @State
    public static class RacyConstruction {
        private FutureTask<Integer> task;

        @Actor
        public void construct() {
            task = new FutureTask<>(() -> 1);
        }

        @Actor
        public void run(I_Result result) {
            FutureTask<Integer> seen = task;
            if (seen == null) {
                result.r1 = -1;
            } else {
                seen.run();
                result.r1 = seen.isDone() ? 1 : 0;
            }
        }
    }

    /** Submissions are counted without an atomic instruction, in cells that each belong to one thread. */
    @JCStressTest
    @Outcome(id = "2", expect = ACCEPTABLE, desc = "Both are counted")
    @State
    public static class CountSubmissions {
        private final StartLine start = new StartLine();
        private final ThreadPoolExecutor pool = poolWithAWorkerThatNeverRuns();

        @Actor
        public void first() {
            start.meet();
            pool.execute(() -> {});
        }

        @Actor
        public void second() {
            start.meet();
            pool.execute(() -> {});
        }

        @Arbiter
        public void total(I_Result result) {
            result.r1 = (int) pool.stats().submitted();
        }
    }

    private static ThreadPoolExecutor poolWithAWorkerThatNeverRuns() {
        ThreadPoolExecutor pool =
                new ThreadPoolExecutor(1, 1, 0, SECONDS, new LinkedBlockingQueue<>(), worker -> new Thread() {
                    @Override
                    public synchronized void start() {}
                });
        pool.prestartCoreThread();
        return pool;
    }
}
