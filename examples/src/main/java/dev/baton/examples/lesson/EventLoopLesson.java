package dev.baton.examples.lesson;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.baton.examples.lab.Experiment;
import dev.baton.examples.lab.Implementation;
import dev.baton.examples.lab.Lab;
import dev.baton.executor.EventLoopGroup;
import dev.baton.executor.ThreadPoolExecutor;
import java.util.Objects;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;

final class EventLoopLesson {
    static final Experiment LESSON = new Experiment(
            "event-loop", "How does an event loop differ from a pool of one thread?", EventLoopLesson::run, """
            The JDK has no event loop, so its side is a pool of one thread. Both run one task at a time, so state that
            only their tasks touch needs no lock. But the pool replaces a thread whose task throws, and whatever was
            bound to that thread is gone. And a task that waits for a later task of the same thread can never be
            answered: the pool lets it wait, and the loop refuses at once.
            """);

    private static final int ADDITIONS = 10_000;

    private EventLoopLesson() {}

    private static void run(Lab lab) throws Exception {
        ExecutorService loop = lab.implementation() == Implementation.JDK
                ? lab.fixedPool(1).executor()
                : lab.pool(threads -> new EventLoopGroup(ThreadPoolExecutor.builder()
                                        .corePoolSize(1)
                                        .threadFactory(threads))
                                .next())
                        .executor();

        int[] unlocked = {0};
        Runnable adding = () -> {
            for (int i = 0; i < ADDITIONS; i++) {
                loop.execute(() -> unlocked[0]++);
            }
        };
        ExecutorService other = lab.fixedPool(1).executor();
        Future<?> othersShare = other.submit(adding);
        adding.run();
        othersShare.get();
        lab.observe(
                "Two threads each send " + ADDITIONS + " additions to a plain int. It ends at",
                loop.submit(() -> unlocked[0]).get());

        ThreadLocal<String> session = new ThreadLocal<>();
        loop.execute(() -> session.set("open"));
        loop.execute(() -> {
            throw new IllegalStateException("boom");
        });
        lab.observe(
                "A thread-local is set to 'open', and the next task throws. The one after finds",
                loop.submit(session::get).get());

        try {
            loop.submit(() -> loop.submit(() -> "answer").get(100, MILLISECONDS))
                    .get();
        } catch (ExecutionException failure) {
            lab.observe(
                    "A task submits another to its own thread, waits up to 100 ms for it, and gets",
                    Objects.requireNonNull(failure.getCause()).getClass().getSimpleName());
        }
    }
}
