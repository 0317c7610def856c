package dev.baton.examples.lesson;

import dev.baton.sync.AbstractQueuedSynchronizer;

/** A synchronizer of your own: threads wait at the gate until someone opens it, and then it stays open. */
@SuppressWarnings("serial") // Never serialized.
final class Gate extends AbstractQueuedSynchronizer {
    private static final int OPEN = 1;

    void pass() throws InterruptedException {
        acquireSharedInterruptibly(1);
    }

    void open() {
        releaseShared(1);
    }

    @Override
    protected int tryAcquireShared(int unused) {
        return getState() == OPEN ? 1 : -1; // Positive: go, and wake the next waiter. Negative: queue and park.
    }

    @Override
    protected boolean tryReleaseShared(int unused) {
        setState(OPEN);
        return true; // Waiters may now succeed: wake the first.
    }
}
