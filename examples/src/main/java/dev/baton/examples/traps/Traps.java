package dev.baton.examples.traps;

import dev.baton.examples.lab.Experiment;
import dev.baton.examples.lab.Implementation;
import dev.baton.examples.lab.Implementation.Policy;
import dev.baton.examples.lab.Lab;
import dev.baton.examples.lab.LogCapture;
import dev.baton.examples.lab.Pool;
import dev.baton.examples.lab.Watch;
import dev.baton.executor.ThreadPoolExecutor;
import java.lang.ref.WeakReference;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;

/** The seven traps. Both pools have the same sizes and queue, with no option turned on unless it says so. */
final class Traps {
    static final Experiment DROPPED_FUTURE = new Experiment(
            "Trap 1",
            "A discarded task's future never completes",
            Traps::droppedFuture,
            "Baton's policies cancel the futures that they drop, so get throws instead of waiting for ever.");

    static final Experiment ENDLESS_DISCARD = new Experiment(
            "Trap 2",
            "Discard-oldest over a SynchronousQueue overflows the stack",
            Traps::endlessDiscard,
            "There is no oldest task to discard, so trying again cannot help. Baton drops the new task.");

    static final Experiment SOLE_SUBMITTER = new Experiment(
            "Trap 3",
            "A caller that waits for each result is still rejected",
            Traps::soleSubmitter,
            "get can return before the worker is back at the queue. Baton allows for a worker that is on its way.");

    static final Experiment CANCELLED_WORK = new Experiment(
            "Trap 4",
            "Cancelled tasks keep their room in the queue",
            Traps::cancelledWork,
            "Baton purges cancelled tasks when a submission needs their room.");

    static final Experiment NESTED_WAIT = new Experiment(
            "Trap 5",
            "Workers that wait for their own subtasks deadlock in silence",
            Traps::nestedWait,
            "Baton logs the deadlock with the workers' stacks. On request, a waiting worker runs the subtask itself.");

    static final Experiment UNREAD_FAILURE = new Experiment(
            "Trap 6",
            "A submitted task fails and nobody hears of it",
            Traps::unreadFailure,
            "Baton logs a failure when its future is collected unread.");

    private static final int ROUNDS = 2_000;

    private Traps() {}

    static Experiment overload(Duration length) {
        return new Experiment(
                "Trap 7",
                "Under overload, a deep queue makes every task late",
                lab -> Overload.run(lab, length),
                "With queueTimeout(80 ms), Baton drops a task that has waited that long, and runs those still wanted.");
    }

    static List<Experiment> all(Duration overloadLength) {
        return List.of(
                DROPPED_FUTURE,
                ENDLESS_DISCARD,
                SOLE_SUBMITTER,
                CANCELLED_WORK,
                NESTED_WAIT,
                UNREAD_FAILURE,
                overload(overloadLength));
    }

    private static void droppedFuture(Lab lab) {
        Pool pool = busyPool(lab, lab.implementation().linkedQueue(1), Policy.DISCARD);
        pool.executor().execute(() -> {});
        Future<?> dropped = pool.executor().submit(() -> {});
        pool.finish();
        lab.observe(
                "One busy worker, a full queue, submit. Once the pool has terminated, the future is", stateOf(dropped));
    }

    private static void endlessDiscard(Lab lab) {
        Pool pool = busyPool(lab, lab.implementation().synchronousQueue(), Policy.DISCARD_OLDEST);
        String outcome;
        try {
            outcome = "returns a future that is " + stateOf(pool.executor().submit(() -> {}));
        } catch (StackOverflowError overflow) {
            outcome = "throws " + overflow;
        }
        lab.observe("With the only worker busy, submit", outcome);
    }

    private static void soleSubmitter(Lab lab) throws Exception {
        Pool pool = lab.pool(1, 1, lab.implementation().synchronousQueue(), Policy.ABORT);
        int completed = 0;
        String outcome = "never rejected";
        try {
            for (; completed < ROUNDS; completed++) {
                pool.executor().submit(() -> {}).get();
            }
        } catch (RejectedExecutionException rejected) {
            outcome = "rejected in round " + (completed + 1);
        }
        lab.observe("One thread, a SynchronousQueue, " + ROUNDS + " rounds of submit(...).get()", outcome);
    }

    private static void cancelledWork(Lab lab) {
        int capacity = 4;
        Pool pool = busyPool(lab, lab.implementation().linkedQueue(capacity), Policy.ABORT);
        List<Future<?>> queued = new ArrayList<>();
        for (int task = 0; task < capacity; task++) {
            queued.add(pool.executor().submit(() -> {}));
        }
        queued.forEach(future -> future.cancel(false));
        lab.observe(
                "Fill the queue, cancel everything in it. The next task is",
                pool.accepts(() -> {}) ? "accepted" : "rejected");
    }

    private static void nestedWait(Lab lab) {
        try (LogCapture log = new LogCapture()) {
            Pool pool = lab.fixedPool(2);
            List<Future<Integer>> parents = submitParents(pool.executor());
            String reports = awaitReports(lab, pool, log);
            lab.observe("Both workers submit a subtask and call get. Their own tasks are", statesOf(parents));
            lab.observe("What is reported", reports);
            // Cancelled, so that the interrupt at the end of the run does not count as an unread failure.
            parents.forEach(parent -> parent.cancel(false));
        }
        if (lab.implementation() == Implementation.BATON) {
            Pool inlining = lab.pool(threads -> ThreadPoolExecutor.builder()
                    .corePoolSize(2)
                    .maximumPoolSize(2)
                    .threadFactory(threads)
                    .runAwaitedTasksInline()
                    .build());
            List<Future<Integer>> parents = submitParents(inlining.executor());
            lab.happens(() -> parents.stream().allMatch(Future::isDone));
            lab.observe("With runAwaitedTasksInline() they are", statesOf(parents));
        }
    }

    private static List<Future<Integer>> submitParents(ExecutorService executor) {
        CountDownLatch bothRunning = new CountDownLatch(2);
        Callable<Integer> parent = () -> {
            bothRunning.countDown();
            bothRunning.await();
            return executor.submit(() -> 1).get();
        };
        return List.of(executor.submit(parent), executor.submit(parent));
    }

    private static void unreadFailure(Lab lab) {
        try (LogCapture log = new LogCapture()) {
            Pool pool = lab.fixedPool(1);
            WeakReference<Future<?>> future =
                    new WeakReference<>(pool.executor().submit(() -> {
                        throw new IllegalStateException("boom");
                    }));
            pool.finish();
            Watch.until("the future is collected", () -> {
                System.gc();
                return future.refersTo(null);
            });
            lab.observe(
                    "The task throws, and its future is collected unread. What is reported",
                    awaitReports(lab, pool, log));
        }
    }

    private static Pool busyPool(Lab lab, BlockingQueue<Runnable> queue, Policy policy) {
        Pool pool = lab.pool(1, 1, queue, policy);
        pool.executor().execute(pool::hold);
        return pool;
    }

    /** Listens in both places where a pool could speak up: the log and the uncaught-exception handler. */
    private static String awaitReports(Lab lab, Pool pool, LogCapture log) {
        lab.happens(() -> !warningsOf(pool, log).isEmpty() || !pool.uncaught().isEmpty());
        List<String> reports = new ArrayList<>(warningsOf(pool, log));
        pool.uncaught().forEach(failure -> reports.add("uncaught " + failure));
        return reports.isEmpty() ? "nothing" : String.join("; ", reports);
    }

    /** The log is the whole process's, and any collection can bring out an unread failure of a pool long gone. */
    private static List<String> warningsOf(Pool pool, LogCapture log) {
        return log.warnings().stream()
                .filter(warning -> pool.executor() instanceof ThreadPoolExecutor baton
                        && warning.contains("'" + baton.getName() + "'"))
                .toList();
    }

    private static List<String> statesOf(List<Future<Integer>> futures) {
        return futures.stream().map(Traps::stateOf).toList();
    }

    private static String stateOf(Future<?> future) {
        if (future.isCancelled()) {
            return "cancelled";
        }
        return future.isDone() ? "done" : "still pending";
    }
}
