package dev.baton.examples.integration;

import static dev.baton.testing.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.executor.ThreadPoolExecutor;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.binder.jvm.ExecutorServiceMetrics;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.lang.ref.WeakReference;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class MicrometerTest {
    private final MeterRegistry registry = new SimpleMeterRegistry();
    private final CompletableFuture<Void> gate = new CompletableFuture<>();
    private final ThreadPoolExecutor pool = ThreadPoolExecutor.builder()
            .corePoolSize(2)
            .maximumPoolSize(4)
            .queueCapacity(5)
            .build();

    @AfterEach
    void close() {
        gate.complete(null);
        pool.close();
        registry.close();
    }

    @Test
    void everyGaugeFollowsTheLoad() {
        new ExecutorServiceMetrics(pool.asThreadPoolExecutor(), "orders", List.of()).bindTo(registry);
        assertThat(readings()).isEqualTo(expected(0, 0, 0, 0));

        // Two tasks start the core workers, five fill the queue, and the last starts a third worker.
        for (int tasks = 0; tasks < 8; tasks++) {
            pool.execute(gate::join);
        }
        // Not the active count, which leaves a new worker out for a moment just before its first task.
        eventually("three tasks block", () -> gate.getNumberOfDependents() == 3);
        assertThat(readings()).isEqualTo(expected(3, 3, 5, 0));

        gate.complete(null);
        eventually("the pool is idle", () -> pool.getCompletedTaskCount() == 8 && pool.getActiveCount() == 0);
        assertThat(readings()).isEqualTo(expected(3, 0, 0, 8));
    }

    @Test
    void gaugesSurviveGarbageCollection() {
        new ExecutorServiceMetrics(pool.asThreadPoolExecutor(), "orders", List.of()).bindTo(registry);

        WeakReference<Object> witness = new WeakReference<>(new Object());
        eventually("weak references are cleared", () -> {
            System.gc();
            return witness.get() == null;
        });

        assertThat(readings()).isEqualTo(expected(0, 0, 0, 0));
    }

    @Test
    void theTimingWrapperCountsEveryTask() {
        pool.setRejectedExecutionHandler(new ThreadPoolExecutor.CallerRunsPolicy());
        ExecutorService timed = ExecutorServiceMetrics.monitor(registry, pool.asThreadPoolExecutor(), "orders");

        for (int tasks = 0; tasks < 2_000; tasks++) {
            timed.execute(() -> {});
        }
        pool.close();

        assertThat(registry.get("executor").timer().count()).isEqualTo(2_000);
        assertThat(registry.get("executor.completed").functionCounter().count())
                .isEqualTo(2_000.0 - pool.stats().rejected());
    }

    private Map<String, Integer> readings() {
        return registry.getMeters().stream()
                .collect(Collectors.toMap(meter -> meter.getId().getName(), meter ->
                        (int) meter.measure().iterator().next().getValue()));
    }

    private static Map<String, Integer> expected(int size, int active, int queued, int completed) {
        return Map.ofEntries(
                Map.entry("executor.pool.core", 2),
                Map.entry("executor.pool.max", 4),
                Map.entry("executor.pool.size", size),
                Map.entry("executor.active", active),
                Map.entry("executor.queued", queued),
                Map.entry("executor.queue.remaining", 5 - queued),
                Map.entry("executor.completed", completed));
    }
}
