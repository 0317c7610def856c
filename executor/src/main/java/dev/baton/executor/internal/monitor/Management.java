package dev.baton.executor.internal.monitor;

import dev.baton.executor.PoolMXBean;
import java.lang.management.ManagementFactory;
import java.util.List;
import javax.management.InstanceAlreadyExistsException;
import javax.management.JMException;
import javax.management.MBeanOperationInfo;
import javax.management.MBeanParameterInfo;
import javax.management.ObjectName;
import javax.management.StandardMBean;

/**
 * A pool's MBean. No other class names a type from {@code java.management}, and this one is loaded only by
 * {@code registerMBean()}, so the pool runs without that module.
 */
public final class Management extends StandardMBean {
    private static final List<String> RESIZE_PARAMETERS = List.of("corePoolSize", "maximumPoolSize");

    private final String poolName;

    /** Once a client has removed this bean, its name may belong to another pool, which must keep it. */
    private volatile boolean removed;

    private Management(PoolMXBean pool) {
        super(pool, PoolMXBean.class, true);
        this.poolName = pool.getName();
    }

    /** Registers the pool with the platform's server. Returns the action that undoes this, which does not throw. */
    public static Runnable register(PoolMXBean pool) {
        Management bean = new Management(pool);
        try {
            ObjectName name =
                    new ObjectName("dev.baton:type=ThreadPoolExecutor,name=" + ObjectName.quote(pool.getName()));
            ManagementFactory.getPlatformMBeanServer().registerMBean(bean, name);
            return () -> bean.unregister(name);
        } catch (InstanceAlreadyExistsException taken) {
            throw new IllegalStateException("Another pool named " + pool.getName() + " is registered with JMX", taken);
        } catch (JMException failure) {
            throw new IllegalStateException("Cannot register pool " + pool.getName() + " with JMX", failure);
        }
    }

    private void unregister(ObjectName name) {
        if (removed) {
            return;
        }
        try {
            ManagementFactory.getPlatformMBeanServer().unregisterMBean(name);
        } catch (JMException | RuntimeException failure) {
            // The caller is terminating the pool and has to get to the end of that.
            Log.mbeanNotUnregistered(poolName, failure);
        }
    }

    @Override
    public void postDeregister() {
        super.postDeregister();
        removed = true;
    }

    /** Consoles would otherwise label the parameters of {@code resize}, the only operation with any, p0 and p1. */
    @Override
    protected String getParameterName(MBeanOperationInfo operation, MBeanParameterInfo parameter, int position) {
        return RESIZE_PARAMETERS.get(position);
    }
}
