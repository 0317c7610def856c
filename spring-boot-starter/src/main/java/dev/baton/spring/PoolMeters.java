package dev.baton.spring;

import dev.baton.executor.RunningTask;
import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;
import io.micrometer.core.instrument.TimeGauge;
import io.micrometer.core.instrument.binder.jvm.ExecutorServiceMetrics;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.ToDoubleFunction;

/** Gives each pool Micrometer's standard meters and Baton's own. {@link Pools} shows it one pool at a time. */
final class PoolMeters implements Consumer<Pools.Entry> {
    private final MeterRegistry registry;
    private final Set<String> bound = new HashSet<>();

    PoolMeters(MeterRegistry registry) {
        this.registry = registry;
    }

    @Override
    public void accept(Pools.Entry entry) {
        String name = entry.name();
        if (!bound.add(name)) {
            // The meters of an earlier pool, such as Tomcat's before a restart.
            registry.getMeters().stream()
                    .filter(meter -> meter.getId().getName().startsWith("executor.")
                            && name.equals(meter.getId().getTag("name")))
                    .forEach(registry::remove);
        }
        // Boot binds the beans of Spring's own types, and an application may have bound its pool by hand.
        if (registry.find("executor.pool.size").tag("name", name).meter() == null) {
            new ExecutorServiceMetrics(entry.pool().asThreadPoolExecutor(), name, Tags.empty()).bindTo(registry);
        }
        count(
                "executor.rejected",
                "Tasks that went to the rejection handler",
                entry,
                it -> it.pool().stats().rejected());
        count("executor.failed", "Tasks that threw", entry, Pools.Entry::failed);
        count(
                "executor.expired",
                "Tasks dropped by the queue time-out",
                entry,
                it -> it.pool().stats().expired());
        TimeGauge.builder("executor.oldest.task.age", entry, TimeUnit.MILLISECONDS, PoolMeters::oldestAgeMillis)
                .description("How long the oldest running task has been running, at least")
                .tag("name", name)
                .register(registry);
    }

    private void count(String meter, String description, Pools.Entry entry, ToDoubleFunction<Pools.Entry> count) {
        FunctionCounter.builder(meter, entry, count)
                .description(description)
                .baseUnit("tasks")
                .tag("name", entry.name())
                .register(registry);
    }

    private static double oldestAgeMillis(Pools.Entry entry) {
        List<RunningTask> running = entry.pool().runningTasks();
        return running.isEmpty() ? 0 : running.get(0).age().toNanos() / 1e6;
    }
}
