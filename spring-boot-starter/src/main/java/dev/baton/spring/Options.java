package dev.baton.spring;

import dev.baton.executor.PoolBuilder;
import dev.baton.executor.ThreadPoolExecutor;
import dev.baton.spring.BatonProperties.Execution;
import dev.baton.spring.BatonProperties.Monitoring;
import dev.baton.spring.BatonProperties.Pool;
import dev.baton.spring.BatonProperties.Rejection;
import dev.baton.spring.BatonProperties.Scheduling;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.source.InvalidConfigurationPropertyValueException;

/** Passes the properties under one prefix to a builder, and blames the property for a value that the builder refuses. */
final class Options {
    static final String EXECUTION = "baton.execution";
    static final String SCHEDULING = "baton.scheduling";
    static final String TOMCAT = "baton.tomcat";
    static final String POOLS = "baton.pools";

    private final String prefix;
    private final PoolBuilder builder;

    Options(String prefix, PoolBuilder builder) {
        this.prefix = prefix;
        this.builder = builder;
    }

    /** Tries every value, since a pool may be made long after start-up. */
    static void check(BatonProperties properties) {
        new Options(EXECUTION, ThreadPoolExecutor.builder()).applyExecution(properties.getExecution());
        new Options(SCHEDULING, ThreadPoolExecutor.builder()).applyScheduling(properties.getScheduling());
        new Options(TOMCAT, ThreadPoolExecutor.builder()).applyMonitoring(properties.getTomcat());
        properties
                .getPools()
                .forEach((name, pool) -> new Options(POOLS + "." + name, ThreadPoolExecutor.builder()).applyPool(pool));
    }

    void applyMonitoring(Monitoring options) {
        set("slow-task-threshold", options.getSlowTaskThreshold(), builder::slowTaskThreshold);
    }

    void applyScheduling(Scheduling options) {
        applyMonitoring(options);
        if (options.isSkipMissedTurns()) {
            builder.skipMissedTurns();
        }
        if (options.isKeepPeriodicTasksAfterFailure()) {
            builder.keepPeriodicTasksAfterFailure();
        }
    }

    void applyExecution(Execution options) {
        applyMonitoring(options);
        set("queue-timeout", options.getQueueTimeout(), builder::queueTimeout);
        set("rejection", options.getRejection(), this::setRejection);
        if (options.isGrowBeforeQueueing()) {
            builder.growBeforeQueueing();
        }
        if (options.isRunAwaitedTasksInline()) {
            builder.runAwaitedTasksInline();
        }
        if (options.isBlockWhenFull()) {
            builder.blockWhenFull();
        }
        set("block-timeout", options.getBlockTimeout(), timeout -> {
            require(options.isBlockWhenFull(), "It needs block-when-full=true");
            builder.blockWhenFull(timeout);
        });
        Double rate = options.getRateLimit();
        set("rate-limit", rate, perSecond -> builder.rateLimit(perSecond, Math.max((int) Math.ceil(perSecond), 1)));
        set("rate-limit-burst", options.getRateLimitBurst(), burst -> {
            if (rate == null) {
                throw new IllegalArgumentException("It needs a rate-limit");
            }
            builder.rateLimit(rate, burst);
        });
    }

    void applyPool(Pool options) {
        applyExecution(options);
        Integer givenCore = options.getCoreSize();
        Integer givenMaximum = options.getMaxSize();
        int processors = Runtime.getRuntime().availableProcessors();
        set("max-size", givenMaximum, builder::maximumPoolSize);
        int core =
                givenCore != null ? givenCore : Math.min(processors, givenMaximum != null ? givenMaximum : processors);
        set("core-size", core, builder::corePoolSize);
        set("max-size", givenMaximum != null ? givenMaximum : Math.max(core, 1), maximum -> {
            require(maximum >= core, "It must be at least the core-size, " + core);
            builder.maximumPoolSize(maximum);
        });
        set("queue-capacity", options.getQueueCapacity(), builder::queueCapacity);
        set("keep-alive", options.getKeepAlive(), keepAlive -> {
            require(
                    !keepAlive.isZero() || !options.isAllowCoreThreadTimeout(),
                    "It must be positive if core threads time out");
            builder.keepAlive(keepAlive);
        });
    }

    private void setRejection(Rejection rejection) {
        builder.rejectionHandler(
                switch (rejection) {
                    case ABORT -> new ThreadPoolExecutor.AbortPolicy();
                    case CALLER_RUNS -> new ThreadPoolExecutor.CallerRunsPolicy();
                    case DISCARD -> new ThreadPoolExecutor.DiscardPolicy();
                    case DISCARD_OLDEST -> new ThreadPoolExecutor.DiscardOldestPolicy();
                });
    }

    private <T> void set(String property, @Nullable T value, Consumer<T> setter) {
        try {
            if (value != null) {
                setter.accept(value);
            }
        } catch (IllegalArgumentException refused) {
            throw new InvalidConfigurationPropertyValueException(prefix + "." + property, value, refused.getMessage());
        }
    }

    private static void require(boolean condition, String reason) {
        if (!condition) {
            throw new IllegalArgumentException(reason);
        }
    }
}
