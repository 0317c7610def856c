package dev.baton.sync;

import static dev.baton.sync.ReadWriteSync.ONE_HOLD;

import java.io.Serializable;
import java.util.Collection;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReadWriteLock;
import org.jspecify.annotations.Nullable;

/**
 * A pair of reentrant locks: many threads may hold the read lock, or one the write lock. A replacement for
 * {@link java.util.concurrent.locks.ReentrantReadWriteLock}.
 *
 * <p>A writer may take the read lock too, and <em>downgrades</em> by then releasing the write lock. A reader can never
 * take the write lock: it would wait for itself. There can be {@link Integer#MAX_VALUE} holds of each kind; beyond
 * that, locking may throw an {@link Error}.
 *
 * <p>Where readers meet and writes lie far apart, each thread records its holds on a cache line of its own, so that
 * readers do not slow each other down. All locks share those records, which take up to about 600 bytes a thread.
 *
 * <p>A <em>fair</em> lock serves threads in arrival order, and neighbouring readers together. On a <em>barging</em> lock
 * newcomers go ahead of the queue, except that readers stay behind a writer at its front, who could otherwise wait for
 * ever. Re-entry and the untimed {@code tryLock} never queue.
 *
 * <p>The serialized form holds only the fairness, so a deserialized lock is free.
 */
public class ReentrantReadWriteLock implements ReadWriteLock, Serializable {
    private static final long serialVersionUID = 1;

    /** Written as the fairness. */
    final ReadWriteSync sync;

    /** The shared view. */
    private final ReadLock readLock;

    /** The exclusive view. */
    private final WriteLock writeLock;

    /** Creates a barging lock. */
    public ReentrantReadWriteLock() {
        this(false);
    }

    /**
     * Creates a lock.
     *
     * @param fair whether newcomers queue behind waiting threads
     */
    public ReentrantReadWriteLock(boolean fair) {
        sync = ReadWriteSync.create(fair);
        readLock = new ReadLock(this);
        writeLock = new WriteLock(this);
    }

    /** {@return the lock that readers share} */
    @Override
    public ReadLock readLock() {
        return readLock;
    }

    /** {@return the lock that excludes everyone else} */
    @Override
    public WriteLock writeLock() {
        return writeLock;
    }

    /** {@return whether newcomers queue behind waiting threads} */
    public final boolean isFair() {
        return sync.isFair();
    }

    /** {@return the thread that holds the write lock, or null; best effort unless that is the caller} */
    protected @Nullable Thread getOwner() {
        return sync.writer();
    }

    /**
     * {@return the number of read holds of all threads together} Of holds that are taken or released during the call, it
     * may count any.
     */
    public int getReadLockCount() {
        return sync.totalReadHolds();
    }

    /** {@return the number of the calling thread's read holds} */
    public int getReadHoldCount() {
        return sync.ownReadHolds();
    }

    /** {@return whether any thread holds the write lock} */
    public boolean isWriteLocked() {
        return sync.totalWriteHolds() != 0;
    }

    /** {@return whether the calling thread holds the write lock} */
    public boolean isWriteLockedByCurrentThread() {
        return sync.isHeldExclusively();
    }

    /** {@return the number of the calling thread's write holds} */
    public int getWriteHoldCount() {
        return sync.ownWriteHolds();
    }

    /** {@return whether any thread is waiting for either lock} */
    public final boolean hasQueuedThreads() {
        return sync.hasQueuedThreads();
    }

    /** {@return an estimate of the number of threads waiting for either lock} */
    public final int getQueueLength() {
        return sync.getQueueLength();
    }

    /** {@return a best-effort snapshot of the threads waiting for either lock} */
    protected Collection<Thread> getQueuedThreads() {
        return sync.getQueuedThreads();
    }

    /** {@return a best-effort snapshot of the threads waiting for the read lock} */
    protected Collection<Thread> getQueuedReaderThreads() {
        return sync.getSharedQueuedThreads();
    }

    /** {@return a best-effort snapshot of the threads waiting for the write lock} */
    protected Collection<Thread> getQueuedWriterThreads() {
        return sync.getExclusiveQueuedThreads();
    }

    /**
     * {@return whether a thread is waiting for either lock}
     *
     * @param thread the thread to look for
     */
    public final boolean hasQueuedThread(Thread thread) {
        return sync.isQueued(thread);
    }

    /**
     * {@return whether any thread awaits a condition}
     *
     * @param condition a condition of the write lock
     * @throws IllegalMonitorStateException if the caller does not hold the write lock
     * @throws IllegalArgumentException if the condition belongs to another lock
     */
    public boolean hasWaiters(Condition condition) {
        return sync.hasWaiters(sync.own(condition));
    }

    /**
     * {@return an estimate of the number of threads that await a condition}
     *
     * @param condition a condition of the write lock
     * @throws IllegalMonitorStateException if the caller does not hold the write lock
     * @throws IllegalArgumentException if the condition belongs to another lock
     */
    public int getWaitQueueLength(Condition condition) {
        return sync.getWaitQueueLength(sync.own(condition));
    }

    /**
     * {@return a best-effort snapshot of the threads that await a condition}
     *
     * @param condition a condition of the write lock
     * @throws IllegalMonitorStateException if the caller does not hold the write lock
     * @throws IllegalArgumentException if the condition belongs to another lock
     */
    protected Collection<Thread> getWaitingThreads(Condition condition) {
        return sync.getWaitingThreads(sync.own(condition));
    }

    /** {@return the identity of this lock, followed by {@code [Write locks = w, Read locks = r]}} */
    @Override
    public String toString() {
        return super.toString() + "[Write locks = " + sync.totalWriteHolds() + ", Read locks = " + sync.totalReadHolds()
                + "]";
    }

    /** The lock that readers share. */
    public static class ReadLock implements Lock, Serializable {
        private static final long serialVersionUID = 1;

        /** Shared with the other view. */
        private final ReadWriteSync sync;

        /**
         * Creates a view, for subclasses.
         *
         * @param lock the lock to view
         */
        protected ReadLock(ReentrantReadWriteLock lock) {
            sync = lock.sync;
        }

        /** Takes a hold, waiting until no other thread writes. */
        @Override
        public void lock() {
            if (!sync.tryReadQuickly()) {
                sync.acquireShared(ONE_HOLD);
            }
        }

        /** Like {@link #lock}, but an interrupt on entry or during the wait ends it. */
        @Override
        public void lockInterruptibly() throws InterruptedException {
            sync.acquireSharedInterruptibly(ONE_HOLD);
        }

        /** Takes a hold if no other thread writes, ahead of any waiters even on a fair lock. */
        @Override
        public boolean tryLock() {
            return sync.tryRead(/* mayOvertake= */ true);
        }

        /** Like {@link #lockInterruptibly}, but gives up when the time is up. */
        @Override
        public boolean tryLock(long timeout, TimeUnit unit) throws InterruptedException {
            return sync.tryAcquireSharedNanos(ONE_HOLD, unit.toNanos(timeout));
        }

        /**
         * Gives up one hold.
         *
         * @throws IllegalMonitorStateException if the caller has none
         */
        @Override
        public void unlock() {
            sync.releaseShared(ONE_HOLD);
        }

        /**
         * Always throws: only the write lock has conditions.
         *
         * @throws UnsupportedOperationException always
         */
        @Override
        public Condition newCondition() {
            throw new UnsupportedOperationException("A read lock has no conditions");
        }

        /** {@return the identity of this lock, followed by {@code [Read locks = r]}} */
        @Override
        public String toString() {
            return super.toString() + "[Read locks = " + sync.totalReadHolds() + "]";
        }
    }

    /** The lock that excludes everyone else. */
    public static class WriteLock implements Lock, Serializable {
        private static final long serialVersionUID = 1;

        /** Shared with the other view. */
        private final ReadWriteSync sync;

        /**
         * Creates a view, for subclasses.
         *
         * @param lock the lock to view
         */
        protected WriteLock(ReentrantReadWriteLock lock) {
            sync = lock.sync;
        }

        /** Takes a hold, waiting until the lock is free or the caller writes already. */
        @Override
        public void lock() {
            if (!sync.tryWriteQuickly()) {
                sync.acquire(ONE_HOLD);
            }
        }

        /** Like {@link #lock}, but an interrupt on entry or during the wait ends it. */
        @Override
        public void lockInterruptibly() throws InterruptedException {
            sync.acquireInterruptibly(ONE_HOLD);
        }

        /** Takes a hold if the lock is free or the caller writes already, ahead of any waiters even on a fair lock. */
        @Override
        public boolean tryLock() {
            return sync.tryWrite(/* mayOvertake= */ true);
        }

        /** Like {@link #lockInterruptibly}, but gives up when the time is up. */
        @Override
        public boolean tryLock(long timeout, TimeUnit unit) throws InterruptedException {
            return sync.tryAcquireNanos(ONE_HOLD, unit.toNanos(timeout));
        }

        /**
         * Gives up one hold.
         *
         * @throws IllegalMonitorStateException if the caller has none
         */
        @Override
        public void unlock() {
            sync.release(ONE_HOLD);
        }

        /** {@return a new condition, whose waits release every hold of the caller and restore them afterwards} */
        @Override
        public Condition newCondition() {
            return sync.new ConditionObject();
        }

        /** {@return whether the calling thread holds this lock} */
        public boolean isHeldByCurrentThread() {
            return sync.isHeldExclusively();
        }

        /** {@return the number of the calling thread's holds} */
        public int getHoldCount() {
            return sync.ownWriteHolds();
        }

        /** {@return the identity of this lock, followed by {@code [Unlocked]} or {@code [Locked by thread name]}} */
        @Override
        public String toString() {
            Thread writer = sync.writer();
            return super.toString() + (writer == null ? "[Unlocked]" : "[Locked by thread " + writer.getName() + "]");
        }
    }
}
