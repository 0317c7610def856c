package dev.baton.examples.compare.driver;

import dev.baton.examples.compare.row.Metric;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.atomic.LongAdder;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import org.HdrHistogram.AtomicHistogram;
import org.HdrHistogram.Histogram;
import org.jspecify.annotations.Nullable;

/**
 * One timed stretch of a workload. The clock starts once every actor has a thread, and stops when the last has
 * finished what was under way at the end of the set length.
 *
 * <p>A round has a length instead of a number of operations. Contenders differ thirtyfold, and a number that suits the
 * slowest would let each thread of the fastest finish within one time slice, without ever meeting another.
 */
final class Round {
    /** How long the actors may overrun before an item or a wake-up counts as lost. */
    static final Duration PATIENCE = Duration.ofSeconds(10);

    /** The work of one thread. */
    interface Actor {
        /** Runs until the round is over, and returns how many operations to count for it. */
        long act() throws Exception;
    }

    private final Executor threads;
    private final Duration length;
    private final boolean warmUp;
    private final List<Actor> actors = new ArrayList<>();
    private final List<Histogram> latencies = new ArrayList<>();
    private final AtomicBoolean over = new AtomicBoolean();
    private final AtomicReference<@Nullable String> fault = new AtomicReference<>();
    private final Map<Metric, Double> results = new EnumMap<>(Metric.class);

    Round(Executor threads, Duration length, boolean warmUp) {
        this.threads = threads;
        this.length = length;
        this.warmUp = warmUp;
    }

    void add(int count, Actor actor) {
        for (int i = 0; i < count; i++) {
            actors.add(actor);
        }
    }

    /** Returns a histogram of nanoseconds that any thread may record in, and whose values count for this round. */
    Histogram newLatencies() {
        Histogram histogram = new AtomicHistogram(TimeUnit.DAYS.toNanos(1), 2);
        latencies.add(histogram);
        return histogram;
    }

    /** Opaque: it is read once per operation, and must neither be hoisted out of the loop nor act as a fence. */
    boolean isOver() {
        return over.getOpaque();
    }

    /** Fails the round when it ends. This is for checks on a contender's threads, which would swallow an exception. */
    void fail(String reason) {
        fault.compareAndSet(null, reason);
    }

    /** Adds a figure that the round's only actor has measured itself. */
    void record(Metric metric, double value) {
        results.put(metric, value);
    }

    /** Waits for a contender's threads to catch up. It gives up in time for the caller to say what is missing. */
    static void settle(BooleanSupplier caughtUp) {
        long deadline = System.nanoTime() + PATIENCE.toNanos() / 2;
        while (!caughtUp.getAsBoolean() && deadline - System.nanoTime() > 0) {
            LockSupport.parkNanos(TimeUnit.MICROSECONDS.toNanos(100));
        }
    }

    boolean isWarmUp() {
        return warmUp;
    }

    Duration length() {
        return length;
    }

    Map<Metric, Double> results() {
        return results;
    }

    void play() throws InterruptedException, ExecutionException {
        CountDownLatch ready = new CountDownLatch(actors.size());
        // A future wakes all its waiters at once. A latch has each wake the next, behind actors that already run.
        CompletableFuture<Boolean> start = new CompletableFuture<>();
        CompletableFuture<Long> end = new CompletableFuture<>();
        AtomicInteger acting = new AtomicInteger(actors.size());
        LongAdder operations = new LongAdder();
        // Mixed, or thousands of consumers would all start and block before the first producer ran.
        Collections.shuffle(actors, new Random(0));
        for (Actor actor : actors) {
            threads.execute(() -> {
                try {
                    ready.countDown();
                    start.join();
                    operations.add(actor.act());
                    if (acting.decrementAndGet() == 0) {
                        end.complete(System.nanoTime());
                    }
                } catch (Throwable failure) {
                    end.completeExceptionally(failure);
                }
            });
        }
        ready.await();

        Usage before = Usage.ofOtherThreads();
        long startedAt = System.nanoTime();
        start.complete(true);
        TimeUnit.NANOSECONDS.sleep(length.toNanos());
        over.set(true);
        long endedAt;
        try {
            endedAt = end.get(PATIENCE.toNanos(), TimeUnit.NANOSECONDS);
        } catch (TimeoutException stuck) {
            throw new IllegalStateException(acting + " threads never finished: an item or a wake-up was lost", stuck);
        }
        if (fault.get() != null) {
            throw new IllegalStateException(fault.get());
        }
        summarize(operations.sum(), endedAt - startedAt, before, Usage.ofOtherThreads());
    }

    private void summarize(long operations, long nanos, Usage before, Usage after) {
        // On a crowded machine no actor may have been scheduled in time. Such a round counts as one slow operation.
        double divisor = (double) Math.max(1, operations);
        results.put(Metric.TIME, nanos / divisor);
        results.put(Metric.CPU, after.cpuNanosSince(before) / divisor);
        results.put(Metric.BYTES, after.bytesSince(before) / divisor);
        if (!latencies.isEmpty()) {
            Histogram all = new Histogram(2);
            latencies.forEach(all::add);
            results.put(Metric.P50, (double) all.getValueAtPercentile(50));
            results.put(Metric.P99, (double) all.getValueAtPercentile(99));
            results.put(Metric.P999, (double) all.getValueAtPercentile(99.9));
        }
    }
}
