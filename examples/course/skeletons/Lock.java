import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;

/** Step 2. A reentrant lock: its owner may lock it again, and must unlock it as many times. */
final class Lock {
    /** Null while the lock is free. */
    private final AtomicReference<Thread> owner = new AtomicReference<>();

    private final Queue<Thread> waiters = new ConcurrentLinkedQueue<>();

    /** Only the owner reads or writes this. */
    private int holds;

    /** Takes the lock if it is free or already the caller's, and says whether it did. Never waits. */
    boolean tryLock() {
        throw new UnsupportedOperationException("Step 2"); // TODO
    }

    /** Takes the lock, parking until it can. An interrupt does not end the wait, and is still set afterwards. */
    void lock() {
        throw new UnsupportedOperationException("Step 2"); // TODO
    }

    /** Gives up one hold. The last one frees the lock and wakes a waiter. */
    void unlock() {
        if (holdCount() == 0) {
            throw new IllegalMonitorStateException("The caller does not hold the lock");
        }
        throw new UnsupportedOperationException("Step 2"); // TODO
    }

    /** How many times the caller holds the lock. */
    int holdCount() {
        return owner.get() == Thread.currentThread() ? holds : 0;
    }
}
