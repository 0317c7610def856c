import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.locks.LockSupport;

/**
 * Step 3. Lets the owner of a lock wait for another thread to change what the lock guards. Callers of every method hold
 * the lock. A wait may end for no reason, so callers wait in a loop.
 */
final class Condition {
    private final Lock lock;

    /** Guarded by the lock. */
    private final Queue<Thread> waiters = new ArrayDeque<>();

    Condition(Lock lock) {
        this.lock = lock;
    }

    void await() throws InterruptedException {
        await(false, 0);
    }

    /** Waits at most {@code nanos}, and returns how much of that time is left. */
    long awaitNanos(long nanos) throws InterruptedException {
        long deadline = System.nanoTime() + nanos;
        await(true, nanos);
        return deadline - System.nanoTime();
    }

    /**
     * Frees the lock, parks (for at most {@code nanos} if {@code timed}), and takes the lock back as many times as it
     * was held. Then throws if the thread was interrupted and not signalled.
     */
    private void await(boolean timed, long nanos) throws InterruptedException {
        throw new UnsupportedOperationException("Step 3"); // TODO
    }

    /** Wakes the longest waiter, if there is one. */
    void signal() {
        throw new UnsupportedOperationException("Step 3"); // TODO
    }

    void signalAll() {
        throw new UnsupportedOperationException("Step 3"); // TODO
    }
}
