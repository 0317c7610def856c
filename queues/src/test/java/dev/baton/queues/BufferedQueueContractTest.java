package dev.baton.queues;

import static dev.baton.queues.Queues.blockedProducers;
import static dev.baton.queues.Queues.range;
import static dev.baton.testing.Eventually.eventually;
import static java.util.concurrent.TimeUnit.DAYS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatNullPointerException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assumptions.assumeThat;

import dev.baton.testing.Background;
import dev.baton.testing.Serialization;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Iterator;
import java.util.List;
import java.util.Spliterator;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What a queue with a buffer adds to {@link BlockingQueueContractTest}. */
@ParameterizedClass
@MethodSource(QueueKind.BUFFERED)
class BufferedQueueContractTest {
    private final QueueKind kind;
    private final BlockingQueue<Integer> queue;

    BufferedQueueContractTest(QueueKind kind) {
        this.kind = kind;
        queue = kind.full(4);
    }

    @Test
    void constructorsRejectBadArguments() {
        assertThatIllegalArgumentException().isThrownBy(() -> kind.create(0));
        assertThatIllegalArgumentException().isThrownBy(() -> kind.create(-1));
        assertThatNullPointerException().isThrownBy(() -> kind.copyOf(2, null));
        assertThatNullPointerException().isThrownBy(() -> kind.copyOf(2, Arrays.asList(1, null)));
    }

    @Test
    void theCopyingConstructorKeepsOrderAndCapacity() {
        BlockingQueue<Integer> copy = kind.copyOf(300, range(0, 300));
        assertThat(copy).containsExactlyElementsOf(range(0, 300));
        if (!kind.name().endsWith("ARRAY")) {
            assertThat(copy.remainingCapacity()).isEqualTo(Integer.MAX_VALUE - 300);
        } else {
            assertThat(copy.remainingCapacity()).isZero();
            assertThatIllegalArgumentException().isThrownBy(() -> kind.copyOf(2, range(0, 3)));
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 31, 32, 33, 64, 65, 1000})
    void capacityIsExactOnEveryLap(int capacity) {
        BlockingQueue<Integer> sized = kind.full(capacity);
        for (int next = capacity; next < 3 * capacity + 2; next++) {
            assertThat(sized.offer(-1)).isFalse();
            assertThat(sized.size()).isEqualTo(capacity);
            assertThat(sized.poll()).isEqualTo(next - capacity);
            assertThat(sized.remainingCapacity()).isOne();
            assertThat(sized.offer(next)).isTrue();
        }
    }

    @Test
    void blockingCallsNoticeAnInterruptEvenIfTheyNeedNotWait() {
        assumeThat(kind).as("the deques notice it only if they wait").isNotIn(QueueKind.DEQUE, QueueKind.JDK_DEQUE);
        queue.remove();
        List<Background.Action> calls =
                List.of(queue::take, () -> queue.poll(1, DAYS), () -> queue.put(9), () -> queue.offer(9, 1, DAYS));
        for (Background.Action call : calls) {
            Thread.currentThread().interrupt();
            assertThatThrownBy(call::run).isInstanceOf(InterruptedException.class);
        }
        assertThat(queue).containsExactly(1, 2, 3);
    }

    @Test
    void everyWayOfMakingRoomWakesAsManyProducersAsFit() {
        assertWakes(4, Collection::clear);
        assertWakes(4, full -> full.drainTo(new ArrayList<>()));
        assertWakes(2, full -> full.drainTo(new ArrayList<>(), 2));
        assertWakes(1, full -> full.remove(0));
        assertWakes(1, full -> full.remove(2));
        assertWakes(1, full -> full.remove(3));
        assertWakes(1, full -> {
            Iterator<Integer> iterator = full.iterator();
            iterator.next();
            iterator.next();
            iterator.remove();
        });
    }

    @Test
    void bulkRemovalWakesAsManyProducersAsFit() {
        assumeThat(kind).as("the JDK's array queue leaves them blocked").isNotEqualTo(QueueKind.JDK_ARRAY);
        assertWakes(2, full -> full.removeIf(element -> element == 1 || element == 2));
        assertWakes(3, full -> full.removeAll(List.of(0, 1, 3)));
        assertWakes(3, full -> full.retainAll(List.of(1, 10, 11, 12)));
    }

    private void assertWakes(int count, Consumer<BlockingQueue<Integer>> makeRoom) {
        BlockingQueue<Integer> full = kind.full(4);
        List<Background<Void>> producers = blockedProducers(full, range(10, 10 + count));
        makeRoom.accept(full);
        producers.forEach(Background::result);
        assertThat(full).hasSize(4).containsAll(range(10, 10 + count));
    }

    /** The thief has to beat a waking thread to the lock, which it does in most rounds. */
    @Test
    void aWokenConsumerThatIsRobbedAndTimesOutDoesNotStrandTheNext() {
        for (int round = 0; round < 5; round++) {
            BlockingQueue<Integer> empty = kind.create(2);
            AtomicLong deadline = new AtomicLong();
            Collection<Integer> slowThief = new ArrayList<>() {
                @Override
                public boolean add(Integer element) {
                    eventually("the time-out passes", () -> System.nanoTime() - deadline.get() > 0);
                    return super.add(element);
                }
            };
            Background<Integer> timed = Background.call(() -> empty.poll(20, MILLISECONDS));
            eventually("it waits", () -> timed.isDone() || timed.thread().getState() == Thread.State.TIMED_WAITING);
            deadline.set(System.nanoTime() + MILLISECONDS.toNanos(20));
            Background<Integer> next = Background.call(empty::take).awaitBlocked();
            empty.add(1);
            empty.drainTo(slowThief);
            timed.result();
            empty.add(2);
            assertThat(next.result()).isIn(1, 2);
        }
    }

    @Test
    void drainToHonoursItsLimit() {
        List<Integer> drained = new ArrayList<>();
        assertThat(queue.drainTo(drained, -1)).isZero();
        assertThat(queue.drainTo(drained, 0)).isZero();
        assertThat(queue.drainTo(drained, 3)).isEqualTo(3);
        assertThat(queue.drainTo(drained, 3)).isOne();
        assertThat(drained).isEqualTo(range(0, 4));
    }

    @Test
    void drainToAFailingTargetLosesNoElementAndStrandsNoProducer() {
        List<Background<Void>> producers = blockedProducers(queue, List.of(4, 5));
        BlockingQueue<Integer> roomForTwo = kind.create(2);
        assertThatIllegalStateException().isThrownBy(() -> queue.drainTo(roomForTwo));
        producers.forEach(Background::result);
        assertThat(roomForTwo).containsExactly(0, 1);
        assertThat(queue).startsWith(2, 3).containsExactlyInAnyOrder(2, 3, 4, 5);
    }

    @Test
    void aThrowingFilterLeavesTheQueueUsable() {
        assertThatThrownBy(() -> queue.removeIf(element -> 6 / (2 - element) == 6))
                .isInstanceOf(ArithmeticException.class);
        assertThat(Background.call(() -> List.copyOf(queue)).result()).isIn(List.of(0, 1, 2, 3), List.of(0, 2, 3));
    }

    @Test
    void aFilterMayReadTheQueue() {
        assertThat(queue.removeIf(element -> element % 2 == 1 && queue.contains(element - 1) && !queue.isEmpty()))
                .isTrue();
        assertThat(queue).containsExactly(0, 2);
    }

    @Test
    void removeTakesTheFirstOfEqualElements() {
        BlockingQueue<Integer> repeats = kind.copyOf(4, List.of(1000, 2, 1000, 3));
        assertThat(repeats.remove(1000)).isTrue();
        assertThat(repeats).containsExactly(2, 1000, 3);
    }

    @Test
    void anIteratorRemovesItsOwnOccurrenceOfARepeatedElement() {
        BlockingQueue<Integer> repeats = kind.copyOf(5, List.of(1, 2, 3, 1, 4));
        Iterator<Integer> iterator = repeats.iterator();
        range(0, 4).forEach(step -> iterator.next());
        repeats.remove(2);
        iterator.remove();
        assertThat(repeats).containsExactly(1, 3, 4);
    }

    @Test
    void anIteratorDoesNotRemoveAnElementThatLeftAndCameBack() {
        Iterator<Integer> iterator = queue.iterator();
        queue.add(iterator.next().equals(queue.remove()) ? 0 : -1);
        iterator.remove();
        assertThat(queue).containsExactly(1, 2, 3, 0);
    }

    @Test
    void anIteratorKeepsThePromiseOfHasNext() {
        Iterator<Integer> iterator = queue.iterator();
        assertThat(iterator.hasNext()).isTrue();
        queue.clear();
        assertThat(iterator.next()).isZero();
        assertThat(iterator.hasNext()).isFalse();
    }

    @Test
    void spliteratorsAreConcurrentOrderedAndLateBinding() {
        Spliterator<Integer> spliterator = queue.spliterator();
        assertThat(spliterator.characteristics())
                .isEqualTo(Spliterator.CONCURRENT | Spliterator.ORDERED | Spliterator.NONNULL);
        queue.remove();
        queue.add(4);
        List<Integer> seen = new ArrayList<>();
        spliterator.forEachRemaining(seen::add);
        assertThat(seen).isEqualTo(range(1, 5));
        assertThat(kind.full(5_000).parallelStream().toList()).isEqualTo(range(0, 5_000));
    }

    @Test
    @SuppressWarnings("CollectionAddedToSelf")
    void toStringSurvivesAQueueThatHoldsItself() {
        BlockingQueue<Object> holder = kind.create(2);
        holder.add("a");
        holder.add(holder);
        assertThat(holder.toString()).isEqualTo("[a, (this Collection)]");
    }

    @Test
    void aDeserializedQueueKeepsElementsAndCapacityAndStillBlocks() throws Exception {
        queue.add(queue.remove() + 4);
        BlockingQueue<Integer> copy = Serialization.copy(queue);
        Background<Void> producer = Background.run(() -> copy.put(5)).awaitBlocked();
        assertThat(Queues.take(copy, 5)).isEqualTo(range(1, 6));
        producer.result();
        assertThat(copy.remainingCapacity()).isEqualTo(4);
        assertThat(queue).containsExactly(1, 2, 3, 4);
    }

    @Test
    void aDeserializedQueueKeepsAReferenceToItself() throws Exception {
        BlockingQueue<Object[]> holder = kind.create(1);
        holder.add(new Object[] {holder});
        BlockingQueue<Object[]> copy = Serialization.copy(holder);
        assertThat(copy.remove()[0]).isSameAs(copy);
    }

    @Test
    void readersAndRemoversRunBesideTraffic() {
        int total = 10_000;
        BlockingQueue<Integer> busy = kind.create(70);
        Background.run(() -> {
            for (int element = 0; element <= total; element++) {
                busy.put(element);
            }
        });
        Background<List<Integer>> consumer = Background.call(() -> {
            List<Integer> taken = new ArrayList<>();
            for (int element = busy.take(); element != total; element = busy.take()) {
                taken.add(element);
            }
            return taken;
        });
        List<Integer> accounted = new ArrayList<>();
        while (!consumer.isDone()) {
            assertThat(busy.size()).isBetween(0, 70);
            assertThat(busy.toArray(new Integer[0])).isSorted().hasSizeLessThanOrEqualTo(70);
            int previous = -1;
            for (Integer element : busy) {
                assertThat(element).isGreaterThan(previous);
                previous = element;
                if (element % 7 == 0 && busy.remove(element)) {
                    accounted.add(element);
                }
            }
        }
        accounted.addAll(consumer.result());
        assertThat(accounted.stream().sorted()).isEqualTo(range(0, total));
    }
}
