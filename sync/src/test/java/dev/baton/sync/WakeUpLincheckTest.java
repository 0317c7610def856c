package dev.baton.sync;

import static dev.baton.testing.ModelChecking.explore;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.concurrent.locks.Condition;
import org.jetbrains.lincheck.LincheckAssertionError;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Model-checks the wake-up paths. A lost wake-up shows as a hang, and broken exclusion as an exception. */
@Tag("lincheck")
public class WakeUpLincheckTest {
    private static final int INTERLEAVINGS = Integer.getInteger("baton.interleavings", 500);

    @Test
    void bargingLock() {
        explore(Barging.class, INTERLEAVINGS, "pass", "pass", "pass");
    }

    @Test
    void fairLock() {
        explore(Fair.class, INTERLEAVINGS, "pass", "pass", "pass");
    }

    @Test
    void conditions() {
        explore(Barging.class, INTERLEAVINGS, "consume", "consume", "produceTwice");
    }

    @Test
    void releasesThatRaceWithASharedAcquire() {
        explore(Permits.class, INTERLEAVINGS, "acquire", "acquire", "releaseTwice");
    }

    @Test
    void aWaiterThatLeavesPassesItsWakeUpOn() {
        explore(Leaving.class, INTERLEAVINGS, "leave", "acquire", "release");
    }

    @Test
    void aSignalThatRacesAnInterruptIsNotLost() {
        explore(Interrupted.class, INTERLEAVINGS, "awaitAndBeInterrupted", "awaitPatiently", "signal");
    }

    @Test
    void latch() {
        explore(Gate.class, INTERLEAVINGS, "await", "await", "open");
    }

    @Test
    void readWriteLock() {
        explore(ReadWrite.class, INTERLEAVINGS, "read", "read", "writeAndDowngrade");
    }

    /** If this fails, Lincheck has stopped seeing lost wake-ups and the tests above prove nothing. */
    @Test
    void theCanaryIsCaught() {
        assertThatThrownBy(() -> explore(Canary.class, INTERLEAVINGS, "pass", "pass"))
                .isInstanceOf(LincheckAssertionError.class)
                .hasMessageContaining("hung");
    }

    private static void check(boolean invariant) {
        if (!invariant) {
            throw new IllegalStateException("An invariant is broken");
        }
    }

    public static class Barging {
        private final ReentrantLock lock = new ReentrantLock(this instanceof Fair);
        private final Condition available = lock.newCondition();
        private int inside;
        private int items;

        public void pass() {
            lock.lock();
            try {
                check(++inside == 1);
                inside--;
            } finally {
                lock.unlock();
            }
        }

        public void consume() {
            lock.lock();
            try {
                while (items == 0) {
                    available.awaitUninterruptibly();
                }
                check(--items >= 0);
            } finally {
                lock.unlock();
            }
        }

        public void produceTwice() {
            produce();
            produce();
        }

        private void produce() {
            lock.lock();
            try {
                items++;
                available.signal();
            } finally {
                lock.unlock();
            }
        }
    }

    public static class Fair extends Barging {}

    /** A user's semaphore, which reports zero when it takes the last permit. */
    @SuppressWarnings("serial")
    public static class Permits extends AbstractQueuedSynchronizer {
        public void acquire() {
            acquireShared(1);
        }

        public void release() {
            releaseShared(1);
        }

        public void releaseTwice() {
            release();
            release();
        }

        @Override
        protected int tryAcquireShared(int permits) {
            while (true) {
                int left = getState() - permits;
                if (left < 0 || compareAndSetState(left + permits, left)) {
                    return left;
                }
            }
        }

        @Override
        protected boolean tryReleaseShared(int permits) {
            while (true) {
                int available = getState();
                if (compareAndSetState(available, available + permits)) {
                    return true;
                }
            }
        }
    }

    /** One waiter's hook throws once a permit is there, which cancels it just as it has been chosen. */
    @SuppressWarnings("serial")
    public static class Leaving extends Permits {
        private static final int LEAVER = 2;

        private volatile boolean released;

        public void leave() {
            try {
                acquireShared(LEAVER);
            } catch (UnsupportedOperationException expected) {
                return;
            }
            check(false);
        }

        @Override
        public void acquire() {
            super.acquire();
            releaseShared(1);
        }

        @Override
        public void release() {
            released = true;
            super.release();
        }

        @Override
        protected int tryAcquireShared(int permits) {
            if (permits == LEAVER && released) {
                throw new UnsupportedOperationException();
            }
            return super.tryAcquireShared(permits);
        }
    }

    /** One waiter interrupts itself as its wait releases the lock. Only if it reports a signal does it pass one on. */
    @SuppressWarnings({"serial", "WaitNotInLoop"})
    public static class Interrupted extends AbstractQueuedSynchronizer {
        private final Condition condition = new ConditionObject();
        private boolean interruptOnRelease;
        private boolean signalled;

        public void awaitAndBeInterrupted() {
            acquire(1);
            try {
                if (!signalled) {
                    interruptOnRelease = true;
                    condition.await();
                    check(Thread.interrupted());
                    condition.signal();
                }
            } catch (InterruptedException expected) {
                check(!Thread.interrupted());
            } finally {
                release(1);
            }
        }

        public void awaitPatiently() {
            acquire(1);
            while (!signalled) {
                condition.awaitUninterruptibly();
            }
            release(1);
        }

        public void signal() {
            acquire(1);
            signalled = true;
            condition.signal();
            release(1);
        }

        @Override
        protected boolean tryAcquire(int unused) {
            return compareAndSetState(0, 1);
        }

        @Override
        protected boolean tryRelease(int unused) {
            if (interruptOnRelease) {
                interruptOnRelease = false;
                Thread.currentThread().interrupt();
            }
            setState(0);
            return true;
        }

        @Override
        protected boolean isHeldExclusively() {
            return getState() == 1;
        }
    }

    public static class Gate {
        private final CountDownLatch latch = new CountDownLatch(1);
        private boolean opened;

        public void await() throws InterruptedException {
            latch.await();
            check(opened);
        }

        public void open() {
            opened = true;
            latch.countDown();
        }
    }

    public static class ReadWrite {
        private final ReentrantReadWriteLock lock = new ReentrantReadWriteLock();
        private boolean writing;

        public void read() {
            lock.readLock().lock();
            try {
                check(!writing && lock.getReadHoldCount() == 1);
            } finally {
                lock.readLock().unlock();
            }
        }

        @SuppressWarnings("LockNotBeforeTry")
        public void writeAndDowngrade() {
            lock.writeLock().lock();
            writing = true;
            lock.readLock().lock();
            writing = false;
            lock.writeLock().unlock();
            lock.readLock().unlock();
        }
    }

    /** Deliberately broken: it looks for waiters before it frees the state, and misses one that arrives in between. */
    @SuppressWarnings("serial")
    public static class Canary extends AbstractQueuedSynchronizer {
        public void pass() {
            acquire(1);
            release(1);
        }

        @Override
        protected boolean tryAcquire(int unused) {
            return compareAndSetState(0, 1);
        }

        @Override
        protected boolean tryRelease(int unused) {
            boolean someoneWaits = hasQueuedThreads();
            setState(0);
            return someoneWaits;
        }
    }
}
