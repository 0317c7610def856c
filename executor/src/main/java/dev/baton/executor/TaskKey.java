package dev.baton.executor;

import java.lang.ref.ReferenceQueue;
import java.lang.ref.WeakReference;
import org.jspecify.annotations.Nullable;

/**
 * A map key that holds a task weakly and by identity. It equals another key for the same task; once the task has been
 * collected, only itself.
 */
final class TaskKey extends WeakReference<Runnable> {
    private final int hash;

    TaskKey(Runnable task, @Nullable ReferenceQueue<Runnable> collected) {
        super(task, collected);
        hash = System.identityHashCode(task);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        Runnable task = get();
        return other == this || (task != null && other instanceof TaskKey key && key.refersTo(task));
    }

    @Override
    public int hashCode() {
        return hash;
    }
}
