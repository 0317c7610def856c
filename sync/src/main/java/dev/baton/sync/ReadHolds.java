package dev.baton.sync;

import java.util.Map;
import java.util.WeakHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Each thread's share of the read holds that one lock's word counts. The word has only the total, but re-entry and a
 * checked {@code unlock} need the caller's share. Every method is about the calling thread, which counts in the first
 * of three places that it can get.
 *
 * <ol>
 *   <li>The <em>first reader</em>, which found a count of 0, counts in two plain fields. It sets them after taking its
 *       first hold and clears them before giving up its last, so the lock's word orders one first reader after another.
 *       Other threads may read a stale name there, but never their own.
 *   <li>Other readers count in their {@link ReaderSlot}.
 *   <li>If another thread has that slot, or another lock is counted there, the count goes in a thread-local map.
 * </ol>
 */
final class ReadHolds {
    /** Weak, so that a lock that is dropped while held leaves nothing behind. */
    private static final ThreadLocal<Map<ReadHolds, int[]>> OVERFLOW =
            ThreadLocal.withInitial(() -> new WeakHashMap<>(2));

    private final long lock;
    private @Nullable Thread firstReader;
    private int firstReaderHolds;

    ReadHolds(long lock) {
        this.lock = lock;
    }

    /** Records the hold with which the caller raised the count from 0. */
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
        ReaderSlot slot = ReaderSlot.own(lock);
        int[] overflow = OVERFLOW.get().get(this);
        return (slot != null && slot.countedLock == lock ? (int) slot.countedHolds : 0)
                + (overflow == null ? 0 : overflow[0]);
    }

    void increment() {
        if (isFirstReader()) {
            firstReaderHolds++;
            return;
        }
        ReaderSlot slot = ReaderSlot.ownOrNew(lock);
        if (slot != null && (slot.countedHolds == 0 || slot.countedLock == lock)) {
            slot.countedLock = lock;
            slot.countedHolds++;
        } else {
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
        ReaderSlot slot = ReaderSlot.own(lock);
        if (slot != null && slot.countedLock == lock && slot.countedHolds > 0) {
            slot.countedHolds--;
        } else {
            decrementOverflow();
        }
    }

    private void decrementOverflow() {
        Map<ReadHolds, int[]> overflow = OVERFLOW.get();
        int[] holds = overflow.get(this);
        // An entry is left at 0 if the map ran out of memory just after adding it.
        if (holds == null || holds[0] == 0) {
            throw new IllegalMonitorStateException("The current thread does not hold the read lock");
        }
        if (--holds[0] == 0) {
            overflow.remove(this);
        }
    }
}
