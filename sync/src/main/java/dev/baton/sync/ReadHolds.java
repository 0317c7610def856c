package dev.baton.sync;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.lang.ref.WeakReference;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * How many times each thread holds one read lock. The lock has only the total, but re-entry and a checked
 * {@code unlock} need the calling thread's share. Every method is about the calling thread, which counts in the first
 * of three places that it can get.
 *
 * <ol>
 *   <li>The <em>first reader</em>, which found the lock free, counts in two plain fields. It sets them after taking its
 *       first hold and clears them before giving up its last, so the lock's word orders one first reader after another.
 *       Other threads may read a stale name there, but never their own.
 *   <li>Other readers have a {@link Table} each, for all locks, and find it by thread id: a thread-local takes longer to
 *       look up than the rest of {@code lock} takes to run.
 *   <li>If another thread has that table, or another lock that entry, the count goes in a thread-local map.
 * </ol>
 */
final class ReadHolds {
    private static final @Nullable Table[] TABLES = new Table[1024];
    private static final VarHandle TABLE = MethodHandles.arrayElementVarHandle(Table[].class);

    /** Weak, so that a lock that is dropped while held leaves nothing behind. */
    private static final ThreadLocal<Map<ReadHolds, int[]>> OVERFLOW =
            ThreadLocal.withInitial(() -> new WeakHashMap<>(2));

    private static final AtomicLong IDS = new AtomicLong();

    private final long id = IDS.incrementAndGet();
    private @Nullable Thread firstReader;
    private int firstReaderHolds;

    /** Records the hold with which the caller took the lock from entirely free. */
    void recordFirst() {
        firstReader = Thread.currentThread();
        firstReaderHolds = 1;
    }

    boolean isFirstReader() {
        return firstReader == Thread.currentThread();
    }

    int count() {
        if (isFirstReader()) {
            return firstReaderHolds;
        }
        Table table = ownTable();
        int[] overflow = OVERFLOW.get().get(this);
        return (table == null ? 0 : table.count(id)) + (overflow == null ? 0 : overflow[0]);
    }

    void increment() {
        if (isFirstReader()) {
            firstReaderHolds++;
            return;
        }
        Table table = ownTable();
        if (table == null) {
            table = claimTable();
        }
        if (table == null || !table.tryAdd(id, 1)) {
            OVERFLOW.get().computeIfAbsent(this, unused -> new int[1])[0]++;
        }
    }

    /** Forgets one hold without allocating, or throws if there is none. */
    void decrement() {
        if (isFirstReader()) {
            if (--firstReaderHolds == 0) {
                firstReader = null;
            }
            return;
        }
        Table table = ownTable();
        if (table == null || !table.tryAdd(id, -1)) {
            decrementOverflow();
        }
    }

    private void decrementOverflow() {
        Map<ReadHolds, int[]> overflow = OVERFLOW.get();
        int[] holds = overflow.get(this);
        if (holds == null || holds[0] == 0) {
            throw new IllegalMonitorStateException("The current thread does not hold the read lock");
        }
        if (--holds[0] == 0) {
            overflow.remove(this);
        }
    }

    /** A plain read will do, since a thread sees the table that it put there, and nobody replaces a live thread's. */
    private static @Nullable Table ownTable() {
        Table table = TABLES[tableIndex()];
        return table != null && table.refersTo(Thread.currentThread()) ? table : null;
    }

    private static @Nullable Table claimTable() {
        // Volatile, or another thread's new table could seem to have no owner.
        Table old = (Table) TABLE.getVolatile(TABLES, tableIndex());
        Thread owner = old == null ? null : old.get();
        if (owner != null && owner.isAlive()) {
            return null;
        }
        Table fresh = new Table();
        return TABLE.compareAndSet(TABLES, tableIndex(), old, fresh) ? fresh : null;
    }

    private static int tableIndex() {
        return (int) Thread.currentThread().getId() & (TABLES.length - 1);
    }

    /** One thread's holds of a few locks. It keeps neither the thread nor the locks alive. */
    private static final class Table extends WeakReference<Thread> {
        private static final int ENTRIES = 4;

        /** A cache line at each end, since the collector may move two threads' tables side by side. */
        private static final int PADDING = 8;

        /** Pairs of a lock's id and a count. An entry that counts nothing is free. */
        private final long[] entries = new long[PADDING + 2 * ENTRIES + PADDING];

        Table() {
            super(Thread.currentThread());
        }

        int count(long lock) {
            int entry = entryOf(lock);
            return entries[entry] == lock ? (int) entries[entry + 1] : 0;
        }

        /** Fails if another lock has the entry, or if there is no hold to take away. */
        boolean tryAdd(long lock, int holds) {
            int entry = entryOf(lock);
            long before = entries[entry + 1];
            if (before == 0 ? holds < 0 : entries[entry] != lock) {
                return false;
            }
            entries[entry] = lock;
            entries[entry + 1] = before + holds;
            return true;
        }

        private static int entryOf(long lock) {
            return PADDING + 2 * ((int) lock & (ENTRIES - 1));
        }
    }
}
