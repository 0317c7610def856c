package dev.baton.sync;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.concurrent.atomic.AtomicLong;

/**
 * A count of read holds, spread over cache lines so that readers on different processors write to different ones. Only
 * the sum means anything: a hold may be added to one stripe and taken from another.
 *
 * <p>To learn the sum, a thread <em>freezes</em> each stripe for good. So all who do that get the same sum, and none has
 * to wait for another.
 */
final class ReadStripes {
    /** The most that the base or one stripe may count, which keeps the sum within an {@code int}. */
    static final int LIMIT = 1 << 20;

    /** A power of two, and about twice the processors. */
    private static final int STRIPES =
            Math.min(64, Integer.highestOneBit(4 * Runtime.getRuntime().availableProcessors() - 1));

    /** 128 bytes, since some processors fetch cache lines in pairs. */
    private static final int SPACING = 16;

    /** The low bit of a stripe. The others are its count. */
    private static final long FROZEN = 1;

    /** How often each thread, by id, has met another and moved to the next stripe. Racy, since any stripe is correct. */
    private static final byte[] MOVES = new byte[1024];

    private static final AtomicLong TICKETS = new AtomicLong();
    private static final VarHandle CELL = MethodHandles.arrayElementVarHandle(long[].class);

    /** Negative, and never used again. Stands in the lock's word while the count is here. */
    final long ticket = TICKETS.decrementAndGet();

    /** The holds from before. Written before the ticket enters the word, which publishes it. */
    long base;

    private final long[] cells = new long[(STRIPES + 1) * SPACING];

    /** Runs each method once. A first call allocates, which must not happen to an {@code unlock} on a full heap. */
    static void load() {
        ReadStripes stripes = new ReadStripes();
        if (!stripes.tryAdd(1) || stripes.freeze() != 1) {
            throw new AssertionError();
        }
    }

    /** Adds to the caller's stripe and returns true, unless that is frozen or full. */
    boolean tryAdd(int holds) {
        int thread = (int) Thread.currentThread().getId() & (MOVES.length - 1);
        while (true) {
            int index = indexOf((thread + MOVES[thread]) & (STRIPES - 1));
            long cell = cells[index]; // Only a guess, which the compare-and-set checks.
            long count = (cell >> 1) + holds;
            if ((cell & FROZEN) != 0 || count > LIMIT) {
                return false;
            }
            if (CELL.compareAndSet(cells, index, cell, count << 1)) {
                return true;
            }
            MOVES[thread]++;
        }
    }

    /** Makes every later {@link #tryAdd} fail, and returns the number of holds. */
    long freeze() {
        long sum = base;
        for (int stripe = 0; stripe < STRIPES; stripe++) {
            sum += (long) CELL.getAndBitwiseOr(cells, indexOf(stripe), FROZEN) >> 1;
        }
        return sum;
    }

    /** Leaves a gap at each end too: all readers read the array's length, and anything may lie beyond the array. */
    private static int indexOf(int stripe) {
        return (stripe + 1) * SPACING;
    }
}
