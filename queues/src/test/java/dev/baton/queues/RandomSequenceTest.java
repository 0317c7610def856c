package dev.baton.queues;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Random;
import java.util.concurrent.BlockingQueue;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Runs seeded random calls on a queue and on the JDK's linked queue, and compares every result.
 *
 * <p>The elements count upwards. Iterators stay alive across all other calls; as two correct ones may differ, each is
 * held to the rules of weak consistency, which the JDK's queues must pass as well.
 */
class RandomSequenceTest {
    private static final int STEPS = 3_000;

    @ParameterizedTest
    @MethodSource(QueueKind.BUFFERED)
    void agreesWithTheJdk(QueueKind kind) {
        for (int capacity : new int[] {1, 2, 5, 33, 300}) {
            for (int seed = 0; seed < 8; seed++) {
                Run run = new Run(kind, capacity, seed);
                for (int step = 0; step < STEPS; step++) {
                    try {
                        run.step();
                    } catch (Exception | AssertionError failure) {
                        throw new AssertionError("capacity " + capacity + ", seed " + seed + ", step " + step, failure);
                    }
                }
            }
        }
    }

    private static final class Run {
        private final BlockingQueue<Integer> expected = new java.util.concurrent.LinkedBlockingQueue<>();
        private final List<Walk> walks = new ArrayList<>();
        private final BlockingQueue<Integer> actual;
        private final boolean hasBatchCalls;
        private final Random random;
        private int capacity;
        private int nextElement;

        Run(QueueKind kind, int capacity, int seed) {
            this.capacity = capacity;
            actual = kind.create(capacity);
            hasBatchCalls = QueueKind.ourBuffered().contains(kind);
            random = new Random(seed * 1_000L + capacity);
        }

        void step() throws InterruptedException {
            switch (random.nextInt(10)) {
                case 0, 1, 2 -> insert();
                case 3 -> removeHead();
                case 4 -> removeInside();
                case 5 -> changeInBulk();
                default -> walk();
            }
            assertThat(actual.size()).isEqualTo(expected.size());
            assertThat(actual.isEmpty()).isEqualTo(expected.isEmpty());
            assertThat(actual.remainingCapacity()).isEqualTo(room());
            assertThat(actual.peek()).isEqualTo(expected.peek());
            assertThat(actual.toArray()).isEqualTo(expected.toArray());
        }

        private int room() {
            return Math.max(0, capacity - expected.size());
        }

        private void insert() throws InterruptedException {
            int element = nextElement++;
            boolean accepted = random.nextBoolean() ? actual.offer(element) : actual.offer(element, 0, SECONDS);
            assertThat(accepted).isEqualTo(room() > 0 && expected.add(element));
        }

        private void removeHead() throws InterruptedException {
            assertThat(random.nextBoolean() ? actual.poll() : actual.poll(0, SECONDS))
                    .isEqualTo(expected.poll());
        }

        private void removeInside() {
            Integer element = nextElement - random.nextInt(2 * expected.size() + 2);
            assertThat(actual.contains(element)).isEqualTo(expected.contains(element));
            assertThat(actual.remove(element)).isEqualTo(expected.remove(element));
        }

        private void changeInBulk() throws InterruptedException {
            int divisor = 2 + random.nextInt(8);
            List<Integer> some =
                    expected.stream().filter(element -> element % divisor == 0).toList();
            switch (random.nextInt(12)) {
                case 0 -> {
                    actual.clear();
                    expected.clear();
                }
                case 1 -> assertThat(actual.removeIf(some::contains)).isEqualTo(expected.removeIf(some::contains));
                case 2 -> assertThat(actual.removeAll(some)).isEqualTo(expected.removeAll(some));
                case 3 -> assertThat(actual.retainAll(some)).isEqualTo(expected.retainAll(some));
                case 4, 5 -> drain();
                case 6 -> resize();
                case 7 -> compareViews();
                default -> refill();
            }
        }

        private void drain() throws InterruptedException {
            int max = random.nextInt(expected.size() + 2);
            List<Integer> drained = new ArrayList<>();
            List<Integer> expectedDrained = new ArrayList<>();
            int count = hasBatchCalls && random.nextBoolean()
                    ? Queues.drainTo(actual, drained, max, 0, SECONDS)
                    : actual.drainTo(drained, max);
            assertThat(count).isEqualTo(expected.drainTo(expectedDrained, max));
            assertThat(drained).isEqualTo(expectedDrained);
        }

        private void resize() {
            if (actual instanceof LinkedBlockingQueue<Integer> linked) {
                capacity = Math.max(1, capacity + random.nextInt(11) - 5);
                linked.setCapacity(capacity);
            }
        }

        private void compareViews() {
            List<Integer> visited = new ArrayList<>();
            actual.forEach(visited::add);
            assertThat(visited).isEqualTo(List.copyOf(expected));
            assertThat(actual.stream().toList()).isEqualTo(visited);
            assertThat(actual.toString()).isEqualTo(expected.toString());
        }

        private void refill() throws InterruptedException {
            List<Integer> batch = Queues.range(nextElement, nextElement + random.nextInt(room() + 1));
            nextElement += batch.size();
            expected.addAll(batch);
            if (hasBatchCalls && random.nextBoolean()) {
                Queues.putAll(actual, batch);
            } else {
                actual.addAll(batch);
            }
        }

        private void walk() {
            if (walks.size() < 4) {
                walks.add(new Walk());
            }
            Walk walk = walks.get(random.nextInt(walks.size()));
            int choice = random.nextInt(20);
            if (choice < 4) {
                walk.remove();
            } else if (choice == 4) {
                walk.finish();
                walks.remove(walk);
            } else if (!walk.advance()) {
                walks.remove(walk);
            }
        }

        /** A live iterator, and what it is allowed and obliged to return. */
        private final class Walk {
            private final Iterator<Integer> iterator = actual.iterator();
            private final int firstAddedLater = nextElement;

            /** What the queue held when the iterator last moved: it may have fetched one of these ahead. */
            private List<Integer> heldAtLastMove = List.copyOf(expected);

            private int last = -1;
            private boolean removable;

            boolean advance() {
                if (!iterator.hasNext()) {
                    assertSkippedNothingBefore(firstAddedLater);
                    return false;
                }
                check(iterator.next());
                removable = true;
                return true;
            }

            void finish() {
                iterator.forEachRemaining(this::check);
                assertSkippedNothingBefore(firstAddedLater);
            }

            void remove() {
                if (removable) {
                    iterator.remove();
                    expected.remove(last);
                    removable = false;
                } else {
                    assertThatIllegalStateException().isThrownBy(iterator::remove);
                }
            }

            private void check(int element) {
                assertThat(element).isGreaterThan(last);
                assertThat(heldAtLastMove.contains(element) || expected.contains(element))
                        .as("%d was in the queue", element)
                        .isTrue();
                assertSkippedNothingBefore(Math.min(element, firstAddedLater));
                last = element;
                heldAtLastMove = List.copyOf(expected);
            }

            private void assertSkippedNothingBefore(int bound) {
                assertThat(expected.stream().filter(held -> held > last && held < bound))
                        .as("skipped elements")
                        .isEmpty();
            }
        }
    }
}
