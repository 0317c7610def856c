package dev.baton.queues;

import static java.util.concurrent.TimeUnit.DAYS;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Random;
import java.util.concurrent.BlockingDeque;
import java.util.concurrent.BlockingQueue;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The same seeded calls go to a one-lock queue and to its namesake, which must answer alike. */
class OneLockDifferentialTest {
    private interface Call {
        Object on(BlockingQueue<Integer> queue) throws InterruptedException;
    }

    @ParameterizedTest
    @EnumSource(names = {"DEQUE", "PRIORITY", "DELAY"})
    void randomCallsGiveTheJdksResults(QueueKind kind) throws InterruptedException {
        for (int seed = 0; seed < 30; seed++) {
            Random random = new Random(seed);
            int capacity = List.of(1, 3, 17, 40, 300).get(seed % 5);
            BlockingQueue<Integer> ours = kind.create(capacity);
            BlockingQueue<Integer> jdk = QueueKind.valueOf("JDK_" + kind).create(capacity);
            for (int step = 0; step < 400; step++) {
                Call call = kind == QueueKind.DEQUE && random.nextBoolean()
                        ? dequeCall(random, capacity)
                        : queueCall(random, capacity);
                List<Object> expected = List.of(outcome(call, jdk), contents(jdk));
                assertThat(List.of(outcome(call, ours), contents(ours)))
                        .as("seed %d, step %d", seed, step)
                        .isEqualTo(expected);
            }
        }
    }

    private static Object outcome(Call call, BlockingQueue<Integer> queue) throws InterruptedException {
        try {
            return String.valueOf(call.on(queue));
        } catch (RuntimeException failure) {
            return failure.getClass();
        }
    }

    private static List<Integer> contents(BlockingQueue<Integer> queue) {
        return inOrder(queue, List.of(queue.toArray(new Integer[0])));
    }

    /** A heap promises no order of traversal. */
    private static List<Integer> inOrder(BlockingQueue<Integer> queue, List<Integer> seen) {
        return queue instanceof BlockingDeque ? seen : seen.stream().sorted().toList();
    }

    private static Call queueCall(Random random, int scale) {
        Integer value = random.nextInt(2 * scale);
        int count = random.nextInt(scale + 1);
        List<Integer> batch = random.ints(count, 0, 2 * scale).boxed().toList();
        int modulus = 2 + random.nextInt(20);
        return switch (random.nextInt(20)) {
            case 0 -> queue -> queue.add(value);
            case 1 -> queue -> queue.offer(value);
            case 2 -> queue -> queue.offer(value, 0, DAYS);
            case 3, 4 -> queue -> queue.addAll(batch);
            case 5 -> BlockingQueue::poll;
            case 6 -> BlockingQueue::remove;
            case 7 -> queue -> queue.isEmpty() ? queue.poll(0, DAYS) : queue.take();
            case 8 -> queue -> List.of(queue.size(), queue.remainingCapacity(), queue.element());
            case 9, 10 -> queue -> queue.remove(value);
            case 11 -> queue -> queue.contains(value);
            case 12 -> queue -> queue.removeIf(element -> element % modulus == 0);
            case 13 -> queue -> modulus > 5 ? queue.removeAll(batch) : queue.retainAll(batch);
            case 14, 15 ->
                queue -> {
                    List<Integer> drained = new ArrayList<>();
                    return List.of(queue.drainTo(drained, count), drained);
                };
            case 16 -> queue -> inOrder(queue, removeMultiples(queue.iterator(), modulus));
            case 17 -> queue -> inOrder(queue, queue.stream().toList());
            case 18 ->
                queue -> {
                    List<Integer> seen = new ArrayList<>();
                    queue.forEach(seen::add);
                    return inOrder(queue, seen);
                };
            default ->
                queue -> {
                    if (modulus < 6) {
                        queue.clear();
                    }
                    return queue.peek();
                };
        };
    }

    private static Call dequeCall(Random random, int scale) {
        Integer value = random.nextInt(2 * scale);
        int repeats = 1 + random.nextInt(20);
        int choice = random.nextInt(9);
        return queue -> {
            BlockingDeque<Integer> deque = (BlockingDeque<Integer>) queue;
            List<Object> results = new ArrayList<>();
            for (int index = 0; index < repeats; index++) {
                results.add(
                        switch (choice) {
                            case 0, 1 -> deque.offerFirst(value + index);
                            case 2 -> deque.offerFirst(value, 0, DAYS);
                            case 3 -> deque.offerLast(value + index);
                            case 4 -> deque.pollLast();
                            case 5 -> List.of(deque.getFirst(), deque.getLast(), deque.takeLast());
                            case 6 -> deque.pop();
                            case 7 -> deque.removeLastOccurrence(value + index);
                            default -> index == 0 ? removeMultiples(deque.descendingIterator(), repeats) : "";
                        });
            }
            return results;
        };
    }

    private static List<Integer> removeMultiples(Iterator<Integer> iterator, int modulus) {
        List<Integer> seen = new ArrayList<>();
        while (iterator.hasNext()) {
            Integer element = iterator.next();
            seen.add(element);
            if (element % modulus == 0) {
                iterator.remove();
            }
        }
        return seen;
    }
}
