package dev.baton.queues;

import static dev.baton.queues.Queues.blockedProducers;
import static dev.baton.queues.Queues.range;
import static java.util.concurrent.TimeUnit.DAYS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatNullPointerException;

import dev.baton.testing.Background;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.BlockingDeque;
import java.util.concurrent.Callable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** What a second side adds to {@link BlockingQueueContractTest}. */
@ParameterizedClass
@EnumSource(names = {"DEQUE", "JDK_DEQUE"})
class DequeContractTest {
    private final QueueKind kind;

    DequeContractTest(QueueKind kind) {
        this.kind = kind;
    }

    private BlockingDeque<Integer> full(int capacity) {
        return (BlockingDeque<Integer>) kind.full(capacity);
    }

    @Test
    void eitherSideWakesAConsumerAtTheOther() {
        BlockingDeque<Integer> deque = (BlockingDeque<Integer>) kind.<Integer>create(1);
        for (Callable<Integer> removal : List.<Callable<Integer>>of(deque::takeLast, () -> deque.pollLast(1, DAYS))) {
            Background<Integer> consumer = Background.call(removal).awaitBlocked();
            deque.push(7);
            assertThat(consumer.result()).isEqualTo(7);
        }
    }

    @Test
    void eitherSideWakesAProducerAtTheOther() {
        BlockingDeque<Integer> deque = full(3);
        Background<Void> untimed = Background.run(() -> deque.putFirst(8)).awaitBlocked();
        deque.removeLast();
        untimed.result();
        Background<Boolean> timed =
                Background.call(() -> deque.offerFirst(9, 1, DAYS)).awaitBlocked();
        deque.removeLastOccurrence(0);
        assertThat(timed.result()).isTrue();
        assertThat(deque).containsExactly(9, 8, 1);
    }

    @Test
    void aBulkRemovalWakesAsManyProducersAsFit() {
        BlockingDeque<Integer> deque = full(40);
        List<Background<Void>> producers = blockedProducers(deque, List.of(41, 42, 43, 44));
        deque.removeAll(List.of(1, 2, 20, 39));
        producers.forEach(Background::result);
        assertThat(deque).hasSize(40);
    }

    /** So an interrupted thread can still put the marker that ends its consumer. */
    @Test
    void anUntimedCallThatNeedNotWaitIgnoresAnInterrupt() throws InterruptedException {
        BlockingDeque<Integer> deque = full(2);
        Thread.currentThread().interrupt();
        deque.put(deque.take());
        assertThat(Thread.interrupted()).isTrue();
        assertThat(deque).containsExactly(1, 0);
    }

    @Test
    void addAllAddsNothingIfOneIsNull() {
        BlockingDeque<Integer> deque = (BlockingDeque<Integer>) kind.<Integer>create(3);
        assertThatNullPointerException().isThrownBy(() -> deque.addAll(Arrays.asList(1, null)));
        assertThat(deque).isEmpty();
    }

    @Test
    void aFilterOrActionRunsWithoutTheLock() {
        BlockingDeque<Integer> deque = full(1);
        deque.forEach(
                element -> assertThat(Background.call(deque::size).result()).isOne());
        assertThat(deque.removeIf(element -> Background.call(deque::size).result() == 1))
                .isTrue();
    }

    @Test
    void anIteratorSkipsWhatHasLeftExceptTheElementItPromised() {
        BlockingDeque<Integer> deque = full(4);
        Iterator<Integer> stepping = deque.iterator();
        Iterator<Integer> finishing = deque.iterator();
        deque.removeAll(List.of(0, 1, 3));
        List<Integer> seen = new ArrayList<>();
        finishing.forEachRemaining(seen::add);
        assertThat(seen).containsExactly(0, 2).isEqualTo(List.of(stepping.next(), stepping.next()));
        assertThat(stepping.hasNext()).isFalse();
    }

    /** Elements added at the head are ever lower and those at the tail ever higher, so the deque stays sorted. */
    @Test
    void anIteratorSeesInOrderAndOnceWhateverStaysWhileTheDequeChanges() {
        for (int seed = 0; seed < 300; seed++) {
            Random random = new Random(seed);
            boolean descending = seed % 2 == 0;
            BlockingDeque<Integer> deque = (BlockingDeque<Integer>) kind.copyOf(0, range(0, 100));
            Set<Integer> stayed = new HashSet<>(deque);
            Iterator<Integer> iterator = descending ? deque.descendingIterator() : deque.iterator();
            List<Integer> seen = new ArrayList<>();
            for (int fresh = 100; iterator.hasNext() && seen.size() < 500; ) {
                Integer element = iterator.next();
                seen.add(descending ? -element : element);
                int choice = random.nextInt(8);
                for (int left = random.nextInt(random.nextInt(40) + 1); left > 0; left--, fresh++) {
                    switch (choice) {
                        case 0 -> deque.addFirst(-fresh);
                        case 1 -> deque.addLast(fresh);
                        case 2 -> deque.pollFirst();
                        case 3 -> deque.pollLast();
                        case 4 -> deque.remove(element + left);
                        case 5 -> deque.remove(element - left);
                        default -> {}
                    }
                }
                if (random.nextBoolean()) {
                    List<Integer> others = new ArrayList<>(deque);
                    others.remove(element);
                    iterator.remove();
                    assertThat(new ArrayList<>(deque)).as("seed %d", seed).isEqualTo(others);
                }
                stayed.retainAll(new HashSet<>(deque));
                stayed.remove(element);
            }
            assertThat(stayed).as("missed with seed %d", seed).isEmpty();
            assertThat(seen).as("seed %d", seed).doesNotHaveDuplicates();
            assertThat(seen.stream().filter(element -> Math.abs(element) < 100)).isSorted();
        }
    }
}
