package dev.baton.examples.compare;

import static dev.baton.examples.compare.Subject.ARRAY;
import static dev.baton.examples.compare.Subject.LATCH;
import static dev.baton.examples.compare.Subject.LINKED;
import static dev.baton.examples.compare.Subject.LOCK;
import static dev.baton.examples.compare.Subject.POOL;
import static dev.baton.examples.compare.Subject.READ_WRITE_LOCK;
import static dev.baton.examples.compare.Subject.SEMAPHORE;
import static dev.baton.examples.compare.Subject.SYNCHRONOUS;
import static dev.baton.examples.compare.Variant.FAIR;
import static dev.baton.examples.compare.Variant.VIRTUAL;
import static dev.baton.examples.compare.Workload.ACQUIRE;
import static dev.baton.examples.compare.Workload.ACQUIRE_WAIT;
import static dev.baton.examples.compare.Workload.BULK;
import static dev.baton.examples.compare.Workload.BURST;
import static dev.baton.examples.compare.Workload.CHAIN;
import static dev.baton.examples.compare.Workload.COUNT_DOWN;
import static dev.baton.examples.compare.Workload.CREATE;
import static dev.baton.examples.compare.Workload.DRAIN;
import static dev.baton.examples.compare.Workload.EXECUTE;
import static dev.baton.examples.compare.Workload.FOR_EACH;
import static dev.baton.examples.compare.Workload.IDLE;
import static dev.baton.examples.compare.Workload.INVOKE_ALL;
import static dev.baton.examples.compare.Workload.ITERATE;
import static dev.baton.examples.compare.Workload.LATENCY;
import static dev.baton.examples.compare.Workload.LOW_LOAD;
import static dev.baton.examples.compare.Workload.OFFER_POLL;
import static dev.baton.examples.compare.Workload.PUT_TAKE;
import static dev.baton.examples.compare.Workload.READ_MOSTLY;
import static dev.baton.examples.compare.Workload.REMOVE;
import static dev.baton.examples.compare.Workload.ROUND_TRIP;
import static dev.baton.examples.compare.Workload.SUBMIT_GET;
import static dev.baton.examples.compare.Workload.TIMED;
import static dev.baton.examples.compare.Workload.UNCONTENDED;

import java.util.List;
import java.util.stream.Stream;

/** The rows of the comparison, in the order in which they run: those that a target averages come first. */
final class Rows {
    private Rows() {}

    static List<Row> basic() {
        return join(
                List.of(
                        sync(LOCK, ACQUIRE, 1),
                        sync(LOCK, ACQUIRE, 2),
                        sync(LOCK, ACQUIRE, 4),
                        sync(LOCK, ROUND_TRIP, 2)),
                onBothQueues(
                        linked(PUT_TAKE, 1, 1),
                        linked(PUT_TAKE, 4, 4),
                        linked(PUT_TAKE, 1, 1).withCapacity(8),
                        linked(ROUND_TRIP, 1, 1)),
                List.of(pool(EXECUTE, 1, 2), pool(EXECUTE, 4, 4), pool(SUBMIT_GET, 1, 2), pool(SUBMIT_GET, 4, 4)));
    }

    static List<Row> full(boolean virtualThreads) {
        return join(
                basic(),
                locks(),
                bufferedQueues(),
                smallTasks(),
                paced(),
                virtualThreads ? virtual() : List.of(),
                otherSynchronizers(),
                otherQueues(),
                otherTasks());
    }

    private static List<Row> locks() {
        return List.of(
                sync(LOCK, ACQUIRE, 8),
                sync(LOCK, ACQUIRE, 16),
                sync(LOCK, ACQUIRE, 2).withWork(100),
                sync(LOCK, ACQUIRE, 4).withWork(100),
                sync(LOCK, ACQUIRE, 16).withWork(1000));
    }

    private static List<Row> bufferedQueues() {
        return join(
                onBothQueues(
                        linked(PUT_TAKE, 16, 16),
                        linked(PUT_TAKE, 1, 8),
                        linked(PUT_TAKE, 8, 1),
                        linked(PUT_TAKE, 1, 1).withCapacity(1),
                        linked(PUT_TAKE, 2, 2).withCapacity(1 << 20),
                        linked(PUT_TAKE, 3, 3).withCapacity(128).withWork(1000),
                        linked(OFFER_POLL, 1, 1),
                        linked(TIMED, 2, 2),
                        linked(DRAIN, 4, 1),
                        linked(BULK, 1, 1)),
                List.of(
                        linked(PUT_TAKE, 1, 1).withCapacity(Row.UNBOUNDED),
                        linked(PUT_TAKE, 4, 4).withCapacity(Row.UNBOUNDED)));
    }

    private static List<Row> smallTasks() {
        return List.of(
                pool(EXECUTE, 1, 1),
                pool(EXECUTE, 4, 64),
                pool(EXECUTE, 1, 4).withWork(500),
                pool(BURST, 1, 4),
                pool(SUBMIT_GET, 1, 16).withWork(500));
    }

    private static List<Row> paced() {
        return join(
                List.of(
                        pool(LOW_LOAD, 1, 4).every(200),
                        pool(LOW_LOAD, 1, 4).every(1000),
                        pool(LOW_LOAD, 1, 4).every(5000),
                        pool(IDLE, 1, 4),
                        pool(LATENCY, 1, 4).every(50)),
                onBothQueues(
                        linked(LOW_LOAD, 1, 1).every(1000),
                        linked(LATENCY, 1, 1).every(50)));
    }

    private static List<Row> virtual() {
        return join(
                Stream.of(sync(LOCK, ACQUIRE, 10_000), sync(SEMAPHORE, ACQUIRE, 10_000), pool(SUBMIT_GET, 10_000, 2))
                        .map(row -> row.with(VIRTUAL))
                        .toList(),
                onBothQueues(linked(PUT_TAKE, 5000, 5000).with(VIRTUAL)));
    }

    private static List<Row> otherSynchronizers() {
        return List.of(
                sync(LOCK, ACQUIRE, 2).with(FAIR),
                sync(LOCK, ACQUIRE, 8).withWork(100).with(FAIR),
                sync(LOCK, ACQUIRE_WAIT, 4).withWork(1000),
                sync(READ_WRITE_LOCK, READ_MOSTLY, 1),
                sync(READ_WRITE_LOCK, READ_MOSTLY, 4).withWork(100),
                sync(READ_WRITE_LOCK, READ_MOSTLY, 16).withWork(100),
                sync(READ_WRITE_LOCK, READ_MOSTLY, 4).withWork(100).with(FAIR),
                sync(SEMAPHORE, ACQUIRE, 1),
                sync(SEMAPHORE, ACQUIRE, 4).withWork(100),
                sync(SEMAPHORE, ACQUIRE, 16).withWork(100),
                sync(SEMAPHORE, ACQUIRE, 4).withWork(100).with(FAIR),
                sync(LATCH, COUNT_DOWN, 1),
                sync(LATCH, COUNT_DOWN, 2).withWork(100),
                sync(LATCH, COUNT_DOWN, 16).withWork(100));
    }

    private static List<Row> otherQueues() {
        return join(
                onBothQueues(
                        linked(UNCONTENDED, 1, 0), linked(ITERATE, 1, 0), linked(FOR_EACH, 1, 0), linked(REMOVE, 1, 0)),
                List.of(
                        linked(CREATE, 1, 0).withCapacity(Row.UNBOUNDED),
                        Row.of(ARRAY, PUT_TAKE, 1, 1).with(FAIR),
                        Row.of(ARRAY, PUT_TAKE, 4, 4).with(FAIR),
                        Row.of(SYNCHRONOUS, PUT_TAKE, 1, 1),
                        Row.of(SYNCHRONOUS, PUT_TAKE, 4, 4),
                        Row.of(SYNCHRONOUS, PUT_TAKE, 4, 4).with(FAIR),
                        Row.of(SYNCHRONOUS, TIMED, 1, 4),
                        Row.of(SYNCHRONOUS, ROUND_TRIP, 1, 1)));
    }

    private static List<Row> otherTasks() {
        return List.of(
                pool(EXECUTE, 1, 4).withWork(10_000),
                pool(EXECUTE, 1, 16).withWork(100_000),
                pool(SUBMIT_GET, 2, 2).withWork(5000),
                pool(INVOKE_ALL, 1, 4).withWork(1000),
                pool(CHAIN, 1, 4),
                pool(EXECUTE, 1, 4).with(Variant.GROW_BEFORE_QUEUEING),
                pool(EXECUTE, 1, 4).with(Variant.BLOCK_WHEN_FULL),
                pool(EXECUTE, 1, 4).with(Variant.RATE_LIMIT),
                pool(EXECUTE, 1, 4).with(Variant.MDC),
                pool(EXECUTE, 1, 4).with(Variant.MDC_OWN_QUEUE),
                pool(EXECUTE, 1, 4).with(Variant.LISTENERS),
                pool(EXECUTE, 1, 4).with(Variant.CORE_TIME_OUT),
                pool(SUBMIT_GET, 1, 4).with(Variant.INLINE));
    }

    private static Row sync(Subject subject, Workload workload, int threads) {
        return Row.of(subject, workload, threads, 0);
    }

    private static Row linked(Workload workload, int producers, int consumers) {
        return Row.of(LINKED, workload, producers, consumers);
    }

    private static Row pool(Workload workload, int submitters, int workers) {
        return Row.of(POOL, workload, submitters, workers);
    }

    private static List<Row> onBothQueues(Row... linkedRows) {
        return Stream.of(linkedRows)
                .flatMap(row -> Stream.of(row, row.on(ARRAY)))
                .toList();
    }

    @SafeVarargs
    private static List<Row> join(List<Row>... groups) {
        return Stream.of(groups).flatMap(List::stream).toList();
    }
}
