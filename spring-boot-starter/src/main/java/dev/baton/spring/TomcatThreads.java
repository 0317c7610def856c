package dev.baton.spring;

import dev.baton.executor.PoolBuilder;
import dev.baton.executor.ThreadPoolExecutor;
import java.time.Duration;
import javax.management.ObjectName;
import org.apache.catalina.Lifecycle;
import org.apache.catalina.LifecycleEvent;
import org.apache.catalina.LifecycleListener;
import org.apache.catalina.connector.Connector;
import org.apache.coyote.AbstractProtocol;
import org.apache.tomcat.util.threads.TaskThreadFactory;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * Gives a Tomcat connector a Baton pool in place of the one that it would make: with the connector's own settings, from
 * each start to the next stop.
 */
final class TomcatThreads implements LifecycleListener {
    /** Tomcat's defaults. */
    private static final Duration KEEP_ALIVE = Duration.ofSeconds(60);

    private static final Duration TERMINATION_WAIT = Duration.ofSeconds(5);

    private final BatonProperties.Tomcat options;
    private final Pools pools;
    private volatile @Nullable ThreadPoolExecutor pool;
    private volatile @Nullable String connectorName;

    TomcatThreads(BatonProperties.Tomcat options, Pools pools) {
        this.options = options;
        this.pools = pools;
    }

    @Override
    public void lifecycleEvent(LifecycleEvent event) {
        if (event.getLifecycle() instanceof Connector connector
                && connector.getProtocolHandler() instanceof AbstractProtocol<?> protocol) {
            if (event.getType().equals(Lifecycle.BEFORE_INIT_EVENT)) {
                // Once a random port is bound, the protocol adds it to this name, but Tomcat's threads and meters do
                // not.
                connectorName = ObjectName.unquote(protocol.getName());
            } else if (event.getType().equals(Lifecycle.BEFORE_START_EVENT)) {
                start(connector, protocol);
            } else if (event.getType().equals(Lifecycle.AFTER_STOP_EVENT)) {
                stop(protocol);
            }
        }
    }

    private void start(Connector connector, AbstractProtocol<?> protocol) {
        if (protocol.getExecutor() != null) {
            LoggerFactory.getLogger(TomcatThreads.class)
                    .warn(
                            "baton.tomcat.enabled has no effect, because Tomcat was given {}",
                            protocol.getExecutor().getClass().getName());
            return;
        }
        Object idleMillis = connector.getProperty("threadsMaxIdleTime");
        PoolBuilder builder = ThreadPoolExecutor.builder()
                .name(Pools.TOMCAT)
                .corePoolSize(protocol.getMinSpareThreads())
                .maximumPoolSize(protocol.getMaxThreads())
                .queueCapacity(protocol.getMaxQueueSize())
                .keepAlive(idleMillis == null ? KEEP_ALIVE : Duration.ofMillis(Long.parseLong(idleMillis.toString())))
                .growBeforeQueueing()
                .threadFactory(new TaskThreadFactory(connectorName + "-exec-", true, protocol.getThreadPriority()));
        new Options(Options.TOMCAT, builder).applyMonitoring(options);
        ThreadPoolExecutor created = builder.build();
        if (options.isJmx()) {
            created.registerMBean();
        }
        created.prestartAllCoreThreads();
        // Tomcat reads its thread counts from the JDK's class.
        protocol.setExecutor(created.asThreadPoolExecutor());
        pool = created;
        pools.add(new Pools.Entry(Pools.TOMCAT, created, () -> 0));
    }

    private void stop(AbstractProtocol<?> protocol) {
        ThreadPoolExecutor stopping = pool;
        if (stopping != null) {
            pool = null;
            protocol.setExecutor(null);
            // A graceful shutdown has had its time by now.
            stopping.shutdownGracefully(Duration.ZERO, TERMINATION_WAIT);
        }
    }

    /** The name in Tomcat's own meters, or null unless the connector is running on Baton. */
    @Nullable
    String connectorName() {
        return pool == null ? null : connectorName;
    }

    double maximumThreads() {
        ThreadPoolExecutor current = pool;
        return current == null ? Double.NaN : current.getMaximumPoolSize();
    }
}
