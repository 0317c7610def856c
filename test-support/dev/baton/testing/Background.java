package dev.baton.testing;

import static dev.baton.testing.Eventually.PATIENCE_SECONDS;
import static dev.baton.testing.Eventually.eventually;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** A call running on a daemon thread of its own, whose outcome a test can wait for. */
public final class Background<T> {
    /** Code that returns nothing and may throw. */
    public interface Action {
        void run() throws Exception;
    }

    private final FutureTask<T> outcome;
    private final Thread thread;

    private Background(ThreadFactory threads, Callable<T> call) {
        outcome = new FutureTask<>(call);
        thread = threads.newThread(outcome);
        thread.setDaemon(true);
    }

    public static <T> Background<T> call(Callable<T> call) {
        return call(Thread::new, call);
    }

    public static <T> Background<T> call(ThreadFactory threads, Callable<T> call) {
        Background<T> background = new Background<>(threads, call);
        background.thread.start();
        return background;
    }

    public static Background<Void> run(Action action) {
        return call(() -> {
            action.run();
            return null;
        });
    }

    public Thread thread() {
        return thread;
    }

    public boolean isDone() {
        return outcome.isDone();
    }

    /** Waits until the thread is parked, with or without a time limit. Fails if the call ends first. */
    @CanIgnoreReturnValue
    public Background<T> awaitBlocked() {
        eventually(thread + " blocks", () -> {
            if (outcome.isDone()) {
                throw new AssertionError("Expected the call to block, but it returned " + result());
            }
            Thread.State state = thread.getState();
            return state == Thread.State.WAITING || state == Thread.State.TIMED_WAITING;
        });
        return this;
    }

    /** Waits for the call to return, and gives its result. */
    @CanIgnoreReturnValue
    public T result() {
        try {
            return await();
        } catch (ExecutionException failure) {
            throw new AssertionError("The call failed", failure.getCause());
        }
    }

    /** Waits for the call to throw, and gives what it threw. */
    public Throwable failure() {
        try {
            throw new AssertionError("Expected the call to throw, but it returned " + await());
        } catch (ExecutionException failure) {
            return failure.getCause();
        }
    }

    private T await() throws ExecutionException {
        try {
            return outcome.get(PATIENCE_SECONDS, TimeUnit.SECONDS);
        } catch (InterruptedException | TimeoutException notFinished) {
            notFinished.setStackTrace(thread.getStackTrace());
            throw new AssertionError("The call did not finish; the cause shows where it stands", notFinished);
        }
    }
}
