package dev.baton.examples.lesson;

import dev.baton.examples.lab.Experiment;
import dev.baton.examples.lab.Implementation.Policy;
import dev.baton.examples.lab.Lab;
import dev.baton.examples.lab.Pool;
import dev.baton.examples.lab.Watch;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

final class GetTaskLesson {
    static final Experiment LESSON = new Experiment(
            "get-task",
            "How is a thread reused? When does getTask block, time out or return null?",
            GetTaskLesson::run,
            """
            A worker is a loop: run a task, ask getTask for the next. While the pool is no larger than its core size,
            getTask waits without a limit. Above that it waits for the keep-alive time and then returns null, which
            ends the loop and the thread. No thread is marked as core: the count alone decides. getTask also returns
            null once the pool is shut down and its queue is empty.
            """);

    private GetTaskLesson() {}

    private static void run(Lab lab) throws Exception {
        Pool single = lab.fixedPool(1);
        List<String> names = new ArrayList<>();
        for (int task = 0; task < 3; task++) {
            names.add(single.executor()
                    .submit(() -> Thread.currentThread().getName())
                    .get());
        }
        lab.observe("Three tasks on a pool of one ran on", names);
        observeIdle(lab, "At the core size", single.threads().get(0));

        Pool patient = grownToThree(lab, Duration.ofMinutes(1));
        patient.release();
        observeIdle(lab, "Above the core size", patient.threads().get(0));

        Pool hasty = grownToThree(lab, Duration.ofMillis(50));
        lab.observe(
                "Core 1, maximum 3, keep-alive 50 ms. Threads in a burst",
                hasty.liveThreads().size());
        hasty.release();
        Watch.until("surplus threads retire", () -> hasty.liveThreads().size() <= 1);
        Thread.sleep(150);
        lab.observe(
                "Threads several keep-alive times later", hasty.liveThreads().size());

        hasty.finish();
        lab.happens(() -> hasty.liveThreads().isEmpty());
        lab.observe("Threads after shutdown", hasty.liveThreads().size());
    }

    private static Pool grownToThree(Lab lab, Duration keepAlive) {
        Pool pool = lab.pool(1, 3, keepAlive, lab.implementation().linkedQueue(1), Policy.ABORT);
        for (int task = 0; task < 4; task++) {
            pool.executor().execute(pool::hold);
        }
        return pool;
    }

    private static void observeIdle(Lab lab, String when, Thread worker) {
        Watch.Parked idle = Watch.untilAwaitingIn(worker, "runWorker");
        lab.observe(when + ", the first worker is idle in", idle.state() + ": " + idle.calls());
    }
}
