package dev.baton.queues;

import static dev.baton.testing.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.testing.Background;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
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
        Runnable poller = () -> {
            while (!done.get()) {
                try {
                    assertThat(queue.poll(200, TimeUnit.MICROSECONDS)).isNull();
                } catch (InterruptedException expected) {
                    // And again.
                }
            }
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
