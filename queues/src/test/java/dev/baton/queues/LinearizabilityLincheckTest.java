package dev.baton.queues;

import dev.baton.testing.ModelChecking;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.stream.Stream;
import org.jetbrains.kotlinx.lincheck.Actor;
import org.jetbrains.kotlinx.lincheck.execution.ExecutionScenario;
import org.jetbrains.lincheck.datastructures.IntGen;
import org.jetbrains.lincheck.datastructures.Operation;
import org.jetbrains.lincheck.datastructures.Param;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Lincheck looks for an interleaving whose results no sequential order of the same calls gives on the JDK's queue. */
@Tag("lincheck")
class LinearizabilityLincheckTest {
    private static final int CAPACITY = 2;

    @ParameterizedTest
    @ValueSource(classes = {Linked.class, Array.class})
    void singleElementCallsSizeAndIsEmptyAreLinearizable(Class<?> subject) {
        ModelChecking.options()
                .threads(3)
                .actorsPerThread(2)
                .actorsBefore(2)
                .actorsAfter(2)
                .iterations(4)
                .invocationsPerIteration(100)
                .addCustomScenario(scenario("", "offer offer", "poll poll", "size isEmpty"))
                .addCustomScenario(scenario("offer", "offer poll offer poll", "size isEmpty remainingCapacity"))
                .addCustomScenario(scenario("", "offer", "poll size", "isEmpty poll"))
                .addCustomScenario(scenario("offer offer", "poll", "offer size", "remainingCapacity offer"))
                .addCustomScenario(scenario("offer offer", "remove", "size poll", "offer peek"))
                .sequentialSpecification(Jdk.class)
                .check(subject);
    }

    /** Each string names the calls of one thread; the first runs before the others start. */
    private static ExecutionScenario scenario(String before, String... threads) {
        return new ExecutionScenario(
                actors(before),
                Stream.of(threads).map(LinearizabilityLincheckTest::actors).toList(),
                actors("size poll"),
                null);
    }

    private static List<Actor> actors(String names) {
        return Stream.of(names.split(" "))
                .flatMap(name -> Stream.of(Calls.class.getMethods())
                        .filter(method -> method.getName().equals(name)))
                .map(method -> new Actor(method, Collections.nCopies(method.getParameterCount(), 1)))
                .toList();
    }

    public abstract static class Calls {
        private final BlockingQueue<Integer> queue;

        Calls(QueueKind kind) {
            queue = kind.create(CAPACITY);
        }

        @Operation
        public boolean offer(@Param(gen = IntGen.class, conf = "1:2") int element) {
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
        public boolean remove(@Param(gen = IntGen.class, conf = "1:2") int element) {
            return queue.remove(element);
        }

        @Operation
        public boolean contains(@Param(gen = IntGen.class, conf = "1:2") int element) {
            return queue.contains(element);
        }

        @Operation
        public int size() {
            return queue.size();
        }

        @Operation
        public boolean isEmpty() {
            return queue.isEmpty();
        }

        @Operation
        public int remainingCapacity() {
            return queue.remainingCapacity();
        }
    }

    public static final class Linked extends Calls {
        public Linked() {
            super(QueueKind.LINKED);
        }
    }

    public static final class Array extends Calls {
        public Array() {
            super(QueueKind.ARRAY);
        }
    }

    public static final class Jdk extends Calls {
        public Jdk() {
            super(QueueKind.JDK_ARRAY);
        }
    }
}
