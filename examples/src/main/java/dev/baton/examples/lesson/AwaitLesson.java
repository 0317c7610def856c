package dev.baton.examples.lesson;

import dev.baton.examples.lab.Actor;
import dev.baton.examples.lab.Experiment;
import dev.baton.examples.lab.Lab;
import dev.baton.examples.lab.Watch;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.Lock;

final class AwaitLesson {
    static final Experiment LESSON =
            new Experiment("await", "What does await do with the lock?", AwaitLesson::run, """
            await gives up every hold on the lock and parks in the condition's queue. signal only moves the waiter
            to the lock's queue, so it runs after the signaller unlocks, with all its holds back. A condition has
            no memory, and others may get the lock first: always await in a loop that tests what you are waiting for.
            """);

    private AwaitLesson() {}

    private static void run(Lab lab) throws Exception {
        Lock lock = lab.implementation().lock(false);
        Condition changed = lock.newCondition();
        AtomicBoolean ready = new AtomicBoolean();
        AtomicInteger holds = new AtomicInteger();

        Actor waiter = Actor.start("waiter", () -> {
            lockTwiceAndAwait(lock, changed, ready);
            holds.set(unlockFully(lock));
        });
        Watch.Parked parked = Watch.untilParkedIn(waiter.thread(), "await");
        lab.observe("A thread locks twice and awaits. What it is parked on", parked.blocker());
        lab.observe("Can we take the lock meanwhile?", lock.tryLock());
        try {
            ready.set(true);
            changed.signal();
            Thread.sleep(50);
            lab.observe("We signal, and keep the lock for 50 ms. Has await returned?", waiter.isDone());
        } finally {
            lock.unlock();
        }
        waiter.join();
        lab.observe("We unlock. The holds that the waiter has after await", holds);
    }

    @SuppressWarnings("LockNotBeforeTry") // The caller counts the holds by unlocking them.
    private static void lockTwiceAndAwait(Lock lock, Condition changed, AtomicBoolean ready)
            throws InterruptedException {
        lock.lock();
        lock.lock();
        while (!ready.get()) {
            changed.await();
        }
    }

    private static int unlockFully(Lock lock) {
        for (int holds = 0; ; holds++) {
            try {
                lock.unlock();
            } catch (IllegalMonitorStateException noneLeft) {
                return holds;
            }
        }
    }
}
