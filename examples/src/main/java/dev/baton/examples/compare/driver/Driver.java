package dev.baton.examples.compare.driver;

import dev.baton.examples.compare.row.Contender;
import dev.baton.examples.compare.row.Row;
import dev.baton.examples.compare.row.Workload;

/** Plays one row's workload on one contender, round after round. */
interface Driver extends AutoCloseable {
    /**
     * Adds the actors to the round, plays it, and checks that nothing was lost, repeated or out of order.
     *
     * @throws IllegalStateException if something was
     */
    void play(Round round) throws Exception;

    @Override
    default void close() {}

    static Driver of(Row row, Contender contender, Work work) throws Exception {
        return switch (row.subject()) {
            case LOCK, READ_WRITE_LOCK, SEMAPHORE, LATCH ->
                row.workload() == Workload.PUT_TAKE
                        ? new BufferDriver(row, new Synchronizers(row, contender).lock(), work)
                        : new SynchronizerDriver(row, new Synchronizers(row, contender), work);
            case LINKED, ARRAY, SYNCHRONOUS, PRIORITY, DELAY, DEQUE ->
                new QueueDriver(row, work, () -> Queues.create(row, contender));
            case POOL -> new PoolDriver(row, Pools.create(row, contender), work);
            case SCHEDULED -> new TimerDriver(row, () -> Scheduler.create(contender));
            case WORK_STEALING ->
                row.workload() == Workload.EXECUTE
                        ? new PoolDriver(row, Pools.workStealing(row, contender), work)
                        : new RecursionDriver(row, Recursion.on(Pools.workStealing(row, contender)));
            case KEYED -> new KeyedDriver(row, Lanes.create(row, contender));
            case EVENT_LOOP -> new EventLoopDriver(row, Loops.create(row.threads(), contender));
        };
    }

    static void check(String what, long expected, long actual) {
        if (expected != actual) {
            throw new IllegalStateException(what + ": expected " + expected + " but found " + actual);
        }
    }
}
