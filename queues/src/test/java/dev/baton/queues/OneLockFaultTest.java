package dev.baton.queues;

import static dev.baton.queues.Queues.blockedConsumers;
import static dev.baton.queues.Queues.range;
import static java.util.concurrent.TimeUnit.DAYS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.baton.testing.Background;
import dev.baton.testing.ChildJvm;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Random;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Delayed;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The one-lock queues beside user code that throws or calls back, and at the end of the stack. */
class OneLockFaultTest {
    /** How many more calls of {@code compareTo} or {@code getDelay} succeed. Negative for all of them. */
    private final AtomicInteger callsBeforeFailure = new AtomicInteger(-1);

    private final class Fragile implements Delayed {
        final int rank;

        Fragile(int rank) {
            this.rank = rank;
        }

        @Override
        public long getDelay(TimeUnit unit) {
            failIfDue();
            return 0;
        }

        @Override
        public int compareTo(Delayed other) {
            failIfDue();
            return Integer.compare(rank, ((Fragile) other).rank);
        }

        private void failIfDue() {
            if (callsBeforeFailure.getAndDecrement() == 0) {
                throw new ArithmeticException("planned");
            }
        }
    }

    private static BlockingQueue<Fragile> heap(boolean delay) {
        return delay ? new DelayQueue<>() : new PriorityBlockingQueue<>();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aFailureAtAnyComparisonLosesAndRepeatsNothing(boolean delay) {
        List<Fragile> all =
                new ArrayList<>(range(0, 90).stream().map(Fragile::new).toList());
        Collections.shuffle(all, new Random(1));
        List<Fragile> outside = new ArrayList<>();
        List<Consumer<BlockingQueue<Fragile>>> calls = List.of(
                queue -> outside.removeIf(queue::offer),
                queue -> outside.add(queue.poll()),
                queue -> queue.drainTo(outside, 3),
                queue -> outside.add(queue.remove(all.get(3)) ? all.get(3) : null),
                queue -> outside.add(queue.removeIf(all.get(3)::equals) ? all.get(3) : null));
        for (Consumer<BlockingQueue<Fragile>> call : calls) {
            boolean failed = true;
            for (int successes = 0; failed; successes++) {
                BlockingQueue<Fragile> queue = heap(delay);
                queue.addAll(all);
                outside.clear();
                outside.add(queue.remove());
                callsBeforeFailure.set(successes);
                try {
                    call.accept(queue);
                    failed = false;
                    assertThat(successes).isPositive();
                } catch (ArithmeticException planned) {
                    assertThat(Background.call(queue::size).result()).isEqualTo(all.size() - outside.size());
                }
                callsBeforeFailure.set(-1);
                List<Fragile> rest = new ArrayList<>();
                queue.drainTo(rest);
                assertThat(rest).isSorted();
                rest.addAll(outside);
                assertThat(rest.stream().map(element -> element.rank).sorted()).isEqualTo(range(0, all.size()));
            }
        }
    }

    @Test
    void aWokenConsumerWhoseGetDelayThrowsWakesTheNext() {
        BlockingQueue<Fragile> queue = new DelayQueue<>();
        List<Background<Fragile>> consumers = blockedConsumers(queue, 2);
        callsBeforeFailure.set(0);
        queue.add(new Fragile(7));
        assertThat(consumers.get(0).failure()).isInstanceOf(ArithmeticException.class);
        assertThat(consumers.get(1).result().rank).isEqualTo(7);
    }

    @Test
    void aWokenConsumerWhoseComparisonThrowsWakesTheNext() {
        PriorityBlockingQueue<Fragile> queue = new PriorityBlockingQueue<>();
        List<Background<Fragile>> consumers = blockedConsumers(queue, 4);
        // Holding the lock makes all three arrive before any consumer looks.
        queue.lock.lock();
        try {
            range(0, 3).forEach(rank -> queue.add(new Fragile(rank)));
            callsBeforeFailure.set(0);
        } finally {
            queue.lock.unlock();
        }
        assertThat(consumers.get(0).failure()).isInstanceOf(ArithmeticException.class);
        assertThat(Queues.results(consumers.subList(1, 4)))
                .extracting(element -> element.rank)
                .containsExactlyInAnyOrder(0, 1, 2);
    }

    @ParameterizedTest
    @EnumSource(names = {"DEQUE", "PRIORITY", "DELAY"})
    void aSinkThatThrowsLeavesTheRestInOrder(QueueKind kind) throws InterruptedException {
        BlockingQueue<Integer> queue = kind.full(50);
        assertThatIllegalStateException().isThrownBy(() -> queue.drainTo(QueueKind.JDK_ARRAY.create(2)));
        assertThat(Queues.take(queue, 48)).isEqualTo(range(2, 50));
    }

    @ParameterizedTest
    @EnumSource(names = {"DEQUE", "PRIORITY", "DELAY"})
    void aSinkThatTakesFromTheQueueLosesNothing(QueueKind kind) {
        BlockingQueue<Integer> queue = kind.full(50);
        List<Integer> stolen = new ArrayList<>();
        List<Integer> drained = new ArrayList<>() {
            @Override
            public boolean add(Integer element) {
                stolen.add(queue.poll());
                return super.add(element);
            }
        };
        queue.drainTo(drained);
        stolen.addAll(drained);
        assertThat(stolen).hasSameElementsAs(range(0, 50));
    }

    @ParameterizedTest
    @EnumSource(names = {"DEQUE", "PRIORITY"})
    void anEqualsMayThrowOrClearTheQueue(QueueKind kind) {
        BlockingQueue<Integer> queue = kind.full(50);
        Object throwing = equalsThat(() -> {
            throw new ArithmeticException("planned");
        });
        assertThatThrownBy(() -> queue.contains(throwing)).isInstanceOf(ArithmeticException.class);
        assertThatThrownBy(() -> queue.remove(throwing)).isInstanceOf(ArithmeticException.class);
        assertThat(Background.call(queue::size).result()).isEqualTo(50);
        assertThat(queue.remove(equalsThat(queue::clear))).isFalse();
        queue.add(7);
        assertThat(queue).containsExactly(7);
    }

    @SuppressWarnings("EqualsHashCode")
    private static Object equalsThat(Runnable effect) {
        return new Object() {
            @Override
            public boolean equals(Object other) {
                effect.run();
                return true;
            }
        };
    }

    @ParameterizedTest
    @EnumSource(names = {"DEQUE", "PRIORITY"})
    void aFilterMayChangeTheQueue(QueueKind kind) {
        Collection<Integer> queue = kind.full(4);
        queue.removeIf(element -> element == 2 && queue.remove(3) && queue.add(9));
        assertThat(queue).containsExactlyInAnyOrder(0, 1, 9);
    }

    @Test
    void aDelayQueuesStreamSurvivesAChangeAsItStarts() {
        BlockingQueue<Fragile> queue = new DelayQueue<>(List.of(new Fragile(1), new Fragile(2))) {
            @Override
            public Iterator<Fragile> iterator() {
                Iterator<Fragile> snapshot = super.iterator();
                clear();
                return snapshot;
            }
        };
        assertThat(queue.stream().toList()).hasSize(2);
    }

    /** Interpreted, since compiled code checks the stack once for many inlined calls. */
    @Test
    void aStackOverflowLeavesEveryQueueUnlockedAndWhole() throws Exception {
        assertThat(ChildJvm.run(Overflow.class, List.of("-Xint", "-Xss256k"))).contains("survived");
    }

    /** Makes a call at each depth on the way back from an overflow, so that it overflows at each of its own calls. */
    @SuppressWarnings({"ReturnValueIgnored", "InfiniteRecursion"})
    static final class Overflow {
        private static final int MOST_SUCCESSES = 20;
        private static int successes;

        public static void main(String[] arguments) throws Exception {
            for (QueueKind kind : List.of(QueueKind.DEQUE, QueueKind.PRIORITY, QueueKind.DELAY)) {
                BlockingQueue<Integer> queue = kind.create(10_000);
                List<Background.Action> calls = List.of(
                        () -> queue.offer(7),
                        () -> queue.put(7),
                        () -> queue.offer(7, 1, DAYS),
                        queue::poll,
                        queue::take,
                        () -> queue.poll(1, DAYS),
                        () -> queue.remove(50),
                        () -> queue.drainTo(new ArrayList<>(), 1),
                        queue::peek,
                        queue::size,
                        queue::toArray,
                        queue::clear);
                for (Background.Action call : calls) {
                    queue.addAll(range(0, 100));
                    call.run(); // Loads its classes.
                    successes = 0;
                    descend(call);
                    int size = Background.call(queue::size).result();
                    List<Integer> left = Queues.take(queue, size);
                    assertThat(left).doesNotContainNull();
                    assertThat(queue.toArray()).isEmpty();
                    if (kind != QueueKind.DEQUE) {
                        assertThat(left).isSorted();
                    }
                }
            }
            System.out.println("survived");
        }

        private static void descend(Background.Action call) throws Exception {
            try {
                descend(call);
            } catch (StackOverflowError expected) {
                // The caller tries with one frame more to spare.
            }
            if (successes < MOST_SUCCESSES) {
                call.run();
                successes++;
            }
        }
    }
}
