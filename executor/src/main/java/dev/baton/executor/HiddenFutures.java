package dev.baton.executor;

import dev.baton.executor.internal.admission.Refusal;
import java.lang.ref.Reference;
import java.lang.ref.ReferenceQueue;
import java.lang.ref.WeakReference;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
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

    /** Goes by identity: a wrapper may equal that of another task, for example one with the same priority. */
    private static final class WrapperKey extends WeakReference<Runnable> {
        private final int hash;

        WrapperKey(Runnable wrapper, @Nullable ReferenceQueue<Runnable> collected) {
            super(wrapper, collected);
            hash = System.identityHashCode(wrapper);
        }

        @Override
        public boolean equals(@Nullable Object other) {
            Runnable wrapper = get();
            return other == this || (wrapper != null && other instanceof WrapperKey key && key.refersTo(wrapper));
        }

        @Override
        public int hashCode() {
            return hash;
        }
    }

    private final boolean mayBeWrapped;

    @SuppressWarnings("ThreadLocalUsage") // A subclass may pass a task to another pool.
    private final ThreadLocal<@Nullable Submission> current = new ThreadLocal<>();

    /** Weak on both sides, so an entry keeps nothing, and can stay until its wrapper is collected. */
    private final Map<WrapperKey, WeakReference<Runnable>> byWrapper = new ConcurrentHashMap<>();

    private final ReferenceQueue<Runnable> collected = new ReferenceQueue<>();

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
            for (Reference<?> stale = collected.poll(); stale != null; stale = collected.poll()) {
                byWrapper.remove(stale);
            }
            byWrapper.put(new WrapperKey(task, collected), new WeakReference<>(submission.future));
        }
    }

    /** The future that the task hides, or else the task. */
    Runnable unwrap(Runnable task) {
        WeakReference<Runnable> hidden = byWrapper.isEmpty() ? null : byWrapper.get(new WrapperKey(task, null));
        Runnable future = hidden == null ? null : hidden.get();
        return future != null ? future : task;
    }
}
