package dev.baton.examples.lesson;

import dev.baton.examples.lab.Experiment;
import dev.baton.examples.lab.Implementation.Policy;
import dev.baton.examples.lab.Lab;
import dev.baton.examples.lab.Pool;

final class CachedPoolLesson {
    static final Experiment LESSON =
            new Experiment("cached-pool", "Why is newCachedThreadPool risky?", CachedPoolLesson::run, """
            It has no buffer and no maximum, so each task that finds no idle thread gets a new one. When something
            that the tasks call slows down, the pool answers with more threads, each with a stack, and more load on
            the very thing that is slow. It stops only when the system refuses a thread. Give it a maximum.
            """);

    private static final int TASKS = 200;

    private CachedPoolLesson() {}

    private static void run(Lab lab) {
        lab.observe(
                "A hand-off and no maximum, as in newCachedThreadPool(). " + TASKS + " tasks that block",
                overload(lab, Integer.MAX_VALUE));
        lab.observe("The same with a maximum of 8", overload(lab, 8));
    }

    private static String overload(Lab lab, int maximum) {
        Pool pool = lab.pool(0, maximum, lab.implementation().synchronousQueue(), Policy.ABORT);
        int rejected = pool.offerBlockingTasks(TASKS);
        return pool.threads().size() + " threads, " + rejected + " rejected";
    }
}
