package dev.baton.executor.internal.monitor;

import dev.baton.sync.internal.Parker;
import dev.baton.sync.internal.WaitMode;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * A thread for the checks that must go on while every worker is stuck. It exists only in a pool that has such checks,
 * and only while that pool has workers.
 */
public final class Watchdog {
    /** One check. */
    public interface Check {
        /** Returns the nanoseconds until it should be made again, or {@code Long.MAX_VALUE} to wait for {@link #wake}. */
        long run();
    }

    private static final long SHORTEST_PAUSE_NANOS = TimeUnit.MILLISECONDS.toNanos(1);

    private final List<Check> checks = new ArrayList<>();
    private volatile @Nullable Thread thread;

    /** Stands in for the permit of an unpark, which a check may use up. */
    private volatile boolean woken;

    /** Only while the pool is being constructed. */
    public void add(Check check) {
        checks.add(check);
    }

    /** Needs the pool's main lock, like {@link #stop}. It takes after the worker, since the caller may be any submitter. */
    @SuppressWarnings("ThreadPriorityCheck") // Only undoes the inheritance of the submitter's priority.
    public void start(String poolName, Thread worker) {
        if (thread == null && !checks.isEmpty()) {
            Thread started = new Thread(worker.getThreadGroup(), this::watch, poolName + "-watchdog", 0, false);
            started.setDaemon(true);
            started.setPriority(worker.getPriority());
            started.setContextClassLoader(worker.getContextClassLoader());
            thread = started;
            try {
                started.start();
            } catch (RuntimeException | Error failure) {
                thread = null;
                throw failure;
            }
        }
    }

    /** Has the checks made again soon. */
    public void wake() {
        woken = true;
        Parker.unpark(thread);
    }

    public void stop() {
        Thread stopped = thread;
        thread = null;
        Parker.unpark(stopped);
    }

    /** A check calls the user's queue and futures. If they throw, the checks must still go on. */
    private static long make(Check check) {
        try {
            return check.run();
        } catch (RuntimeException | Error failure) {
            Log.checkFailed(Thread.currentThread().getName(), failure);
            return TimeUnit.SECONDS.toNanos(1);
        }
    }

    private void watch() {
        while (thread == Thread.currentThread()) {
            woken = false;
            long pause = Long.MAX_VALUE;
            for (Check check : checks) {
                pause = Math.min(pause, make(check));
            }
            // A dropped future's own code may have left an interrupt, or used up the unpark from stop.
            Thread.interrupted();
            if (thread == Thread.currentThread() && !woken) {
                WaitMode mode = pause == Long.MAX_VALUE ? WaitMode.UNINTERRUPTIBLE : WaitMode.TIMED;
                Parker.park(this, mode, mode.deadlineAfter(Math.max(pause, SHORTEST_PAUSE_NANOS)));
            }
        }
        // A successor may have started meanwhile, and this thread's last round may have undone what it knows.
        wake();
    }
}
