package dev.baton.examples.lesson;

import dev.baton.examples.lab.Experiment;
import dev.baton.examples.lab.Implementation.Policy;
import dev.baton.examples.lab.Lab;
import dev.baton.examples.lab.Pool;
import dev.baton.examples.lab.Sizes;
import dev.baton.examples.lab.Watch;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CopyOnWriteArrayList;

final class ExecuteLesson {
    static final Experiment LESSON = new Experiment(
            "execute", "What happens in each stage of execute?", new Sizes(2, 3, 2), ExecuteLesson::run, """
            Core, queue, maximum, reject. Threads start on demand, not in the constructor. The pool grows past its
            core size only when the queue refuses a task, and the new thread starts with that task, which therefore
            overtakes those in the queue.
            """);

    private ExecuteLesson() {}

    private static void run(Lab lab) {
        Sizes sizes = lab.sizes();
        BlockingQueue<Runnable> queue = lab.implementation().queue(sizes.queue());
        Pool pool = lab.pool(sizes.core(), sizes.maximum(), queue, Policy.ABORT);
        List<Integer> started = new CopyOnWriteArrayList<>();
        lab.observe(
                "Core %d, maximum %d, room for %d in the queue. Threads at first"
                        .formatted(sizes.core(), sizes.maximum(), sizes.queue()),
                pool.threads().size());

        for (int number = 1; number <= sizes.room() + 1; number++) {
            int task = number;
            boolean accepted = pool.accepts(() -> {
                started.add(task);
                pool.hold();
            });
            int threads = pool.threads().size();
            Watch.until("every thread has a task", () -> started.size() == threads);
            lab.observe(
                    "Task " + task + ", which blocks",
                    (accepted ? "accepted" : "rejected") + ": threads " + threads + ", queued " + queue.size());
        }
        lab.observe("The tasks that are running", started);
    }
}
