package dev.baton.sync;

import dev.baton.sync.internal.Backoff;
import java.util.concurrent.TimeUnit;

/**
 * A gate that opens for good once it has been counted down to zero. A replacement for
 * {@link java.util.concurrent.CountDownLatch}.
 *
 * <p>This is the smallest use of the synchronizer's shared mode. The state is the count, and acquiring takes nothing:
 * it only asks whether the count is zero. The last {@link #countDown} wakes the first waiter, and each waiter wakes the
 * next on its way out.
 *
 * <p>What a thread did before a {@code countDown} that lowered the count happens-before a successful {@code await}.
 */
public class CountDownLatch {
    private final Sync sync;

    /**
     * Creates a latch.
     *
     * @param count how many calls of {@link #countDown} open it
     * @throws IllegalArgumentException if {@code count} is negative
     */
    public CountDownLatch(int count) {
        if (count < 0) {
            throw new IllegalArgumentException("count must not be negative: " + count);
        }
        sync = new Sync(count);
    }

    /**
     * Waits until the count is zero.
     *
     * @throws InterruptedException if the thread is interrupted on entry or while it waits
     */
    public void await() throws InterruptedException {
        sync.acquireSharedInterruptibly(1);
    }

    /**
     * Waits until the count is zero or the time is up.
     *
     * @param timeout the longest time to wait
     * @param unit the unit of {@code timeout}
     * @return whether the count reached zero
     * @throws InterruptedException if the thread is interrupted on entry or while it waits
     */
    public boolean await(long timeout, TimeUnit unit) throws InterruptedException {
        return sync.tryAcquireSharedNanos(1, unit.toNanos(timeout));
    }

    /** Lowers the count by one, unless it is zero already. Reaching zero releases every waiter. */
    public void countDown() {
        sync.releaseShared(1);
    }

    /** {@return the current count} */
    public long getCount() {
        return sync.getState();
    }

    /** {@return the identity of this latch, followed by {@code [Count = n]}} */
    @Override
    public String toString() {
        return super.toString() + "[Count = " + sync.getState() + "]";
    }

    @SuppressWarnings("serial") // A latch is not serializable, so neither is its synchronizer ever written.
    private static final class Sync extends AbstractQueuedSynchronizer {
        /** A latch opens only once, too soon to learn whether spinning pays, so all latches learn together. */
        private static final Backoff BACKOFF = new Backoff();

        Sync(int count) {
            setState(count);
        }

        @Override
        Backoff newBackoff() {
            return BACKOFF;
        }

        @Override
        protected int tryAcquireShared(int unused) {
            return getState() == 0 ? 1 : -1;
        }

        @Override
        protected boolean tryReleaseShared(int unused) {
            while (true) {
                int count = getState();
                if (count == 0) {
                    return false;
                }
                if (compareAndSetState(count, count - 1)) {
                    return count == 1;
                }
            }
        }
    }
}
