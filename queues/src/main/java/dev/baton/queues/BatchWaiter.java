package dev.baton.queues;

import dev.baton.sync.internal.Parker;

/**
 * A producer whose wait begins with a nap, until a full queue has room for several elements. Busy consumers make room one slot
 * at a time. A producer that spun for each slot would keep a processor from them, and one that parked would cost them a
 * wake-up for each. It is only for speed, so a first reading can skip it.
 *
 * <p>During the nap, signals pass it over until its batch is there. That loses nothing: the nap ends by itself, and the
 * thread then becomes an ordinary waiter and looks again.
 */
final class BatchWaiter extends EndWaiter {
    /** A batch is at most this part of the capacity, since some queues limit requests in flight, and are meant to be full. */
    private static final int BATCHES_IN_CAPACITY = 16;

    private static final int SMALLEST_BATCH = 2;

    /** Going to sleep and waking is too large a part of a shorter nap. */
    private static final long SHORTEST_NANOS = 20_000;

    /** A nap overruns, which a caller with less time than this would notice. */
    private static final long SHORTEST_LIMIT_NANOS = 20 * Parker.NAP_NANOS;

    private final int batch;
    private final long startedAt = System.nanoTime();
    private boolean hasNapped;

    /** Cleared before the last look at the count: otherwise a consumer could pass this over, and its slot still go unseen. */
    private volatile boolean awaitsBatch = true;

    BatchWaiter(UnfairCondition line, End end) {
        super(line, end);
        batch = Math.max(SMALLEST_BATCH, Math.min(line.nextBatch, end.offset() / BATCHES_IN_CAPACITY));
    }

    /** Initializes this class now, since a signal may first name it when the heap or the stack is full. */
    static void load() {}

    /** Never at the take end, which has no offset: an element must not wait for others to come. */
    static boolean suits(End end, long limitNanos) {
        return end.offset() >= SMALLEST_BATCH * BATCHES_IN_CAPACITY && limitNanos >= SHORTEST_LIMIT_NANOS;
    }

    /** Whether its batch is still not there once {@code coming} more slots are free. */
    boolean ignoresSignalsAfter(int coming) {
        return awaitsBatch && end.availableInSight() + coming < batch;
    }

    @Override
    protected boolean tryFinish() {
        if (awaitsBatch) {
            long room = end.availableInSight();
            if (room < batch && !hasNapped) {
                return false;
            }
            awaitsBatch = false;
            learnFrom(room);
        }
        return super.tryFinish();
    }

    @Override
    protected boolean mustNap() {
        if (!awaitsBatch) {
            return super.mustNap();
        }
        // Only once it has asked, so that the batch can end the nap.
        hasNapped = hasAsked;
        return hasNapped;
    }

    /** A nap that ran its full length has failed even if some room came, since the consumers may be waiting for this thread. */
    private void learnFrom(long room) {
        boolean wasTooShort = System.nanoTime() - startedAt < SHORTEST_NANOS;
        long wanted = room < batch ? room / 2 : wasTooShort ? 2L * batch : batch;
        line.nextBatch = (byte) Math.max(0, Math.min(wanted, Byte.MAX_VALUE));
        line.backoff().recordNap(room >= batch && !wasTooShort);
    }
}
