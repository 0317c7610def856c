package dev.baton.executor.internal.backlog;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.baton.queues.LinkedBlockingQueue;
import dev.baton.testing.Background;
import dev.baton.testing.Serialization;
import java.io.Serializable;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/** To its users, a queue of jobs is a plain queue of their tasks. */
class EnvelopeQueueTest {
    private static final Map<String, Call> CALLS = calls();

    private record Task(int number) implements Runnable, Serializable {
        @Override
        public void run() {}
    }

    private interface Call {
        Object on(LinkedBlockingQueue<Runnable> queue, List<Object> seen) throws Exception;
    }

    private static Map<String, Call> calls() {
        Map<String, Call> calls = new TreeMap<>();
        calls.put("take", (queue, seen) -> queue.take());
        calls.put("poll", (queue, seen) -> List.of(queue.poll(), queue.poll(1, SECONDS)));
        calls.put("peek", (queue, seen) -> List.of(queue.peek(), queue.element()));
        calls.put("contains", (queue, seen) -> List.of(queue.contains(new Task(2)), queue.contains(null)));
        calls.put("remove", (queue, seen) -> List.of(queue.remove(new Task(2)), queue.remove(null), queue.remove()));
        calls.put("removeIf", (queue, seen) -> queue.removeIf(new Task(2)::equals));
        calls.put("removeAll", (queue, seen) -> queue.removeAll(List.of(new Task(2))));
        calls.put("retainAll", (queue, seen) -> queue.retainAll(List.of(new Task(2))));
        calls.put("toArray", (queue, seen) -> List.of(List.of(queue.toArray()), List.of(queue.toArray(Task[]::new))));
        calls.put("spliterator", (queue, seen) -> queue.stream().toList());
        calls.put("toString", (queue, seen) -> queue.toString());
        calls.put(
                "drainTo",
                (queue, seen) ->
                        List.of(queue.drainTo(seen, 1), queue.drainTo(seen, 1, 1, SECONDS), queue.drainTo(seen)));
        calls.put("forEach", (queue, seen) -> {
            queue.forEach(seen::add);
            return queue.size();
        });
        calls.put("iterator", (queue, seen) -> {
            Iterator<Runnable> iterator = queue.iterator();
            seen.add(iterator.next());
            iterator.remove();
            iterator.forEachRemaining(seen::add);
            return iterator.hasNext();
        });
        return calls;
    }

    @TestFactory
    Stream<DynamicTest> everyCallSeesTasks() {
        return CALLS.entrySet().stream()
                .map(call -> dynamicTest(
                        call.getKey(),
                        () -> assertThat(outcome(call.getValue(), jobs()))
                                .isEqualTo(outcome(call.getValue(), tasks()))));
    }

    @Test
    void noMethodThatShowsElementsIsLeftOut() {
        List<String> showNoElement = List.of(
                "put", "putAll", "addAll", "offer", "clear", "size", "remainingCapacity", "capacity", "setCapacity");
        assertThat(Stream.of(LinkedBlockingQueue.class, LinkedBlockingQueue.class.getSuperclass())
                        .flatMap(type -> Arrays.stream(type.getDeclaredMethods()))
                        .filter(method -> Modifier.isPublic(method.getModifiers()))
                        .map(Method::getName)
                        .filter(name -> !showNoElement.contains(name)))
                .hasSameElementsAs(CALLS.keySet());
    }

    @Test
    void aQueueCannotBeDrainedIntoItself() {
        EnvelopeQueue queue = jobs();
        assertThatIllegalArgumentException().isThrownBy(() -> queue.drainTo(queue));
    }

    @Test
    void itIsSerializedAsAPlainQueue() throws Exception {
        assertThat(Serialization.serialize(jobs())).isEqualTo(Serialization.serialize(tasks()));
    }

    @Test
    void itIsSerializedAsItWasAtOneInstant() throws Exception {
        LinkedBlockingQueue<Runnable> queue = jobs();
        AtomicBoolean done = new AtomicBoolean();
        Background<Void> rotation = Background.run(() -> {
            while (!done.get()) {
                queue.put(queue.take());
            }
        });
        try {
            for (int copies = 0; copies < 2_000; copies++) {
                assertThat(Serialization.copy(queue)).doesNotHaveDuplicates();
            }
        } finally {
            done.set(true);
        }
        rotation.result();
    }

    private static List<Object> outcome(Call call, LinkedBlockingQueue<Runnable> queue) throws Exception {
        List<Object> seen = new ArrayList<>();
        return List.of(call.on(queue, seen), seen, List.copyOf(queue));
    }

    /** The last task was put straight into the queue, and so has no context. */
    private static EnvelopeQueue jobs() {
        EnvelopeQueue queue = new EnvelopeQueue(10);
        for (int number = 1; number <= 3; number++) {
            queue.add(new Envelope(new Task(number), () -> {}, Envelope.UNTIMED));
        }
        queue.add(new Task(4));
        return queue;
    }

    private static LinkedBlockingQueue<Runnable> tasks() {
        LinkedBlockingQueue<Runnable> queue = new LinkedBlockingQueue<>(10);
        Stream.of(1, 2, 3, 4).map(Task::new).forEach(queue::add);
        return queue;
    }
}
