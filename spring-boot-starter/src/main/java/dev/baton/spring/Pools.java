package dev.baton.spring;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import dev.baton.executor.ThreadPoolExecutor;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;
import org.springframework.aop.support.AopUtils;
import org.springframework.beans.factory.BeanFactory;
import org.springframework.beans.factory.config.BeanPostProcessor;
import org.springframework.core.PriorityOrdered;

/** The application's Baton pools by name. It learns of each bean as that is made, so a lazy one stays lazy. */
final class Pools implements BeanPostProcessor, PriorityOrdered {
    static final String TOMCAT = "tomcat";

    /** A pool, with the failures that its owner kept from it, and which it therefore counts as completed. */
    record Entry(String name, ThreadPoolExecutor pool, LongSupplier suppressedFailures) {
        long failed() {
            return pool.stats().failed() + suppressedFailures.getAsLong();
        }
    }

    private final BeanFactory beans;

    @GuardedBy("this")
    private final Map<String, Entry> entries = new TreeMap<>();

    @GuardedBy("this")
    private Consumer<Entry> watcher = entry -> {};

    Pools(BeanFactory beans) {
        this.beans = beans;
    }

    /** First, to see each bean before it is hidden in a proxy. */
    @Override
    public int getOrder() {
        return HIGHEST_PRECEDENCE;
    }

    @Override
    public Object postProcessAfterInitialization(Object bean, String name) {
        Entry entry = entryFor(bean, name);
        // Prototypes and inner beans come and go unannounced, and would be kept for ever.
        if (entry != null && beans.containsBean(name) && beans.isSingleton(name)) {
            add(entry);
        }
        return bean;
    }

    private static @Nullable Entry entryFor(Object bean, String name) {
        if (AopUtils.isAopProxy(bean)) {
            // That of a scoped bean, which may not exist yet.
            return null;
        }
        if (bean instanceof BatonTaskScheduler scheduler) {
            return new Entry(name, scheduler.getPool(), scheduler::suppressedFailures);
        }
        if (bean instanceof BatonTaskExecutor executor) {
            return new Entry(name, executor.getPool(), () -> 0);
        }
        return bean instanceof ThreadPoolExecutor pool ? new Entry(name, pool, () -> 0) : null;
    }

    /** Replaces an earlier pool of that name. A pool that two beans expose keeps its first name. */
    synchronized void add(Entry entry) {
        if (entries.values().stream().noneMatch(known -> known.pool() == entry.pool())) {
            entries.put(entry.name(), entry);
            watcher.accept(entry);
        }
    }

    /** Shows the watcher each pool that there is, and each that is added later. */
    synchronized void watch(Consumer<Entry> newWatcher) {
        watcher = newWatcher;
        entries.values().forEach(watcher);
    }

    synchronized List<Entry> all() {
        return List.copyOf(entries.values());
    }

    synchronized @Nullable Entry named(String name) {
        return entries.get(name);
    }
}
