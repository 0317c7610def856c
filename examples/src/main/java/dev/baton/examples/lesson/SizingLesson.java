package dev.baton.examples.lesson;

import dev.baton.examples.lab.Experiment;
import dev.baton.examples.lab.Implementation;
import dev.baton.examples.lab.Implementation.Policy;
import dev.baton.examples.lab.Lab;
import dev.baton.examples.lab.Pool;
import dev.baton.examples.lab.Sizes;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CopyOnWriteArrayList;

final class SizingLesson {
    static final Experiment LESSON = new Experiment(
            "sizing",
            "How should I choose sizes, queue and rejection policy?",
            new Sizes(2, 4, 3),
            SizingLesson::run,
            """
            The queue decides what overload turns into: an unbounded one into delay and memory (the maximum is never
            used), a hand-off into threads, a bounded one into some of each and then rejections. The policy decides
            who pays: the caller with an exception or its own time, or a task that is lost. For tasks that compute,
            start from a thread per core; for tasks that wait, from cores x (1 + waiting time / computing time).
            """);

    private SizingLesson() {}

    private static void run(Lab lab) {
        Implementation implementation = lab.implementation();
        Sizes sizes = lab.sizes();
        int tasks = sizes.room() + 3;
        lab.observe(
                "%d blocking tasks on core %d, maximum %d. Unbounded queue"
                        .formatted(tasks, sizes.core(), sizes.maximum()),
                burst(lab, tasks, implementation.unboundedQueue()));
        lab.observe("Queue of " + sizes.queue(), burst(lab, tasks, implementation.queue(sizes.queue())));
        lab.observe("SynchronousQueue", burst(lab, tasks, implementation.synchronousQueue()));
        for (Policy policy : Policy.values()) {
            lab.observe("One busy worker, 'old' fills the queue, 'new' arrives. " + policy, overflow(lab, policy));
        }
    }

    private static String burst(Lab lab, int tasks, BlockingQueue<Runnable> queue) {
        Pool pool = lab.pool(lab.sizes().core(), lab.sizes().maximum(), queue, Policy.ABORT);
        int rejected = pool.offerBlockingTasks(tasks);
        return pool.threads().size() + " threads, " + queue.size() + " queued, " + rejected + " rejected";
    }

    private static String overflow(Lab lab, Policy policy) {
        Pool pool = lab.pool(1, 1, lab.implementation().arrayQueue(1), policy);
        Thread caller = Thread.currentThread();
        List<String> events = new CopyOnWriteArrayList<>();
        pool.executor().execute(pool::hold);
        for (String task : List.of("old", "new")) {
            if (!pool.accepts(() -> events.add(
                    task + " ran on the " + (Thread.currentThread().equals(caller) ? "caller" : "worker")))) {
                events.add(task + " was refused with an exception");
            }
        }
        pool.finish();
        return String.join(", ", events);
    }
}
