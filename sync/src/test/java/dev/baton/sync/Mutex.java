package dev.baton.sync;

import java.util.concurrent.atomic.AtomicReference;

/** A user's non-reentrant lock, whose {@code tryAcquire} a test can make throw. */
final class Mutex extends AbstractQueuedSynchronizer {
    private static final long serialVersionUID = 1;

    /** The next {@code tryAcquire} by this thread throws a {@link Fault}. */
    final AtomicReference<Thread> victim = new AtomicReference<>();

    static final class Fault extends Error {
        private static final long serialVersionUID = 1;
    }

    @Override
    protected boolean tryAcquire(int unused) {
        if (victim.compareAndSet(Thread.currentThread(), null)) {
            throw new Fault();
        }
        if (!compareAndSetState(0, 1)) {
            return false;
        }
        setExclusiveOwnerThread(Thread.currentThread());
        return true;
    }

    @Override
    protected boolean tryRelease(int unused) {
        setExclusiveOwnerThread(null);
        setState(0);
        return true;
    }

    @Override
    protected int tryAcquireShared(int unused) {
        return tryAcquire(1) ? 0 : -1;
    }

    @Override
    protected boolean isHeldExclusively() {
        return getExclusiveOwnerThread() == Thread.currentThread();
    }

    void passThrough(boolean shared) {
        if (shared) {
            acquireShared(1);
        } else {
            acquire(1);
        }
        release(1);
    }
}
