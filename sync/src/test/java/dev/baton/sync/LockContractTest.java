package dev.baton.sync;

import static dev.baton.sync.Locking.callLocked;
import static dev.baton.sync.Locking.isAvailable;
import static dev.baton.sync.Locking.queueFor;
import static dev.baton.sync.Locking.runLocked;
import static java.util.concurrent.TimeUnit.DAYS;
import static java.util.concurrent.TimeUnit.MICROSECONDS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.baton.testing.Background;
import dev.baton.testing.Eventually;
import dev.baton.testing.Serialization;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;

/** What every exclusive, reentrant lock promises. */
@SuppressWarnings("LockNotBeforeTry")
class LockContractTest {
    @Contract
    void staysHeldUntilEveryHoldIsReleased(LockKind kind) throws Exception {
        Lock lock = kind.create();
        lock.lock();
        lock.lockInterruptibly();
        assertThat(lock.tryLock()).isTrue();
        assertThat(lock.tryLock(0, DAYS)).isTrue();
        for (int holds = 4; holds > 0; holds--) {
            assertThat(isAvailable(lock)).isFalse();
            lock.unlock();
        }
        assertThat(isAvailable(lock)).isTrue();
    }

    @Contract
    void onlyTheOwnerMayUnlock(LockKind kind) {
        Lock lock = kind.create();
        assertThrows(IllegalMonitorStateException.class, lock::unlock);
        lock.lock();
        assertThat(Background.run(lock::unlock).failure()).isInstanceOf(IllegalMonitorStateException.class);
        assertThat(isAvailable(lock)).isFalse();
    }

    @Contract
    void waitersAcquireInArrivalOrder(LockKind kind) {
        Lock lock = kind.create();
        List<Integer> order = new ArrayList<>();
        lock.lock();
        List<Background<Boolean>> waiters = IntStream.range(0, 4)
                .mapToObj(id -> Background.call(() -> callLocked(lock, () -> order.add(id)))
                        .awaitBlocked())
                .toList();
        lock.unlock();
        waiters.forEach(Background::result);
        assertThat(order).containsExactly(0, 1, 2, 3);
    }

    @Contract
    void theOwnerReentersAheadOfWaiters(LockKind kind) throws Exception {
        Lock lock = kind.create();
        lock.lock();
        Background<Void> waiter = queueFor(lock);
        runLocked(lock, () -> assertThat(waiter.isDone()).isFalse());
        lock.unlock();
        waiter.result();
    }

    @Contract
    void lockWaitsThroughAnInterruptAndKeepsTheStatus(LockKind kind) {
        Lock lock = kind.create();
        lock.lock();
        Background<Boolean> waiter =
                Background.call(() -> callLocked(lock, Thread::interrupted)).awaitBlocked();
        waiter.thread().interrupt();
        Eventually.eventually("the waiter takes note", () -> !waiter.thread().isInterrupted());
        waiter.awaitBlocked();
        lock.unlock();
        assertThat(waiter.result()).isTrue();
    }

    @Contract
    void aPendingInterruptThrowsEvenIfTheLockIsFree(LockKind kind) {
        Lock lock = kind.create();
        Thread.currentThread().interrupt();
        assertThrows(InterruptedException.class, lock::lockInterruptibly);
        assertThat(Thread.interrupted()).isFalse();
        Thread.currentThread().interrupt();
        assertThrows(InterruptedException.class, () -> lock.tryLock(0, DAYS));
        assertThat(Thread.interrupted()).isFalse();
        assertThat(isAvailable(lock)).isTrue();
    }

    @Contract
    void anInterruptedWaiterLeavesAndTheOthersStillAcquire(LockKind kind, boolean timed) {
        for (int position = 0; position < 3; position++) {
            Lock lock = kind.create();
            lock.lock();
            List<Background<Void>> others = new ArrayList<>();
            while (others.size() < position) {
                others.add(queueFor(lock));
            }
            Background<Boolean> quitter = Background.call(() -> {
                        assertThrows(
                                InterruptedException.class,
                                timed ? () -> lock.tryLock(Long.MAX_VALUE, DAYS) : lock::lockInterruptibly);
                        return Thread.interrupted();
                    })
                    .awaitBlocked();
            while (others.size() < 2) {
                others.add(queueFor(lock));
            }
            quitter.thread().interrupt();
            assertThat(quitter.result()).as("interrupt status").isFalse();
            lock.unlock();
            others.forEach(Background::result);
        }
    }

    @Contract
    void aTimedAttemptFailsNoEarlierThanAsked(LockKind kind) throws Exception {
        Lock lock = kind.create();
        Background.run(lock::lock).result();
        assertThat(lock.tryLock(Long.MIN_VALUE, NANOSECONDS)).isFalse();
        long start = System.nanoTime();
        assertThat(lock.tryLock(5, MILLISECONDS)).isFalse();
        assertThat(System.nanoTime() - start).isGreaterThanOrEqualTo(MILLISECONDS.toNanos(5));
        assertThrows(NullPointerException.class, () -> lock.tryLock(1, null));
    }

    @Contract
    void aTimedAttemptSucceedsOnRelease(LockKind kind) {
        Lock lock = kind.create();
        lock.lock();
        Background<Boolean> waiter =
                Background.call(() -> lock.tryLock(Long.MAX_VALUE, NANOSECONDS)).awaitBlocked();
        lock.unlock();
        assertThat(waiter.result()).isTrue();
    }

    @Contract
    void aSerializedCopyIsUnlocked(LockKind kind) throws Exception {
        Lock lock = kind.create();
        lock.lock();
        Background<Void> waiter = queueFor(lock);
        assertThat(isAvailable(Serialization.copy(lock))).isTrue();
        lock.unlock();
        waiter.result();
    }

    @Contract
    void noUpdateIsLostWhileWaitersTimeOut(LockKind kind) {
        Lock lock = kind.create();
        int[] counter = {0};
        List<Background<Void>> threads = IntStream.range(0, 4)
                .mapToObj(seed -> Background.run(() -> {
                    Random random = new Random(seed);
                    for (int round = 0; round < 1_000; round++) {
                        if (random.nextBoolean() || !lock.tryLock(random.nextInt(20), MICROSECONDS)) {
                            lock.lock();
                        }
                        int seen = counter[0];
                        if (round % 200 == 0) {
                            LockSupport.parkNanos(1); // Makes the others queue.
                        }
                        counter[0] = seen + 1;
                        lock.unlock();
                    }
                }))
                .toList();
        threads.forEach(Background::result);
        assertThat(counter[0]).isEqualTo(4_000);
    }
}
