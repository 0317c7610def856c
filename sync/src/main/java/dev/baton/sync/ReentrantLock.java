package dev.baton.sync;

import java.io.Serializable;
import java.util.Collection;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.Lock;
import org.jspecify.annotations.Nullable;

/**
 * A mutual-exclusion lock that its owner may take again, up to {@code Integer.MAX_VALUE} times.
 *
 * <p>By default the lock <em>barges</em>: a running thread may take it ahead of parked ones, which saves waiting for
 * one of them to wake. Once the first waiter has lost 16 times, blocking acquires queue behind it, so nobody
 * starves. A <em>fair</em> lock always goes to the longest waiter. {@link #tryLock()} and re-entry overtake on both.
 *
 * <p>The serialized form holds only the fairness, and is read back unlocked.
 */
public class ReentrantLock implements Lock, Serializable {
    private static final long serialVersionUID = 1;

    /** Written to a stream as a {@code StoredLock}. */
    private final Sync sync;

    /** Makes a barging lock. */
    public ReentrantLock() {
        this(false);
    }

    /** Makes a fair lock, or a barging one. */
    public ReentrantLock(boolean fair) {
        sync = newSync(fair);
    }

    @Override
    public void lock() {
        sync.acquire(1);
    }

    @Override
    public void lockInterruptibly() throws InterruptedException {
        sync.acquireInterruptibly(1);
    }

    /** Takes the lock if it is free or already the current thread's, even ahead of a fair lock's waiters. */
    @Override
    public boolean tryLock() {
        return sync.tryTake(1) || sync.tryReenter(1);
    }

    @Override
    public boolean tryLock(long timeout, TimeUnit unit) throws InterruptedException {
        return sync.tryAcquireNanos(1, unit.toNanos(timeout));
    }

    /**
     * Gives up one hold, and frees the lock if that was the last.
     *
     * @throws IllegalMonitorStateException if the current thread does not hold the lock
     */
    @Override
    public void unlock() {
        sync.release(1);
    }

    /**
     * Returns a new condition. Waiting on it gives up all holds, and takes as many again before returning. Waiters are
     * signalled in the order they came, but only a fair lock is sure to let them return in that order.
     */
    @Override
    public Condition newCondition() {
        return sync.new ConditionObject();
    }

    /** Returns how many holds the current thread has. */
    public int getHoldCount() {
        return sync.isHeldExclusively() ? sync.getState() : 0;
    }

    /** Returns whether the current thread holds the lock. */
    public boolean isHeldByCurrentThread() {
        return sync.isHeldExclusively();
    }

    /** Returns whether any thread holds the lock. */
    public boolean isLocked() {
        return sync.getState() != 0;
    }

    /** Returns whether the lock is fair. */
    public final boolean isFair() {
        return sync instanceof FairSync;
    }

    /** Returns the thread that holds the lock, or null. Seen from another thread, this may lag behind. */
    protected @Nullable Thread getOwner() {
        return sync.owner();
    }

    /** Returns whether any thread is waiting for the lock. */
    public final boolean hasQueuedThreads() {
        return sync.hasQueuedThreads();
    }

    /** Returns whether the thread is waiting for the lock. */
    public final boolean hasQueuedThread(Thread thread) {
        return sync.isQueued(thread);
    }

    /** Returns an estimate of how many threads are waiting for the lock. */
    public final int getQueueLength() {
        return sync.getQueueLength();
    }

    /** Returns a new collection of the threads that are waiting for the lock. */
    protected Collection<Thread> getQueuedThreads() {
        return sync.getQueuedThreads();
    }

    /** Returns whether any thread awaits the condition, which must be this lock's. The caller must hold the lock. */
    public boolean hasWaiters(Condition condition) {
        return sync.hasWaiters(sync.own(condition));
    }

    /** Returns how many threads await the condition, which must be this lock's. The caller must hold the lock. */
    public int getWaitQueueLength(Condition condition) {
        return sync.getWaitQueueLength(sync.own(condition));
    }

    /** Returns the threads that await the condition, which must be this lock's. The caller must hold the lock. */
    protected Collection<Thread> getWaitingThreads(Condition condition) {
        return sync.getWaitingThreads(sync.own(condition));
    }

    /** Returns the identity, then {@code [Unlocked]} or {@code [Locked by thread NAME]}. */
    @Override
    public String toString() {
        Thread owner = sync.owner();
        return super.toString() + (owner == null ? "[Unlocked]" : "[Locked by thread " + owner.getName() + "]");
    }

    private static Sync newSync(boolean fair) {
        return fair ? new FairSync() : new NonfairSync();
    }

    /** The state is the owner's hold count: 0 when free. Only the owner writes it while it is not 0. */
    abstract static class Sync extends AbstractQueuedSynchronizer {
        private static final long serialVersionUID = 1;

        /** The owner's copy of the state: reading a volatile would wait for the critical section's writes to land. */
        private transient int ownerHolds;

        /** Returns whether the current thread must leave a free lock to a waiter. */
        abstract boolean mustGiveWay();

        @Override
        protected final boolean tryAcquire(int holds) {
            return (!mustGiveWay() && tryTake(holds)) || tryReenter(holds);
        }

        final boolean tryTake(int holds) {
            if (!compareAndSetState(0, holds)) {
                return false;
            }
            setExclusiveOwnerThread(Thread.currentThread());
            ownerHolds = holds;
            return true;
        }

        final boolean tryReenter(int holds) {
            if (!isHeldExclusively()) {
                return false;
            }
            int total = ownerHolds + holds;
            if (total < 0) {
                throw new Error("Maximum lock count exceeded");
            }
            ownerHolds = total;
            setState(total);
            return true;
        }

        @Override
        protected final boolean tryRelease(int holds) {
            if (!isHeldExclusively()) {
                throw new IllegalMonitorStateException("The current thread does not hold this lock");
            }
            int remaining = ownerHolds - holds;
            ownerHolds = remaining;
            if (remaining == 0) {
                // Before the state is freed, or this could erase the next owner.
                setExclusiveOwnerThread(null);
            }
            setState(remaining);
            return remaining == 0;
        }

        @Override
        protected final boolean isHeldExclusively() {
            return getExclusiveOwnerThread() == Thread.currentThread();
        }

        final @Nullable Thread owner() {
            return getState() == 0 ? null : getExclusiveOwnerThread();
        }

        final Object writeReplace() {
            return new StoredLock(this instanceof FairSync);
        }
    }

    static final class NonfairSync extends Sync {
        private static final long serialVersionUID = 1;

        @Override
        boolean mustGiveWay() {
            return isFirstWaiterStarving() && hasQueuedPredecessors();
        }

        @Override
        boolean tryBarge(Acquirer newcomer, long limitNanos) {
            return !isFirstWaiterStarving() && newcomer.barge(limitNanos);
        }

        @Override
        boolean letsSignalledThreadsBarge() {
            return true;
        }

        @Override
        boolean isUnfairLock() {
            return true;
        }
    }

    static final class FairSync extends Sync {
        private static final long serialVersionUID = 1;

        @Override
        boolean mustGiveWay() {
            return hasQueuedPredecessors();
        }
    }

    /** The serialized form. A lock and its conditions in one stream share one of these, and so stay together. */
    private record StoredLock(boolean fair) implements Serializable {
        private Object readResolve() {
            return newSync(fair);
        }
    }
}
