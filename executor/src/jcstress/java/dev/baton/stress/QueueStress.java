package dev.baton.stress;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;

import dev.baton.queues.ArrayBlockingQueue;
import dev.baton.queues.LinkedBlockingQueue;
import dev.baton.queues.SynchronousQueue;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.II_Result;
import org.openjdk.jcstress.infra.results.I_Result;
import org.openjdk.jcstress.infra.results.ZZ_Result;

/** The orderings between the two sides of a queue, which share no lock. Any outcome not listed fails. */
public final class QueueStress {
    private QueueStress() {}

    /** An element is stored before it is counted, so whoever sees the count sees the element and its contents. */
    @JCStressTest
    @Outcome(
            id = {"0, -1", "0, 1", "1, 1"},
            expect = ACCEPTABLE,
            desc = "An element that is counted can be taken, whole")
    @State
    public static class Publication {
        private final BlockingQueue<int[]> queue = new LinkedBlockingQueue<>(4);

        @Actor
        public void offer() {
            queue.add(new int[] {1});
        }

        @Actor
        public void poll(II_Result result) {
            result.r1 = queue.size();
            int[] element = queue.poll();
            result.r2 = element == null ? -1 : element[0];
        }
    }

    /** A producer counts its element and then reads the waiter flag; a consumer does the reverse. */
    @JCStressTest
    @Outcome(id = "1", expect = ACCEPTABLE, desc = "Woken, and sees the earlier write")
    @State
    public static class WakeConsumer {
        private final StartLine start = new StartLine();
        private final BlockingQueue<int[]> queue = new LinkedBlockingQueue<>(4);

        @Actor
        public void offer() {
            start.meet();
            queue.add(new int[] {1});
        }

        @Actor
        public void take(I_Result result) {
            start.meet();
            Waits.block(() -> result.r1 = queue.take()[0]);
        }
    }

    /** A consumer clears its slot, counts it free, and then reads the waiter flag. The producer reuses that slot. */
    @JCStressTest
    @Outcome(id = "1, 2", expect = ACCEPTABLE, desc = "Woken, and the new element survives")
    @State
    public static class WakeProducer {
        private final StartLine start = new StartLine();
        private final BlockingQueue<Integer> queue = new ArrayBlockingQueue<>(1, false, List.of(1));

        @Actor
        public void poll(II_Result result) {
            start.meet();
            result.r1 = queue.remove();
        }

        @Actor
        public void put() {
            start.meet();
            Waits.block(() -> queue.put(2));
        }

        @Arbiter
        public void rest(II_Result result) {
            result.r2 = queue.remove();
        }
    }

    /** A thread that queues for the lock must be woken by a holder that looks, and outwait a brief one that does not. */
    @JCStressTest
    @Outcome(
            id = {"1, 2", "2, 1"},
            expect = ACCEPTABLE,
            desc = "Neither is left in the lock's line, and each gets its own element")
    @State
    public static class ShareAnEnd {
        private final StartLine start = new StartLine();
        private final BlockingQueue<Integer> queue = new ArrayBlockingQueue<>(2, false, List.of(1, 2));

        @Actor
        public void peekAndPoll(II_Result result) {
            start.meet();
            result.r1 = queue.peek() == null ? -1 : queue.remove();
        }

        @Actor
        public void poll(II_Result result) {
            start.meet();
            result.r2 = queue.remove();
        }
    }

    /** The pool offers a task and then reads its run state, while a shutdown writes that and then reads the queue. */
    @JCStressTest
    @Outcome(
            id = {"true, true", "true, false", "false, true"},
            expect = ACCEPTABLE,
            desc = "At least one sees the other")
    @State
    public static class OfferThenRead {
        private final StartLine start = new StartLine();
        private final BlockingQueue<Integer> queue = new LinkedBlockingQueue<>(4);
        private volatile boolean shutDown;

        @Actor
        public void offer(ZZ_Result result) {
            start.meet();
            queue.add(1);
            result.r1 = shutDown;
        }

        @Actor
        public void shutDown(ZZ_Result result) {
            start.meet();
            shutDown = true;
            result.r2 = !queue.isEmpty();
        }
    }

    /** The size comes from two counters, which must belong to one moment. */
    @JCStressTest
    @Outcome(
            id = {"1", "2"},
            expect = ACCEPTABLE,
            desc = "A size that the queue really had")
    @State
    public static class SizeSnapshot {
        private final StartLine start = new StartLine();
        private final BlockingQueue<Integer> queue = new ArrayBlockingQueue<>(4, false, List.of(0));

        @Actor
        public void churn() {
            start.meet();
            for (int i = 0; i < 3; i++) {
                queue.add(i);
                queue.remove();
            }
        }

        @Actor
        public void size(I_Result result) {
            start.meet();
            result.r1 = queue.size();
        }
    }

    /** The constructor's fence stands in for final fields. */
    @JCStressTest
    @Outcome(
            id = {"-1", "1"},
            expect = ACCEPTABLE,
            desc = "Not seen, or seen whole")
    @State
    public static class RacyConstruction {
        private BlockingQueue<Integer> queue;

        @Actor
        public void construct() {
            queue = new ArrayBlockingQueue<>(1);
        }

        @Actor
        public void use(I_Result result) {
            BlockingQueue<Integer> seen = queue;
            result.r1 = seen == null ? -1 : seen.remainingCapacity();
        }
    }

    /** Whichever side arrives second wakes the first. */
    @JCStressTest
    @Outcome(id = "1", expect = ACCEPTABLE, desc = "Woken, and sees the earlier write")
    @State
    public static class HandOff {
        private final StartLine start = new StartLine();
        private final BlockingQueue<int[]> queue = new SynchronousQueue<>();

        @Actor
        public void put() {
            start.meet();
            Waits.block(() -> queue.put(new int[] {1}));
        }

        @Actor
        public void take(I_Result result) {
            start.meet();
            Waits.block(() -> result.r1 = queue.take()[0]);
        }
    }
}
