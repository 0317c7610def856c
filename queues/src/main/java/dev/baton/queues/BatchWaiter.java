package dev.baton.queues;

import dev.baton.sync.internal.Backoff;
import dev.baton.sync.internal.Parker;
import dev.baton.sync.internal.StackGuard;
import dev.baton.sync.internal.WaitMode;
import dev.baton.sync.internal.Waiter;

/**
 * A producer's nap until a full queue has room for several elements. Busy consumers make room one slot at a time. A producer
 * that spun for each slot would keep a processor from them, and one that parked would cost them a wake-up for each.
 *
 * <p>It is a back-off, and so only for speed. It stands in the line, and signals pass it over until its batch is there. That
 * loses nothing, since the nap ends by itself, and the producer then looks at the count and relays like any other.
 */
final class BatchWaiter extends Waiter {
    /** A batch is this part of the capacity. No more, since some queues limit requests in flight, and are meant to be full. */
    private static final int BATCHES_IN_CAPACITY = 16;

    private static final int SMALLEST_BATCH = 2;

    /** Going to sleep and waking is too large a part of a shorter nap. */
    private static final long SHORTEST_NANOS = 20_000;

    /** A nap overruns, which a caller with less time than this would notice. */
    private static final long SHORTEST_LIMIT_NANOS = 20 * Parker.NAP_NANOS;

    private final UnfairCondition line;
    private final End end;
    private final long limitAtStart;

    BatchWaiter(UnfairCondition line, End end) {
        this.line = line;
        this.end = end;
        limitAtStart = end.currentLimit();
    }

    /** Initializes this class now, since a signal may first name it when the heap or the stack is full. */
    static void load() {}

    /**
     * Naps if that has been paying off, and nobody is in line: they would have to wait for each whole batch.
     *
     * @return whether it napped, and then saw room
     */
    static boolean tryNap(UnfairCondition line, End end, Backoff backoff, long limitNanos) throws InterruptedException {
        if (batchSize(end) < SMALLEST_BATCH
                || limitNanos < SHORTEST_LIMIT_NANOS
                || line.first() != null
                || !backoff.isWorthNapping()) {
            return false;
        }
        // Or a stack overflow could leave the waiter in the line for good.
        StackGuard.reserve();
        long began = System.nanoTime();
        BatchWaiter waiter = new BatchWaiter(line, end);
        line.add(waiter, /* atFront= */ false);
        try {
            waiter.await(WaitMode.TIMED, began + Parker.NAP_NANOS).throwIfInterrupted();
        } finally {
            line.remove(waiter);
        }
        long room = end.availableInSight();
        backoff.recordNap(room >= SMALLEST_BATCH && System.nanoTime() - began >= SHORTEST_NANOS);
        return room > 0;
    }

    /** 0 at the take end, which has no offset: an element must not wait for others to come. */
    private static int batchSize(End end) {
        return end.offset() / BATCHES_IN_CAPACITY;
    }

    boolean isDue() {
        return end.currentLimit() - limitAtStart >= batchSize(end);
    }

    @Override
    protected boolean tryFinish() {
        return isDue();
    }

    @Override
    protected boolean backOff(long limitNanos) {
        return false;
    }

    @Override
    protected Object blocker() {
        return line;
    }
}
