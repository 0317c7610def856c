package dev.baton.stress;

import static java.util.concurrent.TimeUnit.HOURS;
import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;

import dev.baton.executor.ScheduledThreadPoolExecutor;
import dev.baton.executor.internal.backlog.TimerBacklog;
import dev.baton.executor.internal.backlog.TimerClock;
import java.util.concurrent.Future;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.I_Result;

/** The orderings in the backlog of scheduled pools and event loops. Any outcome not listed fails. */
public final class TimerStress {
    private static final TimerClock CLOCK = new TimerClock(System::nanoTime);

    private TimerStress() {}

    private static final class Job implements Runnable {
        int written;

        @Override
        public void run() {}
    }

    /** A loop names itself as the sleeper and then looks for tasks; a submitter pushes and then looks for a sleeper. */
    @JCStressTest
    @Outcome(id = "1", expect = ACCEPTABLE, desc = "Woken, and sees the earlier write")
    @State
    public static class HandOffAndSleep {
        private final StartLine start = new StartLine();
        private final TimerBacklog backlog = new TimerBacklog(CLOCK);
        private final Job job = new Job();

        @Actor
        public void execute() {
            start.meet();
            job.written = 1;
            backlog.offer(job);
        }

        @Actor
        public void loop(I_Result result) {
            start.meet();
            Waits.block(() -> result.r1 = ((Job) backlog.take()).written);
        }
    }

    /** A worker raises the bound and then visits the wheels; a submitter adds and then looks at the bound. */
    @JCStressTest
    @Outcome(id = "1", expect = ACCEPTABLE, desc = "Both timers are taken")
    @State
    public static class SetAndExpire {
        private final StartLine start = new StartLine();
        private final TimerBacklog backlog = new TimerBacklog(CLOCK);
        private final Job job = new Job();

        public SetAndExpire() {
            backlog.add(backlog.timerAt(0), new Job());
        }

        @Actor
        public void set() {
            start.meet();
            job.written = 1;
            backlog.add(backlog.timerAt(1), job);
        }

        @Actor
        public void work(I_Result result) {
            start.meet();
            Waits.block(() -> result.r1 = ((Job) backlog.take()).written + ((Job) backlog.take()).written);
        }
    }

    /** A turn sets the next timer and then looks for a cancellation; a canceller does the reverse. */
    @JCStressTest
    @Outcome(id = "0", expect = ACCEPTABLE, desc = "No timer is left behind")
    @State
    public static class RepeatAndCancel {
        /** It has no threads: the actor takes the turns. */
        private static final ScheduledThreadPoolExecutor POOL = new ScheduledThreadPoolExecutor(1, worker -> null);

        private final StartLine start = new StartLine();
        private final Future<?> future = POOL.scheduleAtFixedRate(new Job(), 1, 1, HOURS);

        public RepeatAndCancel() {
            POOL.remove((Runnable) future);
        }

        @Actor
        public void turn() {
            start.meet();
            ((Runnable) future).run();
        }

        @Actor
        public void cancel() {
            start.meet();
            future.cancel(false);
        }

        @Arbiter
        public void leftBehind(I_Result result) {
            result.r1 = POOL.remove((Runnable) future) ? 1 : 0;
        }
    }
}
