package dev.baton.sync;

import dev.baton.sync.internal.Backoff;
import java.io.Serializable;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The rules of {@link ReentrantReadWriteLock}: writers acquire in exclusive mode and readers in shared mode.
 *
 * <p>The synchronizer loses no wake-up if every release that may admit the first waiter is reported. A reader waits only
 * for the last write hold, whose release is. A writer also waits for read holds. The last to leave the word is
 * reported, and so is the last to leave a slot while a writer is first in the queue. A writer that becomes first later is
 * woken by whoever was ahead of it. Nobody queues because the word is closed.
 */
abstract class ReadWriteSync extends ReadWriteState {
    private static final long serialVersionUID = 1;

    /**
     * The argument of {@code lock} and {@code unlock}. Any other comes from a condition wait, and is the synchronizer's
     * state, which counts the writer's holds after the first.
     */
    static final int ONE_HOLD = -1;

    private static final Predicate<Acquirer> TAKES_ONE_HOLD = ReadWriteSync::takesOneHold;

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

    /**
     * The first try of a caller that would wait anyway, and so may as well wait a moment for readers to leave. Where
     * sharing pays it does so even while threads are queued, or the queue would gain a thread for each that left.
     */
    final boolean tryWriteQuickly() {
        return !writerMustQueue()
                && (tryBecomeWriterQuickly() || ((favoursSharing() || !hasQueuedThreads()) && tryBecomeWriterSoon()));
    }

    final boolean tryWrite(boolean mayOvertake) {
        if ((mayOvertake || !writerMustQueue()) && tryBecomeWriter()) {
            return true;
        }
        if (!isHeldExclusively()) {
            return false;
        }
        checkRoom(getState() + 1);
        setState(getState() + 1);
        return true;
    }

    /** Takes back every hold that a condition wait gave up. */
    private boolean tryRestore(int state) {
        if (!tryWrite(/* mayOvertake= */ false)) {
            return false;
        }
        setState(state);
        restoreReadHolds();
        return true;
    }

    /** Reports a release as soon as the write holds are gone: after a downgrade, queued readers may enter. */
    @Override
    protected final boolean tryRelease(int argument) {
        if (!isHeldExclusively()) {
            throw new IllegalMonitorStateException("The current thread does not hold the write lock");
        }
        if (argument != ONE_HOLD) {
            prepareToRestoreReadHolds();
            setState(0);
        } else if (getState() > 0) {
            setState(getState() - 1);
            return false;
        }
        stopWriting(/* keepsReadHolds= */ argument == ONE_HOLD);
        return true;
    }

    // Reading.

    @Override
    protected final int tryAcquireShared(int unused) {
        return tryRead(/* mayOvertake= */ false) ? 1 : -1;
    }

    final boolean tryReadQuickly() {
        return !readerMustQueue() && tryAddReadHoldQuickly();
    }

    final boolean tryRead(boolean mayOvertake) {
        return (mayOvertake || !readerMustQueue() || holdsEitherLock()) && tryAddReadHold();
    }

    /** Such a thread must not queue, because those ahead of it may be waiting for it. */
    private boolean holdsEitherLock() {
        return isHeldExclusively() || ownReadHolds() > 0;
    }

    // When to back off. Only speed depends on it.

    /**
     * Where sharing pays, waits for the holder to leave; otherwise leaves the lock to it for a while. Both happen outside the
     * queue, where a writer would stop all readers.
     */
    @Override
    final boolean tryBarge(Acquirer newcomer, long limitNanos) {
        // Where spins fail, the time between clashes goes on long holds or on wake-ups, which slots do not shorten.
        if (newcomer.queue.backoff.isSpinDue()) {
            noteClash();
        }
        if (isFair() || isFirstWaiterStarving()) {
            return false;
        }
        return (favoursSharing() && newcomer.argument == ONE_HOLD)
                ? newcomer.bargeAtOnce(TAKES_ONE_HOLD, Math.min(limitNanos, SPIN_NANOS))
                : newcomer.barge(limitNanos);
    }

    /** A writer closes the word: if it only looked, a busy reader would never be seen outside its slot. */
    private static boolean takesOneHold(Acquirer newcomer) {
        ReadWriteSync sync = (ReadWriteSync) newcomer.synchronizer;
        return newcomer.shared ? sync.tryRead(/* mayOvertake= */ false) : sync.tryBecomeWriterSoon();
    }

    @Override
    final Backoff newBackoff() {
        return isFair() ? new Backoff() : Backoff.patient();
    }

    @Override
    final boolean isUnfairLock() {
        return !isFair();
    }

    // Inspection.

    final boolean isFair() {
        return this instanceof FairSync;
    }

    final @Nullable Thread writer() {
        return isWritten() ? getExclusiveOwnerThread() : null;
    }

    final int totalWriteHolds() {
        return isWritten() ? getState() + 1 : 0;
    }

    final int ownWriteHolds() {
        return isHeldExclusively() ? totalWriteHolds() : 0;
    }

    final Object writeReplace() {
        return new StoredLock(isFair());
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
