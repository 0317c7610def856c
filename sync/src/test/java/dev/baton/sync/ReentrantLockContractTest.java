package dev.baton.sync;

import static dev.baton.sync.Locking.queueFor;
import static dev.baton.sync.Locking.runLocked;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.baton.testing.Background;
import dev.baton.testing.Serialization;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.Lock;

/** What {@link ReentrantLock} adds to the lock and condition suites. */
@SuppressWarnings({"LockNotBeforeTry", "WaitNotInLoop"})
class ReentrantLockContractTest {
    private static final class Exposed extends ReentrantLock {
        private static final long serialVersionUID = 1;

        Exposed(boolean fair) {
            super(fair);
        }

        void assertThreads(Thread queued, Condition condition, Thread waiting) {
            assertThat(getOwner()).isSameAs(Thread.currentThread());
            assertThat(getQueuedThreads()).containsExactly(queued);
            assertThat(getWaitingThreads(condition)).containsExactly(waiting);
        }
    }

    @Contract
    void inspectionSeesTheOwnerAndTheWaiters(boolean fair) {
        Exposed lock = new Exposed(fair);
        Condition condition = lock.newCondition();
        Background<Void> waiting =
                Background.run(() -> runLocked(lock, condition::await)).awaitBlocked();
        assertThat(lock.isLocked()).isFalse();
        assertThat(lock.toString()).endsWith("[Unlocked]");
        assertThrows(IllegalMonitorStateException.class, () -> lock.hasWaiters(condition));
        lock.lock();
        lock.lock();
        Background<Void> queued = queueFor(lock);

        lock.assertThreads(queued.thread(), condition, waiting.thread());
        assertThat(lock.isLocked()).isTrue();
        assertThat(lock.getHoldCount()).isEqualTo(2);
        assertThat(Background.call(lock::getHoldCount).result()).isZero();
        assertThat(Background.call(lock::isHeldByCurrentThread).result()).isFalse();
        assertThat(lock.toString())
                .endsWith("[Locked by thread " + Thread.currentThread().getName() + "]");
        assertThrows(NullPointerException.class, () -> lock.hasWaiters(null));
        assertThrows(IllegalArgumentException.class, () -> lock.hasWaiters(new ReentrantLock().newCondition()));

        condition.signal();
        assertThat(lock.hasWaiters(condition)).isFalse();
        assertThat(lock.hasQueuedThread(waiting.thread())).isTrue();
        assertThat(lock.getQueueLength()).isEqualTo(2);
        lock.unlock();
        lock.unlock();
        List.of(queued, waiting).forEach(Background::result);
    }

    @Contract
    void aFairLockPutsItsLastOwnerBehindTheWaiters(boolean readWrite) throws Exception {
        Lock lock = (readWrite ? LockKind.FAIR_WRITE : LockKind.FAIR).create();
        for (int round = 0; round < 20; round++) {
            AtomicBoolean served = new AtomicBoolean();
            lock.lock();
            Background.run(() -> runLocked(lock, () -> served.set(true))).awaitBlocked();
            lock.unlock();
            runLocked(lock, () -> assertThat(served).isTrue());
        }
    }

    @Contract
    void aSerializedSubclassKeepsItsFairnessAndConditions(boolean fair) throws Exception {
        Exposed lock = new Exposed(fair);
        lock.lock();
        Object[] copies = Serialization.copy(new Object[] {lock.newCondition(), lock});
        Condition condition = (Condition) copies[0];
        Exposed copy = (Exposed) copies[1];
        assertThat(copy.isFair()).isEqualTo(fair);
        assertThat(copy.isLocked()).isFalse();
        Background<Void> waiter =
                Background.run(() -> runLocked(copy, condition::await)).awaitBlocked();
        runLocked(copy, condition::signal);
        waiter.result();
    }
}
