package dev.baton.sync;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.baton.testing.Background;
import dev.baton.testing.ChildJvm;
import java.util.List;
import java.util.concurrent.locks.Condition;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Faults and limits where Baton promises more than JDK 17 does, or where later JDKs differ from it. */
@SuppressWarnings("LockNotBeforeTry")
class FaultTest {
    @ParameterizedTest
    @EnumSource
    void aHookThatThrowsDuringTheReacquireIsReportedWithTheLockHeld(ConditionContractTest.Wait wait) {
        Mutex mutex = new Mutex();
        Condition condition = mutex.new ConditionObject();
        Background<Boolean> waiter = Background.call(() -> {
                    mutex.acquire(1);
                    assertThrows(Mutex.Fault.class, () -> wait.on(condition));
                    return mutex.isHeldExclusively() && mutex.release(1);
                })
                .awaitBlocked();
        mutex.acquire(1);
        mutex.victim.set(waiter.thread());
        condition.signal();
        Background<Void> behind = Background.run(() -> mutex.passThrough(false)).awaitBlocked();
        mutex.release(1);
        assertThat(waiter.result()).as("held after the error").isTrue();
        behind.result();
    }

    @Test
    void aHookThatThrowsDuringTheReacquireLosesNoInterrupt() {
        Mutex mutex = new Mutex();
        Condition condition = mutex.new ConditionObject();
        Background<Boolean> waiter = Background.call(() -> {
                    mutex.acquire(1);
                    assertThrows(Mutex.Fault.class, condition::await);
                    return Thread.interrupted();
                })
                .awaitBlocked();
        mutex.victim.set(waiter.thread());
        waiter.thread().interrupt();
        assertThat(waiter.result()).isTrue();
    }

    @Test
    void aReleaseThatComesBeforeTheAcquirerLeavesTheQueueWakesTheNext() {
        @SuppressWarnings("serial")
        class ReleasedAtOnce extends AbstractQueuedSynchronizer {
            @Override
            protected boolean tryAcquire(int unused) {
                // The release stands for another thread's, made while this waiter is still first in the queue.
                return compareAndSetState(1, 0) && release(1);
            }

            @Override
            protected boolean tryRelease(int unused) {
                setState(1);
                return true;
            }
        }
        ReleasedAtOnce gate = new ReleasedAtOnce();
        Background<Void> first = Background.run(() -> gate.acquire(1)).awaitBlocked();
        Background<Void> second = Background.run(() -> gate.acquire(1)).awaitBlocked();
        gate.release(1);
        first.result();
        second.result();
        assertThat(gate.hasQueuedThreads()).isFalse();
    }

    @Test
    void aFullHeapWedgesNothing() throws Exception {
        assertThat(ChildJvm.run(FullHeap.class, List.of("-Xmx16m", "-XX:+UseSerialGC", "-XX:-UseTLAB")))
                .contains("recovered");
    }

    @Test
    void tenMillionAbandonedWaitsLeaveNothingBehind() throws Exception {
        assertThat(ChildJvm.run(
                        AbandonedWaits.class,
                        List.of(
                                "-Xmx32m",
                                "-XX:+UseSerialGC",
                                "-XX:-StackTraceInThrowable",
                                "-XX:ActiveProcessorCount=1")))
                .contains("10000000 waits abandoned");
    }

    @Test
    void aLargeRequestDoesNotWrapANegativeCount() {
        Semaphore semaphore = new Semaphore(-2);
        assertThat(semaphore.tryAcquire(Integer.MAX_VALUE)).isFalse();
        assertThat(semaphore.availablePermits()).isEqualTo(-2);
    }

    @Test
    void drainingADebtWakesARequestForNothing() {
        Semaphore semaphore = new Semaphore(-1);
        Background<Void> waiter = Background.run(() -> semaphore.acquire(0)).awaitBlocked();
        assertThat(semaphore.drainPermits()).isEqualTo(-1);
        waiter.result();
    }

    @Test
    void aWritersReadHoldSurvivesAWaitDuringWhichOthersRead() throws Exception {
        ReentrantReadWriteLock lock = new ReentrantReadWriteLock();
        Condition condition = lock.writeLock().newCondition();
        lock.writeLock().lock();
        lock.readLock().lock();
        Background.run(() -> {
            Locking.runLocked(lock.readLock(), () -> {});
            Locking.runLocked(lock.writeLock(), condition::signal);
        });
        ConditionContractTest.Wait.UNTIMED.on(condition);
        assertThat(lock.getReadHoldCount()).isOne();
        lock.readLock().unlock();
        lock.writeLock().unlock();
        assertThat(Locking.isAvailable(lock.writeLock())).isTrue();
    }
}
