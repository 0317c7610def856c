package dev.baton.sync;

import static dev.baton.testing.ModelChecking.explore;

import java.lang.reflect.Field;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Model-checks the read-write lock while readers publish their holds in slots. */
@Tag("lincheck")
public class ReaderSlotsLincheckTest {
    private static final int INTERLEAVINGS = Integer.getInteger("baton.interleavings", 300);

    @Test
    void aWriterRacesReaders() {
        explore(Subject.class, INTERLEAVINGS, "readTwiceOver", "read", "write");
    }

    /** A hold that is published and withdrawn again may be all that kept the writer out. */
    @Test
    void aWithdrawnHoldWakesTheWriter() {
        explore(Subject.class, 2 * INTERLEAVINGS, "readAgain", "write");
    }

    /** A release from a slot wakes nobody while a reader is first in the queue, even with a writer behind it. */
    @Test
    void aWriterQueuesBehindAReader() {
        explore(Subject.class, INTERLEAVINGS, "writeThenRead", "read", "write");
    }

    @Test
    void oneReaderHoldsInTheWordAndItsSlot() {
        explore(Subject.class, INTERLEAVINGS, "readInWordAndSlot", "count", "write");
    }

    @Test
    void twoWritersAndAReaderUndoEachOthersClosing() {
        explore(Joined.class, 2 * INTERLEAVINGS, "readAndKeep", "tryWriteAndKeep", "tryWriteAndKeep");
    }

    @Test
    void aFailedTryNeverMakesAFreeLockSeemHeld() {
        explore(Subject.class, INTERLEAVINGS, "tryWriteAndKeep", "readThenTryWriteAndKeep");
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

        public Subject() {
            lock.sync.score = ReadWriteState.HIGHEST_SCORE;
        }

        public void read() {
            lock.readLock().lock();
            check(!writing);
            lock.readLock().unlock();
        }

        /** The first read makes the slot, so that the second can take the quick path. */
        public void readAgain() {
            read();
            read();
        }

        public void readAndKeep() {
            check(!lock.readLock().tryLock() || !lock.isWriteLocked());
        }

        public void readTwiceOver() {
            lock.readLock().lock();
            read();
            check(!writing && lock.getReadHoldCount() == 1);
            lock.readLock().unlock();
        }

        public void readInWordAndSlot() {
            lock.readLock().lock();
            lock.sync.score = 0;
            lock.readLock().lock();
            check(!writing && lock.getReadHoldCount() == 2);
            lock.readLock().unlock();
            check(!writing);
            lock.readLock().unlock();
        }

        public void write() {
            lock.writeLock().lock();
            writing = true;
            check(lock.getReadLockCount() == 0);
            writing = false;
            lock.writeLock().unlock();
        }

        public void writeThenRead() {
            write();
            read();
        }

        public void tryWriteAndKeep() {
            boolean unused = lock.writeLock().tryLock();
        }

        public void readThenTryWriteAndKeep() {
            if (lock.readLock().tryLock()) {
                lock.readLock().unlock();
                tryWriteAndKeep();
            }
            check(lock.isWriteLocked());
        }

        public void count() {
            check(lock.getReadLockCount() <= 2);
        }
    }

    /** Every group has joined already, which makes the races that follow short enough to find. */
    public static class Joined extends Subject {
        public Joined() throws ReflectiveOperationException {
            Field word = ReadWriteState.class.getDeclaredField("word");
            word.setAccessible(true);
            word.setLong(lock.sync, -1L << Integer.SIZE);
        }
    }
}
