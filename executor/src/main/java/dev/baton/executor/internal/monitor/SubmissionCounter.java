package dev.baton.executor.internal.monitor;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.concurrent.atomic.LongAdder;

/**
 * Counts submissions exactly, and as a rule without an atomic instruction. The first thread to reach a cell owns it for
 * good and, as its only writer, counts there with a plain add. A thread whose cell is taken uses a shared adder.
 */
final class SubmissionCounter {
    private static final int CELLS = 8;

    /** 128 bytes, so that no two cells, and no cell and a neighbouring object, share a cache line. */
    private static final int STRIDE = 16;

    private static final VarHandle ELEMENT = MethodHandles.arrayElementVarHandle(long[].class);

    /** For each cell, the owner's thread id (never zero) and then its count. */
    private final long[] cells = new long[(CELLS + 1) * STRIDE];

    private final LongAdder shared = new LongAdder();

    void increment() {
        long thread = Thread.currentThread().getId();
        int cell = offset((int) thread & (CELLS - 1));
        // A plain read: the owner never changes, and a stale zero only fails the compare-and-set.
        long owner = cells[cell];
        if (owner == thread || (owner == 0 && ELEMENT.compareAndSet(cells, cell, 0L, thread))) {
            // Opaque, so that a reader never sees half a long.
            ELEMENT.setOpaque(cells, cell + 1, cells[cell + 1] + 1);
        } else {
            shared.increment();
        }
    }

    long sum() {
        long sum = shared.sum();
        for (int index = 0; index < CELLS; index++) {
            sum += (long) ELEMENT.getVolatile(cells, offset(index) + 1);
        }
        return sum;
    }

    private static int offset(int index) {
        return index * STRIDE + STRIDE / 2;
    }
}
