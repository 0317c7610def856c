package dev.baton.queues;

import static dev.baton.testing.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.testing.Background;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledForJreRange;
import org.junit.jupiter.api.condition.JRE;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Whom the buffered queues wake, and what a thread dump shows meanwhile. */
class WaitingTest {
    @ParameterizedTest
    @EnumSource(names = {"LINKED", "ARRAY"})
    void theLongestWaitingConsumerIsWokenFirst(QueueKind kind) {
        BlockingQueue<Integer> queue = kind.create(1);
        List<Background<Integer>> consumers = new ArrayList<>();
        for (int index = 0; index < 3; index++) {
            consumers.add(Background.call(queue::take).awaitBlocked());
        }
        for (int index = 0; index < 3; index++) {
            queue.add(index);
            assertThat(consumers.get(index).result()).isEqualTo(index);
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"LINKED", "ARRAY", "FAIR_ARRAY"})
    void anElementWinsOverALaterInterrupt(QueueKind kind) {
        for (int round = 0; round < 20; round++) {
            BlockingQueue<Integer> queue = kind.create(1);
            Background<Integer> consumer = Background.call(queue::take).awaitBlocked();
            queue.add(7);
            consumer.thread().interrupt();
            assertThat(consumer.result()).isEqualTo(7);
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"LINKED", "ARRAY", "FAIR_ARRAY"})
    void anInterruptedConsumerLeavesAnEarlierOneItsElement(QueueKind kind) {
        for (int round = 0; round < 20; round++) {
            BlockingQueue<Integer> queue = kind.create(1);
            Background<Integer> earlier = Background.call(queue::take).awaitBlocked();
            Background<Integer> interrupted = Background.call(queue::take).awaitBlocked();
            interrupted.thread().interrupt();
            queue.add(7);
            assertThat(interrupted.failure()).isInstanceOf(InterruptedException.class);
            assertThat(earlier.result()).isEqualTo(7);
        }
    }

    @Test
    void aFairQueueServesASleeperAndThenThoseAtItsLockInOrder() {
        ArrayBlockingQueue<Integer> queue = new ArrayBlockingQueue<>(3, true);
        Storage storage = Storage.ring(3, true);
        queue.initialize(storage);
        List<Background<Integer>> consumers = new ArrayList<>();
        consumers.add(Background.call(queue::take).awaitBlocked());
        storage.takeEnd.acquire(1);
        Storage.enqueue(storage.putEnd, 0);
        consumers.add(Background.call(queue::take).awaitBlocked());
        consumers.add(Background.call(queue::take).awaitBlocked());
        storage.takeEnd.release(1);
        assertThat(consumers.get(0).result()).isZero();
        for (int index = 1; index < 3; index++) {
            queue.add(index);
            assertThat(consumers.get(index).result()).isEqualTo(index);
        }
    }

    @Test
    void aTimedDrainAtAFairLockCanBeInterruptedWhileASignalIsDue() {
        ArrayBlockingQueue<Integer> queue = new ArrayBlockingQueue<>(3, true);
        Storage storage = Storage.ring(3, true);
        queue.initialize(storage);
        Background<Integer> sleeper = Background.call(queue::take).awaitBlocked();
        storage.takeEnd.acquire(1);
        Storage.enqueue(storage.putEnd, 0);
        Background<Integer> drainer = Background.call(() -> queue.drainTo(new ArrayList<>(), 1, 1, TimeUnit.DAYS));
        drainer.awaitBlocked().thread().interrupt();
        assertThat(drainer.failure()).isInstanceOf(InterruptedException.class);
        storage.takeEnd.release(1);
        queue.add(1);
        assertThat(sleeper.result()).isZero();
    }

    /** The element is gone by the time that the woken consumer gets the lock, which is after its whole time-out. */
    @Test
    void aTimeOutCountsTheWaitForTheLock() {
        LinkedBlockingQueue<Integer> queue = new LinkedBlockingQueue<>();
        End takeEnd = storageOf(queue).takeEnd;
        long patience = TimeUnit.MILLISECONDS.toNanos(200);
        takeEnd.acquire(1);
        Background<Integer> consumer = Background.call(() -> queue.poll(patience, TimeUnit.NANOSECONDS))
                .awaitBlocked();
        long over = System.nanoTime() + patience;
        queue.add(1);
        eventually("its time is up", () -> takeEnd.hasQueuedThreads() && System.nanoTime() - over > 0);
        queue.clear();
        takeEnd.release(1);
        eventually("it has had the lock", () -> !takeEnd.hasQueuedThreads() && takeEnd.owner == null);
        queue.add(2);
        assertThat(consumer.result()).isNull();
    }

    @Test
    void aWokenConsumerWakesNoOtherBeforeItHasHadItsTurn() {
        LinkedBlockingQueue<Integer> queue = new LinkedBlockingQueue<>();
        End takeEnd = storageOf(queue).takeEnd;
        List<Background<Integer>> consumers = new ArrayList<>();
        for (int index = 0; index < 10; index++) {
            consumers.add(Background.call(queue::take).awaitBlocked());
        }
        takeEnd.acquire(1);
        queue.addAll(List.of(0, 1));
        eventually("the first wants the lock", takeEnd::hasQueuedThreads);
        assertThat(takeEnd.getQueuedThreads()).containsExactly(consumers.get(0).thread());
        takeEnd.release(1);
        for (int index = 0; index < 10; index++) {
            assertThat(consumers.get(index).result()).isEqualTo(index);
            if (index > 0) {
                queue.add(index + 1);
            }
        }
    }

    @Test
    void threadsThatBackOffOvertakeAWaiterOnlySoOften() {
        LinkedBlockingQueue<Integer> queue = new LinkedBlockingQueue<>();
        Storage storage = storageOf(queue);
        UnfairCondition notEmpty = (UnfairCondition) storage.takeEnd.condition;
        Background<Integer> consumer = Background.call(queue::take).awaitBlocked();
        assertThat(IntStream.range(0, 1_000).filter(wait -> notEmpty.shouldBackOff()))
                .hasSize(32);
        queue.add(7);
        assertThat(consumer.result()).isEqualTo(7);
    }

    @Test
    void aFairQueuesWaiterComesFirstEvenBeforeItIsSignalled() {
        ArrayBlockingQueue<Integer> queue = new ArrayBlockingQueue<>(1, true);
        Storage storage = Storage.ring(1, true);
        queue.initialize(storage);
        Background<Integer> consumer = Background.call(queue::take).awaitBlocked();
        Storage.enqueue(storage.putEnd, 7);
        assertThat(queue.poll()).isNull();
        assertThat(consumer.result()).isEqualTo(7);
    }

    @Test
    void aSinkThatThrowsACheckedExceptionStrandsNobody() {
        LinkedBlockingQueue<Integer> queue = new LinkedBlockingQueue<>();
        Background<Integer> drainer = Background.call(() -> queue.drainTo(new FailingSink(), 1, 1, TimeUnit.DAYS))
                .awaitBlocked();
        Background<Integer> consumer = Background.call(queue::take).awaitBlocked();
        queue.add(7);
        assertThat(drainer.failure()).isInstanceOf(IOException.class);
        assertThat(consumer.result()).isEqualTo(7);
    }

    @Test
    void aSinkThatWaitsOnItsOwnQueueLetsEarlierWaitersGoFirst() {
        LinkedBlockingQueue<Integer> queue = new LinkedBlockingQueue<>();
        End takeEnd = storageOf(queue).takeEnd;
        Background<Integer> earlier = Background.call(queue::take).awaitBlocked();
        Background<Integer> holder = Background.call(() -> {
                    takeEnd.acquire(1);
                    try {
                        return queue.take();
                    } finally {
                        takeEnd.release(1);
                    }
                })
                .awaitBlocked();
        queue.add(1);
        assertThat(earlier.result()).isEqualTo(1);
        queue.add(2);
        assertThat(holder.result()).isEqualTo(2);
    }

    /** Gives the queue new storage, whose ends a test can hold as a slow sink would. */
    private static Storage storageOf(LinkedBlockingQueue<Integer> queue) {
        Storage storage = Storage.chain(Integer.MAX_VALUE);
        queue.initialize(storage);
        return storage;
    }

    /** As other JVM languages may write one. */
    @SuppressWarnings("serial")
    private static final class FailingSink extends ArrayList<Integer> {
        @Override
        public boolean add(Integer element) {
            return FailingSink.<RuntimeException>fail(new IOException());
        }

        @SuppressWarnings("unchecked")
        private static <T extends Throwable> boolean fail(Throwable failure) throws T {
            throw (T) failure;
        }
    }

    @Test
    void signalsThatRaceLeaveAFairQueuesWaitersInOrder() {
        for (int round = 0; round < 50; round++) {
            BlockingQueue<Integer> queue = new ArrayBlockingQueue<>(2, true);
            List<Background<Integer>> consumers = new ArrayList<>();
            for (int index = 0; index < 5; index++) {
                consumers.add(Background.call(queue::take).awaitBlocked());
            }
            List.of(Background.run(() -> queue.put(0)), Background.run(() -> queue.put(0)))
                    .forEach(Background::result);
            consumers.subList(0, 2).forEach(Background::result);
            for (int index = 2; index < 5; index++) {
                queue.add(index);
                assertThat(consumers.get(index).result()).isEqualTo(index);
            }
        }
    }

    @Test
    @EnabledForJreRange(min = JRE.JAVA_21)
    void interruptingVirtualThreadsThatPollHangsNobody() throws Exception {
        BlockingQueue<Integer> queue = new LinkedBlockingQueue<>();
        AtomicBoolean done = new AtomicBoolean();
        AtomicInteger endedWell = new AtomicInteger();
        Runnable poller = () -> {
            while (!done.get()) {
                try {
                    assertThat(queue.poll(200, TimeUnit.MICROSECONDS)).isNull();
                } catch (InterruptedException expected) {
                    // And again.
                }
            }
            endedWell.incrementAndGet();
        };
        List<Thread> pollers = new ArrayList<>();
        for (int index = 0; index < 200; index++) {
            pollers.add((Thread)
                    Thread.class.getMethod("startVirtualThread", Runnable.class).invoke(null, poller));
        }
        for (int round = 0; round < 20_000; round++) {
            pollers.get(round * 7 % pollers.size()).interrupt();
            LockSupport.parkNanos(round % 10 == 0 ? 1_000_000 : 0);
        }
        done.set(true);
        eventually("all end", () -> pollers.stream().noneMatch(Thread::isAlive));
        assertThat(endedWell).hasValue(pollers.size());
    }

    @Test
    void anIdleConsumersStackIsShort() {
        BlockingQueue<Integer> queue = new LinkedBlockingQueue<>();
        Background<Integer> consumer = Background.call(queue::take).awaitBlocked();
        assertThat(consumer.thread().getStackTrace())
                .filteredOn(frame -> frame.getClassName().matches("dev\\.baton\\.(sync|queues)\\.(?!WaitingTest).*"))
                .hasSizeBetween(1, 6);
        queue.add(1);
        consumer.result();
    }

    @Test
    @SuppressWarnings({"serial", "deprecation"}) // Thread.threadId is newer than Java 17.
    void aThreadDumpNamesWhoHoldsAnEndWhileASinkRuns() {
        BlockingQueue<Integer> queue = new LinkedBlockingQueue<>(List.of(1, 2));
        CountDownLatch resume = new CountDownLatch(1);
        List<Integer> sink = new ArrayList<>() {
            @Override
            public boolean add(Integer element) {
                return Background.run(resume::await).result() == null;
            }
        };
        Background<Integer> drainer =
                Background.call(() -> queue.drainTo(sink, 1)).awaitBlocked();
        Background<Integer> consumer = Background.call(queue::take);
        eventually(
                "the drainer is shown as the owner",
                () -> drainer.thread().getId()
                        == ManagementFactory.getThreadMXBean()
                                .getThreadInfo(consumer.thread().getId())
                                .getLockOwnerId());
        resume.countDown();
        assertThat(consumer.result()).isEqualTo(2);
    }
}
