package dev.baton.examples.lesson;

import dev.baton.examples.lab.Actor;
import dev.baton.examples.lab.Experiment;
import dev.baton.examples.lab.Implementation;
import dev.baton.examples.lab.Lab;
import dev.baton.examples.lab.Watch;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.atomic.AtomicInteger;

final class SynchronizerLesson {
    static final Experiment LESSON = new Experiment(
            "synchronizer", "How do I write my own synchronizer in 30 lines?", SynchronizerLesson::run, """
            Baton's side ran Gate.java, which is next to this lesson's source; the JDK's ran its ready-made
            equivalent, a CountDownLatch of one. Gate says only what the state means, in tryAcquireShared and
            tryReleaseShared. Queueing, parking, interrupts and waking all come from AbstractQueuedSynchronizer.
            """);

    private SynchronizerLesson() {}

    private static void run(Lab lab) throws Exception {
        if (lab.implementation() == Implementation.BATON) {
            Gate gate = new Gate();
            exercise(lab, gate::pass, gate::open);
        } else {
            CountDownLatch latch = new CountDownLatch(1);
            exercise(lab, latch::await, latch::countDown);
        }
    }

    private static void exercise(Lab lab, Actor.Part pass, Runnable open) throws Exception {
        AtomicInteger passed = new AtomicInteger();
        Actor.Part visit = () -> {
            pass.play();
            passed.incrementAndGet();
        };
        List<Actor> visitors = new ArrayList<>();
        for (int number = 1; number <= 4; number++) {
            Actor visitor = Actor.start("visitor-" + number, visit);
            Watch.untilParkedIn(visitor.thread(), "acquireSharedInterruptibly");
            visitors.add(visitor);
        }
        lab.observe("Four threads come to the closed gate. How many have passed?", passed);

        Actor impatient = visitors.remove(1);
        impatient.thread().interrupt();
        lab.observe("We interrupt the second in the queue. It leaves with", failureOf(impatient));

        open.run();
        for (Actor visitor : visitors) {
            visitor.join();
        }
        lab.observe("We open the gate once. How many have passed?", passed);

        Actor.start("latecomer", visit).join();
        lab.observe("And after a latecomer?", passed);
    }

    private static String failureOf(Actor actor) throws Exception {
        try {
            actor.join();
            return "no exception";
        } catch (ExecutionException failure) {
            return String.valueOf(failure.getCause());
        }
    }
}
