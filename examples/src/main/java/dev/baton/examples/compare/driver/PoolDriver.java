package dev.baton.examples.compare.driver;

import dev.baton.examples.compare.row.Row;
import dev.baton.examples.compare.row.Variant;
import dev.baton.examples.compare.row.Workload;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.concurrent.Semaphore;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import org.HdrHistogram.Histogram;
import org.slf4j.MDC;

/** The workloads of pools. Tasks are made beforehand, and count themselves in a cell of the thread that runs them. */
final class PoolDriver implements Driver {
    private static final int LARGEST_BATCH = 1024;
    private static final int BATCHES_IN_FLIGHT = 8;

    /** No submitter has more tasks queued than this, so a bounded queue of that much room each never rejects one. */
    static final int TASKS_IN_FLIGHT = LARGEST_BATCH * BATCHES_IN_FLIGHT;

    private static final int BURST_SIZE = 64;
    private static final int CHAIN_LENGTH = 16;
    private static final long FALL_ASLEEP_NANOS = 50_000;

    /** What a service might put in the MDC for a request. */
    private static final Map<String, String> CONTEXT =
            Map.of("traceId", "4bf92f3577b34da6a3ce929d0e0e4736", "spanId", "00f067aa0ba902b7", "user", "ada");

    private final Row row;
    private final ExecutorService pool;
    private final Work taskWork;
    private final Work submitterWork;
    private final Tally submitted = new Tally();
    private final Tally ran = new Tally();

    @SuppressWarnings("ThreadLocalUsage") // The cells belong to this driver's tally.
    private final ThreadLocal<Tally.Cell> cellOfWorker = ThreadLocal.withInitial(ran::newCell);

    private final Task[] tasks =
            IntStream.rangeClosed(1, LARGEST_BATCH).mapToObj(Task::new).toArray(Task[]::new);

    PoolDriver(Row row, ExecutorService pool, Work work) {
        this.row = row;
        this.pool = pool;
        // Workers that compute less for a task than its submitter does keep up, and so keep running dry.
        boolean runsDry = row.workload() == Workload.RUN_DRY;
        this.taskWork = runsDry ? Work.NONE : work;
        this.submitterWork = runsDry ? work : Work.NONE;
    }

    private final class Task implements Runnable, Callable<Task> {
        final int value;

        Task(int value) {
            this.value = value;
        }

        @Override
        public void run() {
            taskWork.perform();
            cellOfWorker.get().add(1, value);
        }

        @Override
        public Task call() {
            run();
            return this;
        }
    }

    @Override
    public void play(Round round) throws Exception {
        switch (row.workload()) {
            case EXECUTE -> round.add(row.threads(), () -> execute(round, streamBatchSize(), BATCHES_IN_FLIGHT));
            case RUN_DRY -> round.add(1, () -> execute(round, LARGEST_BATCH, BATCHES_IN_FLIGHT));
            case BURST -> round.add(row.threads(), () -> execute(round, BURST_SIZE, 1));
            case SUBMIT_GET -> submitAndGet(round);
            case INVOKE_ALL -> round.add(row.threads(), () -> invokeAll(round));
            case CHAIN -> round.add(row.threads(), () -> chain(round));
            case INTERRUPT -> round.add(row.threads(), () -> interrupt(round));
            case LATENCY, LOW_LOAD -> pace(round);
            case IDLE -> idle(round);
            default -> throw new IllegalArgumentException("no such row: " + row.name());
        }
        round.play();
        awaitStragglers();
        ran.checkAgainst(submitted, "tasks");
    }

    @Override
    public void close() {
        pool.shutdownNow();
    }

    /** A batch holds at most half a millisecond of work, so that little is left at the end of a round. */
    private int streamBatchSize() {
        return Math.max(1, Math.min(LARGEST_BATCH, 500_000 / Math.max(1, row.workNanos())));
    }

    /** Only the last task of each batch reports back, which bounds the backlog at a small cost per task. */
    private long execute(Round round, int batchSize, int batchesInFlight) throws InterruptedException {
        Semaphore room = new Semaphore(batchesInFlight);
        boolean hasContext = row.variant().carriesMdc();
        if (hasContext) {
            MDC.setContextMap(CONTEXT);
        }
        Runnable last = () -> {
            if (hasContext && MDC.get("user") == null) {
                round.fail("a task ran without its submitter's MDC");
            }
            tasks[batchSize - 1].run();
            room.release();
        };
        long batches = 0;
        for (; !round.isOver(); batches++) {
            room.acquire();
            executeBatch(batchSize, last);
        }
        room.acquire(batchesInFlight);
        return countBatches(batches, batchSize);
    }

    private void executeBatch(int batchSize, Runnable last) {
        for (int i = 0; i < batchSize - 1; i++) {
            submitterWork.perform();
            pool.execute(tasks[i]);
        }
        submitterWork.perform();
        pool.execute(last);
    }

    private void submitAndGet(Round round) {
        Round.Actor submitter = () -> {
            long count = 0;
            long sum = 0;
            for (; !round.isOver(); count++) {
                Task task = tasks[(int) (count % LARGEST_BATCH)];
                Driver.check(
                        "result", task.value, pool.submit((Callable<Task>) task).get().value);
                sum += task.value;
            }
            submitted.newCell().add(count, sum);
            return count;
        };
        // Only a task of the pool may run another inline, so that row submits from inside.
        round.add(
                row.threads(),
                row.variant() == Variant.INLINE
                        ? () -> pool.submit(submitter::act).get()
                        : submitter);
    }

    private long invokeAll(Round round) throws InterruptedException, ExecutionException {
        List<Task> batch = new ArrayList<>(List.of(tasks).subList(0, BURST_SIZE));
        long batches = 0;
        for (; !round.isOver(); batches++) {
            int expected = 1;
            for (Future<Task> future : pool.invokeAll(batch)) {
                Driver.check("result", expected++, future.get().value);
            }
        }
        return countBatches(batches, BURST_SIZE);
    }

    /** An operation is one stage. */
    private long chain(Round round) {
        long chains = 0;
        for (; !round.isOver(); chains++) {
            CompletableFuture<Void> stage = CompletableFuture.runAsync(tasks[0], pool);
            for (int i = 1; i < CHAIN_LENGTH; i++) {
                stage = stage.thenRunAsync(tasks[i], pool);
            }
            stage.join();
        }
        return countBatches(chains, CHAIN_LENGTH);
    }

    /** Times the cancellation of a task that is blocked, and that puts its interrupt status back, as most do. */
    private long interrupt(Round round) throws InterruptedException {
        Histogram latencies = round.newLatencies();
        Semaphore started = new Semaphore(0);
        Runnable blocker = () -> {
            started.release();
            try {
                Thread.sleep(Long.MAX_VALUE);
            } catch (InterruptedException cancelled) {
                tasks[0].run();
                Thread.currentThread().interrupt();
            }
        };
        long count = 0;
        for (; !round.isOver(); count++) {
            Future<?> future = pool.submit(blocker);
            started.acquire();
            LockSupport.parkNanos(FALL_ASLEEP_NANOS);
            long began = System.nanoTime();
            future.cancel(true);
            latencies.recordValue(System.nanoTime() - began);
        }
        return countBatches(count, 1);
    }

    private void pace(Round round) {
        Histogram latencies = row.workload() == Workload.LATENCY ? round.newLatencies() : null;
        round.add(1, () -> {
            Pacer pacer = new Pacer(row, round);
            long count = 0;
            for (; !round.isOver(); count++) {
                long due = pacer.awaitNext();
                if (latencies == null) {
                    pool.execute(tasks[0]);
                } else {
                    pool.execute(() -> {
                        latencies.recordValue(System.nanoTime() - due);
                        tasks[0].run();
                    });
                }
            }
            countBatches(count, 1);
            awaitStragglers();
            return count;
        });
    }

    /** The warm-up starts the workers. After it, an operation is one millisecond in which nothing is submitted. */
    private void idle(Round round) {
        if (round.isWarmUp()) {
            round.add(1, () -> execute(round, BURST_SIZE, 1));
        } else {
            round.add(1, () -> round.length().toMillis());
        }
    }

    /** Records that the first {@code size} tasks were submitted so many times, and returns how many tasks that is. */
    private long countBatches(long batches, int size) {
        submitted.newCell().add(batches * size, batches * (size * (size + 1L) / 2));
        return batches * size;
    }

    /** Each worker may still be in a task that it took before the last one. */
    private void awaitStragglers() {
        Round.settle(() -> ran.hasReached(submitted));
    }
}
