package dev.baton.queues;

import static dev.baton.queues.Queues.blockedProducers;
import static dev.baton.queues.Queues.range;
import static dev.baton.testing.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.baton.testing.Background;
import dev.baton.testing.Serialization;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SetCapacityTest {
    private final LinkedBlockingQueue<Integer> queue = new LinkedBlockingQueue<>(range(0, 10));

    @Test
    void aQueueIsUnboundedByDefault() {
        assertThat(queue.capacity()).isEqualTo(Integer.MAX_VALUE);
        assertThat(new LinkedBlockingQueue<>().remainingCapacity()).isEqualTo(Integer.MAX_VALUE);
    }

    @ParameterizedTest
    @ValueSource(ints = {0, -3, Integer.MIN_VALUE})
    void aBadCapacityIsNamedAndChangesNothing(int capacity) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> queue.setCapacity(capacity))
                .withMessageContainingAll("capacity", String.valueOf(capacity));
        assertThat(queue.capacity()).isEqualTo(Integer.MAX_VALUE);
    }

    @Test
    void shrinkingDropsNothingAndBlocksUntilBelowTheNewCapacity() {
        queue.setCapacity(5);
        assertThat(queue).containsExactlyElementsOf(range(0, 10));
        Background<Void> producer = Background.run(() -> queue.put(10)).awaitBlocked();
        for (int head = 0; head < 5; head++) {
            assertThat(queue.poll()).isEqualTo(head);
            assertThat(queue.remainingCapacity()).isZero();
            assertThat(queue.offer(-1)).isFalse();
            producer.awaitBlocked();
        }
        assertThat(queue.poll()).isEqualTo(5);
        producer.result();
        assertThat(queue).containsExactlyElementsOf(range(6, 11));
    }

    @Test
    void growingWakesAsManyProducersAsFit() {
        queue.setCapacity(10);
        List<Background<Void>> producers = blockedProducers(queue, range(10, 14));
        queue.setCapacity(13);
        eventually(
                "three producers finish",
                () -> producers.stream().filter(Background::isDone).count() == 3);
        assertThat(queue).hasSize(13);
        queue.setCapacity(Integer.MAX_VALUE);
        producers.forEach(Background::result);
        assertThat(queue).containsExactlyInAnyOrderElementsOf(range(0, 14));
    }

    @Test
    void anOverfullQueueSurvivesSerialization() throws Exception {
        queue.setCapacity(5);
        LinkedBlockingQueue<Integer> copy = Serialization.copy(queue);
        assertThat(copy).containsExactlyElementsOf(range(0, 10));
        assertThat(copy.capacity()).isEqualTo(5);
        assertThat(copy.offer(10)).isFalse();
    }
}
