package dev.baton.examples.lesson;

import dev.baton.examples.lab.Experiment;
import dev.baton.examples.lab.Lab;
import dev.baton.examples.lab.Pool;
import java.util.concurrent.ExecutionException;

final class FailureLesson {
    static final Experiment LESSON =
            new Experiment("failure", "What happens to the thread when a task throws?", FailureLesson::run, """
            Under execute the exception passes through runWorker and ends the thread: the uncaught-exception handler
            gets it, and processWorkerExit starts a replacement. submit wraps the task in a FutureTask, which catches
            the exception and keeps it for get, so the worker never notices. The traps command shows what happens if
            nobody calls get.
            """);

    private FailureLesson() {}

    private static void run(Lab lab) throws Exception {
        Runnable failing = () -> {
            throw new IllegalStateException("boom");
        };

        Pool executing = lab.fixedPool(1);
        executing.executor().execute(failing);
        Thread first = executing.threads().get(0);
        lab.observe("A task throws under execute. Does worker-1 end?", lab.happens(() -> !first.isAlive()));
        observeAftermath(lab, "execute", executing);

        Pool submitting = lab.fixedPool(1);
        String thrown = "nothing";
        try {
            submitting.executor().submit(failing).get();
        } catch (ExecutionException failure) {
            thrown = "ExecutionException caused by " + failure.getCause();
        }
        lab.observe("A task throws under submit. get throws", thrown);
        observeAftermath(lab, "submit", submitting);
    }

    private static void observeAftermath(Lab lab, String method, Pool pool) throws Exception {
        String next =
                pool.executor().submit(() -> Thread.currentThread().getName()).get();
        lab.observe("After " + method + ", the uncaught-exception handler has seen", pool.uncaught());
        lab.observe("After " + method + ", the next task runs on", next);
    }
}
