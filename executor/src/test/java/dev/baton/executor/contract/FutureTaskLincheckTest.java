package dev.baton.executor.contract;

import dev.baton.executor.FutureTask;
import dev.baton.testing.ModelChecking;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.atomic.AtomicInteger;
import org.jetbrains.lincheck.datastructures.Operation;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Model-checks the future: one outcome wins, and every waiter hears of it. */
@Tag("lincheck")
class FutureTaskLincheckTest {
    private static final int INTERLEAVINGS = 150;

    @Test
    void completionIsLinearizable() {
        ModelChecking.options()
                .threads(3)
                .actorsPerThread(2)
                .actorsBefore(0)
                .actorsAfter(1)
                .iterations(6)
                .invocationsPerIteration(50)
                .check(Completions.class);
    }

    @Test
    void runningWakesBothWaiters() {
        ModelChecking.explore(Waiters.class, INTERLEAVINGS, "get", "get", "run");
    }

    @Test
    void aWaiterWakesWhicheverOfRunAndCancelWins() {
        ModelChecking.explore(Waiters.class, INTERLEAVINGS, "get", "run", "cancel");
    }

    @Test
    void aWaiterThatLeavesDoesNotUnlinkAnother() {
        ModelChecking.explore(Waiters.class, INTERLEAVINGS, "get", "get", "giveUpThenRun");
    }

    @Test
    void twoRunnersRunTheTaskOnce() {
        ModelChecking.explore(Waiters.class, INTERLEAVINGS, "get", "run", "run");
    }

    /** The calls that never block. */
    public static final class Completions extends FutureTask<Integer> {
        public Completions() {
            super(() -> 0);
        }

        @Operation
        public void complete(int value) {
            set(value);
            // A loser may return before the winner's outcome shows, as with the JDK's future.
            while (!isDone()) {
                Thread.onSpinWait();
            }
        }

        @Operation
        public boolean cancelQuietly() {
            return cancel(false);
        }

        @Operation
        public String outcome() throws InterruptedException, ExecutionException {
            return !isDone() ? "open" : isCancelled() ? "cancelled" : "value " + get();
        }
    }

    /** One method for each thread of a blocking scenario. */
    public static final class Waiters {
        private final AtomicInteger runs = new AtomicInteger();
        private final FutureTask<Integer> task = new FutureTask<>(runs::incrementAndGet);

        public void run() {
            task.run();
            require(runs.get() <= 1);
        }

        public void cancel() {
            require(task.cancel(false) == task.isCancelled());
        }

        public void get() throws InterruptedException, ExecutionException {
            try {
                require(task.get() == 1 && !task.isCancelled());
            } catch (CancellationException cancelled) {
                require(task.isCancelled());
            }
        }

        public void giveUpThenRun() throws ExecutionException {
            Thread.currentThread().interrupt();
            try {
                task.get();
                require(false);
            } catch (InterruptedException expected) {
                run();
            }
        }

        /** AssertJ would add thousands of steps to each interleaving. */
        private static void require(boolean holds) {
            if (!holds) {
                throw new IllegalStateException();
            }
        }
    }
}
