package dev.baton.sync;

import java.util.concurrent.locks.Lock;

/** Every exclusive, reentrant {@link Lock}. */
enum LockKind {
    BARGING,
    FAIR,
    BARGING_WRITE,
    FAIR_WRITE;

    Lock create() {
        return switch (this) {
            case BARGING -> new ReentrantLock();
            case FAIR -> new ReentrantLock(true);
            case BARGING_WRITE -> new ReentrantReadWriteLock().writeLock();
            case FAIR_WRITE -> new ReentrantReadWriteLock(true).writeLock();
        };
    }
}
