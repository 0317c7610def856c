package dev.baton.examples.compare.driver;

import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicLongArray;

/**
 * Counts items and sums their values, so that a lost item and a repeated one do not cancel out. Each thread writes a
 * cell of its own: a shared counter would cost more than some of the operations measured.
 */
final class Tally {
    private final Queue<Cell> cells = new ConcurrentLinkedQueue<>();

    /** One thread's share, with 128 bytes of padding on either side. */
    static final class Cell {
        private static final int COUNT = 16;
        private static final int SUM = 17;

        private final AtomicLongArray slots = new AtomicLongArray(SUM + 17);

        /** Opaque, so that a thread waiting for the total sees it in the end, at the price of a plain store. */
        void add(long count, long sum) {
            slots.setOpaque(COUNT, slots.getPlain(COUNT) + count);
            slots.setOpaque(SUM, slots.getPlain(SUM) + sum);
        }

        long count() {
            return slots.getOpaque(COUNT);
        }

        long sum() {
            return slots.getOpaque(SUM);
        }
    }

    Cell newCell() {
        Cell cell = new Cell();
        cells.add(cell);
        return cell;
    }

    long count() {
        return cells.stream().mapToLong(Cell::count).sum();
    }

    long sum() {
        return cells.stream().mapToLong(Cell::sum).sum();
    }

    /** Whether there is nothing more to wait for: this matches what is expected, or is already beyond it. */
    boolean hasReached(Tally expected) {
        return count() > expected.count() || (count() == expected.count() && sum() == expected.sum());
    }

    void checkAgainst(Tally expected, String what) {
        Driver.check("number of " + what, expected.count(), count());
        Driver.check("checksum of " + what, expected.sum(), sum());
    }
}
