package dev.baton.queues;

import static java.util.concurrent.TimeUnit.MICROSECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.sync.ReentrantLock;
import dev.baton.testing.Background;
import dev.baton.testing.ChildJvm;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Overflows the stack at every depth within each operation, and then lets other threads use the queue. */
class StackOverflowTest {
    @ParameterizedTest
    @ValueSource(strings = {"-Xint", "-Xmixed"})
    void anOverflowLeavesAQueueUnlockedAndSound(String execution) throws Exception {
        assertThat(ChildJvm.run(Trials.class, List.of(execution, "-Xss256k", "-XX:-StackTraceInThrowable"), execution))
                .contains("sound");
    }

    static final class Trials {
        private interface Operation {
            void on(BlockingQueue<Integer> queue) throws InterruptedException;
        }

        private static final List<Operation> OPERATIONS = List.of(
                queue -> queue.offer(9),
                queue -> queue.put(9),
                queue -> Queues.putAll(queue, List.of(9)),
                BlockingQueue::poll,
                BlockingQueue::peek,
                queue -> queue.poll(1, MICROSECONDS),
                queue -> queue.drainTo(new ArrayList<>(), 2),
                queue -> queue.remove(40),
                queue -> queue.removeIf(element -> element % 2 == 1),
                queue -> queue.forEach(element -> {}),
                BlockingQueue::clear);

        public static void main(String[] arguments) throws InterruptedException {
            List<Supplier<BlockingQueue<Integer>>> buffered =
                    List.of(LinkedBlockingQueue::new, () -> new ArrayBlockingQueue<>(5_000));
            for (int round = 0; round < 3; round++) {
                for (Supplier<BlockingQueue<Integer>> kind : buffered) {
                    for (Operation operation : OPERATIONS) {
                        staysSound(kind.get(), operation, 0);
                        staysSound(kind.get(), operation, 60);
                    }
                    wakesItsConsumer(kind.get());
                    drainsEachElementOnce(kind.get());
                }
                wakesItsConsumer(new SynchronousQueue<>());
            }
            // A deque's lock can be left held if locking is compiled and unlocking is not, and so needs more stack.
            if (arguments[0].equals("-Xint")) {
                IntStream.of(5, 10, 20).forEach(Trials::wakesThoseBehindIt);
                relaysIfItCannotQueueForTheLock();
                getsItsLockBack();
            }
            System.out.println("sound");
        }

        /** A waiter backs off at the end of its stack, while another thread keeps taking the lock that it lets go of. */
        private static void getsItsLockBack() throws InterruptedException {
            BlockingQueue<Integer> queue = new LinkedBlockingQueue<>();
            Background<Integer> sleeper = Background.call(queue::take).awaitBlocked();
            AtomicBoolean over = new AtomicBoolean();
            Background<Void> rival = Background.run(() -> {
                while (!over.get()) {
                    boolean unused = queue.contains(1);
                }
            });
            queue.poll(1, MICROSECONDS);
            // A quiet queue backs off less and less often.
            for (int round = 0; round < 300; round++) {
                overflow(queue, same -> same.poll(20, MICROSECONDS));
            }
            over.set(true);
            rival.result();
            queue.add(7);
            assertThat(sleeper.result()).isEqualTo(7);
        }

        /** The first consumer has just enough stack to wait, which is too little to queue for a lock that is held. */
        private static void relaysIfItCannotQueueForTheLock() {
            LinkedBlockingQueue<Integer> queue = new LinkedBlockingQueue<>();
            Storage storage = Storage.chain(2);
            queue.initialize(storage);
            Operation takeIfEmpty = same -> {
                if (same.isEmpty()) {
                    same.take();
                }
            };
            Background<Void> first =
                    Background.run(() -> overflow(queue, takeIfEmpty)).awaitBlocked();
            Background<Integer> second = Background.call(queue::take).awaitBlocked();
            storage.takeEnd.acquire(1);
            queue.add(7);
            first.result();
            storage.takeEnd.release(1);
            assertThat(second.result()).isEqualTo(7);
        }

        /** The first consumer waits with little stack to spare, and must still wake those behind it. */
        private static void wakesThoseBehindIt(int spareFrames) {
            BlockingQueue<Integer> queue = new LinkedBlockingDeque<>();
            AtomicInteger framesLeft = new AtomicInteger(spareFrames);
            Operation take = same -> {
                if (framesLeft.getAndDecrement() > 0) {
                    throw new StackOverflowError();
                }
                same.take();
            };
            List<Background<?>> consumers = List.of(
                    Background.run(() -> overflow(queue, take)).awaitBlocked(),
                    Background.call(queue::take).awaitBlocked(),
                    Background.call(queue::take).awaitBlocked());
            ReentrantLock lock = ((OneLockQueue<?>) queue).lock;
            lock.lock();
            try {
                queue.addAll(List.of(1, 2, 3));
            } finally {
                lock.unlock();
            }
            consumers.forEach(Background::result);
        }

        private static void staysSound(BlockingQueue<Integer> queue, Operation operation, int size)
                throws InterruptedException {
            // Once with room, since linking a call site at the stack's end would fail for reasons of its own.
            operation.on(queue);
            queue.addAll(Queues.range(0, size));
            overflow(queue, operation);
            Background.run(() -> {
                        queue.put(-1);
                        List<Integer> contents = List.copyOf(queue);
                        assertThat(Queues.take(queue, queue.size())).isEqualTo(contents);
                        assertThat(contents).endsWith(-1);
                    })
                    .result();
        }

        /** This sink needs less stack than the queue does. */
        private static void drainsEachElementOnce(BlockingQueue<Integer> queue) throws InterruptedException {
            int[] delivered = {0};
            @SuppressWarnings("serial")
            List<Integer> sink = new ArrayList<>() {
                @Override
                public boolean add(Integer element) {
                    return ++delivered[0] > 0;
                }
            };
            queue.addAll(Queues.range(0, 60));
            overflow(queue, same -> same.drainTo(sink));
            assertThat(delivered).containsExactly(60);
        }

        /** The one offer that gets its element in must also wake the consumer. */
        private static void wakesItsConsumer(BlockingQueue<Integer> queue) throws InterruptedException {
            Background<Integer> consumer = Background.call(queue::take).awaitBlocked();
            overflow(queue, same -> {
                if (same.isEmpty()) {
                    same.offer(7);
                }
            });
            assertThat(consumer.result()).isEqualTo(7);
        }

        /** Recurses to the end of the stack, then tries the operation one frame further out until it gets through. */
        @SuppressWarnings("InfiniteRecursion")
        private static void overflow(BlockingQueue<Integer> queue, Operation operation) throws InterruptedException {
            try {
                overflow(queue, operation);
            } catch (StackOverflowError expected) {
                operation.on(queue);
            }
        }
    }
}
