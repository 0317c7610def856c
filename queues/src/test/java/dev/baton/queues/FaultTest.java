package dev.baton.queues;

import static java.util.concurrent.TimeUnit.DAYS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.baton.testing.Background;
import dev.baton.testing.ChildJvm;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Faults that need a JVM with a small heap, or a pool with no threads to spare. */
class FaultTest {
    private static final List<String> SMALL_HEAP = List.of("-Xmx32m", "-XX:+UseSerialGC");

    private final ForkJoinPool noSpares =
            new ForkJoinPool(1, ForkJoinPool.defaultForkJoinWorkerThreadFactory, null, false, 1, 1, 1, null, 1, DAYS);

    @AfterEach
    void stopPool() {
        noSpares.shutdownNow();
    }

    @Test
    void aFullHeapLosesNoElementAndWedgesNoQueue() throws Exception {
        assertThat(ChildJvm.run(FullHeap.class, List.of("-Xmx8m", "-XX:+UseSerialGC")))
                .contains("survived");
    }

    @Test
    void theFirstFairWaitEverMadeSurvivesAFullHeap() throws Exception {
        assertThat(ChildJvm.run(FirstFairWait.class, List.of("-Xmx8m", "-XX:+UseSerialGC")))
                .contains("null, then 7");
    }

    @ParameterizedTest
    @ValueSource(strings = {"true", "false"})
    void theFirstPollEverMadeSurvivesAFullHeap(String fair) throws Exception {
        assertThat(ChildJvm.run(FirstPoll.class, List.of("-Xmx8m", "-XX:+UseSerialGC"), fair))
                .contains("polled 7");
    }

    @Test
    void theFirstWithdrawalEverMadeSurvivesAFullHeap() throws Exception {
        assertThat(ChildJvm.run(FirstWithdrawal.class, List.of("-Xmx16m", "-XX:+UseSerialGC", "-XX:-UseTLAB")))
                .contains("withdrawn");
    }

    @Test
    void waitingLeavesTheCommonPoolToBeConfigured() throws Exception {
        assertThat(ChildJvm.run(LateSettings.class, List.of())).contains("parallelism 37");
    }

    @Test
    void tenMillionAbandonedWaitsLeaveNothingBehind() throws Exception {
        assertThat(ChildJvm.run(AbandonedWaits.class, SMALL_HEAP)).contains("10000000 waits");
    }

    @ParameterizedTest
    @EnumSource(names = {"SYNCHRONOUS", "FAIR_SYNCHRONOUS"})
    void aHandOffThatAForkJoinPoolRefusesToWaitForSwallowsNoElement(QueueKind kind) {
        BlockingQueue<Integer> queue = kind.create(1);
        Future<Integer> refused = noSpares.submit(queue::take);
        assertThatThrownBy(() -> refused.get(20, SECONDS)).hasRootCauseInstanceOf(RejectedExecutionException.class);
        assertThat(queue.offer(7)).isFalse();
    }

    @ParameterizedTest
    @MethodSource(QueueKind.OUR_BUFFERED)
    void aBufferedQueueWaitsEvenIfAForkJoinPoolHasNoSpare(QueueKind kind) throws Exception {
        BlockingQueue<Integer> queue = kind.create(1);
        Future<Integer> consumer = Queues.blockOn(noSpares, queue::take);
        queue.add(7);
        assertThat(consumer.get(20, SECONDS)).isEqualTo(7);
    }

    static final class LateSettings {
        public static void main(String[] arguments) throws InterruptedException {
            for (BlockingQueue<Integer> queue : List.<BlockingQueue<Integer>>of(
                    new LinkedBlockingQueue<>(), new ArrayBlockingQueue<>(1), new SynchronousQueue<>())) {
                queue.poll(1, MILLISECONDS);
            }
            System.setProperty("java.util.concurrent.ForkJoinPool.common.parallelism", "37");
            System.out.println("parallelism " + ForkJoinPool.getCommonPoolParallelism());
        }
    }

    /** Interrupts a consumer while nothing can be allocated, with no path run beforehand. */
    static final class FirstWithdrawal {
        public static void main(String[] arguments) throws InterruptedException {
            SynchronousQueue<Integer> queue = new SynchronousQueue<>();
            Thread consumer = Background.call(queue::take).awaitBlocked().thread();
            FullHeap.fillHeap();
            consumer.interrupt();
            consumer.join();
            FullHeap.ballast = null;
            assertThat(queue.offer(1)).as("an offer with no consumer left").isFalse();
            System.out.println("withdrawn");
        }
    }

    static final class FirstPoll {
        public static void main(String[] arguments) {
            BlockingQueue<Integer> queue = new ArrayBlockingQueue<>(1, Boolean.parseBoolean(arguments[0]), List.of(7));
            FullHeap.fillHeap();
            Integer polled = queue.poll();
            FullHeap.ballast = null;
            System.out.println("polled " + polled);
        }
    }

    static final class FirstFairWait {
        public static void main(String[] arguments) throws InterruptedException {
            BlockingQueue<Integer> queue = new ArrayBlockingQueue<>(1, true);
            // Loads the classes, but does not wait.
            queue.poll(0, MILLISECONDS);
            FullHeap.fillHeap();
            Integer awaitedInVain = queue.poll(20, MILLISECONDS);
            FullHeap.ballast = null;
            queue.put(7);
            System.out.println(awaitedInVain + ", then " + queue.take());
        }
    }

    /** Calls every queue while nothing can be allocated, then frees the heap and checks what is in them. */
    static final class FullHeap {
        private static final int ITEMS = 2_000;
        private static Object[] ballast;

        public static void main(String[] arguments) throws InterruptedException {
            Integer[] items = Queues.range(0, ITEMS).toArray(new Integer[0]);
            BlockingQueue<Integer> growing = new LinkedBlockingQueue<>();
            List<BlockingQueue<Integer>> awaited = new ArrayList<>();
            for (QueueKind kind : QueueKind.ours()) {
                BlockingQueue<Integer> queue = kind.create(1);
                // Loading a class and linking a call both allocate, so each path runs once beforehand.
                Background<Integer> consumer = Background.call(queue::take).awaitBlocked();
                queue.put(0);
                consumer.result();
                queue.poll(1, MILLISECONDS);
                awaited.add(queue);
            }

            BlockingQueue<Integer> neverAwaited = new ArrayBlockingQueue<>(1_000, false, Queues.range(0, 10));
            new ArrayBlockingQueue<>(1_000, false, Queues.range(0, 10)).poll();

            BlockingQueue<Integer> empty = new LinkedBlockingQueue<>();
            BlockingQueue<Integer> emptyDeque = new LinkedBlockingDeque<>();

            fillHeap();
            int accepted = putUntilOutOfMemory(growing, items);
            Integer polled = neverAwaited.poll();
            for (int index = 0; index < awaited.size(); index++) {
                try {
                    awaited.get(index).poll(1, MILLISECONDS);
                } catch (OutOfMemoryError expected) {
                    // A hand-off needs its waiter, and so may fail, provided that it leaves no trace.
                }
            }
            Integer awaitedInVain = empty.poll(1, MILLISECONDS);
            Integer awaitedUnderOneLock = emptyDeque.poll(1, MILLISECONDS);
            ballast = null;

            assertThat(awaitedInVain).isNull();
            assertThat(awaitedUnderOneLock).isNull();
            assertThat(polled).isZero();
            assertThat(accepted).as("puts before one failed").isLessThan(ITEMS);
            assertThat(growing.size()).isEqualTo(accepted);
            Background.run(() -> growing.addAll(Queues.range(accepted, ITEMS))).result();
            assertThat(Queues.take(growing, ITEMS)).containsExactly(items);
            for (BlockingQueue<Integer> queue : awaited) {
                Background<Integer> consumer = Background.call(queue::take).awaitBlocked();
                queue.put(7);
                assertThat(consumer.result()).isEqualTo(7);
            }
            System.out.println("survived");
        }

        private static int putUntilOutOfMemory(BlockingQueue<Integer> queue, Integer[] items)
                throws InterruptedException {
            int accepted = 0;
            try {
                while (accepted < items.length) {
                    queue.put(items[accepted]);
                    accepted++;
                }
            } catch (OutOfMemoryError expected) {
                // The count tells the caller that this happened.
            }
            return accepted;
        }

        private static void fillHeap() {
            for (int length = 1 << 16; length > 0; length /= 4) {
                try {
                    while (true) {
                        Object[] block = new Object[length];
                        block[0] = ballast;
                        ballast = block;
                    }
                } catch (OutOfMemoryError expected) {
                    // Smaller blocks fill the gaps.
                }
            }
        }
    }

    /** Abandons waits on both sides of every queue, behind a waiter that stays: 16 bytes each would fill the heap. */
    static final class AbandonedWaits {
        private static final int TIMED_OUT = 999_900;
        private static final int INTERRUPTED = 100;

        public static void main(String[] arguments) throws InterruptedException {
            List<BlockingQueue<Integer>> kept = new ArrayList<>();
            long waits = 0;
            for (QueueKind kind : QueueKind.ours()) {
                BlockingQueue<Integer> empty = kind.create(1);
                BlockingQueue<Integer> full = kind.full(1);
                kept.addAll(List.of(empty, full));
                Background<Integer> consumer = Background.call(empty::take).awaitBlocked();
                Background<Void> producer = Background.run(() -> full.put(7)).awaitBlocked();
                for (int round = 0; round < TIMED_OUT; round++) {
                    waits += empty.poll(1, NANOSECONDS) == null ? 1 : 0;
                    waits += full.offer(9, 1, NANOSECONDS) ? 0 : 1;
                }
                waits += interruptedWaits(empty::take) + interruptedWaits(() -> full.put(9));
                empty.put(7);
                assertThat(consumer.result()).isEqualTo(7);
                assertThat(full.take()).isNotEqualTo(9);
                producer.result();
            }
            System.out.println(waits + " waits on " + kept.size() + " queues");
        }

        private static int interruptedWaits(Background.Action wait) {
            for (int round = 0; round < INTERRUPTED; round++) {
                Background<Void> waiter = Background.run(wait).awaitBlocked();
                waiter.thread().interrupt();
                assertThat(waiter.failure()).isInstanceOf(InterruptedException.class);
            }
            return INTERRUPTED;
        }
    }
}
