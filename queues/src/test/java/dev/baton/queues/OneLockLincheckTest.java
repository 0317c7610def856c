package dev.baton.queues;

import dev.baton.testing.ModelChecking;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.BlockingDeque;
import java.util.concurrent.BlockingQueue;
import org.jetbrains.lincheck.datastructures.IntGen;
import org.jetbrains.lincheck.datastructures.Operation;
import org.jetbrains.lincheck.datastructures.Param;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Lincheck looks for results that no sequential run gives, and for a lost wake-up, which shows as a hang. */
@Tag("lincheck")
class OneLockLincheckTest {
    private static final int INTERLEAVINGS = 40;

    @ParameterizedTest
    @ValueSource(classes = {Deque.class, Priority.class, Delay.class})
    void callsThatDoNotWaitAreLinearizable(Class<?> subject) {
        ModelChecking.options()
                .threads(2)
                .actorsPerThread(3)
                .actorsBefore(2)
                .actorsAfter(2)
                .iterations(4)
                .invocationsPerIteration(15)
                .check(subject);
    }

    @ParameterizedTest
    @CsvSource({
        "Deque, putThrice takeTwice",
        "Deque, addTwo take take",
        "FullDeque, put put drainTwo",
        "FullDeque, put put removeAll",
        "Priority, addTwo take take",
        "Priority, addTwo addTwo takeTwice take take",
        "Delay, addTwo take take",
        "Delay, put put takeTwice"
    })
    void noWakeUpIsLost(String subject, String threads) throws ClassNotFoundException {
        ModelChecking.explore(Class.forName(getClass().getName() + "$" + subject), INTERLEAVINGS, threads.split(" "));
    }

    public abstract static class Calls {
        final BlockingQueue<Integer> queue;

        Calls(BlockingQueue<Integer> queue) {
            this.queue = queue;
        }

        @Operation
        public boolean offer(@Param(gen = IntGen.class, conf = "1:3") int element) {
            return queue.offer(element);
        }

        @Operation
        public Integer poll() {
            return queue.poll();
        }

        @Operation
        public Integer peek() {
            return queue.peek();
        }

        @Operation
        public boolean remove(@Param(gen = IntGen.class, conf = "1:3") int element) {
            return queue.remove(element);
        }

        @Operation
        public int size() {
            return queue.size();
        }

        public void put() throws InterruptedException {
            queue.put(7);
        }

        public void putThrice() throws InterruptedException {
            put();
            put();
            put();
        }

        public void addTwo() {
            queue.addAll(List.of(1, 2));
        }

        public void take() throws InterruptedException {
            Objects.requireNonNull(queue.take());
        }

        public void takeTwice() throws InterruptedException {
            take();
            take();
        }

        public void drainTwo() {
            queue.drainTo(new ArrayList<>(), 2);
        }

        public void removeAll() {
            queue.removeAll(List.of(0, 1));
        }
    }

    public static final class Deque extends Calls {
        public Deque() {
            super(QueueKind.DEQUE.create(2));
        }

        @Operation
        public boolean offerFirst(@Param(gen = IntGen.class, conf = "1:3") int element) {
            return ((BlockingDeque<Integer>) queue).offerFirst(element);
        }

        @Operation
        public Integer pollLast() {
            return ((BlockingDeque<Integer>) queue).pollLast();
        }
    }

    public static final class FullDeque extends Calls {
        public FullDeque() {
            super(QueueKind.DEQUE.full(2));
        }
    }

    public static final class Priority extends Calls {
        public Priority() {
            super(QueueKind.PRIORITY.create(2));
        }
    }

    public static final class Delay extends Calls {
        public Delay() {
            super(QueueKind.DELAY.create(2));
        }
    }
}
