package dev.baton.executor;

import dev.baton.executor.internal.backlog.Backlog;
import dev.baton.executor.internal.monitor.Watchdog;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;

/**
 * Adds a worker when tasks are queued and every worker is blocked, perhaps on one of them. It covers the waits that a
 * {@code ForkJoinPool} makes up for and {@link Helping} cannot see, such as {@code CompletableFuture.join}.
 *
 * <p>It looks now and then while jobs wait and no worker is idle. Otherwise it rests, and is woken by the same
 * rule by which {@link LazyGrowth} starts a worker.
 */
final class SpareWorkers implements Watchdog.Check {
    private static final long PAUSE_NANOS = TimeUnit.MILLISECONDS.toNanos(20);

    private final Workers workers;
    private final Backlog backlog;
    private final Watchdog watchdog;

    /** Only the watchdog writes it, so a wake-up that a stack overflow cuts short is made again for the next job. */
    private volatile boolean looksAgain;

    SpareWorkers(Workers workers, Backlog backlog, Watchdog watchdog) {
        this.workers = workers;
        this.backlog = backlog;
        this.watchdog = watchdog;
    }

    void wakeIfShortHanded() {
        if (!looksAgain && workers.isShortHanded()) {
            watchdog.wake();
        }
    }

    @Override
    public long run() {
        // Two looks follow a wake-up, or every brief burst would cost one.
        // The flag is cleared before the last, or a job that came just after that would wake nobody.
        boolean isFirstLook = !looksAgain;
        looksAgain = isFirstLook;
        if (!workers.isShortHanded()) {
            return isFirstLook ? PAUSE_NANOS : Long.MAX_VALUE;
        }
        looksAgain = true;
        boolean stuck = mayAdd() && workers.threads().stream().allMatch(SpareWorkers::isBlocked);
        // A spare often blocks in its turn.
        return stuck && workers.addWorkerOrLog(workers.limits().maximum()) ? 0 : PAUSE_NANOS;
    }

    boolean mayAdd() {
        return workers.workerCount() < workers.limits().maximum() && backlog.size() > 0;
    }

    private static boolean isBlocked(Thread worker) {
        Object blocker = LockSupport.getBlocker(worker);
        if (blocker instanceof FutureTask<?> own) {
            return !own.hasOutcome();
        }
        return blocker instanceof Future
                || blocker instanceof ForkJoinPool.ManagedBlocker
                || blocker instanceof Condition
                || (worker.getState() != Thread.State.RUNNABLE && isInManagedBlock(worker));
    }

    /** The JDK tells only its own pool, so the stack is the one sign. */
    private static boolean isInManagedBlock(Thread worker) {
        return Stream.of(worker.getStackTrace())
                .anyMatch(frame -> frame.getMethodName().equals("managedBlock"));
    }
}
