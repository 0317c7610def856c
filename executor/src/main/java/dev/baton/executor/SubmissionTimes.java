package dev.baton.executor;

import dev.baton.sync.ReentrantLock;
import java.lang.ref.Reference;
import java.lang.ref.ReferenceQueue;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * When each waiting task was submitted, kept beside the queue while a recording runs. Wrapping the tasks instead would
 * break a priority queue, or {@code remove}, at the moment someone starts to record.
 *
 * <p>Tasks are told apart by identity. One that is submitted several times has a time for each, oldest first. They are
 * held weakly, because a user can take a task out of the queue without the pool's knowledge.
 */
final class SubmissionTimes {
    /** The wait of a task that has no time here. Flight Recorder shows this value as "N/A". */
    static final long UNKNOWN = Long.MIN_VALUE;

    private final ReentrantLock lock = new ReentrantLock();
    private final ReferenceQueue<Runnable> collected = new ReferenceQueue<>();

    /** Changed under the lock. Volatile so that a pool that is not being recorded sees null without locking. */
    private volatile @Nullable Map<TaskKey, Deque<Long>> times;

    void add(Runnable task) {
        lock.lock();
        try {
            Map<TaskKey, Deque<Long>> table = times;
            if (table == null) {
                table = new HashMap<>();
                times = table;
            }
            for (Reference<?> key = collected.poll(); key != null; key = collected.poll()) {
                table.remove(key);
            }
            table.computeIfAbsent(new TaskKey(task, collected), key -> new ArrayDeque<>(1))
                    .addLast(System.nanoTime());
        } finally {
            lock.unlock();
        }
    }

    /** Forgets the task's earliest submission, and returns the nanoseconds since then or {@link #UNKNOWN}. */
    long removeOldest(Runnable task) {
        return remove(task, Deque::removeFirst);
    }

    /** Forgets the task's latest submission. */
    void removeNewest(Runnable task) {
        remove(task, Deque::removeLast);
    }

    void clear() {
        if (times != null) {
            lock.lock();
            try {
                times = null;
            } finally {
                lock.unlock();
            }
        }
    }

    private long remove(Runnable task, Function<Deque<Long>, Long> takeOne) {
        if (times == null) {
            return UNKNOWN;
        }
        TaskKey key = new TaskKey(task, null);
        lock.lock();
        try {
            Map<TaskKey, Deque<Long>> table = times;
            Deque<Long> submissions = table == null ? null : table.get(key);
            if (table == null || submissions == null) {
                return UNKNOWN;
            }
            long submitted = takeOne.apply(submissions);
            if (submissions.isEmpty()) {
                table.remove(key);
            }
            return System.nanoTime() - submitted;
        } finally {
            lock.unlock();
        }
    }
}
