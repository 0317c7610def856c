package dev.baton.queues.client;

import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.queues.ArrayBlockingQueue;
import dev.baton.queues.LinkedBlockingQueue;
import dev.baton.queues.SynchronousQueue;
import dev.baton.testing.Serialization;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import org.junit.jupiter.api.Test;

/** What only code outside the queues' package can show: that their hidden parts do not get in its way. */
class OtherPackageTest {
    @Test
    void subclassesCanBeDeserialized() throws Exception {
        for (BlockingQueue<String> queue :
                List.<BlockingQueue<String>>of(new Linked(), new Array(), new Synchronous())) {
            queue.offer("element");
            assertThat(Serialization.copy(queue)).hasSameClassAs(queue).containsExactlyElementsOf(queue);
        }
    }

    @Test
    void theInferredTypeOfBothBufferedQueuesIsUsable() {
        for (var queue : List.of(new LinkedBlockingQueue<String>(3), new ArrayBlockingQueue<String>(3))) {
            assertThat(queue.remainingCapacity()).isEqualTo(3);
        }
    }

    private static final class Linked extends LinkedBlockingQueue<String> {
        private static final long serialVersionUID = 1;
    }

    private static final class Array extends ArrayBlockingQueue<String> {
        private static final long serialVersionUID = 1;

        Array() {
            super(1);
        }
    }

    private static final class Synchronous extends SynchronousQueue<String> {
        private static final long serialVersionUID = 1;
    }
}
