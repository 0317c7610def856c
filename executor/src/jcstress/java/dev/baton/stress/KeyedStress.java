package dev.baton.stress;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;

import dev.baton.executor.KeyedExecutor;
import java.util.concurrent.RejectedExecutionException;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.II_Result;

/** The orderings in a lane. Turns run on the actors themselves. Any outcome not listed fails. */
public final class KeyedStress {
    private KeyedStress() {}

    /** One thread closes the lane as the other appends. Each sample is a key of its own. */
    @JCStressTest
    @Outcome(
            id = {"1, 2", "2, 1"},
            expect = ACCEPTABLE,
            desc = "Both ran, and the second saw the first's plain write")
    @State
    public static class CloseAndAppend {
        private static final KeyedExecutor<Object> KEYED = KeyedExecutor.on(Runnable::run);

        private final StartLine start = new StartLine();
        private int count;
        private int first;
        private int second;

        @Actor
        public void one() {
            start.meet();
            KEYED.execute(this, () -> first = ++count);
        }

        @Actor
        public void other() {
            start.meet();
            KEYED.execute(this, () -> second = ++count);
        }

        @Arbiter
        public void check(II_Result result) {
            result.r1 = first;
            result.r2 = second;
        }
    }

    /** One thread takes its task back from a lane that the other is joining. */
    @JCStressTest
    @Outcome(id = "0, 1", expect = ACCEPTABLE, desc = "Rejected, and only the other task ran")
    @Outcome(id = "1, 2", expect = ACCEPTABLE, desc = "The other's turn ran both")
    @State
    public static class WithdrawAndAppend {
        @SuppressWarnings("StaticAssignmentOfThrowable") // A new stack trace would take longer than the race.
        private static final RejectedExecutionException FULL = new RejectedExecutionException();

        private static final ThreadLocal<Boolean> REJECTS = new ThreadLocal<>();
        private static final KeyedExecutor<Object> KEYED = KeyedExecutor.on(turn -> {
            if (REJECTS.get()) {
                throw FULL;
            }
            turn.run();
        });

        private final StartLine start = new StartLine();
        private int runs;

        @Actor
        public void rejected(II_Result result) {
            REJECTS.set(true);
            start.meet();
            try {
                KEYED.execute(this, () -> runs++);
                result.r1 = 1;
            } catch (RejectedExecutionException rejected) {
                result.r1 = 0;
            }
        }

        @Actor
        public void accepted() {
            REJECTS.set(false);
            start.meet();
            KEYED.execute(this, () -> runs++);
        }

        @Arbiter
        public void check(II_Result result) {
            result.r2 = runs;
        }
    }
}
