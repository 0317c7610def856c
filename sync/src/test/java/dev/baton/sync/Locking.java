package dev.baton.sync;

import dev.baton.testing.Background;
import java.util.concurrent.Callable;
import java.util.concurrent.locks.Lock;

/** Steps that many lock tests share. */
final class Locking {
    private Locking() {}

    static <T> T callLocked(Lock lock, Callable<T> call) throws Exception {
        lock.lock();
        try {
            return call.call();
        } finally {
            lock.unlock();
        }
    }

    static void runLocked(Lock lock, Background.Action action) throws Exception {
        lock.lock();
        try {
            action.run();
        } finally {
            lock.unlock();
        }
    }

    /** Starts a thread that takes the lock and gives it straight back, and returns once that thread is blocked. */
    static Background<Void> queueFor(Lock lock) {
        return Background.run(() -> runLocked(lock, () -> {})).awaitBlocked();
    }

    /** Whether another thread's {@code tryLock} succeeds. */
    static boolean isAvailable(Lock lock) {
        return Background.call(() -> {
                    boolean locked = lock.tryLock();
                    if (locked) {
                        lock.unlock();
                    }
                    return locked;
                })
                .result();
    }
}
