package dev.baton.executor.contract;

import static dev.baton.testing.Eventually.eventually;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.util.concurrent.CountDownLatch;

/** A task that occupies its thread until it is released or interrupted. */
final class Blocker implements Runnable {
    private final CountDownLatch released = new CountDownLatch(1);
    private volatile boolean started;
    private volatile boolean interrupted;

    @Override
    public void run() {
        started = true;
        try {
            released.await();
        } catch (InterruptedException expected) {
            interrupted = true;
        }
    }

    @CanIgnoreReturnValue
    Blocker awaitStarted() {
        eventually("the blocking task starts", () -> started);
        return this;
    }

    void release() {
        released.countDown();
    }

    boolean wasInterrupted() {
        return interrupted;
    }
}
