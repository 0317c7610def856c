package dev.baton.examples.lesson;

import dev.baton.examples.lab.Experiment;
import dev.baton.examples.lab.Implementation.Policy;
import dev.baton.examples.lab.Lab;
import dev.baton.examples.lab.Pool;
import java.lang.reflect.Proxy;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.atomic.AtomicReference;

final class RecheckLesson {
    static final Experiment LESSON =
            new Experiment("recheck", "Why does execute check again after queueing?", RecheckLesson::run, """
            Reading the pool's state and queueing the task are two steps, and anything can happen between them. If the
            pool has shut down, nobody may ever look at the queue again, so execute takes the task back and rejects
            it. If no worker is left, it starts one. Without the recheck both tasks would be accepted and never run.
            """);

    private RecheckLesson() {}

    private static void run(Lab lab) throws Exception {
        AtomicReference<Runnable> beforeOffer = new AtomicReference<>();
        BlockingQueue<Runnable> queue = lab.implementation().unboundedQueue();
        Pool closing = lab.pool(0, 1, intercept(queue, beforeOffer), Policy.ABORT);
        beforeOffer.set(closing.executor()::shutdown);
        lab.observe(
                "The pool shuts down after execute has read its state, just before the offer. The task is",
                closing.accepts(() -> {}) ? "accepted" : "rejected");
        lab.observe("Tasks stranded in the queue", queue.size());

        Pool empty = lab.pool(0, 1, lab.implementation().unboundedQueue(), Policy.ABORT);
        lab.observe(
                "With core size 0, a task is queued while there is no worker. It runs on",
                empty.executor().submit(() -> Thread.currentThread().getName()).get());
    }

    /** Makes a rare race happen every time, by running {@code beforeOffer} in the gap. */
    @SuppressWarnings("unchecked") // The proxy passes every call on to a queue of that type.
    private static BlockingQueue<Runnable> intercept(
            BlockingQueue<Runnable> queue, AtomicReference<Runnable> beforeOffer) {
        return (BlockingQueue<Runnable>) Proxy.newProxyInstance(
                RecheckLesson.class.getClassLoader(),
                new Class<?>[] {BlockingQueue.class},
                (proxy, method, arguments) -> {
                    Runnable action = beforeOffer.get();
                    if (action != null && method.getName().equals("offer")) {
                        action.run();
                    }
                    return method.invoke(queue, arguments);
                });
    }
}
