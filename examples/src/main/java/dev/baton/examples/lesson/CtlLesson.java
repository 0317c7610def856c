package dev.baton.examples.lesson;

import dev.baton.examples.lab.Actor;
import dev.baton.examples.lab.Experiment;
import dev.baton.examples.lab.Implementation.Policy;
import dev.baton.examples.lab.Lab;
import dev.baton.examples.lab.Pool;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.atomic.AtomicInteger;

final class CtlLesson {
    static final Experiment LESSON =
            new Experiment("ctl", "Why does ctl pack the run state and the worker count?", CtlLesson::run, """
            ctl is one int: 3 bits of run state above 29 bits of worker count. addWorker claims its place with one
            compare-and-set, which fails if either has changed since it looked. So racing submitters cannot overshoot
            the maximum or slip a worker in behind a shutdown, and execute needs no lock to decide.
            """);

    private static final int SUBMITTERS = 8;

    private CtlLesson() {}

    private static void run(Lab lab) throws Exception {
        Pool pool = lab.pool(0, 3, lab.implementation().synchronousQueue(), Policy.ABORT);
        AtomicInteger accepted = new AtomicInteger();
        CountDownLatch go = new CountDownLatch(1);
        List<Actor> submitters = new ArrayList<>();
        for (int number = 1; number <= SUBMITTERS; number++) {
            submitters.add(Actor.start("submitter-" + number, () -> {
                go.await();
                if (pool.accepts(pool::hold)) {
                    accepted.incrementAndGet();
                }
            }));
        }
        go.countDown();
        for (Actor submitter : submitters) {
            submitter.join();
        }
        lab.observe(SUBMITTERS + " submitters race for a maximum of 3 threads. Tasks accepted", accepted);
        lab.observe("State and count", describe(pool));

        pool.executor().shutdown();
        lab.observe("After shutdown, with the tasks still running", describe(pool));

        pool.finish();
        lab.happens(() -> pool.liveThreads().isEmpty());
        lab.observe("After the tasks have returned", describe(pool));
    }

    private static String describe(Pool pool) {
        ExecutorService executor = pool.executor();
        String state = executor.isShutdown() ? "SHUTDOWN" : "RUNNING";
        return (executor.isTerminated() ? "TERMINATED" : state) + ", "
                + pool.liveThreads().size() + " workers";
    }
}
