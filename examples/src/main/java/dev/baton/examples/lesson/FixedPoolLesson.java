package dev.baton.examples.lesson;

import dev.baton.examples.lab.Experiment;
import dev.baton.examples.lab.Implementation.Policy;
import dev.baton.examples.lab.Lab;
import dev.baton.examples.lab.Pool;
import java.util.concurrent.BlockingQueue;

final class FixedPoolLesson {
    static final Experiment LESSON =
            new Experiment("fixed-pool", "Why is newFixedThreadPool risky?", FixedPoolLesson::run, """
            Its queue has no bound, so it never says no. When tasks come faster than they end, each waits longer than
            the last, and keeps all that it refers to in memory. The first sign may be an OutOfMemoryError. A bounded
            queue tells the submitter at once, while it can still slow down or shed load.
            """);

    private static final int TASKS = 10_000;

    private FixedPoolLesson() {}

    private static void run(Lab lab) {
        lab.observe(
                "2 threads and an unbounded queue, as in newFixedThreadPool(2). " + TASKS + " tasks that block",
                overload(lab, lab.implementation().unboundedQueue()));
        lab.observe(
                "The same with a queue of 100",
                overload(lab, lab.implementation().linkedQueue(100)));
    }

    private static String overload(Lab lab, BlockingQueue<Runnable> queue) {
        Pool pool = lab.pool(2, 2, queue, Policy.ABORT);
        int rejected = pool.offerBlockingTasks(TASKS);
        return pool.threads().size() + " threads, " + queue.size() + " queued, " + rejected + " rejected";
    }
}
