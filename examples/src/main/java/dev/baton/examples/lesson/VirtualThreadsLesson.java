package dev.baton.examples.lesson;

import dev.baton.examples.lab.Experiment;
import dev.baton.examples.lab.Lab;
import dev.baton.examples.lab.Watch;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Semaphore;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.atomic.AtomicInteger;

final class VirtualThreadsLesson {
    static final Experiment LESSON =
            new Experiment("virtual-threads", "Should I pool virtual threads?", VirtualThreadsLesson::run, """
            No. A pool shares threads because they are costly, and a virtual thread is not: while it waits, it holds
            a little heap and no thread of the system's. Pooling them only brings back the limit on how many tasks can
            wait at once. Start one for each task, and put a semaphore around whatever is really scarce. Platform
            threads, which are all that Java 17 has, give the same counts here, but each costs a native stack.
            """);

    private static final boolean VIRTUAL = Runtime.version().feature() >= 21;
    private static final int TASKS = VIRTUAL ? 10_000 : 100;
    private static final int LIMIT = 4;

    private VirtualThreadsLesson() {}

    private static void run(Lab lab) throws Exception {
        ThreadFactory threads = VIRTUAL ? virtualThreads() : Thread::new;
        String kind = VIRTUAL ? "virtual threads" : "platform threads (virtual ones need Java 21)";
        ExecutorService pool = lab.fixedPool(LIMIT, threads).executor();
        lab.observe(TASKS + " tasks that block, on a pool of " + LIMIT + " " + kind, block(pool, LIMIT, TASKS));

        Executor threadPerTask = task -> threads.newThread(task).start();
        lab.observe("With a thread for each task", block(threadPerTask, TASKS, TASKS));
        lab.observe(
                "With a thread for each task, and a semaphore of " + LIMIT + " around the call",
                block(threadPerTask, TASKS, LIMIT));
    }

    /** Runs tasks that each make a call which blocks, and says how far they get while no call returns. */
    private static String block(Executor executor, int threads, int permits) {
        Semaphore scarce = new Semaphore(permits);
        Semaphore replies = new Semaphore(0);
        AtomicInteger started = new AtomicInteger();
        AtomicInteger calling = new AtomicInteger();
        AtomicInteger ended = new AtomicInteger();
        try {
            for (int task = 0; task < TASKS; task++) {
                executor.execute(() -> {
                    started.incrementAndGet();
                    scarce.acquireUninterruptibly();
                    calling.incrementAndGet();
                    replies.acquireUninterruptibly();
                    scarce.release();
                    ended.incrementAndGet();
                });
            }
            Watch.until(
                    "every thread is blocked",
                    () -> started.get() >= threads && calling.get() >= Math.min(threads, permits));
            return started + " started, " + calling + " in the call";
        } finally {
            replies.release(TASKS);
            Watch.until("every task ends", () -> ended.get() == TASKS);
        }
    }

    /** {@code Thread.ofVirtual().factory()}, in a form that compiles for Java 17. */
    private static ThreadFactory virtualThreads() throws ReflectiveOperationException {
        Object builder = Thread.class.getMethod("ofVirtual").invoke(null);
        return (ThreadFactory)
                Class.forName("java.lang.Thread$Builder").getMethod("factory").invoke(builder);
    }
}
