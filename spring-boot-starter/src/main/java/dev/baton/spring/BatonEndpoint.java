package dev.baton.spring;

import dev.baton.executor.PoolStats;
import dev.baton.executor.RunState;
import dev.baton.executor.RunningTask;
import dev.baton.executor.ThreadPoolExecutor;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ScheduledExecutorService;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.actuate.endpoint.Access;
import org.springframework.boot.actuate.endpoint.InvalidEndpointRequestException;
import org.springframework.boot.actuate.endpoint.OperationResponseBody;
import org.springframework.boot.actuate.endpoint.annotation.Endpoint;
import org.springframework.boot.actuate.endpoint.annotation.ReadOperation;
import org.springframework.boot.actuate.endpoint.annotation.Selector;
import org.springframework.boot.actuate.endpoint.annotation.WriteOperation;

/** The Actuator endpoint {@code baton}, which shows the pools and, where writing is enabled, resizes them. */
@Endpoint(id = "baton", defaultAccess = Access.READ_ONLY)
public class BatonEndpoint {
    private final Pools pools;

    BatonEndpoint(Pools pools) {
        this.pools = pools;
    }

    /** Every pool, by name. */
    public record PoolsDescriptor(Map<String, PoolDescriptor> pools) implements OperationResponseBody {}

    /** A pool's {@link PoolStats}, and its running tasks, oldest first. */
    public record PoolDescriptor(
            RunState state,
            int corePoolSize,
            int maximumPoolSize,
            int poolSize,
            int activeCount,
            int largestPoolSize,
            int queueDepth,
            long submitted,
            long completed,
            long failed,
            long cancelled,
            long rejected,
            long expired,
            List<TaskDescriptor> runningTasks)
            implements OperationResponseBody {}

    /** A {@link RunningTask}. Its stack is empty in the list of all pools. */
    public record TaskDescriptor(String name, String thread, long ageMillis, List<String> stack) {}

    /** {@return every pool} */
    @ReadOperation
    public PoolsDescriptor pools() {
        Map<String, PoolDescriptor> described = new LinkedHashMap<>();
        pools.all().forEach(entry -> described.put(entry.name(), describe(entry, /* withStacks= */ false)));
        return new PoolsDescriptor(described);
    }

    /**
     * {@return one pool with the stacks of its running tasks, or null if there is no such pool}
     *
     * @param name the pool's name
     */
    @ReadOperation
    public @Nullable PoolDescriptor pool(@Selector String name) {
        Pools.Entry entry = pools.named(name);
        return entry == null ? null : describe(entry, /* withStacks= */ true);
    }

    /**
     * Changes one size or both, in one step.
     *
     * @param name the pool's name
     * @param corePoolSize the new core size, or null to keep it
     * @param maximumPoolSize the new maximum size, or null to keep it; a scheduled pool has none
     * @return the pool as it is now
     * @throws InvalidEndpointRequestException if there is no such pool or the sizes are invalid; nothing is changed
     */
    @WriteOperation
    @SuppressWarnings("deprecation") // Spring's annotation is the one that makes a parameter optional in Boot 3.5 too.
    public PoolDescriptor resize(
            @Selector String name,
            @org.springframework.lang.Nullable Integer corePoolSize,
            @org.springframework.lang.Nullable Integer maximumPoolSize) {
        Pools.Entry entry = pools.named(name);
        if (entry == null) {
            throw invalid("There is no pool named '" + name + "'");
        }
        ThreadPoolExecutor pool = entry.pool();
        if (corePoolSize == null && maximumPoolSize == null) {
            throw invalid("Give corePoolSize, maximumPoolSize or both");
        }
        if (maximumPoolSize != null && pool instanceof ScheduledExecutorService) {
            throw invalid("A scheduled pool has only a corePoolSize, but maximumPoolSize was " + maximumPoolSize);
        }
        try {
            pool.resize(
                    corePoolSize != null ? corePoolSize : pool.getCorePoolSize(),
                    maximumPoolSize != null ? maximumPoolSize : pool.getMaximumPoolSize());
        } catch (IllegalArgumentException refused) {
            throw invalid(String.valueOf(refused.getMessage()));
        }
        return describe(entry, /* withStacks= */ false);
    }

    private static InvalidEndpointRequestException invalid(String reason) {
        return new InvalidEndpointRequestException(reason, reason);
    }

    private static PoolDescriptor describe(Pools.Entry entry, boolean withStacks) {
        long suppressed = entry.suppressedFailures().getAsLong();
        PoolStats stats = entry.pool().stats();
        List<TaskDescriptor> running = entry.pool().runningTasks().stream()
                .map(task -> new TaskDescriptor(
                        task.name(),
                        task.thread().getName(),
                        task.age().toMillis(),
                        withStacks ? task.stack().stream().map(String::valueOf).toList() : List.of()))
                .toList();
        return new PoolDescriptor(
                stats.state(),
                stats.corePoolSize(),
                stats.maximumPoolSize(),
                stats.poolSize(),
                stats.activeCount(),
                stats.largestPoolSize(),
                stats.queueDepth(),
                stats.submitted(),
                Math.max(stats.completed() - suppressed, 0),
                stats.failed() + suppressed,
                stats.cancelled(),
                stats.rejected(),
                stats.expired(),
                running);
    }
}
