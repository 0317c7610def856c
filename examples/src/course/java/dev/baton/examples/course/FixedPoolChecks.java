package dev.baton.examples.course;

import java.util.List;

final class FixedPoolChecks {
    interface FixedPool {
        void execute(Runnable task) throws InterruptedException;
    }

    static final Step STEP = new Step(
            6,
            "fixed workers",
            "06-fixed-workers.md",
            "FixedPool",
            "Start each worker with factory.newThread(this::runWorker).start(). A worker is a loop: take a task,"
                    + " run it.",
            List.of(
                    Check.of(
                            "Two workers run two tasks at a time, and then go on to the rest.",
                            "Start the threads once, in the constructor. Each loops over take and run.",
                            FixedPoolChecks::reusesThreads),
                    Check.of(
                            "A task that throws does not cost the pool its worker.",
                            "Catch whatever the task throws, errors too, inside the loop, and pass it to report.",
                            FixedPoolChecks::failure),
                    Check.of(
                            "An interrupt that a task leaves behind harms neither the next task nor the worker.",
                            "Clear the flag with Thread.interrupted() before each task, and go on if take throws.",
                            FixedPoolChecks::leftoverInterrupt)));

    private FixedPoolChecks() {}

    private static void reusesThreads(Simulation simulation) throws Exception {
        Workload work = new Workload(simulation);
        FixedPool pool = simulation.create(FixedPool.class, 2, 3, work);
        for (int task = 0; task < 3; task++) {
            pool.execute(work.longTask());
        }
        simulation.settle();
        simulation.expect(work.started().equals(List.of(1, 2)), "The running tasks are " + work.started() + ".");
        work.release();
        simulation.expect(work.started().size() == 3, "The workers are free, but task 3 has not run.");
        simulation.expect(work.threadsMade() == 2, "The pool made " + work.threadsMade() + " threads.");
    }

    private static void failure(Simulation simulation) throws Exception {
        Workload work = new Workload(simulation);
        FixedPool pool = simulation.create(FixedPool.class, 1, 2, work);
        pool.execute(() -> {
            throw new Simulation.TaskFailure();
        });
        pool.execute(work.quickTask());
        simulation.settle();
        simulation.expect(
                !work.started().isEmpty(), "What a task threw ended the only worker, and the next task is stuck.");
    }

    private static void leftoverInterrupt(Simulation simulation) throws Exception {
        Workload work = new Workload(simulation);
        FixedPool pool = simulation.create(FixedPool.class, 1, 3, work);
        Runnable interruptItself = () -> Thread.currentThread().interrupt();
        pool.execute(interruptItself);
        pool.execute(work.quickTask());
        pool.execute(interruptItself);
        simulation.settle();
        simulation.expect(!work.aTaskWasInterrupted(), "A task began with the interrupt of the task before it.");
        pool.execute(work.quickTask());
        simulation.settle();
        simulation.expect(work.started().size() == 2, "The interrupt ended the only worker.");
    }
}
