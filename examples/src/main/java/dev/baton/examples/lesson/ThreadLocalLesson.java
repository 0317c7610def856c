package dev.baton.examples.lesson;

import dev.baton.examples.lab.Experiment;
import dev.baton.examples.lab.Lab;
import java.lang.ref.WeakReference;
import java.util.concurrent.ExecutorService;

final class ThreadLocalLesson {
    static final Experiment LESSON =
            new Experiment("thread-local", "How does a ThreadLocal leak in a pool?", ThreadLocalLesson::run, """
            A ThreadLocal's value belongs to the thread, and a pool's thread outlives the task. So the next task on
            that thread sees the value, and the thread keeps it from being collected. Call remove in a finally block.
            """);

    private record User(String name) {}

    private static final ThreadLocal<User> CURRENT = new ThreadLocal<>();

    private ThreadLocalLesson() {}

    private static void run(Lab lab) throws Exception {
        ExecutorService worker = lab.fixedPool(1).executor();
        WeakReference<User> alice = worker.submit(() -> logIn("alice")).get();
        lab.observe("A task sets the user to alice, and ends. The next task sees", nextTaskSees(worker));
        System.gc();
        lab.observe("Is alice still in memory after a garbage collection?", !alice.refersTo(null));

        WeakReference<User> bob = worker.submit(() -> {
                    try {
                        return logIn("bob");
                    } finally {
                        CURRENT.remove();
                    }
                })
                .get();
        lab.observe("A task sets the user to bob, and calls remove. The next task sees", nextTaskSees(worker));
        System.gc();
        lab.observe("Is bob still in memory after a garbage collection?", !bob.refersTo(null));
    }

    private static WeakReference<User> logIn(String name) {
        CURRENT.set(new User(name));
        return new WeakReference<>(CURRENT.get());
    }

    private static String nextTaskSees(ExecutorService worker) throws Exception {
        return worker.submit(() -> {
                    User user = CURRENT.get();
                    return user == null ? "nobody" : user.name();
                })
                .get();
    }
}
