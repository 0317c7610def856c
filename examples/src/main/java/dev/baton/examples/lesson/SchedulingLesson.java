package dev.baton.examples.lesson;

import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.baton.examples.lab.Experiment;
import dev.baton.examples.lab.Implementation;
import dev.baton.examples.lab.Lab;
import dev.baton.executor.ScheduledThreadPoolExecutor;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.atomic.AtomicInteger;

final class SchedulingLesson {
    static final Experiment LESSON = new Experiment(
            "scheduling",
            "What becomes of a cancelled time-out, and of a periodic task that throws?",
            SchedulingLesson::run,
            """
            A scheduled pool is the same workers over a backlog that gives a task out only when it is due. A periodic
            task sets its own next timer at the end of each turn, so a turn that throws is the last. The JDK says so
            only to somebody who calls get; Baton also logs it. The JDK leaves a cancelled timer in its heap until it
            is due, unless told otherwise. Baton keeps timers in linked lists, and unlinks one as it is cancelled.
            """);

    private static final int TIME_OUTS = 10_000;

    private SchedulingLesson() {}

    private static void run(Lab lab) throws Exception {
        ScheduledExecutorService pool =
                (ScheduledExecutorService) lab.pool(threads -> lab.implementation() == Implementation.JDK
                                ? new java.util.concurrent.ScheduledThreadPoolExecutor(1, threads)
                                : new ScheduledThreadPoolExecutor(1, threads))
                        .executor();

        List<ScheduledFuture<?>> started = new ArrayList<>();
        List<ScheduledFuture<?>> timers = new ArrayList<>();
        Future<?> setting = pool.submit(() -> {
            for (int delay : new int[] {30, 10, 20}) {
                int index = timers.size();
                timers.add(pool.schedule(() -> started.add(timers.get(index)), delay, MILLISECONDS));
            }
        });
        setting.get();
        for (Future<?> timer : timers) {
            timer.get();
        }
        lab.observe(
                "Timers are set for 30, 10 and 20 ms. Do they start in deadline order?",
                started.equals(timers.stream().sorted().toList()));

        AtomicInteger turns = new AtomicInteger();
        Runnable failsThirdTime = () -> {
            if (turns.incrementAndGet() == 3) {
                throw new IllegalStateException("boom");
            }
        };
        try {
            pool.scheduleAtFixedRate(failsThirdTime, 0, 1, MILLISECONDS).get();
        } catch (ExecutionException failure) {
            pool.schedule(() -> {}, 10, MILLISECONDS).get();
            lab.observe("A task runs every millisecond, and its third turn throws. Its turns 10 ms later", turns);
        }

        for (int i = 0; i < TIME_OUTS; i++) {
            pool.schedule(() -> {}, 1, HOURS).cancel(false);
        }
        lab.observe(
                TIME_OUTS + " hour-long time-outs are set and cancelled. The pool still holds",
                pool.shutdownNow().size());
    }
}
