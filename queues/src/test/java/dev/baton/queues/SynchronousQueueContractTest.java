package dev.baton.queues;

import static dev.baton.queues.Queues.blockedConsumers;
import static dev.baton.queues.Queues.blockedProducers;
import static dev.baton.queues.Queues.range;
import static dev.baton.queues.Queues.results;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assumptions.assumeThat;

import dev.baton.testing.Background;
import dev.baton.testing.Serialization;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** What a queue with no buffer adds to {@link BlockingQueueContractTest}. */
@ParameterizedClass
@EnumSource(value = QueueKind.class, mode = EnumSource.Mode.MATCH_ALL, names = ".*SYNCHRONOUS")
class SynchronousQueueContractTest {
    private final QueueKind kind;
    private final BlockingQueue<Integer> queue;

    SynchronousQueueContractTest(QueueKind kind) {
        this.kind = kind;
        queue = kind.create(0);
    }

    @Test
    void looksEmptyWhileAProducerWaits() {
        Background<Void> producer = Background.run(() -> queue.put(7)).awaitBlocked();
        assertThat(queue.isEmpty()).isTrue();
        assertThat(queue.size()).isZero();
        assertThat(queue.remainingCapacity()).isZero();
        assertThat(queue.peek()).isNull();
        assertThat(queue.contains(7)).isFalse();
        assertThat(queue.containsAll(List.of(7))).isFalse();
        assertThat(queue.containsAll(List.of())).isTrue();
        assertThat(queue.remove(7)).isFalse();
        assertThat(queue.removeAll(List.of(7))).isFalse();
        assertThat(queue.retainAll(List.of())).isFalse();
        assertThat(queue.iterator().hasNext()).isFalse();
        assertThat(queue.spliterator().estimateSize()).isZero();
        assertThat(queue.toArray()).isEmpty();
        assertThat(queue.toArray(new Integer[0])).isEmpty();
        assertThat(queue.offer(8)).isFalse();
        queue.clear();
        assertThat(queue.poll()).isEqualTo(7);
        producer.result();
    }

    @Test
    void consumersAreServedInOrder() {
        List<Background<Integer>> consumers = blockedConsumers(queue, 4);
        assertThat(queue.poll()).isNull();
        queue.addAll(range(0, 4));
        assertThat(results(consumers)).isEqualTo(inOrderOfService(0, 1, 2, 3));
        assertThat(queue.offer(4)).isFalse();
    }

    @Test
    void producersAreServedInOrder() throws InterruptedException {
        List<Background<Void>> producers = blockedProducers(queue, range(0, 4));
        producers.get(1).thread().interrupt();
        assertThat(producers.get(1).failure()).isInstanceOf(InterruptedException.class);
        assertThat(Queues.take(queue, 3)).isEqualTo(inOrderOfService(0, 2, 3));
        assertThat(queue.poll()).isNull();
    }

    private List<Integer> inOrderOfService(Integer... arrivals) {
        assumeThat(kind).as("the JDK leaves the unfair order open").isNotEqualTo(QueueKind.JDK_SYNCHRONOUS);
        List<Integer> order = Arrays.asList(arrivals);
        if (kind == QueueKind.SYNCHRONOUS) {
            Collections.reverse(order);
        }
        return order;
    }

    @Test
    void drainToReleasesWaitingProducers() {
        List<Background<Void>> producers = blockedProducers(queue, range(0, 3));
        List<Integer> drained = new ArrayList<>();
        assertThat(queue.drainTo(drained, -1)).isZero();
        assertThat(queue.drainTo(drained, 1)).isOne();
        assertThat(queue.drainTo(drained)).isEqualTo(2);
        assertThat(drained).containsExactlyInAnyOrder(0, 1, 2);
        producers.forEach(Background::result);
    }

    @Test
    void aConsumerThatTimedOutIsNotMatched() throws InterruptedException {
        assertThat(queue.poll(1, MILLISECONDS)).isNull();
        assertThat(queue.offer(7)).isFalse();
    }

    @Test
    void anInterruptThatLosesToAHandOffIsKept() {
        for (int round = 0; round < 100; round++) {
            Background<Boolean> consumer = Background.call(() -> {
                try {
                    return queue.take() == 7 && Thread.interrupted();
                } catch (InterruptedException expected) {
                    return false;
                }
            });
            consumer.awaitBlocked().thread().interrupt();
            boolean handedOver = queue.offer(7);
            assertThat(consumer.result()).isEqualTo(handedOver);
        }
    }

    @Test
    void aDeserializedQueueKeepsItsOrderButNoWaiter() throws Exception {
        Background<Void> producer = Background.run(() -> queue.put(7)).awaitBlocked();
        BlockingQueue<Integer> copy = Serialization.copy(queue);
        assertThat(copy.poll()).isNull();
        assertThat(queue.poll()).isEqualTo(7);
        producer.result();
        blockedProducers(copy, range(0, 3));
        assertThat(Queues.take(copy, 3)).isEqualTo(inOrderOfService(0, 1, 2));
    }
}
