package dev.baton.sync;

import static dev.baton.sync.Locking.callLocked;
import static dev.baton.sync.Locking.isAvailable;
import static dev.baton.sync.Locking.queueFor;
import static dev.baton.sync.Locking.runLocked;
import static java.util.concurrent.TimeUnit.DAYS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.baton.testing.Background;
import dev.baton.testing.Serialization;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.locks.AbstractOwnableSynchronizer;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;

/** What is particular to the read-write lock. Its write lock also runs the lock and condition suites. */
@SuppressWarnings({"LockNotBeforeTry", "WaitNotInLoop"})
class ReadWriteLockContractTest {
    private static final class Exposed extends ReentrantReadWriteLock {
        private static final long serialVersionUID = 1;

        Exposed(boolean fair) {
            super(fair);
        }

        void assertQueued(Thread reader, Thread writer) {
            assertThat(getOwner()).isSameAs(Thread.currentThread());
            assertThat(getQueuedReaderThreads()).containsExactly(reader);
            assertThat(getQueuedWriterThreads()).containsExactly(writer);
            assertThat(getQueuedThreads()).containsExactlyInAnyOrder(reader, writer);
        }

        void assertWaiting(Condition condition, Thread waiter) {
            assertThat(getWaitingThreads(condition)).containsExactly(waiter);
        }

        void assertNoOwner() {
            assertThat(getOwner()).isNull();
        }
    }

    /** Reads often beside another hold, which is what makes Baton's lock put later holds in slots. */
    private static void crowd(ReentrantReadWriteLock lock) {
        Background.run(() -> runLocked(lock.readLock(), () -> {
                    for (int read = 0; read < 2_000; read++) {
                        runLocked(lock.readLock(), () -> {});
                    }
                }))
                .result();
    }

    private static void read(ReentrantReadWriteLock lock, boolean crowded) {
        if (crowded) {
            crowd(lock);
        }
        lock.readLock().lock();
    }

    @Contract
    void readersShareAndExcludeWriters(boolean fair, boolean crowded) throws Exception {
        Exposed lock = new Exposed(fair);
        read(lock, crowded);
        lock.assertNoOwner();
        assertThat(isAvailable(lock.readLock())).isTrue();
        assertThat(isAvailable(lock.writeLock())).isFalse();
        assertThat(lock.writeLock().tryLock()).as("upgrade").isFalse();
        assertThat(lock.writeLock().tryLock(1, MILLISECONDS)).as("upgrade").isFalse();
        lock.readLock().unlock();
        assertThat(isAvailable(lock.writeLock())).isTrue();
    }

    @Contract
    void readHoldsAreCountedPerThreadAndPerLock(boolean fair, boolean firstToRead) throws Exception {
        ReentrantReadWriteLock lock = new ReentrantReadWriteLock(fair);
        ReentrantReadWriteLock other = new ReentrantReadWriteLock(fair);
        Background.run(other.readLock()::lock).result();
        other.readLock().lock();
        if (!firstToRead) {
            Background.run(lock.readLock()::lock).result();
        }
        lock.readLock().lock();
        lock.readLock().lockInterruptibly();
        assertThat(lock.readLock().tryLock()).isTrue();
        assertThat(lock.readLock().tryLock(0, DAYS)).isTrue();
        assertThat(lock.getReadLockCount()).isEqualTo(firstToRead ? 4 : 5);
        assertThat(Background.call(lock::getReadHoldCount).result()).isZero();
        assertThat(Background.run(lock.readLock()::unlock).failure()).isInstanceOf(IllegalMonitorStateException.class);
        for (int holds = 4; holds > 0; holds--) {
            assertThat(lock.getReadHoldCount()).isEqualTo(holds);
            lock.readLock().unlock();
        }
        assertThrows(IllegalMonitorStateException.class, lock.readLock()::unlock);
        assertThat(lock.getReadLockCount()).isEqualTo(firstToRead ? 0 : 1);
        assertThat(other.getReadHoldCount()).isOne();
    }

    @Contract
    void downgradingAdmitsQueuedReadersButNoWriter(boolean fair) {
        ReentrantReadWriteLock lock = new ReentrantReadWriteLock(fair);
        lock.writeLock().lock();
        assertThat(isAvailable(lock.readLock())).isFalse();
        Background<Void> reader = queueFor(lock.readLock());
        Background<Void> writer = queueFor(lock.writeLock());
        lock.readLock().lock();
        lock.writeLock().unlock();
        reader.result();
        writer.awaitBlocked();
        assertThat(lock.isWriteLocked()).isFalse();
        lock.readLock().unlock();
        writer.result();
    }

    @Contract
    void queuedReadersEnterTogether(boolean fair) {
        ReentrantReadWriteLock lock = new ReentrantReadWriteLock(fair);
        CyclicBarrier allInside = new CyclicBarrier(3);
        lock.writeLock().lock();
        List<Background<Integer>> readers = Stream.generate(
                        () -> Background.call(() -> callLocked(lock.readLock(), allInside::await))
                                .awaitBlocked())
                .limit(3)
                .toList();
        lock.writeLock().unlock();
        assertThat(readers.stream().map(Background::result)).containsExactlyInAnyOrder(0, 1, 2);
    }

    @Contract
    void aWaitingWriterHoldsBackNewReadersOnly(boolean fair, boolean crowded) throws Exception {
        ReentrantReadWriteLock lock = new ReentrantReadWriteLock(fair);
        read(lock, crowded);
        Background<Void> writer = queueFor(lock.writeLock());
        Background<Boolean> newcomer =
                Background.call(() -> lock.readLock().tryLock(0, DAYS) || lock.getReadHoldCount() > 0);
        assertThat(newcomer.result()).isFalse();
        Background<Void> reader = queueFor(lock.readLock());
        assertThat(isAvailable(lock.readLock())).as("untimed tryLock").isTrue();
        assertThat(callLocked(lock.readLock(), lock::getReadHoldCount)).isEqualTo(2);
        lock.readLock().unlock();
        writer.result();
        reader.result();
    }

    @Contract
    void aWriterThatGivesUpLetsTheReadersBehindItIn(boolean fair, boolean crowded) {
        ReentrantReadWriteLock lock = new ReentrantReadWriteLock(fair);
        read(lock, crowded);
        Background<Void> writer =
                Background.run(lock.writeLock()::lockInterruptibly).awaitBlocked();
        List<Background<Void>> readers = List.of(queueFor(lock.readLock()), queueFor(lock.readLock()));
        writer.thread().interrupt();
        assertThat(writer.failure()).isInstanceOf(InterruptedException.class);
        readers.forEach(Background::result);
    }

    @Contract
    void aWriterQueuesAndParksUntilTheLastReaderOfACrowdLeaves(boolean fair) throws Exception {
        ReentrantReadWriteLock lock = new ReentrantReadWriteLock(fair);
        read(lock, true);
        lock.readLock().lock();
        assertThat(Background.call(() -> lock.writeLock().tryLock(1, MILLISECONDS))
                        .result())
                .isFalse();
        assertThat(lock.hasQueuedThreads()).isFalse();
        crowd(lock);
        Background<Void> writer = queueFor(lock.writeLock());
        assertThat(lock.hasQueuedThread(writer.thread())).isTrue();
        assertThat(LockSupport.getBlocker(writer.thread())).isInstanceOf(AbstractOwnableSynchronizer.class);
        assertThat(lock.isWriteLocked()).isFalse();
        lock.readLock().unlock();
        assertThat(lock.getReadLockCount()).isOne();
        lock.readLock().unlock();
        writer.result();
    }

    @Contract
    void aLockThatACrowdHasLeftIsFree(boolean fair) {
        ReentrantReadWriteLock lock = new ReentrantReadWriteLock(fair);
        read(lock, true);
        lock.readLock().unlock();
        assertThrows(IllegalMonitorStateException.class, lock.readLock()::unlock);
        assertThrows(IllegalMonitorStateException.class, lock.writeLock()::unlock);
        assertThat(lock.getReadHoldCount()).isZero();
        assertThat(lock.writeLock().tryLock()).isTrue();
    }

    @Contract
    void aThreadCanShareManyLocksAndLeaveThemInAnyOrder() {
        List<ReentrantReadWriteLock> locks =
                Stream.generate(ReentrantReadWriteLock::new).limit(20).toList();
        Background.run(() -> locks.forEach(lock -> lock.readLock().lock())).result();
        int[] holds = new int[locks.size()];
        Random random = new Random(1);
        for (int step = 0; step < 5_000; step++) {
            int index = random.nextInt(holds.length);
            ReentrantReadWriteLock lock = locks.get(index);
            if (random.nextInt(3) == 0) {
                lock.readLock().lock();
                holds[index]++;
            } else if (holds[index] > 0) {
                lock.readLock().unlock();
                holds[index]--;
            } else {
                assertThrows(IllegalMonitorStateException.class, lock.readLock()::unlock);
            }
            assertThat(lock.getReadHoldCount()).isEqualTo(holds[index]);
            if (random.nextInt(50) == 0) {
                assertThat(lock.getReadLockCount()).isEqualTo(holds[index] + 1);
            }
        }
    }

    @Contract
    void aReaderCanBeInterruptedOrTimeOut(boolean fair) throws Exception {
        ReentrantReadWriteLock lock = new ReentrantReadWriteLock(fair);
        Background.run(lock.writeLock()::lock).result();
        assertThat(lock.readLock().tryLock(1, MILLISECONDS)).isFalse();
        Background<Void> reader =
                Background.run(lock.readLock()::lockInterruptibly).awaitBlocked();
        reader.thread().interrupt();
        assertThat(reader.failure()).isInstanceOf(InterruptedException.class);
        assertThat(lock.hasQueuedThreads()).isFalse();
        assertThrows(UnsupportedOperationException.class, lock.readLock()::newCondition);
    }

    @Contract
    void inspectionSeesHoldersAndWaiters(boolean fair) {
        Exposed lock = new Exposed(fair);
        Condition condition = lock.writeLock().newCondition();
        Background<Void> waiter = Background.run(() -> runLocked(lock.writeLock(), condition::await))
                .awaitBlocked();
        assertThat(lock.writeLock().toString()).endsWith("[Unlocked]");
        assertThrows(IllegalMonitorStateException.class, () -> lock.hasWaiters(condition));
        lock.writeLock().lock();
        lock.writeLock().lock();
        lock.readLock().lock();
        Background<Void> reader = queueFor(lock.readLock());
        Background<Void> writer = queueFor(lock.writeLock());

        lock.assertQueued(reader.thread(), writer.thread());
        lock.assertWaiting(condition, waiter.thread());
        assertThat(lock.hasWaiters(condition)).isTrue();
        assertThat(lock.getWaitQueueLength(condition)).isOne();
        assertThrows(NullPointerException.class, () -> lock.hasWaiters(null));
        assertThrows(IllegalArgumentException.class, () -> lock.hasWaiters(new ReentrantLock().newCondition()));
        assertThat(lock.getQueueLength()).isEqualTo(2);
        assertThat(lock.hasQueuedThread(reader.thread())).isTrue();
        assertThat(lock.isWriteLockedByCurrentThread()).isTrue();
        assertThat(lock.writeLock().isHeldByCurrentThread()).isTrue();
        assertThat(lock.writeLock().getHoldCount()).isEqualTo(2);
        assertThat(Background.call(lock::getWriteHoldCount).result()).isZero();
        assertThat(lock.toString()).endsWith("[Write locks = 2, Read locks = 1]");
        assertThat(lock.readLock().toString()).endsWith("[Read locks = 1]");
        assertThat(lock.writeLock().toString())
                .endsWith("[Locked by thread " + Thread.currentThread().getName() + "]");

        condition.signal();
        List.of(lock.readLock(), lock.writeLock(), lock.writeLock()).forEach(Lock::unlock);
        List.of(reader, writer, waiter).forEach(Background::result);
    }

    @Contract
    void aSerializedSubclassIsUnlockedAndItsViewsBelongToIt(boolean fair) throws Exception {
        Exposed lock = new Exposed(fair);
        lock.writeLock().lock();
        lock.readLock().lock();
        Object[] copies = Serialization.copy(new Object[] {lock.readLock(), lock, lock.writeLock()});
        Exposed copy = (Exposed) copies[1];
        assertThat(copy.isFair()).isEqualTo(fair);
        assertThat(copy.toString()).endsWith("[Write locks = 0, Read locks = 0]");
        assertThat(copy.readLock()).isSameAs(copies[0]);
        assertThat(copy.writeLock()).isSameAs(copies[2]);
        copy.readLock().lock();
        assertThat(copy.getReadHoldCount()).isOne();
        assertThat(isAvailable(copy.writeLock())).isFalse();
    }

    @Contract
    void readersNeverSeeHalfAWrite(boolean fair) {
        ReentrantReadWriteLock lock = new ReentrantReadWriteLock(fair);
        int[] pair = {0, 0};
        List<Background<Void>> threads = Stream.generate(() -> Background.run(() -> {
                    for (int round = 0; round < 500; round++) {
                        runLocked(lock.writeLock(), () -> {
                            pair[0]++;
                            assertThat(lock.getReadLockCount()).isZero();
                            pair[1]++;
                        });
                        runLocked(lock.readLock(), () -> assertThat(pair[0]).isEqualTo(pair[1]));
                    }
                }))
                .limit(4)
                .toList();
        threads.forEach(Background::result);
        assertThat(pair).containsExactly(2_000, 2_000);
    }
}
