package dev.baton.examples.lab;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;

/** A pool under observation. Its threads are counted where they are made, not by asking the pool. */
public final class Pool {
    private final List<Thread> threads = new CopyOnWriteArrayList<>();
    private final List<Throwable> uncaught = new CopyOnWriteArrayList<>();
    private final CountDownLatch released = new CountDownLatch(1);
    private final AtomicInteger holding = new AtomicInteger();
    private final ExecutorService executor;

    Pool(Function<ThreadFactory, ExecutorService> constructor) {
        executor = constructor.apply(this::newThread);
    }

    private synchronized Thread newThread(Runnable worker) {
        Thread thread = new Thread(worker, "worker-" + (threads.size() + 1));
        thread.setDaemon(true);
        thread.setUncaughtExceptionHandler((dying, failure) -> uncaught.add(failure));
        threads.add(thread);
        return thread;
    }

    public ExecutorService executor() {
        return executor;
    }

    /** Every thread that the pool has asked for, oldest first. */
    public List<Thread> threads() {
        return List.copyOf(threads);
    }

    public List<Thread> liveThreads() {
        return threads.stream().filter(Thread::isAlive).toList();
    }

    /** What has reached the threads' uncaught-exception handler. */
    public List<Throwable> uncaught() {
        return List.copyOf(uncaught);
    }

    /** Executes {@code task}, and says whether that went without a {@link RejectedExecutionException}. */
    @CanIgnoreReturnValue
    public boolean accepts(Runnable task) {
        try {
            executor.execute(task);
            return true;
        } catch (RejectedExecutionException rejected) {
            return false;
        }
    }

    /** For a task to call: blocks until {@link #release} or an interrupt, and says whether it was the release. */
    @CanIgnoreReturnValue
    public boolean hold() {
        holding.incrementAndGet();
        try {
            released.await();
            return true;
        } catch (InterruptedException interrupted) {
            Thread.currentThread().interrupt();
            return false;
        } finally {
            holding.decrementAndGet();
        }
    }

    /** Executes tasks that {@link #hold}, each once every thread has one, and returns how many were rejected. */
    public int offerBlockingTasks(int tasks) {
        int rejected = 0;
        for (int task = 0; task < tasks; task++) {
            if (!accepts(this::hold)) {
                rejected++;
            }
            Watch.until("every thread has a task", () -> holding.get() == threads.size());
        }
        return rejected;
    }

    /** Lets every task through {@link #hold}, now and from now on. */
    public void release() {
        released.countDown();
    }

    /** Releases the tasks, shuts the pool down and waits for its end. */
    public void finish() {
        release();
        executor.shutdown();
        Watch.until("the pool terminates", executor::isTerminated);
    }

    void stop() {
        executor.shutdownNow();
        finish();
    }
}
