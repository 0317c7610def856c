package dev.baton.examples.course;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.util.List;
import java.util.concurrent.RejectedExecutionException;

final class PoolChecks {
    interface Pool {
        void execute(Runnable task);

        void shutdown();

        boolean isTerminated();
    }

    private static final long KEEP_ALIVE_NANOS = 1_000;

    static final Step EXECUTE = new Step(
            7,
            "the stages of execute",
            "07-execute.md",
            "Pool",
            "Write execute, addWorker and getTask, and leave the notes for later steps. execute tries"
                    + " addWorker(task, core), then queue.offer(task), then addWorker(task, maximum), and then throws.",
            List.of(
                    check(
                            "With core 1, maximum 2 and room for 1, four long tasks are run, queued, run and rejected.",
                            "Core, queue, maximum, reject. A worker above the core size starts with the task that the"
                                    + " queue refused.",
                            new Sizes(1, 2, 1),
                            PoolChecks::stages),
                    check(
                            "With a core size of 0, a queued task still runs.",
                            "After queueing, start a worker if there is none: addWorker(null, 1).",
                            new Sizes(0, 1, 1),
                            PoolChecks::noCoreWorkers),
                    check(
                            "Submitters that race cannot start more than the maximum of 1 worker.",
                            "The count can change between your look and your increment. Use compareAndSet in a loop.",
                            new Sizes(1, 1, 2),
                            PoolChecks::racingSubmitters)));

    static final Step KEEP_ALIVE = new Step(
            8,
            "keep-alive",
            "08-keep-alive.md",
            "Pool",
            "In getTask, use queue.poll(keepAliveNanos) while the count is above the core size.",
            List.of(
                    check(
                            "With core 1, the second of two idle workers ends after the keep-alive time, and only it.",
                            "Above the core size, getTask waits with poll. After a time-out it looks at the count again,"
                                    + " and returns null only if it can lower that by compareAndSet.",
                            new Sizes(1, 2, 1),
                            PoolChecks::shrinks),
                    check(
                            "A task that is queued just as the last worker times out still runs.",
                            "execute queues and then reads the count. So an ending worker must lower the count and"
                                    + " then look at the queue, in processWorkerExit.",
                            new Sizes(0, 1, 1),
                            PoolChecks::lastWorkerLeaves)));

    static final Step SHUTDOWN = new Step(
            9,
            "ctl and shutdown",
            "09-shutdown.md",
            "Pool",
            "shutdown changes the state in ctl, keeps the count, and calls tryTerminate. Then follow the other notes"
                    + " for step 9.",
            List.of(
                    check(
                            "A pool that never had a worker terminates at once, and refuses tasks.",
                            "shutdown calls tryTerminate. Both execute and addWorker look at the state.",
                            new Sizes(1, 1, 1),
                            PoolChecks::neverUsed),
                    check(
                            "After shutdown, accepted tasks run, new ones are rejected, and then the pool terminates.",
                            "getTask gives up only when the queue is empty too. Each ending worker calls tryTerminate.",
                            new Sizes(1, 2, 2),
                            PoolChecks::drains),
                    check(
                            "shutdown ends idle workers.",
                            "A worker that is parked in take cannot see ctl. Interrupt it, and let getTask look again.",
                            new Sizes(2, 2, 1),
                            PoolChecks::idleWorkers),
                    check(
                            "shutdown keeps count of a worker that starts at the same moment.",
                            "The count can change between your look at ctl and your write. Use compareAndSet in a loop.",
                            new Sizes(1, 1, 1),
                            PoolChecks::workerStartsDuringShutdown),
                    check(
                            "A task that races with shutdown is either rejected or run.",
                            "The pool can shut down between the look at ctl and the offer. Look again afterwards: if"
                                    + " you can still remove the task, call tryTerminate and reject it.",
                            new Sizes(0, 1, 1),
                            PoolChecks::raceWithShutdown),
                    race(
                            "A task that races with shutdown does not keep the pool from terminating.",
                            "While the task was in the queue, tryTerminate had to say no. Whoever takes it back must"
                                    + " call tryTerminate again.",
                            new Sizes(1, 1, 1),
                            PoolChecks::raceWithShutdownAndIdleWorker)));

    static final Step WORKER_LOCK = new Step(
            10,
            "the worker's lock",
            "10-worker-lock.md",
            "Pool",
            "Give each Worker a lock that it holds while it runs a task.",
            List.of(
                    check(
                            "shutdown does not interrupt a task that is running.",
                            "Give each Worker a lock that it holds while it runs a task. Interrupt a worker only while"
                                    + " you hold its lock, taken with tryLock.",
                            new Sizes(1, 1, 1),
                            PoolChecks::sparesBusyWorkers),
                    check(
                            "A task that shuts down its own pool is not interrupted.",
                            "This tryLock comes from the thread that holds the worker's lock, and a reentrant lock says"
                                    + " yes. Make it say no: see holdCount.",
                            new Sizes(1, 1, 1),
                            PoolChecks::shutdownFromTask),
                    race(
                            "An interrupt that was meant for an idle worker does not reach its next task.",
                            "It can come after getTask has a task, but before the worker has its lock. Clear the flag"
                                    + " after locking, and keep the lock until you have interrupted.",
                            new Sizes(1, 1, 1),
                            PoolChecks::lateInterrupt)));

    private record Sizes(int core, int maximum, int capacity) {}

    private interface Scenario {
        void run(PoolChecks checks);
    }

    private final Simulation simulation;
    private final Workload work;
    private final Pool pool;
    private int accepted;

    private PoolChecks(Simulation simulation, Sizes sizes) throws Exception {
        this.simulation = simulation;
        work = new Workload(simulation);
        pool = simulation.create(Pool.class, sizes.core(), sizes.maximum(), KEEP_ALIVE_NANOS, sizes.capacity(), work);
    }

    private static Check check(String promise, String hint, Sizes sizes, Scenario scenario) {
        return Check.of(promise, hint, simulation -> scenario.run(new PoolChecks(simulation, sizes)));
    }

    private static Check race(String promise, String hint, Sizes sizes, Scenario scenario) {
        return Check.race(promise, hint, simulation -> scenario.run(new PoolChecks(simulation, sizes)));
    }

    @CanIgnoreReturnValue
    private boolean accepts(Runnable task) {
        try {
            pool.execute(task);
            accepted++;
            return true;
        } catch (RejectedExecutionException rejected) {
            return false;
        }
    }

    private void executeAndSettle(Runnable task) {
        simulation.expect(accepts(task), "A task was rejected although the pool had room for it.");
        simulation.settle();
    }

    private void expectEveryAcceptedTaskToHaveRun(String problem) {
        simulation.expect(work.started().size() >= accepted, problem);
        simulation.expect(work.started().size() == accepted, "A task was rejected, and ran all the same.");
    }

    private void expectTermination(String problem) {
        simulation.expect(pool.isTerminated() && work.threadsAlive() == 0, problem);
    }

    private void stages() {
        simulation.expect(work.threadsMade() == 0, "The pool made a thread before it had a task.");
        executeAndSettle(work.longTask());
        simulation.expect(work.started().equals(List.of(1)), "Task 1 did not start.");
        executeAndSettle(work.longTask());
        simulation.expect(work.threadsMade() == 1, "The pool grew past its core size while the queue had room.");
        executeAndSettle(work.longTask());
        simulation.expect(
                work.started().equals(List.of(1, 3)), "The running tasks are " + work.started() + ", and not [1, 3].");
        simulation.expect(!accepts(work.longTask()), "Task 4 was accepted by a full pool.");
        work.release();
        expectEveryAcceptedTaskToHaveRun("The workers are free, but task 2 is still in the queue.");
    }

    private void noCoreWorkers() {
        executeAndSettle(work.quickTask());
        expectEveryAcceptedTaskToHaveRun("The task is in the queue, and there is no worker to take it.");
    }

    private void racingSubmitters() {
        simulation.start("submitter-1", () -> accepts(work.quickTask()));
        simulation.start("submitter-2", () -> accepts(work.quickTask()));
        simulation.settle();
        simulation.expect(work.threadsMade() <= 1, "Both submitters saw room for one more worker, and both added it.");
        simulation.expect(work.started().size() == 2, "There was room for both tasks, but they did not both run.");
    }

    private void growToTwo() {
        for (int task = 0; task < 3; task++) {
            executeAndSettle(work.longTask());
        }
        work.release();
    }

    private void shrinks() {
        growToTwo();
        simulation.advance(KEEP_ALIVE_NANOS - 1);
        simulation.settle();
        simulation.expect(work.threadsAlive() == 2, "A worker ended before its keep-alive time was up.");
        simulation.advance(1);
        simulation.settle();
        simulation.expect(work.threadsAlive() < 2, "The keep-alive time is up, but both workers are still there.");
        simulation.advance(KEEP_ALIVE_NANOS);
        simulation.settle();
        simulation.expect(work.threadsAlive() == 1, "Both workers ended, and the pool fell below its core size.");
        executeAndSettle(work.longTask());
        executeAndSettle(work.longTask());
        simulation.expect(accepts(work.longTask()), "The pool cannot grow again: ctl still counts the ended worker.");
    }

    private void lastWorkerLeaves() {
        executeAndSettle(work.quickTask());
        simulation.advance(KEEP_ALIVE_NANOS);
        simulation.start("submitter", () -> accepts(work.quickTask()));
        simulation.settle();
        expectEveryAcceptedTaskToHaveRun("Stranded task: execute counted on the last worker, which was leaving.");
    }

    private void neverUsed() {
        pool.shutdown();
        expectTermination("The pool has no tasks and no workers, but has not terminated.");
        simulation.expect(!accepts(work.quickTask()), "A terminated pool accepted a task.");
        pool.shutdown();
        expectTermination("A second shutdown undid the termination.");
    }

    private void drains() {
        executeAndSettle(work.longTask());
        executeAndSettle(work.quickTask());
        pool.shutdown();
        simulation.expect(!accepts(work.quickTask()), "A task was accepted after shutdown.");
        simulation.settle();
        simulation.expect(!pool.isTerminated(), "The pool says that it has terminated while a task is running.");
        work.release();
        expectEveryAcceptedTaskToHaveRun("A task that was queued before shutdown never ran.");
        expectTermination("Every task has run, but the pool has not terminated.");
    }

    private void idleWorkers() {
        executeAndSettle(work.quickTask());
        executeAndSettle(work.quickTask());
        accepts(work.quickTask());
        pool.shutdown();
        simulation.settle();
        expectEveryAcceptedTaskToHaveRun("A task that was queued before shutdown never ran.");
        expectTermination("An idle worker has not heard of the shutdown, so the pool never terminates.");
    }

    private void workerStartsDuringShutdown() {
        simulation.start("closer", pool::shutdown);
        simulation.start("submitter", () -> accepts(work.longTask()));
        simulation.settle();
        simulation.expect(
                work.started().isEmpty() || !pool.isTerminated(),
                "ctl lost count of a worker, and the pool terminated while its task was running.");
    }

    private void raceWithShutdown() {
        simulation.start("submitter", () -> accepts(work.quickTask()));
        simulation.start("closer", pool::shutdown);
        simulation.settle();
        expectEveryAcceptedTaskToHaveRun("Missing recheck: the task was accepted, and no worker will ever take it.");
        expectTermination("The racing task has been dealt with, but the pool never terminates.");
    }

    private void raceWithShutdownAndIdleWorker() {
        executeAndSettle(work.quickTask());
        raceWithShutdown();
    }

    private void sparesBusyWorkers() {
        executeAndSettle(work.longTask());
        SimulatedThread closer = simulation.start("closer", pool::shutdown);
        simulation.settle();
        simulation.expect(closer.isDone(), "shutdown waits for the running task.");
        work.release();
        simulation.expect(!work.aTaskWasInterrupted(), "shutdown interrupted a running task.");
    }

    private void shutdownFromTask() {
        executeAndSettle(() -> {
            pool.shutdown();
            simulation.expect(
                    !Thread.currentThread().isInterrupted(),
                    "Reentrant worker lock: the task's own worker looked idle, so the task interrupted itself.");
        });
        expectTermination("The task has ended, but the pool has not terminated.");
    }

    private void lateInterrupt() {
        executeAndSettle(work.quickTask());
        accepts(work.longTask());
        simulation.start("closer", pool::shutdown);
        simulation.settle();
        work.release();
        simulation.expect(
                !work.aTaskWasInterrupted(), "An interrupt for an idle worker reached the task that it took.");
    }
}
