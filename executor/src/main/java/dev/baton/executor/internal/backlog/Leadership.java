package dev.baton.executor.internal.backlog;

import dev.baton.sync.AbstractQueuedSynchronizer;

/**
 * The post of a {@link TimerBacklog}'s leader. It is a lock whose unlock comes in two steps, so that the post can stay
 * vacant, and the followers asleep, while there is nothing to wait for. Whoever comes next then takes it.
 */
@SuppressWarnings("serial") // Serializable only by inheritance; it never leaves its pool.
final class Leadership extends AbstractQueuedSynchronizer {
    private static final int VACANT = 0;
    private static final int TAKEN = 1;

    void take() throws InterruptedException {
        acquireInterruptibly(TAKEN);
    }

    boolean tryTake(long nanos) throws InterruptedException {
        return tryAcquireNanos(TAKEN, nanos);
    }

    /** Wakes nobody. */
    void vacate() {
        setExclusiveOwnerThread(null);
        setState(VACANT);
    }

    /** Wakes a follower if the post is vacant. Any thread may call it. */
    void fill() {
        release(VACANT);
    }

    @Override
    protected boolean tryAcquire(int unused) {
        if (getState() != VACANT || !compareAndSetState(VACANT, TAKEN)) {
            return false;
        }
        setExclusiveOwnerThread(Thread.currentThread());
        return true;
    }

    @Override
    protected boolean tryRelease(int unused) {
        return getState() == VACANT;
    }
}
