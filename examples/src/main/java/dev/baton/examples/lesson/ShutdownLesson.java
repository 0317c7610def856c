package dev.baton.examples.lesson;

import dev.baton.examples.lab.Experiment;
import dev.baton.examples.lab.Lab;
import dev.baton.examples.lab.Pool;
import dev.baton.examples.lab.Watch;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;

final class ShutdownLesson {
    static final Experiment LESSON = new Experiment(
            "shutdown",
            "How do shutdown and shutdownNow differ, and what does an interrupt do?",
            ShutdownLesson::run,
            """
            Both refuse new tasks, and neither waits. shutdown lets running and queued tasks finish; shutdownNow hands
            the queued ones back and interrupts every worker. An interrupt only sets a flag and unparks the thread.
            Most blocking methods answer by throwing. A task that ignores it runs on, and the pool cannot terminate.
            """);

    private ShutdownLesson() {}

    private static void run(Lab lab) throws Exception {
        stopBusyPool(lab, "shutdown", executor -> {
            executor.shutdown();
            return List.of();
        });
        stopBusyPool(lab, "shutdownNow", ExecutorService::shutdownNow);

        Pool pool = lab.fixedPool(1);
        Semaphore finish = new Semaphore(0);
        Future<Boolean> flag = pool.executor().submit(() -> {
            finish.acquireUninterruptibly();
            return Thread.currentThread().isInterrupted();
        });
        Watch.untilParkedIn(pool.threads().get(0), "acquireUninterruptibly");
        pool.executor().shutdownNow();
        lab.observe(
                "shutdownNow, with a task that ignores interrupts. Does the pool terminate within 100 ms?",
                pool.executor().awaitTermination(100, TimeUnit.MILLISECONDS));
        finish.release();
        lab.observe("That task returns in its own time. Was its interrupt flag set?", flag.get());
    }

    private static void stopBusyPool(Lab lab, String method, Function<ExecutorService, List<Runnable>> stop)
            throws Exception {
        Pool pool = lab.fixedPool(1);
        Future<Boolean> undisturbed = pool.executor()
                .submit(() -> pool.hold() && !Thread.currentThread().isInterrupted());
        AtomicInteger ran = new AtomicInteger();
        for (int task = 0; task < 3; task++) {
            pool.executor().execute(ran::incrementAndGet);
        }
        Watch.untilParkedIn(pool.threads().get(0), "hold");

        List<Runnable> returned = stop.apply(pool.executor());
        boolean accepted = pool.accepts(() -> {});
        pool.finish();
        lab.observe(
                method + ", with one task running and three queued",
                "running task %s, %d ran, %d handed back, new task %s"
                        .formatted(
                                undisturbed.get() ? "finished" : "interrupted",
                                ran.get(),
                                returned.size(),
                                accepted ? "accepted" : "rejected"));
    }
}
