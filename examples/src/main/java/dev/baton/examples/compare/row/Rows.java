package dev.baton.examples.compare.row;

import static dev.baton.examples.compare.row.Subject.ARRAY;
import static dev.baton.examples.compare.row.Subject.DELAY;
import static dev.baton.examples.compare.row.Subject.DEQUE;
import static dev.baton.examples.compare.row.Subject.EVENT_LOOP;
import static dev.baton.examples.compare.row.Subject.KEYED;
import static dev.baton.examples.compare.row.Subject.LATCH;
import static dev.baton.examples.compare.row.Subject.LINKED;
import static dev.baton.examples.compare.row.Subject.LOCK;
import static dev.baton.examples.compare.row.Subject.POOL;
import static dev.baton.examples.compare.row.Subject.PRIORITY;
import static dev.baton.examples.compare.row.Subject.READ_WRITE_LOCK;
import static dev.baton.examples.compare.row.Subject.SCHEDULED;
import static dev.baton.examples.compare.row.Subject.SEMAPHORE;
import static dev.baton.examples.compare.row.Subject.SYNCHRONOUS;
import static dev.baton.examples.compare.row.Subject.WORK_STEALING;
import static dev.baton.examples.compare.row.Variant.COLD;
import static dev.baton.examples.compare.row.Variant.FAIR;
import static dev.baton.examples.compare.row.Variant.VIRTUAL;
import static dev.baton.examples.compare.row.Workload.ACQUIRE;
import static dev.baton.examples.compare.row.Workload.ACQUIRE_WAIT;
import static dev.baton.examples.compare.row.Workload.BALANCED;
import static dev.baton.examples.compare.row.Workload.BULK;
import static dev.baton.examples.compare.row.Workload.BURST;
import static dev.baton.examples.compare.row.Workload.CANCEL;
import static dev.baton.examples.compare.row.Workload.CHAIN;
import static dev.baton.examples.compare.row.Workload.COUNT_DOWN;
import static dev.baton.examples.compare.row.Workload.CREATE;
import static dev.baton.examples.compare.row.Workload.DRAIN;
import static dev.baton.examples.compare.row.Workload.EXECUTE;
import static dev.baton.examples.compare.row.Workload.FILL_DRAIN;
import static dev.baton.examples.compare.row.Workload.FILL_EMPTY;
import static dev.baton.examples.compare.row.Workload.FIRE;
import static dev.baton.examples.compare.row.Workload.FOOTPRINT;
import static dev.baton.examples.compare.row.Workload.FOR_EACH;
import static dev.baton.examples.compare.row.Workload.HAND_OFF;
import static dev.baton.examples.compare.row.Workload.IDLE;
import static dev.baton.examples.compare.row.Workload.INTERRUPT;
import static dev.baton.examples.compare.row.Workload.INVOKE_ALL;
import static dev.baton.examples.compare.row.Workload.IN_ORDER;
import static dev.baton.examples.compare.row.Workload.ITERATE;
import static dev.baton.examples.compare.row.Workload.LATENCY;
import static dev.baton.examples.compare.row.Workload.LATENESS;
import static dev.baton.examples.compare.row.Workload.LOW_LOAD;
import static dev.baton.examples.compare.row.Workload.MERGE_SORT;
import static dev.baton.examples.compare.row.Workload.OFFER_POLL;
import static dev.baton.examples.compare.row.Workload.PUT_TAKE;
import static dev.baton.examples.compare.row.Workload.READ_MOSTLY;
import static dev.baton.examples.compare.row.Workload.REMOVE;
import static dev.baton.examples.compare.row.Workload.REMOVE_IF;
import static dev.baton.examples.compare.row.Workload.ROUND_TRIP;
import static dev.baton.examples.compare.row.Workload.RUN_DRY;
import static dev.baton.examples.compare.row.Workload.SKEWED;
import static dev.baton.examples.compare.row.Workload.SLOW_KEY;
import static dev.baton.examples.compare.row.Workload.SUBMIT_GET;
import static dev.baton.examples.compare.row.Workload.TIMED;
import static dev.baton.examples.compare.row.Workload.UNCONTENDED;
import static dev.baton.examples.compare.row.Workload.WRITE_HEAVY;

import java.util.List;
import java.util.stream.Stream;

/** The rows of the comparison, in the order in which they run. */
public final class Rows {
    private static final int FIRST_JDK_WITH_VIRTUAL_THREADS = 21;

    private Rows() {}

    public static List<Row> basic() {
        return join(
                List.of(sync(LOCK, ACQUIRE, 1), sync(LOCK, ACQUIRE, 2), sync(LOCK, ACQUIRE, 4)),
                onBothQueues(linked(PUT_TAKE, 1, 1), linked(PUT_TAKE, 4, 4), linked(ROUND_TRIP, 1, 1)),
                List.of(pool(EXECUTE, 1, 2), pool(EXECUTE, 4, 4), pool(SUBMIT_GET, 1, 2), pool(SUBMIT_GET, 4, 4)),
                List.of(timers(CANCEL, 1), recursion(BALANCED, 2), keyed(IN_ORDER, 1, 2, 1000)));
    }

    /** Returns every row that can run on that JDK. */
    public static List<Row> full(int jdk) {
        return join(
                basic(),
                locks(),
                readWriteLocks(),
                twoLockQueues(),
                oneLockQueues(),
                shortTasks(),
                scheduled(),
                otherExecutors(),
                paced(),
                jdk >= FIRST_JDK_WITH_VIRTUAL_THREADS ? virtual() : List.of(),
                otherSynchronizers(),
                otherQueues(),
                otherTasks());
    }

    private static List<Row> locks() {
        return List.of(
                sync(LOCK, ROUND_TRIP, 2),
                Row.of(LOCK, PUT_TAKE, 3, 5).withCapacity(10).withWork(100),
                sync(LOCK, ACQUIRE, 8),
                sync(LOCK, ACQUIRE, 16),
                sync(LOCK, ACQUIRE, 2).withWork(100),
                sync(LOCK, ACQUIRE, 4).withWork(100),
                sync(LOCK, ACQUIRE, 16).withWork(1000));
    }

    private static List<Row> readWriteLocks() {
        return List.of(
                readWrite(READ_MOSTLY, 1, 16),
                readWrite(READ_MOSTLY, 2, 16),
                readWrite(READ_MOSTLY, 2, 1000),
                readWrite(READ_MOSTLY, 4, 16).withWork(100),
                readWrite(READ_MOSTLY, 16, 1000),
                readWrite(READ_MOSTLY, 4, 16).withWork(100).with(FAIR),
                readWrite(WRITE_HEAVY, 1, 2),
                readWrite(WRITE_HEAVY, 2, 2),
                readWrite(WRITE_HEAVY, 8, 2).withWork(100));
    }

    private static List<Row> twoLockQueues() {
        return join(
                onBothQueues(
                        linked(PUT_TAKE, 1, 1).withCapacity(8),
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

    private static List<Row> oneLockQueues() {
        return Stream.of(PRIORITY, DELAY, DEQUE)
                .flatMap(queue -> Stream.of(
                        Row.of(queue, UNCONTENDED, 1, 0),
                        Row.of(queue, FILL_EMPTY, 1, 0),
                        Row.of(queue, PUT_TAKE, 1, 1),
                        Row.of(queue, PUT_TAKE, 4, 4)))
                .toList();
    }

    private static List<Row> shortTasks() {
        return List.of(
                pool(EXECUTE, 4, 64),
                pool(EXECUTE, 1, 4).withWork(500),
                pool(RUN_DRY, 1, 2).withWork(20),
                pool(RUN_DRY, 1, 8).withWork(20),
                pool(RUN_DRY, 1, 24).withWork(20),
                pool(BURST, 1, 4),
                pool(SUBMIT_GET, 1, 16).withWork(500));
    }

    private static List<Row> scheduled() {
        return List.of(
                timers(CANCEL, 2),
                timers(CANCEL, 16),
                timers(CANCEL, 4).withSize(1_000_000),
                timers(FIRE, 1),
                timers(FIRE, 2).withSize(100_000),
                timers(FIRE, 16),
                timers(LATENESS, 1).every(100),
                timers(FOOTPRINT, 1).withSize(100_000));
    }

    private static List<Row> otherExecutors() {
        return List.of(
                recursion(SKEWED, 2),
                recursion(SKEWED, 8),
                recursion(MERGE_SORT, 2),
                Row.of(WORK_STEALING, EXECUTE, 1, 4),
                keyed(IN_ORDER, 1, 2, 8),
                keyed(IN_ORDER, 4, 4, 100_000),
                keyed(SLOW_KEY, 1, 4, 64),
                Row.of(EVENT_LOOP, HAND_OFF, 2, 0).withSize(1),
                Row.of(EVENT_LOOP, HAND_OFF, 2, 0).withSize(256),
                Row.of(EVENT_LOOP, HAND_OFF, 8, 0).withSize(64));
    }

    private static List<Row> paced() {
        return join(
                List.of(
                        pool(LOW_LOAD, 1, 4).every(1000),
                        pool(LOW_LOAD, 1, 4).every(5000),
                        pool(LOW_LOAD, 1, 4).every(1000).with(COLD),
                        linked(LOW_LOAD, 1, 1).every(1000).with(COLD),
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
                        linked(UNCONTENDED, 1, 0),
                        linked(FILL_DRAIN, 1, 0),
                        linked(ITERATE, 1, 0),
                        linked(FOR_EACH, 1, 0),
                        linked(REMOVE, 1, 0),
                        linked(REMOVE_IF, 1, 0)),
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
                pool(SUBMIT_GET, 2, 2).withWork(5000),
                pool(INVOKE_ALL, 1, 4).withWork(1000),
                pool(CHAIN, 1, 4),
                pool(INTERRUPT, 4, 4),
                pool(EXECUTE, 1, 4).with(Variant.GROW_BEFORE_QUEUEING),
                pool(EXECUTE, 1, 4).with(Variant.BLOCK_WHEN_FULL),
                pool(EXECUTE, 1, 4).with(Variant.RATE_LIMIT),
                pool(EXECUTE, 1, 4).with(Variant.MDC),
                pool(EXECUTE, 1, 4).with(Variant.MDC_OWN_QUEUE),
                pool(EXECUTE, 1, 4).with(Variant.LISTENERS),
                pool(EXECUTE, 1, 4).with(Variant.CORE_TIME_OUT),
                pool(EXECUTE, 1, 4).with(Variant.JDK_QUEUE),
                pool(SUBMIT_GET, 1, 4).with(Variant.JDK_QUEUE),
                pool(EXECUTE, 1, 4).withWork(10_000).with(Variant.CALLER_RUNS),
                pool(SUBMIT_GET, 1, 4).with(Variant.INLINE));
    }

    private static Row sync(Subject subject, Workload workload, int threads) {
        return Row.of(subject, workload, threads, 0);
    }

    private static Row readWrite(Workload workload, int threads, int operationsPerWrite) {
        return sync(READ_WRITE_LOCK, workload, threads).withSize(operationsPerWrite);
    }

    private static Row linked(Workload workload, int producers, int consumers) {
        return Row.of(LINKED, workload, producers, consumers);
    }

    private static Row pool(Workload workload, int submitters, int workers) {
        return Row.of(POOL, workload, submitters, workers);
    }

    private static Row timers(Workload workload, int submitters) {
        return Row.of(SCHEDULED, workload, submitters, 0);
    }

    private static Row recursion(Workload workload, int workers) {
        return Row.of(WORK_STEALING, workload, 1, workers).withSize(100_000);
    }

    private static Row keyed(Workload workload, int submitters, int workers, int keys) {
        return Row.of(KEYED, workload, submitters, workers).withSize(keys);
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
