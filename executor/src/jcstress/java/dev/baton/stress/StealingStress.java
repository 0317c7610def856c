package dev.baton.stress;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;

import dev.baton.executor.internal.backlog.EnvelopeBacklog;
import dev.baton.executor.internal.backlog.StealingBacklog;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.II_Result;
import org.openjdk.jcstress.infra.results.I_Result;

/** The orderings in the work-stealing backlog, with each actor as a worker. Any outcome not listed fails. */
public final class StealingStress {
    private StealingStress() {}

    private static final class Job implements Runnable {
        int value;

        @Override
        public void run() {}
    }

    /** An owner pushes and then looks for sleepers; a thief enlists as one and then looks for jobs. */
    @JCStressTest
    @Outcome(id = "1", expect = ACCEPTABLE, desc = "Woken, and sees the earlier write")
    @State
    public static class PushAndSleep {
        private final StartLine start = new StartLine();
        private final StealingBacklog backlog = new StealingBacklog(new EnvelopeBacklog(1));

        @Actor
        public void owner() {
            backlog.workerStarted();
            Job job = new Job();
            start.meet();
            job.value = 1;
            backlog.offer(job);
            backlog.workerEnded();
        }

        @Actor
        public void thief(I_Result result) {
            backlog.workerStarted();
            start.meet();
            Waits.block(() -> result.r1 = ((Job) backlog.take()).value);
            backlog.workerEnded();
        }
    }

    /** The two ends meet at the last job. */
    @JCStressTest
    @Outcome(
            id = {"1, 0", "0, 1"},
            expect = ACCEPTABLE,
            desc = "Exactly one of them gets it")
    @State
    public static class TakeBackAndSteal {
        private final StartLine start = new StartLine();
        private final StealingBacklog backlog = new StealingBacklog(new EnvelopeBacklog(1));

        @Actor
        public void owner(II_Result result) {
            backlog.workerStarted();
            Job job = new Job();
            backlog.offer(job);
            start.meet();
            result.r1 = backlog.removeNewest(job) == null ? 0 : 1;
            backlog.workerEnded();
        }

        @Actor
        public void thief(II_Result result) {
            backlog.workerStarted();
            start.meet();
            result.r2 = backlog.pollReady() == null ? 0 : 1;
            backlog.workerEnded();
        }
    }
}
