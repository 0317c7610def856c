package dev.baton.examples.lab;

import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** A named thread that plays one part in a scenario. */
public final class Actor {
    /** What the thread does. */
    public interface Part {
        void play() throws Exception;
    }

    private final FutureTask<Boolean> outcome;
    private final Thread thread;

    private Actor(String name, Part part) {
        outcome = new FutureTask<>(() -> {
            part.play();
            return true;
        });
        thread = new Thread(outcome, name);
        thread.setDaemon(true);
    }

    public static Actor start(String name, Part part) {
        Actor actor = new Actor(name, part);
        actor.thread.start();
        return actor;
    }

    public Thread thread() {
        return thread;
    }

    public boolean isDone() {
        return outcome.isDone();
    }

    /** Waits for the part to end, and passes on its failure. */
    public void join() throws InterruptedException, ExecutionException, TimeoutException {
        outcome.get(Watch.LIMIT.toSeconds(), TimeUnit.SECONDS);
    }
}
