package dev.baton.sync;

import static dev.baton.sync.Locking.callLocked;
import static dev.baton.sync.Locking.isAvailable;
import static dev.baton.sync.Locking.runLocked;
import static dev.baton.testing.Eventually.eventually;
import static java.util.concurrent.TimeUnit.DAYS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.baton.testing.Background;
import java.util.ArrayList;
import java.util.Date;
import java.util.List;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ForkJoinTask;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;

@SuppressWarnings({"LockNotBeforeTry", "WaitNotInLoop", "JavaUtilDate"})
class ConditionContractTest {
    /** The interruptible waits, each with the longest time limit that it accepts. */
    enum Wait {
        UNTIMED,
        NANOS,
        TIMED,
        UNTIL;

        /** Returns whether the wait reported a signal. */
        boolean on(Condition condition) throws InterruptedException {
            return switch (this) {
                case UNTIMED -> {
                    condition.await();
                    yield true;
                }
                case NANOS -> condition.awaitNanos(Long.MAX_VALUE) > 0;
                case TIMED -> condition.await(Long.MAX_VALUE, DAYS);
                case UNTIL -> condition.awaitUntil(new Date(Long.MAX_VALUE));
            };
        }
    }

    private static Background<Boolean> startWaiting(Lock lock, Condition condition, Wait wait) {
        return Background.call(() -> callLocked(lock, () -> wait.on(condition))).awaitBlocked();
    }

    @Contract
    void everyCallNeedsTheLock(LockKind kind, Wait wait) {
        Lock lock = kind.create();
        Condition condition = lock.newCondition();
        Background.run(lock::lock).result();
        assertThrows(IllegalMonitorStateException.class, () -> wait.on(condition));
        assertThrows(IllegalMonitorStateException.class, condition::awaitUninterruptibly);
        assertThrows(IllegalMonitorStateException.class, condition::signal);
        assertThrows(IllegalMonitorStateException.class, condition::signalAll);
    }

    @Contract
    void aWaitReleasesEveryHoldAndRestoresThem(LockKind kind, Wait wait) throws Exception {
        Lock lock = kind.create();
        Condition condition = lock.newCondition();
        Background<Boolean> waiter = Background.call(() -> {
                    boolean signalled = callLocked(lock, () -> callLocked(lock, () -> wait.on(condition)));
                    assertThrows(IllegalMonitorStateException.class, lock::unlock);
                    return signalled;
                })
                .awaitBlocked();
        runLocked(lock, condition::signal);
        assertThat(waiter.result()).isTrue();
    }

    @Contract
    void waitersWakeInArrivalOrder(LockKind kind, boolean allAtOnce) throws Exception {
        Lock lock = kind.create();
        Condition condition = lock.newCondition();
        List<Integer> order = new ArrayList<>();
        List<Background<Void>> waiters = IntStream.range(0, 3)
                .mapToObj(id -> Background.run(() -> runLocked(lock, () -> {
                            condition.await();
                            order.add(id);
                        }))
                        .awaitBlocked())
                .toList();
        if (allAtOnce) {
            runLocked(lock, condition::signalAll);
        }
        for (Background<Void> waiter : waiters) {
            if (!allAtOnce) {
                waiter.awaitBlocked();
                runLocked(lock, condition::signal);
            }
            waiter.result();
        }
        assertThat(order).containsExactly(0, 1, 2);
    }

    /** Waits this short and this many are signalled before they park. */
    @Contract
    void aBusyBufferLosesNoWakeUpNorHoldAndOnlyABargingLockReordersIt(LockKind kind, boolean allAtOnce) {
        Lock lock = kind.create();
        var buffer = new Object() {
            int items;
        };
        Line producers = new Line(lock.newCondition());
        Line consumers = new Line(lock.newCondition());
        List<Background<Void>> threads = IntStream.of(1, -1, 1, -1, 1, -1)
                .mapToObj(step -> Background.run(() -> {
                    for (int move = 0; move < 1_000; move++) {
                        runLocked(
                                lock,
                                () -> runLocked(lock, () -> {
                                    while (buffer.items == (step > 0 ? 2 : 0)) {
                                        (step > 0 ? producers : consumers).await();
                                    }
                                    buffer.items += step;
                                    (step > 0 ? consumers : producers).signal(allAtOnce);
                                }));
                    }
                }))
                .toList();
        threads.forEach(Background::result);
        assertThat(buffer.items).isZero();
        assertThat(isAvailable(lock)).isTrue();
        if (kind != LockKind.BARGING) {
            assertThat(producers.outOfTurn + consumers.outOfTurn).isZero();
        }
    }

    /** Counts the waits that end before an earlier one. */
    private static final class Line {
        private final Condition condition;
        private int begun;
        private int ended;
        int outOfTurn;

        Line(Condition condition) {
            this.condition = condition;
        }

        void await() throws InterruptedException {
            int turn = begun++;
            condition.await();
            outOfTurn += turn == ended++ ? 0 : 1;
        }

        void signal(boolean all) {
            if (all) {
                condition.signalAll();
            } else {
                condition.signal();
            }
        }
    }

    @Contract
    void aPendingInterruptThrowsWithTheLockHeld(LockKind kind, Wait wait) {
        Lock lock = kind.create();
        lock.lock();
        Thread.currentThread().interrupt();
        assertThrows(InterruptedException.class, () -> wait.on(lock.newCondition()));
        assertThat(Thread.interrupted()).isFalse();
        assertThat(isAvailable(lock)).isFalse();
    }

    @Contract
    void anInterruptBeforeTheSignalThrowsAndTheSignalGoesToTheNextWaiter(Wait wait) {
        ReentrantLock lock = new ReentrantLock();
        Condition condition = lock.newCondition();
        Background<Boolean> first = Background.call(() -> callLocked(lock, () -> {
                    assertThrows(InterruptedException.class, () -> wait.on(condition));
                    return Thread.interrupted();
                }))
                .awaitBlocked();
        Background<Boolean> second = startWaiting(lock, condition, wait);
        lock.lock();
        first.thread().interrupt();
        eventually("the first waiter queues for the lock", () -> lock.hasQueuedThread(first.thread()));
        assertThat(lock.getWaitQueueLength(condition)).isOne();
        condition.signal();
        lock.unlock();
        assertThat(first.result()).as("interrupt status").isFalse();
        assertThat(second.result()).isTrue();
    }

    @Contract
    void anInterruptAfterTheSignalOnlySetsTheStatus(LockKind kind, Wait wait) throws Exception {
        Lock lock = kind.create();
        Condition condition = lock.newCondition();
        Background<Boolean> waiter = Background.call(
                        () -> callLocked(lock, () -> wait.on(condition) && Thread.interrupted()))
                .awaitBlocked();
        runLocked(lock, () -> {
            condition.signal();
            waiter.thread().interrupt();
        });
        assertThat(waiter.result()).isTrue();
    }

    @Contract
    void anUninterruptibleWaitOutlastsAnInterrupt(LockKind kind) throws Exception {
        Lock lock = kind.create();
        Condition condition = lock.newCondition();
        Background<Boolean> waiter = Background.call(() -> callLocked(lock, () -> {
                    condition.awaitUninterruptibly();
                    return Thread.interrupted();
                }))
                .awaitBlocked();
        waiter.thread().interrupt();
        eventually("the waiter takes note", () -> !waiter.thread().isInterrupted());
        waiter.awaitBlocked();
        runLocked(lock, condition::signal);
        assertThat(waiter.result()).isTrue();
    }

    @Contract
    void timedWaitsExpireAndIgnoreAnEarlierSignal(LockKind kind) throws Exception {
        Lock lock = kind.create();
        Condition condition = lock.newCondition();
        lock.lock();
        condition.signal();
        long start = System.nanoTime();
        assertThat(condition.await(2, MILLISECONDS)).isFalse();
        assertThat(condition.awaitNanos(2_000_000)).isNotPositive();
        assertThat(System.nanoTime() - start).isGreaterThanOrEqualTo(4_000_000);
        Date deadline = new Date(System.currentTimeMillis() + 3);
        assertThat(condition.awaitUntil(deadline)).isFalse();
        assertThat(System.currentTimeMillis()).isGreaterThanOrEqualTo(deadline.getTime());
        assertThat(condition.awaitNanos(Long.MIN_VALUE)).isNotPositive();
        assertThat(condition.await(Long.MIN_VALUE, DAYS)).isFalse();
        assertThat(condition.awaitUntil(new Date(Long.MIN_VALUE))).isFalse();
        assertThrows(NullPointerException.class, () -> condition.awaitUntil(null));
        assertThrows(NullPointerException.class, () -> condition.await(1, null));
        assertThat(isAvailable(lock)).isFalse();
    }

    @Contract
    void aWaiterThatLeavesDoesNotUnlinkItsNeighbours(LockKind kind) throws Exception {
        for (int position = 0; position < 3; position++) {
            Lock lock = kind.create();
            Condition condition = lock.newCondition();
            List<Background<Boolean>> waiters = new ArrayList<>();
            while (waiters.size() < 3) {
                waiters.add(startWaiting(lock, condition, Wait.UNTIMED));
            }
            Background<Boolean> quitter = waiters.remove(position);
            quitter.thread().interrupt();
            assertThat(quitter.failure()).isInstanceOf(InterruptedException.class);
            waiters.add(startWaiting(lock, condition, Wait.UNTIMED));
            runLocked(lock, condition::signalAll);
            waiters.forEach(Background::result);
        }
    }

    @Contract
    void aWaitHandsTheLockToAQueuedThread(LockKind kind) throws Exception {
        Lock lock = kind.create();
        Condition condition = lock.newCondition();
        lock.lock();
        Background.run(() -> runLocked(lock, condition::signal)).awaitBlocked();
        assertThat(condition.await(20, TimeUnit.SECONDS)).isTrue();
    }

    @Contract
    void anUntimedWaitDoesNotStarveAForkJoinPool(boolean interruptible) throws Exception {
        ReentrantLock lock = new ReentrantLock();
        Condition condition = lock.newCondition();
        ForkJoinPool pool = new ForkJoinPool(1);
        try {
            Future<?> waiter = pool.submit(() -> {
                runLocked(lock, interruptible ? condition::await : condition::awaitUninterruptibly);
                return null;
            });
            while (!callLocked(lock, () -> lock.hasWaiters(condition))) {
                LockSupport.parkNanos(100_000);
            }
            Future<?> signaller = pool.submit(() -> {
                runLocked(lock, condition::signal);
                return null;
            });
            assertThat(signaller).succeedsWithin(20, TimeUnit.SECONDS);
            assertThat(waiter).succeedsWithin(20, TimeUnit.SECONDS);
        } finally {
            pool.shutdownNow();
        }
    }

    /** The thread factory runs between the waiter's last look and its park, and may use up the permit of an unpark. */
    @Contract
    void aSignalIsNotLostWhileAForkJoinPoolStartsASpareThread() {
        Lock lock = new ReentrantLock();
        Condition condition = lock.newCondition();
        ForkJoinPool.ForkJoinWorkerThreadFactory parksOnce = owner -> {
            if (ForkJoinTask.inForkJoinPool() && isAvailable(lock)) {
                Background.run(() -> runLocked(lock, condition::signal)).result();
                LockSupport.parkNanos(1);
            }
            return ForkJoinPool.defaultForkJoinWorkerThreadFactory.newThread(owner);
        };
        ForkJoinPool pool = new ForkJoinPool(1, parksOnce, null, false);
        try {
            // Not the pool's own future, whose get may run the task on the calling thread.
            FutureTask<Boolean> waiter = new FutureTask<>(() -> callLocked(lock, () -> Wait.UNTIMED.on(condition)));
            pool.execute(waiter);
            assertThat(waiter).succeedsWithin(20, TimeUnit.SECONDS);
        } finally {
            pool.shutdownNow();
        }
    }
}
