package dev.baton.queues;

import static dev.baton.queues.Queues.range;
import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.queues.ExpiredView.Expired;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.openjdk.jol.info.GraphLayout;

/** What the one-lock queues keep. */
class OneLockMemoryTest {
    private static final List<Consumer<BlockingQueue<Object>>> WAYS_TO_EMPTY = List.of(
            BlockingQueue::clear,
            queue -> queue.drainTo(new ArrayList<>()),
            queue -> queue.removeIf(element -> true),
            queue -> List.copyOf(queue).forEach(element -> queue.poll()),
            queue -> List.copyOf(queue).forEach(queue::remove));

    @ParameterizedTest
    @ValueSource(classes = {PriorityBlockingQueue.class, DelayQueue.class, LinkedBlockingDeque.class})
    void anEmptyQueueIsAtMostThreeTimesItsNamesakeAndKeepsNoElement(Class<?> type) throws Exception {
        Class<?> namesake = Class.forName("java.util.concurrent." + type.getSimpleName());
        assertThat(footprint(create(type))).isLessThanOrEqualTo(3 * footprint(create(namesake)));
        for (Consumer<BlockingQueue<Object>> emptying : WAYS_TO_EMPTY) {
            BlockingQueue<Object> ours = create(type);
            BlockingQueue<Object> jdk = create(namesake);
            for (BlockingQueue<Object> queue : List.of(ours, jdk)) {
                range(0, 200).forEach(value -> queue.add(new Expired<>(value)));
                emptying.accept(queue);
            }
            assertThat(GraphLayout.parseInstance(ours).getClasses()).doesNotContain(Expired.class);
            assertThat(footprint(ours)).isLessThanOrEqualTo(3 * footprint(jdk));
        }
    }

    @Test
    void anAbandonedIteratorKeepsNoChainOfWhatLeftAfterIt() {
        BlockingQueue<Integer> deque = new LinkedBlockingDeque<>(range(0, 40));
        Iterator<Integer> iterator = deque.iterator();
        range(0, 20).forEach(step -> iterator.next());
        long before = footprint(iterator);
        for (int next = 40; next < 20_000; next++) {
            deque.add(next);
            deque.remove(next - 39);
        }
        assertThat(footprint(iterator)).isLessThan(2 * before);
    }

    @Test
    void aLongDequeTakesAtMostEightBytesAnElement() {
        BlockingQueue<String> deque = new LinkedBlockingDeque<>();
        range(0, 10_000).forEach(index -> deque.add("element"));
        assertThat(footprint(deque)).isLessThan(8 * 10_000);
    }

    @SuppressWarnings("unchecked")
    private static BlockingQueue<Object> create(Class<?> type) throws ReflectiveOperationException {
        return (BlockingQueue<Object>) type.getConstructor().newInstance();
    }

    private static long footprint(Object root) {
        return GraphLayout.parseInstance(root).totalSize();
    }
}
