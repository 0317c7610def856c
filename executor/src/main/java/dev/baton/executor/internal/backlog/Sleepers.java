package dev.baton.executor.internal.backlog;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import dev.baton.sync.ReentrantLock;
import dev.baton.sync.internal.Backoff;
import dev.baton.sync.internal.Parker;
import dev.baton.sync.internal.StackGuard;
import dev.baton.sync.internal.WaitMode;
import java.util.ArrayDeque;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Where workers wait for a job that may turn up in any of several places, with no lock in common. A waiting worker is
 * either <em>searching</em> or <em>asleep</em>. A new job wakes a sleeper only if nobody is searching, so a burst costs
 * its submitter one wake-up, and each worker that finds a job wakes the next.
 *
 * <p><b>No wake-up is lost:</b> while a job waits and a worker sleeps, somebody searches, or is about to wake a sleeper.
 * A submitter adds its job and then reads the two counts. A worker changes the counts and then looks for jobs. All of
 * these accesses are volatile, so one of the two sees the other. The submitter finds one of three things:
 *
 * <ol>
 *   <li>No sleeper. Whoever falls asleep later looks once more before it parks, sees the job and searches again.
 *   <li>A searcher. There are two ways to stop searching, and both look afterwards. One is to fall asleep, as above.
 *       The other is to leave, with a job or without, and a worker that leaves jobs behind signals as a submitter does.
 *   <li>A sleeper and no searcher. It wakes the sleeper, which counts as searching from that moment.
 * </ol>
 */
final class Sleepers {
    private static final class Sleeper {
        final Thread thread = Thread.currentThread();
        volatile boolean woken;
    }

    private final BooleanSupplier hasJobs;
    private final Backoff backoff = new Backoff();
    private final AtomicInteger searching = new AtomicInteger();
    private final ReentrantLock lock = new ReentrantLock();

    /** The latest to fall asleep is woken first: its caches are warm, and the others get to time out. */
    @GuardedBy("lock")
    private final ArrayDeque<Sleeper> stack = new ArrayDeque<>();

    /** The size of the stack, for those without the lock. */
    private volatile int asleep;

    Sleepers(BooleanSupplier hasJobs) {
        this.hasJobs = hasJobs;
    }

    /** Calls {@code search} until it gives a job. Returns null at the deadline. */
    @Nullable
    Runnable await(Supplier<@Nullable Runnable> search, WaitMode mode, long deadline) throws InterruptedException {
        searching.incrementAndGet();
        try {
            while (true) {
                WaitMode.throwIfInterrupted();
                Runnable job = search.get();
                if (job != null) {
                    return job;
                }
                long nanos = mode.nanosUntil(deadline);
                if (nanos <= 0) {
                    return null;
                }
                if (!backoff.spinUntil(hasJobs, BooleanSupplier::getAsBoolean, nanos)) {
                    sleep(mode, deadline);
                }
            }
        } finally {
            searching.decrementAndGet();
            if (needsSearcher() && hasJobs.getAsBoolean()) {
                wakeOne();
            }
        }
    }

    /** Called after a job has been added. */
    void signal() {
        if (needsSearcher()) {
            wakeOne();
        }
    }

    private boolean needsSearcher() {
        return asleep > 0 && searching.get() == 0;
    }

    /** The caller counts as searching before and after. */
    private void sleep(WaitMode mode, long deadline) {
        Sleeper sleeper = new Sleeper();
        lock.lock();
        try {
            stack.push(sleeper);
            asleep = stack.size();
            searching.decrementAndGet();
        } finally {
            lock.unlock();
        }
        try {
            // The flag last: a lock in the look for jobs could use up the permit of an unpark.
            if (!hasJobs.getAsBoolean() && !sleeper.woken) {
                Parker.park(this, mode, deadline);
            }
        } finally {
            if (!sleeper.woken) {
                getUp(sleeper);
            }
        }
    }

    private void getUp(Sleeper sleeper) {
        lock.lock();
        try {
            if (stack.remove(sleeper)) {
                countAsSearching(sleeper);
            }
        } finally {
            lock.unlock();
        }
    }

    private void wakeOne() {
        // Or an overflow could leave a parked worker counted as searching, and nobody would ever be woken again.
        StackGuard.reserve();
        Sleeper sleeper;
        lock.lock();
        try {
            if (!needsSearcher()) {
                return;
            }
            sleeper = stack.pop();
            countAsSearching(sleeper);
        } finally {
            lock.unlock();
        }
        Parker.unpark(sleeper.thread);
    }

    @GuardedBy("lock")
    private void countAsSearching(Sleeper sleeper) {
        searching.incrementAndGet();
        asleep = stack.size();
        sleeper.woken = true;
    }
}
