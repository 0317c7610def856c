package dev.baton.executor;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.lang.ref.Reference;
import java.lang.ref.ReferenceQueue;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.Map;
import java.util.function.IntSupplier;
import org.jspecify.annotations.Nullable;

/**
 * The contexts of queued tasks, by the task's identity; oldest first where one task is queued several times. Tasks are
 * held weakly, because users can take them out of the queue without telling the pool. Not thread-safe.
 */
final class ContextTable {
    private final Map<TaskKey, ArrayDeque<TaskContext>> contexts = new HashMap<>();
    private final ReferenceQueue<Runnable> collected = new ReferenceQueue<>();

    void add(Runnable task, TaskContext context) {
        for (Reference<?> key = collected.poll(); key != null; key = collected.poll()) {
            contexts.remove((TaskKey) key);
        }
        contexts.computeIfAbsent(new TaskKey(task, collected), unused -> new ArrayDeque<>(1))
                .add(context);
    }

    boolean contains(Runnable task, TaskContext context) {
        ArrayDeque<TaskContext> filed = contexts.get(new TaskKey(task, null));
        return filed != null && filed.contains(context);
    }

    @CanIgnoreReturnValue
    boolean remove(Runnable task, TaskContext context) {
        TaskKey key = new TaskKey(task, null);
        ArrayDeque<TaskContext> filed = contexts.get(key);
        if (filed == null || !filed.removeLastOccurrence(context)) {
            return false;
        }
        forgetIfEmpty(key, filed);
        return true;
    }

    void dropNewest(Runnable task) {
        TaskKey key = new TaskKey(task, null);
        ArrayDeque<TaskContext> filed = contexts.get(key);
        if (filed != null) {
            filed.removeLast();
            forgetIfEmpty(key, filed);
        }
    }

    /**
     * Removes and returns the task's oldest context. More contexts than {@code mostInUse} can only be left over from
     * removals that bypassed the pool, so the oldest of them are dropped first.
     */
    @Nullable
    TaskContext takeOldest(Runnable task, IntSupplier mostInUse) {
        TaskKey key = new TaskKey(task, null);
        ArrayDeque<TaskContext> filed = contexts.get(key);
        if (filed == null) {
            return null;
        }
        int keep = filed.size() > 1 ? mostInUse.getAsInt() : 1;
        while (filed.size() > keep) {
            filed.removeFirst();
        }
        TaskContext oldest = filed.pollFirst();
        forgetIfEmpty(key, filed);
        return oldest;
    }

    private void forgetIfEmpty(TaskKey key, ArrayDeque<TaskContext> filed) {
        if (filed.isEmpty()) {
            contexts.remove(key);
        }
    }
}
