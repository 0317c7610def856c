package dev.baton.stress;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;

import dev.baton.sync.CountDownLatch;
import dev.baton.sync.ReentrantLock;
import dev.baton.sync.ReentrantReadWriteLock;
import dev.baton.sync.Semaphore;
import java.util.concurrent.locks.Condition;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.II_Result;
import org.openjdk.jcstress.infra.results.I_Result;

/** The orderings in the synchronizer. Any outcome not listed fails. */
public final class SyncStress {
    private SyncStress() {}

    /** Unlock frees the state and then looks for a waiter; the waiter announces itself and then looks at the state. */
    @JCStressTest
    @Outcome(id = "2", expect = ACCEPTABLE, desc = "Both held the lock, in turn")
    @State
    public static class Unlock {
        private final StartLine start = new StartLine();
        private final ReentrantLock lock = new ReentrantLock();
        private int count;

        @Actor
        public void first() {
            increment();
        }

        @Actor
        public void second() {
            increment();
        }

        @Arbiter
        public void total(I_Result result) {
            result.r1 = count;
        }

        private void increment() {
            start.meet();
            lock.lock();
            try {
                count++;
            } finally {
                lock.unlock();
            }
        }
    }

    /** A signal moves a waiter to the lock's queue while that waiter is still on its way to parking. */
    @JCStressTest
    @Outcome(id = "1", expect = ACCEPTABLE, desc = "Woken, and sees the earlier write")
    @State
    public static class SignalAndAwait {
        private final StartLine start = new StartLine();
        private final ReentrantLock lock = new ReentrantLock(true);
        private final Condition changed = lock.newCondition();
        private int value;

        @Actor
        public void signal() {
            start.meet();
            lock.lock();
            try {
                value = 1;
                changed.signal();
            } finally {
                lock.unlock();
            }
        }

        @Actor
        public void await(I_Result result) {
            lock.lock();
            try {
                start.meet();
                while (value == 0) {
                    changed.awaitUninterruptibly();
                }
                result.r1 = value;
            } finally {
                lock.unlock();
            }
        }
    }

    /** The same race as in {@link Unlock}, in shared mode. */
    @JCStressTest
    @Outcome(id = "1", expect = ACCEPTABLE, desc = "Woken, and sees the earlier write")
    @State
    public static class SharedRelease {
        private final StartLine start = new StartLine();
        private final Semaphore semaphore = new Semaphore(0);
        private int value;

        @Actor
        public void release() {
            start.meet();
            value = 1;
            semaphore.release();
        }

        @Actor
        public void acquire(I_Result result) {
            start.meet();
            semaphore.acquireUninterruptibly();
            result.r1 = value;
        }
    }

    /** Opening a latch publishes what came before it. */
    @JCStressTest
    @Outcome(id = "1", expect = ACCEPTABLE, desc = "Woken, and sees the earlier write")
    @State
    public static class Latch {
        private final StartLine start = new StartLine();
        private final CountDownLatch latch = new CountDownLatch(1);
        private int value;

        @Actor
        public void open() {
            start.meet();
            value = 1;
            latch.countDown();
        }

        @Actor
        public void await(I_Result result) {
            start.meet();
            Waits.block(latch::await);
            result.r1 = value;
        }
    }

    /** A reader sees all of a write or none of it, and each wakes the other. */
    @JCStressTest
    @Outcome(
            id = {"0, 0", "1, 1"},
            expect = ACCEPTABLE,
            desc = "Wholly before or after the write")
    @State
    public static class ReadAndWrite {
        private final StartLine start = new StartLine();
        private final ReentrantReadWriteLock lock = new ReentrantReadWriteLock();
        private int first;
        private int second;

        @Actor
        public void write() {
            start.meet();
            lock.writeLock().lock();
            try {
                first = 1;
                second = 1;
            } finally {
                lock.writeLock().unlock();
            }
        }

        @Actor
        public void read(II_Result result) {
            start.meet();
            lock.readLock().lock();
            try {
                result.r1 = second;
                result.r2 = first;
            } finally {
                lock.readLock().unlock();
            }
        }
    }
}
