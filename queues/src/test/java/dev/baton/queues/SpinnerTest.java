package dev.baton.queues;

import static dev.baton.testing.Eventually.eventually;
import static java.util.concurrent.TimeUnit.MICROSECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.testing.Background;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;

/** A producer wakes nobody while a consumer spins. The model checker runs with spinning off, so it cannot see that. */
class SpinnerTest {
    @Test
    void aSpinnerWakesAParkedConsumerForWhatItLeaves() throws Exception {
        for (int round = 0; round < 300; round++) {
            // An old queue may have learned not to spin, and a new one starts to at its sixteenth wait.
            LinkedBlockingQueue<Integer> queue = new LinkedBlockingQueue<>();
            for (int wait = 0; wait < 14; wait++) {
                queue.poll(1, MICROSECONDS);
            }
            Background<Integer> parked = Background.call(queue::take).awaitBlocked();
            AtomicBoolean ready = new AtomicBoolean();
            AtomicBoolean go = new AtomicBoolean();
            Background<Void> producer = Background.run(() -> {
                ready.set(true);
                while (!go.get()) {
                    Thread.onSpinWait();
                }
                queue.putAll(List.of(1, 2));
            });
            eventually("the producer runs", ready::get);
            go.set(true);
            int taken = queue.take();
            assertThat(List.of(taken, parked.result())).containsExactlyInAnyOrder(1, 2);
            producer.result();
        }
    }
}
