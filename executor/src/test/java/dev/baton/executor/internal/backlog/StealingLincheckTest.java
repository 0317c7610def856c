package dev.baton.executor.internal.backlog;

import dev.baton.sync.internal.WaitMode;
import dev.baton.testing.ModelChecking;
import java.util.List;
import org.jetbrains.lincheck.datastructures.IntGen;
import org.jetbrains.lincheck.datastructures.Operation;
import org.jetbrains.lincheck.datastructures.Param;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Model-checks the deque, and the way in which idle workers sleep. */
@Tag("lincheck")
class StealingLincheckTest {
    private static final int INTERLEAVINGS = 100;

    @Test
    void theDequeIsLinearizable() {
        ModelChecking.options()
                .threads(3)
                .actorsPerThread(2)
                .actorsBefore(3)
                .actorsAfter(2)
                .iterations(4)
                .invocationsPerIteration(40)
                .check(Deque.class);
    }

    @Test
    void aPushWakesAThief() {
        ModelChecking.explore(Wakes.class, INTERLEAVINGS, "take", "pushOne");
    }

    @Test
    void theFirstThiefWakesTheSecond() {
        ModelChecking.explore(Wakes.class, INTERLEAVINGS, "take", "take", "pushTwo");
    }

    private record Job(int number) implements Runnable {
        @Override
        public void run() {}
    }

    /** The owner's calls are all on one thread. */
    @Param(name = "job", gen = IntGen.class, conf = "0:1")
    public static final class Deque {
        private final WorkDeque deque = new WorkDeque();
        private final List<Job> jobs = List.of(new Job(0), new Job(1));

        @Operation(nonParallelGroup = "owner")
        public void push(@Param(name = "job") int job) {
            deque.push(jobs.get(job));
        }

        @Operation(nonParallelGroup = "owner")
        public boolean takeBack(@Param(name = "job") int job) {
            return deque.remove(jobs.get(job), true) != null;
        }

        @Operation
        public boolean remove(@Param(name = "job") int job) {
            return deque.remove(jobs.get(job), false) != null;
        }

        @Operation
        public int steal() {
            return deque.pollOldest() instanceof Job job ? job.number : -1;
        }
    }

    /** A lost wake-up leaves a call of {@code take} hanging. */
    public static final class Wakes {
        private final WorkDeque deque = new WorkDeque();
        private final Sleepers sleepers = new Sleepers(() -> !deque.isEmpty());

        public void take() throws InterruptedException {
            sleepers.await(deque::pollOldest, WaitMode.INTERRUPTIBLE, 0).run();
        }

        public void pushOne() {
            deque.push(new Job(0));
            sleepers.signal();
        }

        public void pushTwo() {
            pushOne();
            pushOne();
        }
    }
}
