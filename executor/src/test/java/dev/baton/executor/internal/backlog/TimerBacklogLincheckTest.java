package dev.baton.executor.internal.backlog;

import dev.baton.testing.ModelChecking;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Model-checks the backlog of scheduled pools and event loops: no wake-up is lost, and one party gets each timer. */
@Tag("lincheck")
class TimerBacklogLincheckTest {
    private static final int INTERLEAVINGS = 60;

    @Test
    void aLoopWakesForTasksFromTwoThreadsAndKeepsTheOrderOfEach() {
        ModelChecking.explore(Handoffs.class, INTERLEAVINGS, "takeThreeInOrder", "executeTwo", "executeOther");
    }

    @Test
    void aTimerWakesTheLeader() {
        ModelChecking.explore(Handoffs.class, INTERLEAVINGS, "take", "setDue");
    }

    @Test
    void aFollowerTakesOverAndNoTimerIsOverlookedWhileATickExpires() {
        ModelChecking.explore(Handoffs.class, INTERLEAVINGS, "take", "take", "setTwoDue");
    }

    @Test
    void aTaskThatComesAsTheLeaderStepsDownGetsAFollower() {
        ModelChecking.explore(Handoffs.class, INTERLEAVINGS, "take", "take", "executeTwo");
    }

    @Test
    void eitherTheWorkerOrTheCancellerGetsATimer() {
        ModelChecking.explore(Contest.class, INTERLEAVINGS, "poll", "cancel");
    }

    @Test
    void removingTheLastTimerReleasesALeaderThatStayedForIt() {
        ModelChecking.explore(Overstay.class, INTERLEAVINGS, "stay", "cancel");
    }

    private record Job(int number) implements Runnable {
        @Override
        public void run() {}
    }

    /** The clock stands at 100. */
    static class Fixture {
        private long nanoTime;
        final TimerBacklog backlog = new TimerBacklog(new TimerClock(() -> nanoTime));

        Fixture() {
            nanoTime = 100;
        }

        /** Always the same wheel: thread ids differ from run to run, and the model checker must repeat itself. */
        final Timer set(long deadline) {
            Timer timer = new Timer(deadline, (byte) 0);
            backlog.add(timer, new Job(0));
            return timer;
        }

        static void check(boolean holds) {
            if (!holds) {
                throw new AssertionError();
            }
        }
    }

    public static final class Handoffs extends Fixture {
        public void take() throws InterruptedException {
            backlog.take().run();
        }

        public void takeThreeInOrder() throws InterruptedException {
            int last = 0;
            for (int taken = 0; taken < 3; taken++) {
                int number = ((Job) backlog.take()).number;
                check(number == 0 || number == ++last);
            }
            check(last == 2);
        }

        public void executeTwo() {
            backlog.offer(new Job(1));
            backlog.offer(new Job(2));
        }

        public void executeOther() {
            backlog.offer(new Job(0));
        }

        public void setDue() {
            set(50);
        }

        public void setTwoDue() {
            set(50);
            set(60);
        }
    }

    public static final class Contest extends Fixture {
        private final Timer timer = set(50);
        private final AtomicInteger tally = new AtomicInteger();

        public void poll() {
            report(backlog.pollReady() != null);
        }

        public void cancel() {
            report(backlog.cancel(timer));
        }

        /** Tens count the parties that have reported, and units the winners. */
        private void report(boolean won) {
            int seen = tally.addAndGet(won ? 11 : 10);
            check(seen < 20 || seen == 21);
        }
    }

    public static final class Overstay extends Fixture {
        private final Timer timer = set(TimerClock.NEVER);

        public void stay() throws InterruptedException {
            check(backlog.pollAsLastWorker(0) == null);
        }

        public void cancel() {
            check(backlog.cancel(timer));
        }
    }
}
