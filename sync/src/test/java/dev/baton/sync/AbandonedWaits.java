package dev.baton.sync;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.baton.testing.Background;
import java.util.List;
import java.util.concurrent.locks.Condition;

/**
 * Gives up ten million waits, each behind a thread that waits throughout. In the small heap that {@link FaultTest}
 * allows, any one kind of wait runs out of memory if it leaves its node behind.
 */
@SuppressWarnings({"WaitNotInLoop", "LockNotBeforeTry", "serial"})
final class AbandonedWaits {
    private static final int EACH = 2_500_000;

    private AbandonedWaits() {}

    /** Interrupts a thread from inside its attempt: past the check on entry, so the thread queues before it notices. */
    private static final class Closed extends AbstractQueuedSynchronizer {
        volatile Thread victim;

        @Override
        protected int tryAcquireShared(int unused) {
            if (Thread.currentThread() == victim) {
                victim.interrupt();
            }
            return getState() - 1;
        }

        @Override
        protected boolean tryReleaseShared(int unused) {
            setState(1);
            return true;
        }
    }

    public static void main(String[] arguments) throws Exception {
        ReentrantLock lock = new ReentrantLock();
        Condition condition = lock.newCondition();
        Semaphore semaphore = new Semaphore(0, true);
        Closed closed = new Closed();
        CountDownLatch latch = new CountDownLatch(1);
        List<Background<Void>> patient = List.of(
                Background.run(() -> Locking.runLocked(lock, condition::await)).awaitBlocked(),
                Background.run(semaphore::acquire).awaitBlocked(),
                Background.run(() -> closed.acquireShared(1)).awaitBlocked(),
                Background.run(latch::await).awaitBlocked());
        closed.victim = Thread.currentThread();
        int abandoned = 0;
        lock.lock();
        for (int round = 0; round < EACH; round++) {
            abandoned += condition.await(1, NANOSECONDS) ? 0 : 1;
            abandoned += semaphore.tryAcquire(1, NANOSECONDS) ? 0 : 1;
            abandoned += latch.await(1, NANOSECONDS) ? 0 : 1;
            try {
                closed.acquireSharedInterruptibly(1);
            } catch (InterruptedException expected) {
                abandoned++;
            }
        }
        condition.signal();
        lock.unlock();
        semaphore.release();
        closed.releaseShared(1);
        latch.countDown();
        patient.forEach(Background::result);
        System.out.println(abandoned + " waits abandoned");
    }
}
