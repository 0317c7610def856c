package dev.baton.examples.course;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ThreadFactory;

/** The threads and tasks that a check gives to a pool, and what became of them. */
final class Workload implements ThreadFactory {
    private final Simulation simulation;
    private final List<SimulatedThread> threads = new ArrayList<>();
    private final List<Integer> started = new ArrayList<>();
    private int submitted;
    private boolean released;
    private boolean interrupted;

    Workload(Simulation simulation) {
        this.simulation = simulation;
    }

    @Override
    public Thread newThread(Runnable worker) {
        SimulatedThread thread = new SimulatedThread(simulation, "worker-" + (threads.size() + 1), worker::run);
        threads.add(thread);
        return thread;
    }

    /** A task that ends at once. Tasks are numbered from 1. */
    Runnable quickTask() {
        int number = ++submitted;
        return () -> {
            simulation.expect(threads.contains(Thread.currentThread()), "A task ran on its caller, not on a worker.");
            simulation.expect(!started.contains(number), "Task " + number + " ran twice.");
            started.add(number);
            interrupted |= Thread.currentThread().isInterrupted();
        };
    }

    /** A task that keeps its worker busy until {@link #release}. */
    Runnable longTask() {
        Runnable start = quickTask();
        return () -> {
            start.run();
            simulation.waitUntil(() -> released);
            interrupted |= Thread.currentThread().isInterrupted();
        };
    }

    /** Lets the long tasks end, and the pool do all that follows from that. */
    void release() {
        released = true;
        simulation.settle();
        released = false;
    }

    /** The numbers of the tasks that have started, in ascending order. */
    List<Integer> started() {
        return started.stream().sorted().toList();
    }

    boolean aTaskWasInterrupted() {
        return interrupted;
    }

    int threadsMade() {
        return threads.size();
    }

    long threadsAlive() {
        return threads.stream().filter(thread -> !thread.isDone()).count();
    }
}
