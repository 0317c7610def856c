package dev.baton.sync;

import static dev.baton.testing.ModelChecking.explore;

import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Model-checks the read-write lock while its count moves between the word and stripes. */
@Tag("lincheck")
public class ReadStripesLincheckTest {
    private static final int INTERLEAVINGS = Integer.getInteger("baton.interleavings", 500);

    @Test
    void gatheringRacesReaders() {
        explore(Spread.class, INTERLEAVINGS, "readTwiceOver", "read", "write");
    }

    @Test
    void aReleaseToAStripeWakesTheWriter() {
        explore(Subject.class, INTERLEAVINGS, "spreadWhileReading", "write");
    }

    @Test
    void aLateGathererLeavesNewStripesAlone() {
        explore(Spread.class, INTERLEAVINGS, "count", "readAcrossTwoSpreads");
    }

    @Test
    void movingTheCountNeverMakesAFreeLockSeemHeld() {
        explore(Spread.class, INTERLEAVINGS, "countAndSpread", "tryWriteUnopposed");
    }

    private static void check(boolean invariant) {
        if (!invariant) {
            throw new IllegalStateException("An invariant is broken");
        }
    }

    @SuppressWarnings("LockNotBeforeTry")
    public static class Subject {
        final ReentrantReadWriteLock lock = new ReentrantReadWriteLock();
        private boolean writing;

        public void read() {
            lock.readLock().lock();
            check(!writing);
            lock.readLock().unlock();
        }

        public void readTwiceOver() {
            lock.readLock().lock();
            read();
            check(!writing && lock.getReadHoldCount() == 1);
            lock.readLock().unlock();
        }

        public void spreadWhileReading() {
            lock.readLock().lock();
            lock.sync.spread();
            check(!writing);
            lock.readLock().unlock();
        }

        public void readAcrossTwoSpreads() {
            count();
            lock.readLock().lock();
            lock.sync.spread();
            check(lock.getReadLockCount() == 1);
            lock.readLock().unlock();
            check(lock.getReadLockCount() == 0);
        }

        public void write() {
            lock.writeLock().lock();
            writing = true;
            check(lock.getReadLockCount() == 0);
            writing = false;
            lock.writeLock().unlock();
        }

        public void tryWriteUnopposed() {
            check(lock.writeLock().tryLock());
            lock.writeLock().unlock();
        }

        public void count() {
            int holds = lock.getReadLockCount();
            check(holds == 0 || holds == 1);
        }

        public void countAndSpread() {
            count();
            lock.sync.spread();
        }
    }

    public static class Spread extends Subject {
        public Spread() {
            lock.sync.spread();
        }
    }
}
