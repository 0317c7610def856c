package dev.baton.executor;

import org.jspecify.annotations.Nullable;

/** A task together with its context. A pool with no decorator and no task listener has none: each task is its own job. */
record Job(Runnable task, TaskContext context) implements Runnable {
    static Runnable taskOf(Runnable job) {
        return job instanceof Job withContext ? withContext.task() : job;
    }

    /** Compares as {@code Collection.remove} does: by the argument's {@code equals}. */
    static boolean holds(Runnable job, @Nullable Object task) {
        return task != null && task.equals(taskOf(job));
    }

    /** Runs a job for the thread that submitted it: decorated, but not reported as one of the pool's. */
    static void runInCaller(Runnable job) {
        if (job instanceof Job withContext) {
            withContext.context().runDecorated(withContext.task());
        } else {
            job.run();
        }
    }

    @Override
    public void run() {
        context.runTimed(task);
    }
}
