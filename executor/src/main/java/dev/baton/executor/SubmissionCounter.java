package dev.baton.executor;

import java.util.concurrent.atomic.AtomicLongArray;
import java.util.concurrent.atomic.LongAdder;

/**
 * Counts submissions exactly, and as a rule without an atomic instruction. The first thread to reach a cell owns it for
 * good and, as its only writer, counts there with a plain add. A thread whose cell is taken uses a shared adder.
 */
final class SubmissionCounter {
    private static final int CELLS = 8;

    /** 128 bytes, so that no two cells, and no cell and a neighbouring object, share a cache line. */
    private static final int STRIDE = 16;

    /** For each cell, the owner's thread id (never zero) and then its count. */
    private final AtomicLongArray cells = new AtomicLongArray((CELLS + 1) * STRIDE);

    private final LongAdder shared = new LongAdder();

    void increment() {
        long thread = Thread.currentThread().getId();
        int cell = offset((int) thread & (CELLS - 1));
        long owner = cells.getOpaque(cell);
        if (owner == thread || (owner == 0 && cells.compareAndSet(cell, 0, thread))) {
            cells.setOpaque(cell + 1, cells.getPlain(cell + 1) + 1);
        } else {
            shared.increment();
        }
    }

    long sum() {
        long sum = shared.sum();
        for (int index = 0; index < CELLS; index++) {
            sum += cells.get(offset(index) + 1);
        }
        return sum;
    }

    private static int offset(int index) {
        return index * STRIDE + STRIDE / 2;
    }
}
