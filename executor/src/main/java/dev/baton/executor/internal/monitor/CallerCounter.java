package dev.baton.executor.internal.monitor;

import dev.baton.executor.internal.Fields;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.lang.ref.WeakReference;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.concurrent.atomic.LongAdder;
import org.jspecify.annotations.Nullable;

/**
 * Counts what a pool's callers do, exactly, and as a rule without an atomic instruction. The first thread to reach a slot
 * owns its cell for life and, as the only writer, counts there with a plain add. The others use a shared adder.
 */
final class CallerCounter {
    private static final int SLOTS = 64;

    /** Once the collector has cleared the owner, the count is final and is seen by all. */
    @SuppressWarnings("unused") // The padding keeps two counts off one cache line.
    private static final class Cell extends WeakReference<Thread> {
        static final VarHandle COUNT = Fields.handle(MethodHandles.lookup(), "count", long.class);

        long pad0, pad1, pad2, pad3;
        long count;
        long pad4, pad5, pad6, pad7, pad8, pad9, pad10;

        Cell(long count) {
            super(Thread.currentThread());
            this.count = count;
        }
    }

    static {
        // A first call links the handle and so allocates, which must not happen to a cancellation on a full heap.
        CallerCounter first = new CallerCounter();
        first.increment();
        first.increment();
    }

    private final AtomicReferenceArray<@Nullable Cell> cells = new AtomicReferenceArray<>(SLOTS);
    private final LongAdder shared = new LongAdder();

    void increment() {
        Thread caller = Thread.currentThread();
        int slot = (int) caller.getId() & (SLOTS - 1);
        // A plain read: a thread sees the cell that it put there, and nobody replaces a live thread's.
        Cell cell = cells.getPlain(slot);
        // Not refersTo, which is a native call until the optimizing compiler has run.
        if (cell != null && cell.get() == caller) {
            // Opaque, so that a reader never sees half a long.
            Cell.COUNT.setOpaque(cell, cell.count + 1);
        } else if (!tryClaim(slot)) {
            shared.increment();
        }
    }

    /** Takes a slot that has no owner, carrying its count over and adding one. */
    private boolean tryClaim(int slot) {
        Cell old = cells.get(slot);
        try {
            return (old == null || old.refersTo(null))
                    && cells.compareAndSet(slot, old, new Cell(old == null ? 1 : old.count + 1));
        } catch (OutOfMemoryError heapFull) {
            return false;
        }
    }

    long sum() {
        long sum = shared.sum();
        for (int slot = 0; slot < SLOTS; slot++) {
            Cell cell = cells.get(slot);
            sum += cell == null ? 0 : (long) Cell.COUNT.getOpaque(cell);
        }
        return sum;
    }
}
