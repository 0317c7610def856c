package dev.baton.sync;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.lang.ref.WeakReference;
import org.jspecify.annotations.Nullable;

/**
 * Where one thread records its read holds, on a cache line that no other thread writes. It names locks by id, and keeps
 * neither them nor its thread alive.
 *
 * <p>All slots stand in one table, by thread id and lock id, so a thread has up to {@value #SLOTS_PER_THREAD}. It finds
 * its own faster than through a thread-local, and a writer can find everybody's. The threads fall into {@value #GROUPS}
 * <em>groups</em>, so that a lock can remember in which part of the table to look.
 */
@SuppressWarnings("unused") // The padding.
final class ReaderSlot extends WeakReference<Thread> {
    private static final int SLOTS_PER_THREAD = 4;
    private static final int GROUPS = Integer.SIZE;
    private static final int GROUP_SIZE = 32;

    private static final @Nullable ReaderSlot[] TABLE = new ReaderSlot[SLOTS_PER_THREAD * GROUPS * GROUP_SIZE];
    private static final VarHandle SLOT = MethodHandles.arrayElementVarHandle(ReaderSlot[].class);

    /** A subclass's own {@code getId} might change during a hold, which could then not be found. */
    private static final ClassValue<Boolean> HAS_FIXED_ID = new ClassValue<>() {
        @Override
        protected Boolean computeValue(Class<?> type) {
            try {
                return type.getMethod("getId").getDeclaringClass() == Thread.class;
            } catch (NoSuchMethodException | SecurityException | LinkageError cannotTell) {
                return false;
            }
        }
    };

    private long pad0, pad1, pad2;

    // The rest are all longs, since the JVM would move a smaller field out of the padding.

    /** The lock that the thread holds through this slot alone, or 0. That lock's word does not count these holds. */
    volatile long published;

    /** The holds of the published lock after the first. Volatile only for whoever counts them. */
    volatile long reentries;

    /** How often a lock has been published here since the thread last joined one. Only speed depends on it. */
    long uses;

    /** The bit that stands for the thread's group, in the upper half. */
    final long group;

    // Apart from all that, a note for ReadHolds: the thread's share of what one lock's word counts.
    long countedLock;
    long countedHolds;

    private long pad3, pad4, pad5, pad6, pad7, pad8;

    private ReaderSlot(int index) {
        super(Thread.currentThread());
        group = 1L << (Integer.SIZE + index / GROUP_SIZE % GROUPS);
    }

    /** Links each handle. A first call allocates, which must not happen to a lock on a full heap. */
    static void load() {
        boolean unused = replace(0, slotAt(0), null);
    }

    /** A plain read will do, since a thread sees the slot that it put there, and nobody replaces a live thread's. */
    static @Nullable ReaderSlot own(long lock) {
        ReaderSlot slot = TABLE[ownIndex(lock)];
        // Not refersTo, which is a native call until the optimizing compiler has run.
        return slot != null && slot.get() == Thread.currentThread() ? slot : null;
    }

    /** Returns null if another thread has the caller's place, the caller's id may change, or the heap is full. */
    static @Nullable ReaderSlot ownOrNew(long lock) {
        ReaderSlot slot = own(lock);
        return slot != null ? slot : claim(ownIndex(lock));
    }

    private static @Nullable ReaderSlot claim(int index) {
        ReaderSlot old = slotAt(index);
        if (old != null && old.isInUse()) {
            return null;
        }
        try {
            if (!HAS_FIXED_ID.get(Thread.currentThread().getClass())) {
                return null;
            }
            ReaderSlot fresh = new ReaderSlot(index);
            return replace(index, old, fresh) ? fresh : null;
        } catch (OutOfMemoryError heapFull) {
            return null;
        }
    }

    /** A thread that ends without unlocking keeps its holds, as in the JDK. */
    private boolean isInUse() {
        Thread owner = get();
        return (owner != null && owner.isAlive()) || published != 0;
    }

    /** Returns how many holds of the lock are published by the threads of some groups, which are given by their bits. */
    static long publishedHolds(long lock, long groups) {
        long holds = 0;
        for (long left = groups; left != 0; left -= Long.lowestOneBit(left)) {
            holds += holdsInGroup(lock, Long.numberOfTrailingZeros(left) - Integer.SIZE);
        }
        return holds;
    }

    private static long holdsInGroup(long lock, int group) {
        int first = firstIndex(lock, group);
        long holds = 0;
        for (int index = first; index < first + GROUP_SIZE; index++) {
            ReaderSlot slot = slotAt(index);
            holds += slot == null ? 0 : slot.publishedHolds(lock);
        }
        return holds;
    }

    long publishedHolds(long lock) {
        if (published != lock) {
            return 0;
        }
        long holds = reentries + 1;
        // Again, since by now those could be the re-entries of another lock.
        return published == lock ? holds : 0;
    }

    /** Threads with consecutive ids fall into different groups. */
    private static int ownIndex(long lock) {
        int thread = (int) Thread.currentThread().getId() & (GROUPS * GROUP_SIZE - 1);
        return firstIndex(lock, thread % GROUPS) + thread / GROUPS;
    }

    private static int firstIndex(long lock, int group) {
        return (((int) lock & (SLOTS_PER_THREAD - 1)) * GROUPS + group) * GROUP_SIZE;
    }

    /** Volatile, or a writer could miss a new slot, and a rival for its place could find it without an owner. */
    private static @Nullable ReaderSlot slotAt(int index) {
        return (ReaderSlot) SLOT.getVolatile(TABLE, index);
    }

    private static boolean replace(int index, @Nullable ReaderSlot old, @Nullable ReaderSlot fresh) {
        return SLOT.compareAndSet(TABLE, index, old, fresh);
    }
}
