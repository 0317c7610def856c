package dev.baton.spring;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.baton.spring.BatonProperties.Execution;
import dev.baton.spring.BatonProperties.Pool;
import dev.baton.spring.BatonProperties.Scheduling;
import java.util.Objects;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.task.ThreadPoolTaskExecutorBuilder;
import org.springframework.boot.task.ThreadPoolTaskSchedulerBuilder;

/**
 * The factory methods of the beans that {@link PoolRegistrar} defines. Boot's builders bring {@code spring.task.*}, the
 * decorators and the customizers.
 */
final class PoolFactory {
    private PoolFactory() {}

    static BatonTaskExecutor applicationExecutor(ThreadPoolTaskExecutorBuilder boot, BatonProperties properties) {
        Execution options = properties.getExecution();
        BatonTaskExecutor executor = new BatonTaskExecutor(
                builder -> new Options(Options.EXECUTION, builder).applyExecution(options),
                /* returnsJdkFutures= */ !options.isRunAwaitedTasksInline());
        return configure(executor, boot, options);
    }

    static BatonTaskExecutor namedExecutor(
            String name, ObjectProvider<ThreadPoolTaskExecutorBuilder> boot, BatonProperties properties) {
        Pool options = Objects.requireNonNull(properties.getPools().get(name), name);
        BatonTaskExecutor executor =
                new BatonTaskExecutor(builder -> new Options(Options.POOLS + "." + name, builder).applyPool(options));
        configure(executor, boot.getIfUnique(ThreadPoolTaskExecutorBuilder::new), options);
        executor.setThreadNamePrefix(name + "-");
        executor.setQueueCapacity(options.getQueueCapacity());
        executor.setAllowCoreThreadTimeOut(options.isAllowCoreThreadTimeout());
        return executor;
    }

    static BatonTaskScheduler applicationScheduler(ThreadPoolTaskSchedulerBuilder boot, BatonProperties properties) {
        Scheduling options = properties.getScheduling();
        BatonTaskScheduler scheduler =
                new BatonTaskScheduler(builder -> new Options(Options.SCHEDULING, builder).applyScheduling(options));
        scheduler.settings().registersMBean = options.isJmx();
        return boot.configure(scheduler);
    }

    @CanIgnoreReturnValue
    private static BatonTaskExecutor configure(
            BatonTaskExecutor executor, ThreadPoolTaskExecutorBuilder boot, Execution options) {
        executor.settings().propagatesMdc = options.isPropagateMdc();
        executor.settings().registersMBean = options.isJmx();
        return boot.configure(executor);
    }
}
