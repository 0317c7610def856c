package dev.baton.sync;

import static dev.baton.sync.Locking.isAvailable;
import static dev.baton.sync.Locking.runLocked;
import static dev.baton.testing.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.baton.testing.Background;
import java.lang.ref.WeakReference;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.Lock;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledForJreRange;
import org.junit.jupiter.api.condition.JRE;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The read-write lock's limits and memory, which JDK 17 does not share or which depend on how it counts. */
@SuppressWarnings("LockNotBeforeTry")
class ReadWriteLockLimitsTest {
    private final ReentrantReadWriteLock lock = new ReentrantReadWriteLock();

    @Test
    void readsThatMeetMoveToSlotsAndManyWritesEndThat() {
        onAThreadWithSlots(() -> {
            repeat(1_000, this::read);
            assertThat(hasJoinedReaders()).as("after reads that were alone").isFalse();
            readBesideAnotherHold();
            assertThat(hasJoinedReaders()).isTrue();
            repeat(100, () -> {
                write();
                read();
            });
            assertThat(hasJoinedReaders()).isFalse();
        });
    }

    @Test
    void clashesWithFewWritesBetweenThemMoveReadsToSlots() {
        assumeTrue(Runtime.getRuntime().availableProcessors() > 1);
        // A new lock's first waits do not spin, and so do not count.
        for (int round = 0; round < 30 && !lock.sync.favoursSharing(); round++) {
            clash();
        }
        onAThreadWithSlots(() -> {
            read();
            assertThat(hasJoinedReaders()).isTrue();
        });
    }

    @Test
    void clashesWithManyWritesBetweenThemDoNot() {
        repeat(30, () -> {
            repeat(200, this::write);
            clash();
            assertThat(lock.sync.favoursSharing()).isFalse();
        });
    }

    @Test
    void holdsThatOutlastEverySpinBringReadsBackToTheWord() {
        // Until spins are as rare as they get.
        repeat(700, this::clash);
        repeat(300, () -> {
            clash();
            assertThat(lock.sync.favoursSharing()).isFalse();
        });
    }

    @Test
    void oneThreadsHoldsAreCountedAcrossTheWordAndItsSlot() {
        onAThreadWithSlots(() -> {
            repeat(1_000, lock.readLock()::lock);
            assertThat(hasJoinedReaders()).isTrue();
            for (int holds = 1_000; holds > 0; holds--) {
                assertThat(lock.getReadHoldCount()).isEqualTo(holds);
                assertThat(lock.getReadLockCount()).isEqualTo(holds);
                assertThat(lock.writeLock().tryLock()).isFalse();
                lock.readLock().unlock();
            }
            assertThatThrownBy(lock.readLock()::unlock).isInstanceOf(IllegalMonitorStateException.class);
            assertThat(isAvailable(lock.writeLock())).isTrue();
        });
    }

    @Test
    void oneThreadHoldsMoreLocksThanItHasSlots() {
        List<ReentrantReadWriteLock> locks =
                Stream.generate(ReadWriteLockLimitsTest::mostlyRead).limit(20).toList();
        repeat(2, () -> locks.forEach(each -> each.readLock().lock()));
        for (ReentrantReadWriteLock each : locks) {
            assertThat(each.getReadHoldCount()).isEqualTo(2);
            assertThat(each.getReadLockCount()).isEqualTo(2);
            assertThat(isAvailable(each.writeLock())).isFalse();
            repeat(2, each.readLock()::unlock);
            assertThat(isAvailable(each.writeLock())).isTrue();
        }
    }

    @Test
    void aThreadThatEndsKeepsTheHoldInItsSlot() throws Exception {
        ReentrantReadWriteLock held = mostlyRead();
        Thread ended = new Thread(held.readLock()::lock);
        ended.start();
        ended.join();
        assertThat(readHoldsOfThreadWithId(ended.getId(), held)).isOne();
        assertThat(held.getReadLockCount()).isOne();
        assertThat(isAvailable(held.writeLock())).isFalse();
    }

    @Test
    void nobodyWaitsForAWriterThatStallsWhileTheWordIsClosed() {
        onAThreadWithSlots(() -> {
            readBesideAnotherHold();
            assertThat(hasJoinedReaders()).isTrue();
            long closed = word().getLong(lock.sync) | 1L << 31 | 5;
            for (Lock side : List.of(lock.readLock(), lock.writeLock())) {
                word().setLong(lock.sync, closed);
                assertThat(lock.toString()).endsWith("[Write locks = 0, Read locks = 0]");
                assertThat(isAvailable(side)).isTrue();
            }
        });
    }

    @Test
    void aWaitGivesUpAndRestoresManyHoldsOfBothKinds() throws Exception {
        Condition condition = lock.writeLock().newCondition();
        repeat(70_000, lock.writeLock()::lock);
        repeat(80_000, lock.readLock()::lock);
        Background<Void> signaller = Background.run(() -> runLocked(lock.writeLock(), () -> {
            condition.signal();
            assertThat(lock.toString()).endsWith("[Write locks = 1, Read locks = 0]");
        }));
        ConditionContractTest.Wait.UNTIMED.on(condition);
        signaller.result();
        assertThat(lock.toString()).endsWith("[Write locks = 70000, Read locks = 80000]");
        repeat(70_000, lock.writeLock()::unlock);
        repeat(80_000, lock.readLock()::unlock);
        assertThat(isAvailable(lock.writeLock())).isTrue();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void oneHoldTooManyThrowsAndChangesNothing(boolean write) throws Exception {
        Lock view = write ? lock.writeLock() : lock.readLock();
        view.lock();
        // Skips to one hold below the limit, since taking them all would last many seconds.
        if (write) {
            lock.sync.setState(Integer.MAX_VALUE - 2);
        } else {
            word().setLong(lock.sync, Integer.MAX_VALUE - 1);
        }
        view.lock();
        assertThatThrownBy(view::lock).isExactlyInstanceOf(Error.class).hasMessage("Maximum lock count exceeded");
        assertThat(lock.getWriteHoldCount()).isEqualTo(write ? Integer.MAX_VALUE : 0);
        assertThat(lock.getReadLockCount()).isEqualTo(write ? 0 : Integer.MAX_VALUE);
        assertThat(lock.getReadHoldCount()).isEqualTo(write ? 0 : 2);
    }

    @Test
    @EnabledForJreRange(min = JRE.JAVA_21)
    void seventyThousandVirtualThreadsShareTheLock() throws Exception {
        int readers = 70_000;
        CountDownLatch inside = new CountDownLatch(readers);
        CountDownLatch leave = new CountDownLatch(1);
        ExecutorService threads = (ExecutorService)
                Executors.class.getMethod("newVirtualThreadPerTaskExecutor").invoke(null);
        List<Future<Integer>> holdCounts = new ArrayList<>();
        repeat(
                readers,
                () -> holdCounts.add(threads.submit(() -> Locking.callLocked(lock.readLock(), () -> {
                    inside.countDown();
                    leave.await();
                    return lock.getReadHoldCount();
                }))));
        inside.await();
        Background<Void> writer = Locking.queueFor(lock.writeLock());
        assertThat(lock.getReadLockCount()).isEqualTo(readers);
        leave.countDown();
        writer.result();
        for (Future<Integer> holds : holdCounts) {
            assertThat(holds.get()).isOne();
        }
        threads.shutdown();
    }

    @Test
    void threadsWithTheSamePlaceKeepTheirHoldsApart() {
        onAThreadWithSlots(() -> {
            lock.sync.score = ReadWriteState.HIGHEST_SCORE;
            lock.readLock().lock();
            assertThat(readHoldsOfThreadWithId(Thread.currentThread().getId(), lock))
                    .isOne();
            assertThat(lock.getReadHoldCount()).isOne();
            assertThat(lock.getReadLockCount()).isOne();
            lock.readLock().unlock();
        });
    }

    @Test
    void laterReadersWithTheSamePlaceCountTheirHoldsInTheWordApart() {
        onAThreadWithSlots(() -> {
            Background.run(lock.readLock()::lock).result();
            lock.readLock().lock();
            assertThat(readHoldsOfThreadWithId(Thread.currentThread().getId(), lock))
                    .isOne();
            assertThat(lock.getReadHoldCount()).isOne();
            assertThat(lock.getReadLockCount()).isEqualTo(2);
        });
    }

    /** Enough rounds that some of the readers spin before they queue. */
    @Test
    void aReaderThatSpinsInVainQueuesAndHoldsNothing() {
        for (int round = 0; round < 20; round++) {
            lock.sync.score = ReadWriteState.HIGHEST_SCORE;
            clash();
        }
    }

    /** A condition wait that has failed, or found the heap full, comes back as a newcomer. */
    @Test
    void aSpinThatSucceedsTakesEveryHoldThatItWasAskedFor() {
        assumeTrue(Runtime.getRuntime().availableProcessors() > 1);
        barge(/* shared= */ true, ReadWriteSync.ONE_HOLD);
        assertThat(lock.getReadHoldCount()).isOne();
        lock.readLock().unlock();

        barge(/* shared= */ false, ReadWriteSync.ONE_HOLD);
        lock.writeLock().lock();
        lock.readLock().lock();
        assertThat(lock.toString()).endsWith("[Write locks = 2, Read locks = 1]");

        int heldState = lock.sync.getState();
        lock.sync.releaseFully(heldState);
        barge(/* shared= */ false, heldState);
        assertThat(lock.toString()).endsWith("[Write locks = 2, Read locks = 1]");
    }

    @Test
    void onlyTheLastReaderToLeaveASlotWakesTheWriter() {
        lock.sync.score = ReadWriteState.HIGHEST_SCORE;
        onAThreadWithSlots(() -> {
            lock.readLock().lock();
            AtomicReference<Background<Void>> writer = new AtomicReference<>();
            onAThreadWithSlots(() -> {
                lock.readLock().lock();
                writer.set(Locking.queueFor(lock.writeLock()));
                assertThat(lock.sync.tryReleaseShared(ReadWriteSync.ONE_HOLD)).isFalse();
            });
            lock.readLock().unlock();
            writer.get().result();
        });
    }

    @Test
    void aWriterThatSpinsInVainTimesOutAndLeavesTheWordOpen() {
        onAThreadWithSlots(() -> {
            lock.sync.score = ReadWriteState.HIGHEST_SCORE;
            lock.readLock().lock();
            long open = word().getLong(lock.sync);
            for (int round = 0; round < 20; round++) {
                assertThat(Background.call(() -> lock.writeLock().tryLock(1, TimeUnit.MILLISECONDS))
                                .result())
                        .isFalse();
                assertThat(word().getLong(lock.sync)).isEqualTo(open);
            }
            lock.readLock().unlock();
            assertThat(isAvailable(lock.writeLock())).isTrue();
        });
    }

    @Test
    void aWriterBehindAWaiterThatGivesUpIsWokenByAReleaseFromASlot() {
        onAThreadWithSlots(() -> {
            lock.sync.score = ReadWriteState.HIGHEST_SCORE;
            lock.readLock().lock();
            Background<Void> firstWriter =
                    Background.run(lock.writeLock()::lockInterruptibly).awaitBlocked();
            Background<Void> reader = Locking.queueFor(lock.readLock());
            Background<Void> secondWriter = Locking.queueFor(lock.writeLock());
            firstWriter.thread().interrupt();
            assertThat(firstWriter.failure()).isInstanceOf(InterruptedException.class);
            reader.result();
            lock.readLock().unlock();
            secondWriter.result();
        });
    }

    @Test
    void aThreadsIdMayChangeWhileItReads() throws Exception {
        ReentrantReadWriteLock busy = mostlyRead();
        AtomicInteger ids = new AtomicInteger();
        FutureTask<Integer> reads = new FutureTask<>(() -> {
            repeat(3, busy.readLock()::lock);
            int holds = busy.getReadHoldCount();
            repeat(3, busy.readLock()::unlock);
            return holds;
        });
        new Thread(reads) {
            @Override
            public long getId() {
                return ids.incrementAndGet();
            }
        }.start();
        assertThat(reads.get()).isEqualTo(3);
        assertThat(isAvailable(busy.writeLock())).isTrue();
    }

    @Test
    void aLaterReaderHoldsManyLocksInTheirWords() {
        List<ReentrantReadWriteLock> locks =
                Stream.generate(ReentrantReadWriteLock::new).limit(20).toList();
        Background.run(() -> locks.forEach(each -> each.readLock().lock())).result();
        repeat(2, () -> locks.forEach(each -> each.readLock().lock()));
        for (ReentrantReadWriteLock each : locks) {
            each.readLock().lock();
            assertThat(each.getReadHoldCount()).isEqualTo(3);
            repeat(3, each.readLock()::unlock);
            assertThatThrownBy(each.readLock()::unlock).isInstanceOf(IllegalMonitorStateException.class);
            assertThat(each.getReadLockCount()).isOne();
        }
    }

    @Test
    void aLockKeepsNoFormerReaderAlive() {
        readBesideAnotherHold();
        awaitCollection(List.of(new WeakReference<>(readOnAnotherThread())));
        assertThat(lock.getReadLockCount()).isZero();
    }

    @Test
    void aReaderKeepsNoLockAliveEvenIfItStillHoldsIt() {
        // On a thread of its own, whose slots these holds fill for good.
        Background.run(() -> awaitCollection(Stream.generate(ReadWriteLockLimitsTest::abandonHeldLock)
                        .limit(20)
                        .toList()))
                .result();
    }

    /** Reads on a new thread whose slots would be those of the thread with that id. */
    private static int readHoldsOfThreadWithId(long id, ReentrantReadWriteLock lock) throws Exception {
        FutureTask<Integer> holds = new FutureTask<>(() -> Locking.callLocked(lock.readLock(), lock::getReadHoldCount));
        Stream.generate(() -> new Thread(holds))
                .filter(thread -> (thread.getId() - id) % 1_024 == 0)
                .findFirst()
                .orElseThrow()
                .start();
        return holds.get();
    }

    private boolean hasJoinedReaders() throws ReflectiveOperationException {
        return word().getLong(lock.sync) >>> Integer.SIZE != 0;
    }

    private static Field word() throws NoSuchFieldException {
        Field word = ReadWriteState.class.getDeclaredField("word");
        word.setAccessible(true);
        return word;
    }

    /** Any one thread may find its places in the table taken, for example by holds that other tests have abandoned. */
    private static void onAThreadWithSlots(Background.Action action) {
        eventually(
                "a thread has slots",
                () -> Background.call(() -> {
                            boolean hasSlots = LongStream.range(0, 4).allMatch(id -> ReaderSlot.ownOrNew(id) != null);
                            if (hasSlots) {
                                action.run();
                            }
                            return hasSlots;
                        })
                        .result());
    }

    private static ReentrantReadWriteLock mostlyRead() {
        ReentrantReadWriteLock fresh = new ReentrantReadWriteLock();
        fresh.sync.score = ReadWriteState.HIGHEST_SCORE;
        return fresh;
    }

    private void read() {
        lock.readLock().lock();
        lock.readLock().unlock();
    }

    private void readBesideAnotherHold() {
        lock.readLock().lock();
        repeat(200, this::read);
        lock.readLock().unlock();
    }

    private void write() {
        lock.writeLock().lock();
        lock.writeLock().unlock();
    }

    /** A new lock's first waits do not spin. */
    private void barge(boolean shared, int argument) {
        lock.sync.score = ReadWriteState.HIGHEST_SCORE;
        eventually(
                "a spin is due", () -> lock.sync.tryBarge(new Acquirer(lock.sync, shared, argument), Long.MAX_VALUE));
    }

    private void clash() {
        lock.writeLock().lock();
        Background<Void> reader = Locking.queueFor(lock.readLock());
        assertThat(lock.getReadLockCount()).isZero();
        lock.writeLock().unlock();
        reader.result();
    }

    private Thread readOnAnotherThread() {
        Background<Void> reader = Background.run(() -> runLocked(lock.readLock(), () -> {}));
        reader.result();
        return reader.thread();
    }

    private static WeakReference<ReadWriteSync> abandonHeldLock() {
        ReentrantReadWriteLock abandoned = mostlyRead();
        abandoned.readLock().lock();
        return new WeakReference<>(abandoned.sync);
    }

    private static void awaitCollection(List<? extends WeakReference<?>> references) {
        eventually("all are collected", () -> {
            System.gc();
            return references.stream().allMatch(reference -> reference.refersTo(null));
        });
    }

    private static void repeat(int times, Runnable action) {
        for (int time = 0; time < times; time++) {
            action.run();
        }
    }
}
