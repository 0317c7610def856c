package dev.baton.sync;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.io.Serializable;
import java.util.concurrent.atomic.AtomicLongFieldUpdater;
import java.util.concurrent.atomic.AtomicReferenceFieldUpdater;
import org.jspecify.annotations.Nullable;

/**
 * The rules of {@link ReentrantReadWriteLock}: writers acquire in exclusive mode and readers in shared mode. One word
 * says who holds the lock, so a single compare-and-set checks for the other kind and takes a hold.
 *
 * <pre>
 * word         meaning
 * 0            free
 * r            r read holds
 * WRITER + r   written by the owner, whose r read holds these are; nobody else changes the word
 * a ticket     no writer, and the read holds are counted in the stripes with this ticket
 * </pre>
 *
 * <p>Readers on different processors would spend their time passing the word between caches. So when they keep meeting,
 * one <em>spreads</em> the count over {@link ReadStripes}, and from then on they only read the word. Whoever needs the
 * total, as a writer does, <em>gathers</em> it back. Neither step takes or gives up a hold, or waits for anybody.
 *
 * <h2>Why a writer is alone</h2>
 *
 * <p>A word that is not a ticket counts every read hold. Spreading moves the very count that it replaces. Gathering
 * replaces a ticket only after freezing all its stripes, so a reader's change to a stripe is either in the sum, or fails
 * and is made again in the word. Tickets are never reused, so a late gatherer cannot install an old sum. Hence a writer,
 * which enters only by changing 0 to {@code WRITER}, finds no hold; and after that no stripe takes one.
 *
 * <h2>Why no wake-up is lost</h2>
 *
 * <p>The synchronizer loses none if every release that may admit the first waiter is reported. A reader waits for the
 * last write hold, whose release is. A writer gathers before each try, so it fails only if there is a hold. If the last
 * read hold leaves the word, it leaves 0 and is reported. If it leaves a stripe, the reader cannot know that it is the
 * last, and reports whenever a thread is queued; a writer that queues after that look gathers after the release.
 */
abstract class ReadWriteSync extends AbstractQueuedSynchronizer {
    private static final long serialVersionUID = 1;

    /**
     * The argument of {@code lock} and {@code unlock}. Any other comes from a condition wait, and is the synchronizer's
     * state, which counts the writer's holds after the first.
     */
    static final int ONE_HOLD = -1;

    private static final long WRITER = 1L << 32;

    /** Stripes pay when readers meet this often, with no write between and within {@link #CROWD_NANOS}. */
    private static final int CROWD_MEETINGS = 16;

    private static final int CROWD_NANOS = 100_000;

    /** Readers and writers that clash more often than this spend longer on handing over than they gain by sharing. */
    private static final int CLASH_NANOS = 8_000;

    private static final AtomicLongFieldUpdater<ReadWriteSync> WORD =
            AtomicLongFieldUpdater.newUpdater(ReadWriteSync.class, "word");
    private static final AtomicReferenceFieldUpdater<ReadWriteSync, ReadStripes> STRIPES =
            AtomicReferenceFieldUpdater.newUpdater(ReadWriteSync.class, ReadStripes.class, "stripes");

    static {
        ReadStripes.load();
    }

    private final ReadHolds readHolds = new ReadHolds();
    private volatile long word;

    /** Set before its ticket enters the word and cleared after that has left, so there is one spreader at a time. */
    private volatile @Nullable ReadStripes stripes;

    // Plain: a lost update only changes when to spread or back off. Narrow, to keep the lock small.
    private short meetings;
    private int lastContentionTime;

    static ReadWriteSync create(boolean fair) {
        return fair ? new FairSync() : new NonfairSync();
    }

    abstract boolean writerMustQueue();

    abstract boolean readerMustQueue();

    // Writing.

    @Override
    protected final boolean tryAcquire(int argument) {
        return argument == ONE_HOLD ? tryWrite(/* mayOvertake= */ false) : tryRestore(argument);
    }

    /** Does not read the word first, which would take a tenth as long again. */
    final boolean tryWriteIfFree() {
        return getExclusiveOwnerThread() == null && !writerMustQueue() && tryBecomeWriter();
    }

    private boolean tryBecomeWriter() {
        if (!WORD.compareAndSet(this, 0, WRITER)) {
            return false;
        }
        setExclusiveOwnerThread(Thread.currentThread());
        meetings = 0;
        return true;
    }

    final boolean tryWrite(boolean mayOvertake) {
        // A failed compare-and-set is tried again, since it may have met a ticket, which is no hold.
        while (gather() == 0 && (mayOvertake || !writerMustQueue())) {
            if (tryBecomeWriter()) {
                return true;
            }
        }
        if (!isHeldExclusively()) {
            return false;
        }
        checkRoom(getState() + 1);
        setState(getState() + 1);
        return true;
    }

    /** Takes back every hold that a condition wait gave up. The caller's record of its read holds was left alone. */
    private boolean tryRestore(int state) {
        if (!tryWrite(/* mayOvertake= */ false)) {
            return false;
        }
        setState(state);
        word = WRITER + readHolds.count();
        return true;
    }

    /** Reports a release as soon as the write holds are gone: after a downgrade, queued readers may enter. */
    @Override
    @SuppressWarnings("NonAtomicVolatileUpdate") // Only the writer changes a written word.
    protected final boolean tryRelease(int argument) {
        if (!isHeldExclusively()) {
            throw new IllegalMonitorStateException("The current thread does not hold the write lock");
        }
        long released = WRITER;
        if (argument != ONE_HOLD) {
            released += readHolds.count(); // May allocate, but then will not in tryRestore, which must not fail.
            setState(0);
        } else if (getState() > 0) {
            setState(getState() - 1);
            return false;
        }
        setExclusiveOwnerThread(null); // Before the word, or it could erase the next owner.
        word -= released;
        return true;
    }

    // Reading.

    @Override
    protected final int tryAcquireShared(int unused) {
        return tryRead(/* mayOvertake= */ false) ? 1 : -1;
    }

    final boolean tryRead(boolean mayOvertake) {
        long seen = word;
        if (excludesCaller(seen) || (!mayOvertake && readerMustQueue() && !holdsEitherLock())) {
            return false;
        }
        if (seen == 0 && WORD.compareAndSet(this, 0, 1)) {
            readHolds.recordFirst();
            return true;
        }
        // Recorded before it is taken: recording can run out of memory, and nobody could release such a hold.
        readHolds.increment();
        boolean acquired = false;
        try {
            acquired = tryAddReadHold(seen);
            return acquired;
        } finally {
            if (!acquired) {
                readHolds.decrement();
            }
        }
    }

    /** Such a thread must not queue, because those ahead of it may be waiting for it. */
    private boolean holdsEitherLock() {
        return isHeldExclusively() || ownReadHolds() > 0;
    }

    private boolean tryAddReadHold(long firstSeen) {
        for (long seen = firstSeen; !excludesCaller(seen); seen = word) {
            if (seen < 0) {
                if (tryAddToStripe(seen, 1)) {
                    return true;
                }
            } else if (isCrowded(seen)) {
                spread();
            } else {
                checkRoom(readCount(seen));
                if (WORD.compareAndSet(this, seen, seen + 1)) {
                    return true;
                }
            }
        }
        return false;
    }

    /** Reports only a release that may free the lock: readers never keep anyone but a writer waiting. */
    @Override
    protected final boolean tryReleaseShared(int unused) {
        readHolds.decrement();
        while (true) {
            long seen = word;
            if (seen < 0) {
                if (tryAddToStripe(seen, -1)) {
                    return hasQueuedThreads();
                }
            } else if (WORD.compareAndSet(this, seen, seen - 1)) {
                return seen == 1;
            }
        }
    }

    // Moving the count of read holds between the word and stripes.

    /** If the ticket's stripes are gone, frozen or full, helps to finish them off and returns false. */
    private boolean tryAddToStripe(long ticket, int holds) {
        ReadStripes current = stripes;
        if (current != null && current.ticket == ticket && current.tryAdd(holds)) {
            return true;
        }
        gather();
        return false;
    }

    /** Moves the count to new stripes, unless something is in the way. */
    final void spread() {
        ReadStripes fresh;
        try {
            fresh = new ReadStripes();
        } catch (OutOfMemoryError heapFull) {
            return;
        }
        if (STRIPES.compareAndSet(this, null, fresh)) {
            long seen = word;
            fresh.base = seen;
            if (seen > ReadStripes.LIMIT || !WORD.compareAndSet(this, seen, fresh.ticket)) {
                stripes = null;
            }
        }
    }

    /** Returns the word, after moving the count back into it if it is a ticket. */
    @CanIgnoreReturnValue
    private long gather() {
        long seen = word;
        while (seen < 0) {
            ReadStripes current = stripes;
            if (current != null && current.ticket == seen && WORD.compareAndSet(this, seen, current.freeze())) {
                stripes = null;
            }
            seen = word;
        }
        return seen;
    }

    // When to spread and when to back off. Only speed depends on these.

    /** Notes that a reader met another in the word, and returns whether stripes would pay. */
    private boolean isCrowded(long seen) {
        if (seen > ReadStripes.LIMIT || readHolds.isFirstReader() || ++meetings < CROWD_MEETINGS) {
            return false;
        }
        meetings = 0;
        return isContendedAgainWithin(CROWD_NANOS);
    }

    /** When clashes are frequent, leaves the lock to the running thread. In the queue a writer would stop readers. */
    @Override
    final boolean allowsBarging() {
        return !isFair() && !hasQueuedThreads() && isContendedAgainWithin(CLASH_NANOS);
    }

    private boolean isContendedAgainWithin(int nanos) {
        int before = lastContentionTime;
        lastContentionTime = (int) System.nanoTime();
        return Integer.compareUnsigned(lastContentionTime - before, nanos) < 0;
    }

    // Inspection.

    @Override
    protected final boolean isHeldExclusively() {
        return getExclusiveOwnerThread() == Thread.currentThread();
    }

    final boolean isFair() {
        return this instanceof FairSync;
    }

    final boolean isSpread() {
        return word < 0;
    }

    final @Nullable Thread writer() {
        return word >= WRITER ? getExclusiveOwnerThread() : null;
    }

    /** Gathers, because a sum of stripes that are still changing could be a total that there never was. */
    final int totalReadHolds() {
        return readCount(gather());
    }

    final int totalWriteHolds() {
        return word >= WRITER ? getState() + 1 : 0;
    }

    final int ownReadHolds() {
        return word == 0 ? 0 : readHolds.count();
    }

    final int ownWriteHolds() {
        return isHeldExclusively() ? totalWriteHolds() : 0;
    }

    final Object writeReplace() {
        return new StoredLock(isFair());
    }

    private boolean excludesCaller(long seen) {
        return seen >= WRITER && !isHeldExclusively();
    }

    private static int readCount(long seen) {
        return (int) seen;
    }

    private static void checkRoom(int holds) {
        if (holds == Integer.MAX_VALUE) {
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
