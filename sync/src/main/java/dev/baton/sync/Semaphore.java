package dev.baton.sync;

import java.io.Serializable;
import java.util.Collection;
import java.util.concurrent.TimeUnit;

/**
 * A count of permits that threads take, waiting if there are too few, and that any thread may add to. A replacement for
 * {@link java.util.concurrent.Semaphore}.
 *
 * <p>The synchronizer's state is the number of permits, which may be negative. A request is served whole or not at all,
 * so two large requests cannot deadlock holding half each. Queued threads are served in order: a large request at the
 * front holds up the small ones behind it. A <em>barging</em> semaphore lets a newcomer take permits ahead of the queue, and
 * keep trying briefly before it queues. A <em>fair</em> one does not, except through the untimed {@code tryAcquire}.
 *
 * <p>What a thread did before a release happens-before a later successful acquire. The serialized form holds the permits
 * and the fairness.
 */
public class Semaphore implements Serializable {
    private static final long serialVersionUID = 1;

    /** Written as the permits and the fairness. */
    private final Sync sync;

    /**
     * Creates a barging semaphore.
     *
     * @param permits the initial count; if it is negative, releases must come first
     */
    public Semaphore(int permits) {
        this(permits, false);
    }

    /**
     * Creates a semaphore.
     *
     * @param permits the initial count; if it is negative, releases must come first
     * @param fair whether newcomers queue behind waiting threads
     */
    public Semaphore(int permits, boolean fair) {
        sync = Sync.create(permits, fair);
    }

    /**
     * Takes a permit, waiting for one if need be.
     *
     * @throws InterruptedException if the thread is interrupted on entry or while it waits
     */
    public void acquire() throws InterruptedException {
        sync.acquireSharedInterruptibly(1);
    }

    /**
     * Takes several permits at once, waiting for them if need be.
     *
     * @param permits how many to take
     * @throws InterruptedException if the thread is interrupted on entry or while it waits
     * @throws IllegalArgumentException if {@code permits} is negative
     */
    public void acquire(int permits) throws InterruptedException {
        sync.acquireSharedInterruptibly(notNegative("permits", permits));
    }

    /** Takes a permit, waiting through interrupts. The interrupt status is kept. */
    public void acquireUninterruptibly() {
        sync.acquireShared(1);
    }

    /**
     * Takes several permits at once, waiting through interrupts. The interrupt status is kept.
     *
     * @param permits how many to take
     * @throws IllegalArgumentException if {@code permits} is negative
     */
    public void acquireUninterruptibly(int permits) {
        sync.acquireShared(notNegative("permits", permits));
    }

    /**
     * Takes a permit if there is one now, ahead of any waiters even on a fair semaphore.
     *
     * @return whether it was taken
     */
    public boolean tryAcquire() {
        return sync.take(1);
    }

    /**
     * Takes several permits if they are all there now, ahead of any waiters even on a fair semaphore.
     *
     * @param permits how many to take
     * @return whether they were taken
     * @throws IllegalArgumentException if {@code permits} is negative
     */
    public boolean tryAcquire(int permits) {
        return sync.take(notNegative("permits", permits));
    }

    /**
     * Takes a permit, waiting a limited time for one.
     *
     * @param timeout the longest time to wait
     * @param unit the unit of {@code timeout}
     * @return whether it was taken
     * @throws InterruptedException if the thread is interrupted on entry or while it waits
     */
    public boolean tryAcquire(long timeout, TimeUnit unit) throws InterruptedException {
        return sync.tryAcquireSharedNanos(1, unit.toNanos(timeout));
    }

    /**
     * Takes several permits at once, waiting a limited time for them.
     *
     * @param permits how many to take
     * @param timeout the longest time to wait
     * @param unit the unit of {@code timeout}
     * @return whether they were taken
     * @throws InterruptedException if the thread is interrupted on entry or while it waits
     * @throws IllegalArgumentException if {@code permits} is negative
     */
    public boolean tryAcquire(int permits, long timeout, TimeUnit unit) throws InterruptedException {
        return sync.tryAcquireSharedNanos(notNegative("permits", permits), unit.toNanos(timeout));
    }

    /** Adds a permit. The caller need not have taken one. */
    public void release() {
        sync.releaseShared(1);
    }

    /**
     * Adds permits. The caller need not have taken any.
     *
     * @param permits how many to add
     * @throws IllegalArgumentException if {@code permits} is negative
     */
    public void release(int permits) {
        sync.releaseShared(notNegative("permits", permits));
    }

    /** {@return the current number of permits} */
    public int availablePermits() {
        return sync.getState();
    }

    /**
     * Sets the number of permits to zero.
     *
     * @return the number there were, which may be negative
     */
    public int drainPermits() {
        while (true) {
            int permits = sync.getState();
            if (permits == 0 || sync.compareAndSetState(permits, 0)) {
                if (permits < 0) {
                    sync.releaseShared(0); // Cancelling a debt lets a waiting request for zero permits through.
                }
                return permits;
            }
        }
    }

    /**
     * Removes permits without waiting, even if that leaves a negative number.
     *
     * @param reduction how many to remove
     * @throws IllegalArgumentException if {@code reduction} is negative
     */
    protected void reducePermits(int reduction) {
        sync.add(-notNegative("reduction", reduction));
    }

    /** {@return whether newcomers queue behind waiting threads} */
    public boolean isFair() {
        return sync instanceof FairSync;
    }

    /** {@return whether any thread has queued for permits} */
    public final boolean hasQueuedThreads() {
        return sync.hasQueuedThreads();
    }

    /** {@return an estimate of the number of queued threads} */
    public final int getQueueLength() {
        return sync.getQueueLength();
    }

    /** {@return a best-effort snapshot of the queued threads} */
    protected Collection<Thread> getQueuedThreads() {
        return sync.getQueuedThreads();
    }

    /** {@return the identity of this semaphore, followed by {@code [Permits = n]}} */
    @Override
    public String toString() {
        return super.toString() + "[Permits = " + sync.getState() + "]";
    }

    private static int notNegative(String name, int value) {
        if (value < 0) {
            throw new IllegalArgumentException(name + " must not be negative: " + value);
        }
        return value;
    }

    private abstract static class Sync extends AbstractQueuedSynchronizer {
        private static final long serialVersionUID = 1;

        static Sync create(int permits, boolean fair) {
            Sync sync = fair ? new FairSync() : new NonfairSync();
            sync.setState(permits);
            return sync;
        }

        abstract boolean mustQueue();

        /** Success is always positive, "wake the next waiter too": even with no permit left, it may want none. */
        @Override
        protected final int tryAcquireShared(int permits) {
            return !mustQueue() && take(permits) ? 1 : -1;
        }

        @Override
        protected final boolean tryReleaseShared(int permits) {
            add(permits);
            return true;
        }

        final boolean take(int permits) {
            while (true) {
                int available = getState();
                if (available < permits) {
                    return false;
                }
                if (compareAndSetState(available, available - permits)) {
                    return true;
                }
            }
        }

        final void add(int change) {
            while (true) {
                int available = getState();
                long sum = (long) available + change;
                if (sum != (int) sum) {
                    throw new Error(change > 0 ? "Maximum permit count exceeded" : "Permit count underflow");
                }
                if (compareAndSetState(available, (int) sum)) {
                    return;
                }
            }
        }

        final Object writeReplace() {
            return new StoredPermits(getState(), this instanceof FairSync);
        }
    }

    private static final class NonfairSync extends Sync {
        private static final long serialVersionUID = 1;

        @Override
        boolean mustQueue() {
            return false;
        }

        @Override
        boolean tryBarge(Acquirer newcomer, long limitNanos) {
            return !isFirstWaiterStarving() && newcomer.bargeOrYield(limitNanos);
        }
    }

    private static final class FairSync extends Sync {
        private static final long serialVersionUID = 1;

        @Override
        boolean mustQueue() {
            return hasQueuedPredecessors();
        }
    }

    private record StoredPermits(int permits, boolean fair) implements Serializable {
        private Object readResolve() {
            return Sync.create(permits, fair);
        }
    }
}
