package dev.baton.queues;

import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.queues.internal.AnyMatch;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.BlockingQueue;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TwoEndedSearchTest {
    private static final class Key extends AnyMatch {
        private final Integer wanted;

        Key(int wanted) {
            this.wanted = wanted;
        }

        @Override
        public boolean equals(Object other) {
            return wanted.equals(other);
        }

        @Override
        public int hashCode() {
            return wanted;
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    @SuppressWarnings("CollectionIncompatibleType")
    void findsWhatAListFindsAsTheQueueGrowsAndShrinks(boolean ring) {
        Random random = new Random(1);
        BlockingQueue<Integer> queue = ring ? new ArrayBlockingQueue<>(500) : new LinkedBlockingQueue<>(500);
        List<Integer> model = new ArrayList<>();
        for (int step = 0; step < 100_000; step++) {
            int choice = random.nextInt(step / 5_000 % 2 == 0 ? 6 : 3);
            if (choice == 0) {
                assertThat(queue.poll()).isEqualTo(model.isEmpty() ? null : model.remove(0));
            } else if (choice == 1) {
                int wanted = model.isEmpty() || random.nextInt(8) == 0 ? -1 : model.get(random.nextInt(model.size()));
                assertThat(queue.remove(new Key(wanted))).isEqualTo(model.remove((Integer) wanted));
            } else if (queue.offer(step)) {
                model.add(step);
            }
        }
        assertThat(queue).containsExactlyElementsOf(model);
    }
}
