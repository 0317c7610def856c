package dev.baton.sync;

import static dev.baton.sync.Locking.runLocked;
import static dev.baton.testing.Eventually.eventually;
import static java.util.concurrent.TimeUnit.DAYS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.testing.Background;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.Lock;
import org.junit.jupiter.api.RepeatedTest;

/** The bound on how often the barging lock's first waiter is overtaken. */
@SuppressWarnings("LockNotBeforeTry")
class StarvationTest {
    private static final int DOCUMENTED_LOSSES = 16;

    /** Repeated because a lock without the bound passes whenever the waiter happens to win the last race. */
    @RepeatedTest(10)
    void blockingAcquiresQueueBehindAWaiterThatHasLostTooOften() throws Exception {
        ReentrantLock lock = new ReentrantLock();
        for (Background.Action acquire : List.<Background.Action>of(
                lock::lock,
                lock::lockInterruptibly,
                () -> assertThat(lock.tryLock(1, DAYS)).isTrue())) {
            AtomicBoolean served = new AtomicBoolean();
            lock.lock();
            Background<Void> waiter = Background.run(() -> runLocked(lock, () -> served.set(true)))
                    .awaitBlocked();
            for (int losses = 0; losses < DOCUMENTED_LOSSES; losses++) {
                makeLose(lock, waiter);
            }
            runLocked(lock, () -> assertThat(lock.getHoldCount()).as("re-entry").isEqualTo(2));
            lock.unlock();
            acquire.run();
            assertThat(served).isTrue();
            lock.unlock();
            waiter.result();
        }
    }

    /** Wakes the first waiter while the lock is held, by way of a second one that gives up and passes its turn on. */
    private static void makeLose(Lock lock, Background<Void> waiter) {
        long parksBefore = parks(waiter.thread());
        Background<Void> quitter = Background.run(lock::lockInterruptibly).awaitBlocked();
        quitter.thread().interrupt();
        assertThat(quitter.failure()).isInstanceOf(InterruptedException.class);
        eventually("the waiter parks again", () -> parks(waiter.thread()) > parksBefore);
        waiter.awaitBlocked();
    }

    @SuppressWarnings("deprecation") // Thread.threadId is newer than Java 17.
    private static long parks(Thread thread) {
        return ManagementFactory.getThreadMXBean().getThreadInfo(thread.getId()).getWaitedCount();
    }
}
