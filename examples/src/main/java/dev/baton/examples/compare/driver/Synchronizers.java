package dev.baton.examples.compare.driver;

import dev.baton.examples.compare.row.Contender;
import dev.baton.examples.compare.row.Row;
import dev.baton.examples.compare.row.Subject;
import dev.baton.examples.compare.row.Variant;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Semaphore;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.concurrent.locks.StampedLock;

/** Makes a contender's synchronizers. A fork loads one implementation of each interface, so the calls are inlined. */
final class Synchronizers {
    /** The two halves of a synchronizer: lock and unlock, acquire and release, or await and count down. */
    record Gate(Wait acquire, Runnable release) {}

    interface Wait {
        void run() throws InterruptedException;
    }

    private final boolean baton;
    private final boolean stamped;
    private final boolean fair;

    Synchronizers(Row row, Contender contender) {
        baton = contender == Contender.BATON;
        stamped = contender == Contender.STAMPED;
        fair = row.variant() == Variant.FAIR;
    }

    Lock lock() {
        return baton ? new dev.baton.sync.ReentrantLock(fair) : new ReentrantLock(fair);
    }

    ReadWriteLock readWriteLock() {
        if (stamped) {
            return new StampedLock().asReadWriteLock();
        }
        return baton ? new dev.baton.sync.ReentrantReadWriteLock(fair) : new ReentrantReadWriteLock(fair);
    }

    /** Returns a lock, or a semaphore of one permit. */
    Gate mutex(Subject subject) {
        if (subject == Subject.LOCK) {
            Lock lock = lock();
            return new Gate(lock::lock, lock::unlock);
        }
        if (baton) {
            var semaphore = new dev.baton.sync.Semaphore(1, fair);
            return new Gate(semaphore::acquire, semaphore::release);
        }
        var semaphore = new Semaphore(1, fair);
        return new Gate(semaphore::acquire, semaphore::release);
    }

    Gate latch(int count) {
        if (baton) {
            var latch = new dev.baton.sync.CountDownLatch(count);
            return new Gate(latch::await, latch::countDown);
        }
        var latch = new CountDownLatch(count);
        return new Gate(latch::await, latch::countDown);
    }
}
