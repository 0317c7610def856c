package dev.baton.executor.internal.admission;

import dev.baton.sync.Semaphore;
import java.util.concurrent.TimeUnit;

/**
 * Tells the submitter that is first in line for room that there may be some.
 *
 * <p>The submitter sets the flag and then tries; whoever makes room then reads the flag. So one sees the other, and a
 * signal that comes early keeps as a permit.
 */
public final class RoomSignal {
    private final Semaphore signals = new Semaphore(0);
    private volatile boolean wanted;

    public void signal() {
        if (wanted) {
            wanted = false;
            signals.release();
        }
    }

    void request() {
        signals.drainPermits();
        wanted = true;
    }

    boolean await(long nanos) throws InterruptedException {
        return signals.tryAcquire(nanos, TimeUnit.NANOSECONDS);
    }
}
