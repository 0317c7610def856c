package dev.baton.executor.contract;

import static dev.baton.testing.Eventually.eventually;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** A task that records where it ran. */
final class Probe implements Runnable {
    private final List<Thread> runners = new CopyOnWriteArrayList<>();

    @Override
    public void run() {
        runners.add(Thread.currentThread());
    }

    void awaitRun() {
        eventually("the task runs", () -> !runners.isEmpty());
    }

    /** One entry for each run. */
    List<Thread> runners() {
        return runners;
    }
}
