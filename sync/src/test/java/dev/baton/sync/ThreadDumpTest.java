package dev.baton.sync;

import static dev.baton.sync.Locking.runLocked;
import static dev.baton.testing.Eventually.eventually;
import static java.util.concurrent.TimeUnit.DAYS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.testing.Background;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadInfo;
import java.lang.management.ThreadMXBean;
import java.util.List;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.LockSupport;

/** What {@code jstack} and the JVM's deadlock detector see. */
@SuppressWarnings({"LockNotBeforeTry", "WaitNotInLoop", "deprecation"}) // Thread.threadId is newer than Java 17.
class ThreadDumpTest {
    private static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();

    private static ThreadInfo dump(Thread thread) {
        return THREADS.getThreadInfo(new long[] {thread.getId()}, false, true)[0];
    }

    @Contract
    void aBlockedThreadNamesTheLockAndItsOwner(LockKind kind, boolean timed) {
        Lock lock = kind.create();
        lock.lock();
        Background<Void> waiter = Background.run(
                        timed ? () -> assertThat(lock.tryLock(1, DAYS)).isTrue() : lock::lock)
                .awaitBlocked();
        ThreadInfo blocked = THREADS.getThreadInfo(waiter.thread().getId());
        assertThat(blocked.getThreadState()).isEqualTo(timed ? Thread.State.TIMED_WAITING : Thread.State.WAITING);
        assertThat(blocked.getLockName()).contains(kind.name().startsWith("FAIR") ? "$FairSync@" : "$NonfairSync@");
        assertThat(blocked.getLockOwnerId()).isEqualTo(Thread.currentThread().getId());
        if (!timed) {
            assertThat(dump(Thread.currentThread()).getLockedSynchronizers())
                    .extracting(Object::toString)
                    .contains(blocked.getLockName());
        }
        lock.unlock();
        waiter.result();
    }

    @Contract
    void aConditionWaitNamesTheCondition(ConditionContractTest.Wait wait) throws Exception {
        Lock lock = new ReentrantLock();
        Condition condition = lock.newCondition();
        Background<Object> waiter = Background.call(() -> {
                    runLocked(lock, () -> wait.on(condition));
                    return LockSupport.getBlocker(Thread.currentThread());
                })
                .awaitBlocked();
        assertThat(LockSupport.getBlocker(waiter.thread())).isSameAs(condition);
        assertThat(waiter.thread().getState())
                .isEqualTo(
                        wait == ConditionContractTest.Wait.UNTIMED ? Thread.State.WAITING : Thread.State.TIMED_WAITING);
        runLocked(lock, condition::signal);
        assertThat(waiter.result()).as("blocker left behind").isNull();
    }

    @Contract
    void theJvmFindsADeadlock(LockKind kind) {
        Lock left = kind.create();
        Lock right = kind.create();
        CyclicBarrier bothHoldOne = new CyclicBarrier(2);
        List<Thread> threads = List.of(takeBoth(left, right, bothHoldOne), takeBoth(right, left, bothHoldOne));
        try {
            eventually("the deadlock is found", () -> THREADS.findDeadlockedThreads() != null);
            assertThat(THREADS.findDeadlockedThreads())
                    .containsExactlyInAnyOrder(
                            threads.get(0).getId(), threads.get(1).getId());
        } finally {
            threads.forEach(Thread::interrupt);
            eventually("the threads end", () -> threads.stream().noneMatch(Thread::isAlive));
        }
    }

    private static Thread takeBoth(Lock first, Lock second, CyclicBarrier bothHoldOne) {
        return Background.run(() -> runLocked(first, () -> {
                    bothHoldOne.await();
                    second.lockInterruptibly();
                }))
                .thread();
    }
}
