package dev.baton.examples.compare;

/** Plays one row's workload on one contender, round after round. */
interface Driver extends AutoCloseable {
    /**
     * Adds the actors to the round, plays it, and checks that nothing was lost or repeated.
     *
     * @throws IllegalStateException if something was
     */
    void play(Round round) throws Exception;

    @Override
    default void close() {}

    static Driver of(Row row, Contender contender, Work work) throws Exception {
        return switch (row.subject().layer) {
            case SYNC -> new SynchronizerDriver(row, new Synchronizers(row, contender), work);
            case QUEUES -> new QueueDriver(row, work, () -> Queues.create(row, contender));
            case EXECUTOR -> new PoolDriver(row, Pools.create(row, contender), work);
        };
    }

    static void check(String what, long expected, long actual) {
        if (expected != actual) {
            throw new IllegalStateException(what + ": expected " + expected + " but found " + actual);
        }
    }
}
