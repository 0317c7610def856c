package dev.baton.examples.lesson;

import dev.baton.examples.lab.Actor;
import dev.baton.examples.lab.Experiment;
import dev.baton.examples.lab.Lab;
import dev.baton.examples.lab.Watch;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.LockSupport;

final class ParkLesson {
    static final Experiment LESSON = new Experiment(
            "park", "How do park and unpark become a lock, and why is no wake-up lost?", ParkLesson::run, """
            A lock is a state word and a queue of parked threads. A waiter joins the queue, tries the state once
            more, and only then parks; the owner frees the state, and only then looks at the queue. So one of them
            sees the other. If the unpark comes before the park, the thread keeps it as a permit and does not sleep.
            """);

    private ParkLesson() {}

    private static void run(Lab lab) throws Exception {
        Actor early = Actor.start("early", () -> {
            LockSupport.unpark(Thread.currentThread());
            LockSupport.park();
        });
        lab.observe(
                "A thread is unparked first and parks afterwards. Does it get through?", lab.happens(early::isDone));

        Lock lock = lab.implementation().lock(false);
        List<String> order = new CopyOnWriteArrayList<>();
        List<Actor> waiters = new ArrayList<>();
        lock.lock();
        try {
            for (String name : List.of("first", "second", "third")) {
                Actor waiter = Actor.start(name, () -> {
                    lock.lock();
                    try {
                        order.add(name);
                    } finally {
                        lock.unlock();
                    }
                });
                Watch.untilParkedIn(waiter.thread(), "lock");
                waiters.add(waiter);
            }
            Watch.Parked first = Watch.untilParkedIn(waiters.get(0).thread(), "lock");
            lab.observe("We hold a lock, and three threads ask for it. The state of the first", first.state());
            lab.observe("Its stack", first.calls());
            lab.observe("What it is parked on", first.blocker());
        } finally {
            lock.unlock();
        }
        for (Actor waiter : waiters) {
            waiter.join();
        }
        lab.observe("We unlock once, and each wakes the next. The order in which they got the lock", order);
    }
}
