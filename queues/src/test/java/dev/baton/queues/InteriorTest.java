package dev.baton.queues;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.baton.testing.Background;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** The large cases would take hours, not a moment, if each removal moved the elements before it. */
class InteriorTest {
    private static final List<Integer> MILLION =
            IntStream.range(0, 1_000_000).boxed().toList();

    @Test
    void removingTheHeadMovesNothingEvenAfterADeepRemoval() {
        ArrayBlockingQueue<Integer> queue = new ArrayBlockingQueue<>(MILLION.size(), false, MILLION);
        assertThat(queue.remove(MILLION.size() - 1)).isTrue();
        assertThat(MILLION.stream().filter(queue::remove).count()).isEqualTo(MILLION.size() - 1);
        assertThat(queue).isEmpty();
    }

    /** The elements start at every slot, so that some removals move them across the end of a segment. */
    @ParameterizedTest
    @MethodSource(QueueKind.OUR_BUFFERED)
    void aShortRemovalKeepsTheOrderWhereverTheElementsLie(QueueKind kind) {
        for (int passed = 0; passed < 14; passed++) {
            for (Integer doomed : Queues.range(0, 6)) {
                BlockingQueue<Integer> queue = kind.create(6);
                for (int element = 0; element < passed; element++) {
                    queue.add(element);
                    queue.remove();
                }
                List<Integer> expected = new ArrayList<>(Queues.range(0, 6));
                queue.addAll(expected);
                assertThat(queue.remove(doomed)).isTrue();
                queue.add(6);
                expected.remove(doomed);
                expected.add(6);
                assertThat(List.copyOf(queue)).isEqualTo(expected);
            }
        }
    }

    @Test
    void anIteratorRemovesFromALinkedQueueInLinearTime() {
        LinkedBlockingQueue<Integer> queue = new LinkedBlockingQueue<>(MILLION);
        for (Iterator<Integer> iterator = queue.iterator(); iterator.hasNext(); ) {
            if (iterator.next() % 10 != 0) {
                iterator.remove();
            }
        }
        assertThat(List.copyOf(queue))
                .isEqualTo(MILLION.stream().filter(number -> number % 10 == 0).toList());
    }

    @ParameterizedTest
    @MethodSource(QueueKind.OUR_BUFFERED)
    void anIteratorPromisesOnlyOneElementHoweverManyItHasCopied(QueueKind kind) {
        for (int returned = 0; returned < 100; returned++) {
            BlockingQueue<Integer> queue = kind.create(200);
            queue.addAll(MILLION.subList(0, 200));
            Iterator<Integer> iterator = queue.iterator();
            for (int expected = 0; expected < returned; expected++) {
                assertThat(iterator.next()).isEqualTo(expected);
            }
            queue.removeAll(MILLION.subList(returned, returned + 3));
            assertThat(iterator.next()).isEqualTo(returned);
            assertThat(iterator.next()).isEqualTo(returned + 3);
            iterator.remove();
            assertThat(queue).hasSize(196).doesNotContain(returned + 3);
        }
    }

    @ParameterizedTest
    @MethodSource(QueueKind.OUR_BUFFERED)
    @SuppressWarnings({"EqualsHashCode", "CollectionIncompatibleType"})
    void anEqualsThatRemovesFromTheQueueLosesNoOtherElement(QueueKind kind) {
        BlockingQueue<Integer> queue = kind.copyOf(5, List.of(0, 1, 2, 3, 4));
        Object two = new Object() {
            @Override
            public boolean equals(Object element) {
                queue.remove(4);
                return Integer.valueOf(2).equals(element);
            }
        };
        assertThat(queue.remove(two)).isTrue();
        assertThat(List.copyOf(queue)).containsExactly(0, 1, 3);
    }

    @ParameterizedTest
    @MethodSource(QueueKind.OUR_BUFFERED)
    void aSearchOutlivesAnEqualsThatTakesWholeSegments(QueueKind kind) {
        BlockingQueue<Integer> queue = kind.full(400);
        assertThat(queue.contains(drainingSearch(queue, 100, 399))).isTrue();
        assertThat(queue.remove(drainingSearch(queue, 100, 300))).isTrue();
        assertThat(queue.contains(drainingSearch(queue, 400, 399))).isFalse();
        assertThat(queue.remainingCapacity()).isEqualTo(400);
    }

    @ParameterizedTest
    @MethodSource(QueueKind.OUR_BUFFERED)
    void aSearchEndsThoughItsEqualsKeepsRefillingTheQueue(QueueKind kind) {
        BlockingQueue<Integer> queue = kind.full(10);
        assertThat(queue.contains(search(element -> !queue.add(queue.remove()))))
                .isFalse();
        assertThat(queue).hasSize(10);
    }

    @ParameterizedTest
    @MethodSource(QueueKind.OUR_BUFFERED)
    void anEqualsThatWakesAProducerDoesNotDeadlockWithClear(QueueKind kind) {
        BlockingQueue<Integer> queue = kind.full(1);
        Background<Void> producer = Background.run(() -> queue.put(1)).awaitBlocked();
        List<Background<Void>> clearers = new ArrayList<>();
        Object wakesProducer = search(element -> {
            clearers.add(Background.run(queue::clear).awaitBlocked());
            return queue.poll() == null;
        });
        assertThat(Background.call(() -> queue.contains(wakesProducer)).result())
                .isFalse();
        producer.result();
        assertThat(clearers).hasSize(1).allSatisfy(Background::result);
    }

    @ParameterizedTest
    @MethodSource(QueueKind.OUR_BUFFERED)
    void aSearchOutlivesAnEqualsThatClearsTheQueue(QueueKind kind) {
        for (int size = 1; size < 130; size++) {
            for (int clearAt = 0; clearAt < size; clearAt++) {
                BlockingQueue<Integer> queue = kind.full(size);
                Integer trigger = clearAt;
                Object key = search(element -> {
                    if (trigger.equals(element)) {
                        queue.clear();
                    }
                    return false;
                });
                assertThat(clearAt % 2 == 0 ? queue.contains(key) : queue.remove(key))
                        .isFalse();
                assertThat(queue).isEmpty();
            }
        }
    }

    private static Object drainingSearch(BlockingQueue<Integer> queue, int toDrain, Integer wanted) {
        List<Integer> drained = new ArrayList<>();
        return search(element -> {
            queue.drainTo(drained, toDrain - drained.size());
            return wanted.equals(element);
        });
    }

    private static Object search(Predicate<Object> matches) {
        return new Object() {
            @Override
            public boolean equals(Object element) {
                return matches.test(element);
            }

            @Override
            public int hashCode() {
                return 0;
            }
        };
    }

    @ParameterizedTest
    @MethodSource(QueueKind.OUR_BUFFERED)
    @SuppressWarnings("serial")
    void aSinkThatTakesFromTheQueueLeavesNoElementInBoth(QueueKind kind) {
        for (int toTake : List.of(3, 100)) {
            BlockingQueue<Integer> queue = kind.full(200);
            List<Integer> sink = new ArrayList<>() {
                @Override
                public boolean add(Integer element) {
                    queue.drainTo(new ArrayList<>(), isEmpty() ? toTake : 0);
                    return super.add(element);
                }
            };
            queue.drainTo(sink);
            assertThat(sink.get(0)).isZero();
            assertThat(sink.subList(1, sink.size())).isEqualTo(Queues.range(toTake, 200));
            assertThat(queue).isEmpty();
        }
    }

    @ParameterizedTest
    @MethodSource(QueueKind.OUR_BUFFERED)
    void removingInTheMiddleOfForEachRemainingIsRefused(QueueKind kind) {
        BlockingQueue<Integer> queue = kind.copyOf(5, List.of(0, 1, 2, 3, 4));
        Iterator<Integer> iterator = queue.iterator();
        assertThatIllegalStateException()
                .isThrownBy(() -> iterator.forEachRemaining(element -> {
                    if (element == 2) {
                        iterator.remove();
                    }
                }));
        assertThat(List.copyOf(queue)).containsExactly(0, 1, 2, 3, 4);
    }

    @Test
    @SuppressWarnings("serial")
    void aSinkThatClearsTheQueueEndsTheDrain() {
        ArrayBlockingQueue<Integer> queue = new ArrayBlockingQueue<>(4, false, List.of(1, 2, 3));
        List<Integer> sink = new ArrayList<>() {
            @Override
            public boolean add(Integer element) {
                queue.clear();
                return super.add(element);
            }
        };
        assertThat(queue.drainTo(sink)).isEqualTo(1);
        assertThat(queue.remainingCapacity()).isEqualTo(4);
    }

    @ParameterizedTest
    @EnumSource(names = {"LINKED", "ARRAY"})
    @SuppressWarnings("serial")
    void aSinkThatRemovesALaterElementGetsTheOthersOnce(QueueKind kind) {
        BlockingQueue<Integer> queue = kind.create(4);
        queue.addAll(List.of(0, 1, 2, 3));
        List<Integer> sink = new ArrayList<>() {
            @Override
            public boolean add(Integer element) {
                queue.remove(3);
                return super.add(element);
            }
        };
        assertThat(queue.drainTo(sink, 2)).isEqualTo(2);
        assertThat(sink).containsExactly(0, 1);
        assertThat(queue).containsExactly(2);
    }

    /** More than one run, with moved elements in a ring and holes in a chain. */
    @ParameterizedTest
    @MethodSource(QueueKind.OUR_BUFFERED)
    void aLongDrainPassesOverWhatWasRemoved(QueueKind kind) {
        BlockingQueue<Integer> queue = kind.full(1_000);
        queue.removeIf(element -> element % 7 == 3);
        List<Integer> sink = new ArrayList<>();
        assertThat(queue.drainTo(sink, 600)).isEqualTo(600);
        sink.addAll(queue);
        assertThat(sink)
                .isEqualTo(Queues.range(0, 1_000).stream()
                        .filter(element -> element % 7 != 3)
                        .toList());
    }

    @ParameterizedTest
    @MethodSource(QueueKind.OUR_BUFFERED)
    void aFilterThatMovesElementsStillRemovesThoseThatItAccepts(QueueKind kind) {
        BlockingQueue<Integer> queue = kind.full(8);
        queue.removeIf(element -> element == 7 ? !queue.removeAll(List.of(0, 3, 4, 5, 6)) : element <= 1);
        assertThat(queue).containsExactly(2, 7);
    }

    @Test
    void noConsumerGetsWhatAnArrayQueuesFilterAccepts() {
        BlockingQueue<Integer> queue = new ArrayBlockingQueue<>(2, false, List.of(0, 1));
        List<Background<Integer>> consumers = new ArrayList<>();
        queue.removeIf(element ->
                element == 0 && consumers.add(Background.call(queue::take).awaitBlocked()));
        assertThat(consumers.get(0).result()).isEqualTo(1);
    }
}
