package dev.baton.sync;

import java.util.IdentityHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * How many times each thread holds one read lock. The state word has only the total, but re-entry and a checked
 * {@code unlock} need the calling thread's share. Every method is about the calling thread.
 *
 * <p>The <em>opener</em>, the reader that found the lock free, counts in two plain fields, so uncontended reading looks
 * nothing up. It sets them after taking its first hold and clears them before giving up its last, so the state word
 * orders one opener after another. Other threads may read a stale {@code opener}, but never one that names themselves.
 *
 * <p>Other readers count in a table of their own, shared by all locks. An entry lasts only as long as its holds, so
 * memory does not grow with the number of locks that a thread has ever read.
 */
final class ReadHolds {
    private static final ThreadLocal<Map<ReadHolds, Integer>> TABLE =
            ThreadLocal.withInitial(() -> new IdentityHashMap<>(4));

    private @Nullable Thread opener;
    private int openerHolds;

    /** Records the hold with which the caller took the lock from entirely free. */
    void open() {
        opener = Thread.currentThread();
        openerHolds = 1;
    }

    int count() {
        return opener == Thread.currentThread() ? openerHolds : TABLE.get().getOrDefault(this, 0);
    }

    /** Records one more hold, and returns how many there were before. */
    int increment() {
        if (opener == Thread.currentThread()) {
            return openerHolds++;
        }
        Map<ReadHolds, Integer> table = TABLE.get();
        int before = table.getOrDefault(this, 0);
        table.put(this, before + 1);
        return before;
    }

    /** Forgets one hold, or throws if there is none. */
    void decrement() {
        if (opener == Thread.currentThread()) {
            if (--openerHolds == 0) {
                opener = null;
            }
            return;
        }
        Map<ReadHolds, Integer> table = TABLE.get();
        Integer before = table.remove(this);
        if (before == null) {
            throw new IllegalMonitorStateException("The current thread does not hold the read lock");
        }
        if (before > 1) {
            table.put(this, before - 1);
        }
    }
}
