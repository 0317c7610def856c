package dev.baton.sync;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * The rules of {@link ReentrantReadWriteLock}: writers acquire in exclusive mode and readers in shared mode. One state
 * word counts both, so a single compare-and-set checks for the other kind and takes a hold.
 *
 * <pre>
 * read holds (high 16 bits)   write holds (low 16 bits)   meaning
 * 0                           0                           free
 * r                           0                           shared by readers
 * r, possibly 0               w                           all r + w holds belong to the writer
 * </pre>
 *
 * <p>In the last row nobody else can change the state, so the writer needs no compare-and-set.
 */
abstract class ReadWriteSync extends AbstractQueuedSynchronizer {
    private static final long serialVersionUID = 1;

    private static final int READ_SHIFT = 16;
    private static final int ONE_READ_HOLD = 1 << READ_SHIFT;
    private static final int MAXIMUM_HOLDS = ONE_READ_HOLD - 1;

    private final ReadHolds readHolds = new ReadHolds();

    static ReadWriteSync create(boolean fair) {
        return fair ? new FairSync() : new NonfairSync();
    }

    abstract boolean writerMustQueue();

    abstract boolean readerMustQueue();

    /** {@code holds} is 1, or the whole state that a condition wait gave up, read holds included. */
    @Override
    protected final boolean tryAcquire(int holds) {
        return tryWrite(holds, /* mayOvertake= */ false);
    }

    final boolean tryWrite(int holds, boolean mayOvertake) {
        int state = getState();
        if (state == 0) {
            if ((mayOvertake || !writerMustQueue()) && compareAndSetState(0, holds)) {
                setExclusiveOwnerThread(Thread.currentThread());
                return true;
            }
            return false;
        }
        if (!isHeldExclusively()) {
            return false;
        }
        checkRoom(writeCount(state));
        setState(state + holds);
        return true;
    }

    /** Reports a release as soon as the write holds are gone: after a downgrade, queued readers may enter. */
    @Override
    protected final boolean tryRelease(int holds) {
        if (!isHeldExclusively()) {
            throw new IllegalMonitorStateException("The current thread does not hold the write lock");
        }
        int state = getState() - holds;
        boolean released = writeCount(state) == 0;
        if (released) {
            setExclusiveOwnerThread(null); // Before the state, or it could erase the next owner.
        }
        setState(state);
        return released;
    }

    @Override
    protected final int tryAcquireShared(int unused) {
        return tryRead(/* mayOvertake= */ false) ? 1 : -1;
    }

    final boolean tryRead(boolean mayOvertake) {
        int state = getState();
        if (excludesCaller(state)) {
            return false;
        }
        boolean mayEnter = mayOvertake || !readerMustQueue();
        if (state == 0 && mayEnter && compareAndSetState(0, ONE_READ_HOLD)) {
            readHolds.open();
            return true;
        }
        return tryJoinReaders(mayEnter);
    }

    /** Records the hold before taking it: recording can run out of memory, and nobody could release such a hold. */
    private boolean tryJoinReaders(boolean mayEnter) {
        // A thread that holds either lock must not queue, because those ahead of it may be waiting for that thread.
        boolean reentering = readHolds.increment() > 0 || isHeldExclusively();
        boolean acquired = false;
        try {
            acquired = (mayEnter || reentering) && tryAddReadHold();
            return acquired;
        } finally {
            if (!acquired) {
                readHolds.decrement();
            }
        }
    }

    private boolean tryAddReadHold() {
        while (true) {
            int state = getState();
            if (excludesCaller(state)) {
                return false;
            }
            checkRoom(readCount(state));
            if (compareAndSetState(state, state + ONE_READ_HOLD)) {
                return true;
            }
        }
    }

    /** Reports only the release that frees the lock: readers never keep anyone but a writer waiting. */
    @Override
    protected final boolean tryReleaseShared(int unused) {
        readHolds.decrement();
        while (true) {
            int state = getState();
            if (compareAndSetState(state, state - ONE_READ_HOLD)) {
                return state == ONE_READ_HOLD;
            }
        }
    }

    @Override
    protected final boolean isHeldExclusively() {
        return getExclusiveOwnerThread() == Thread.currentThread();
    }

    final boolean isFair() {
        return this instanceof FairSync;
    }

    final @Nullable Thread writer() {
        return totalWriteHolds() == 0 ? null : getExclusiveOwnerThread();
    }

    final int totalReadHolds() {
        return readCount(getState());
    }

    final int totalWriteHolds() {
        return writeCount(getState());
    }

    final int ownReadHolds() {
        return totalReadHolds() == 0 ? 0 : readHolds.count();
    }

    final int ownWriteHolds() {
        return isHeldExclusively() ? totalWriteHolds() : 0;
    }

    final Object writeReplace() {
        return new StoredLock(isFair());
    }

    private boolean excludesCaller(int state) {
        return writeCount(state) != 0 && !isHeldExclusively();
    }

    private static int readCount(int state) {
        return state >>> READ_SHIFT;
    }

    private static int writeCount(int state) {
        return state & MAXIMUM_HOLDS;
    }

    private static void checkRoom(int holds) {
        if (holds == MAXIMUM_HOLDS) {
            throw new Error("Maximum lock count exceeded");
        }
    }

    private static final class NonfairSync extends ReadWriteSync {
        private static final long serialVersionUID = 1;

        @Override
        boolean writerMustQueue() {
            return false;
        }

        @Override
        boolean readerMustQueue() {
            return isFirstWaiterExclusive();
        }
    }

    private static final class FairSync extends ReadWriteSync {
        private static final long serialVersionUID = 1;

        @Override
        boolean writerMustQueue() {
            return hasQueuedPredecessors();
        }

        @Override
        boolean readerMustQueue() {
            return hasQueuedPredecessors();
        }
    }

    private record StoredLock(boolean fair) implements Serializable {
        private Object readResolve() {
            return create(fair);
        }
    }
}
