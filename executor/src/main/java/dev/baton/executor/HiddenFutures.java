package dev.baton.executor;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import dev.baton.executor.internal.admission.Refusal;
import dev.baton.sync.ReentrantLock;
import java.lang.ref.WeakReference;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/**
 * Follows a future that no user holds, a lane's turn or a {@code forkJoin} from outside, through a subclass's {@code
 * execute}. If that wraps it and the pool drops the wrapper, nobody else could release those who depend on it.
 *
 * <p>The wrapper is the first task that reaches the pool's own {@code execute} on that thread meanwhile, and whatever
 * that becomes if a policy submits it again.
 */
final class HiddenFutures {
    private static final class Submission {
        final Runnable future;
        boolean arrived;

        Submission(Runnable future) {
            this.future = future;
        }
    }

    private final boolean mayBeWrapped;

    @SuppressWarnings("ThreadLocalUsage") // A subclass may pass a task to another pool.
    private final ThreadLocal<@Nullable Submission> current = new ThreadLocal<>();

    private final ReentrantLock lock = new ReentrantLock();

    /** Weak on both sides, so an entry needs no removal and keeps nothing. */
    @GuardedBy("lock")
    private final Map<Runnable, WeakReference<Runnable>> byWrapper = new WeakHashMap<>();

    HiddenFutures(boolean mayBeWrapped) {
        this.mayBeWrapped = mayBeWrapped;
    }

    void execute(Executor pool, Runnable future) {
        if (!mayBeWrapped) {
            pool.execute(future);
            return;
        }
        Submission outer = current.get();
        current.set(new Submission(future));
        try {
            pool.execute(future);
        } finally {
            current.set(outer);
        }
    }

    /** The task has reached the pool's own {@code execute}. */
    void noteArrival(Runnable task) {
        Submission submission = mayBeWrapped ? current.get() : null;
        if (submission == null || (submission.arrived && !Refusal.isBeingRetried())) {
            return;
        }
        submission.arrived = true;
        if (task != submission.future) {
            lock.lock();
            try {
                byWrapper.put(task, new WeakReference<>(submission.future));
            } finally {
                lock.unlock();
            }
        }
    }

    /** The future that the task hides, or else the task. */
    Runnable unwrap(Runnable task) {
        if (!mayBeWrapped) {
            return task;
        }
        lock.lock();
        try {
            WeakReference<Runnable> hidden = byWrapper.get(task);
            Runnable future = hidden == null ? null : hidden.get();
            return future != null ? future : task;
        } finally {
            lock.unlock();
        }
    }
}
