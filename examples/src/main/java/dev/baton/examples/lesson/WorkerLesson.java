package dev.baton.examples.lesson;

import dev.baton.examples.lab.Experiment;
import dev.baton.examples.lab.Lab;
import dev.baton.examples.lab.Pool;
import dev.baton.examples.lab.Watch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.concurrent.locks.Lock;

final class WorkerLesson {
    static final Experiment LESSON =
            new Experiment("worker", "Why is Worker a non-reentrant lock?", WorkerLesson::run, """
            A worker holds its own lock while it runs a task. shutdown interrupts only the workers whose lock it can
            take, which are the idle ones. When a task calls shutdown, that tryLock comes from the thread that holds
            the lock: a reentrant lock would say yes, and the task would interrupt itself.
            """);

    private WorkerLesson() {}

    private static void run(Lab lab) throws Exception {
        Pool pool = lab.fixedPool(2);
        Future<Boolean> released = pool.executor().submit(pool::hold);
        pool.executor().submit(() -> {}).get();
        Thread busy = pool.threads().get(0);
        Thread idle = pool.threads().get(1);
        Watch.untilParkedIn(busy, "hold");
        Watch.untilParkedIn(idle, "getTask");

        pool.executor().shutdown();
        lab.observe(
                "shutdown, with one worker idle and one busy. Does the idle one end?",
                lab.happens(() -> !idle.isAlive()));
        pool.release();
        lab.observe("Was the busy one interrupted?", !released.get());

        ExecutorService own = lab.fixedPool(1).executor();
        Future<Boolean> interrupted = own.submit(() -> {
            own.shutdown();
            return Thread.currentThread().isInterrupted();
        });
        lab.observe("A task shuts down its own pool. Is it interrupted?", interrupted.get());

        Lock reentrant = lab.implementation().lock(false);
        reentrant.lock();
        try {
            boolean again = reentrant.tryLock();
            if (again) {
                reentrant.unlock();
            }
            lab.observe("Would a ReentrantLock have let its holder's tryLock through, as if idle?", again);
        } finally {
            reentrant.unlock();
        }
    }
}
