package dev.baton.spring;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.util.Map;
import org.slf4j.LoggerFactory;
import org.springframework.aot.AotDetector;
import org.springframework.beans.factory.ListableBeanFactory;
import org.springframework.beans.factory.annotation.AnnotatedBeanDefinition;
import org.springframework.beans.factory.config.BeanDefinition;
import org.springframework.beans.factory.support.AbstractBeanDefinition;
import org.springframework.beans.factory.support.BeanDefinitionRegistry;
import org.springframework.beans.factory.support.BeanDefinitionRegistryPostProcessor;
import org.springframework.beans.factory.support.RootBeanDefinition;
import org.springframework.boot.autoconfigure.task.TaskExecutionAutoConfiguration;
import org.springframework.boot.context.properties.bind.BindHandler;
import org.springframework.boot.context.properties.bind.Bindable;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.boot.context.properties.bind.handler.NoUnboundElementsBindHandler;
import org.springframework.boot.context.properties.source.InvalidConfigurationPropertyValueException;
import org.springframework.boot.context.properties.source.UnboundElementsSourceFilter;
import org.springframework.core.env.Environment;
import org.springframework.core.task.SyncTaskExecutor;
import org.springframework.core.task.TaskExecutor;
import org.springframework.core.type.MethodMetadata;
import org.springframework.scheduling.concurrent.ThreadPoolTaskExecutor;
import org.springframework.scheduling.concurrent.ThreadPoolTaskScheduler;

/**
 * Defines the pools' beans once all conditions have been evaluated. So Boot alone decides whether the application gets
 * an executor and a scheduler, and nothing backs off because of a bean of ours. Where Boot chose a thread pool, its
 * bean is replaced by a subclass of the same name.
 */
final class PoolRegistrar implements BeanDefinitionRegistryPostProcessor {
    private static final String EXECUTOR = TaskExecutionAutoConfiguration.APPLICATION_TASK_EXECUTOR_BEAN_NAME;
    private static final String SCHEDULER = "taskScheduler";

    private final Binder binder;

    PoolRegistrar(Environment environment) {
        binder = Binder.get(environment);
    }

    @Override
    public void postProcessBeanDefinitionRegistry(BeanDefinitionRegistry registry) {
        BatonProperties properties = new BatonProperties();
        boolean hasExecutionOptions = bind(Options.EXECUTION, Bindable.ofInstance(properties.getExecution()));
        boolean hasSchedulingOptions = bind(Options.SCHEDULING, Bindable.ofInstance(properties.getScheduling()));
        bind(Options.TOMCAT, Bindable.ofInstance(properties.getTomcat()));
        bind(
                Options.POOLS,
                Bindable.mapOf(String.class, BatonProperties.Pool.class).withExistingValue(properties.getPools()));
        Options.check(properties);
        if (AotDetector.useGeneratedArtifacts()) {
            // The rest was done when the application was built.
            return;
        }

        if (isBoots(registry, EXECUTOR, ThreadPoolTaskExecutor.class)) {
            replace(registry, EXECUTOR, madeBy("applicationExecutor", BatonTaskExecutor.class));
        } else if (hasExecutionOptions) {
            warnOfUnused(Options.EXECUTION, EXECUTOR);
        }
        if (isBoots(registry, SCHEDULER, ThreadPoolTaskScheduler.class)) {
            replace(registry, SCHEDULER, madeBy("applicationScheduler", BatonTaskScheduler.class));
        } else if (hasSchedulingOptions) {
            warnOfUnused(Options.SCHEDULING, SCHEDULER);
        }
        defineNamedPools(registry, properties);
    }

    /** Fails on a misspelt property. Others under {@code baton} may be the application's own, and are left alone. */
    @CanIgnoreReturnValue
    private boolean bind(String prefix, Bindable<?> target) {
        BindHandler strict = new NoUnboundElementsBindHandler(BindHandler.DEFAULT, new UnboundElementsSourceFilter());
        return binder.bind(prefix, target, strict).isBound();
    }

    private static boolean isBoots(BeanDefinitionRegistry registry, String name, Class<?> type) {
        if (!registry.containsBeanDefinition(name)
                || !(registry.getBeanDefinition(name) instanceof AnnotatedBeanDefinition definition)) {
            return false;
        }
        MethodMetadata method = definition.getFactoryMethodMetadata();
        return method != null
                && method.getDeclaringClassName()
                        .startsWith(TaskExecutionAutoConfiguration.class.getPackageName() + ".")
                && method.getReturnTypeName().equals(type.getName());
    }

    private static void replace(BeanDefinitionRegistry registry, String name, RootBeanDefinition ours) {
        BeanDefinition boots = registry.getBeanDefinition(name);
        if (boots.isLazyInit()) {
            ours.setLazyInit(true);
        }
        ours.setPrimary(boots.isPrimary());
        ours.setDependsOn(boots.getDependsOn());
        registry.removeBeanDefinition(name);
        registry.registerBeanDefinition(name, ours);
    }

    private static void defineNamedPools(BeanDefinitionRegistry registry, BatonProperties properties) {
        Map<String, BatonProperties.Pool> pools = properties.getPools();
        for (String name : pools.keySet()) {
            if (registry.containsBeanDefinition(name)
                    || registry.isAlias(name)
                    || (name.equals(Pools.TOMCAT) && properties.getTomcat().isEnabled())) {
                throw new InvalidConfigurationPropertyValueException(
                        Options.POOLS + "." + name, name, "Another bean or pool has that name");
            }
            RootBeanDefinition definition = madeBy("namedExecutor", BatonTaskExecutor.class);
            definition.getConstructorArgumentValues().addIndexedArgumentValue(0, name);
            // Injected only where it is asked for by name.
            definition.setDefaultCandidate(false);
            registry.registerBeanDefinition(name, definition);
        }
        // A plain @Async takes a context's only TaskExecutor, candidate or not. Beside a second, it takes neither.
        if (pools.size() == 1
                && registry instanceof ListableBeanFactory beans
                && beans.getBeanNamesForType(TaskExecutor.class, true, false).length == 1) {
            RootBeanDefinition second = new RootBeanDefinition(SyncTaskExecutor.class);
            second.setDefaultCandidate(false);
            second.setRole(BeanDefinition.ROLE_INFRASTRUCTURE);
            registry.registerBeanDefinition("batonNoDefaultTaskExecutor", second);
        }
    }

    /** A factory method and not a supplier, which ahead-of-time processing would refuse. */
    private static RootBeanDefinition madeBy(String factoryMethod, Class<?> type) {
        RootBeanDefinition definition = new RootBeanDefinition(PoolFactory.class);
        definition.setUniqueFactoryMethodName(factoryMethod);
        definition.setTargetType(type);
        definition.setAutowireMode(AbstractBeanDefinition.AUTOWIRE_CONSTRUCTOR);
        return definition;
    }

    private static void warnOfUnused(String prefix, String bean) {
        LoggerFactory.getLogger(PoolRegistrar.class)
                .warn("{}.* has no effect, because Spring Boot does not provide a thread pool as '{}'", prefix, bean);
    }
}
