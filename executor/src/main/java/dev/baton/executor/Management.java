package dev.baton.executor;

import dev.baton.queues.LinkedBlockingQueue;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import javax.management.InstanceAlreadyExistsException;
import javax.management.JMException;
import javax.management.MBeanOperationInfo;
import javax.management.MBeanParameterInfo;
import javax.management.ObjectName;
import javax.management.StandardMBean;

/**
 * A pool's MBean. No other class names a type from {@code java.management}, and this one is loaded only by
 * {@link ThreadPoolExecutor#registerMBean()}, so the pool runs without that module.
 */
final class Management extends StandardMBean implements PoolMXBean {
    private static final List<String> RESIZE_PARAMETERS = List.of("corePoolSize", "maximumPoolSize");

    private final ThreadPoolExecutor pool;

    /** Once a client has removed this bean, its name may belong to another pool, which must keep it. */
    private volatile boolean removed;

    private Management(ThreadPoolExecutor pool) {
        super(PoolMXBean.class, true);
        this.pool = pool;
    }

    /** Registers the pool with the platform's server. Returns the action that undoes this, which does not throw. */
    static Runnable register(ThreadPoolExecutor pool) {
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
            Log.mbeanNotUnregistered(pool.getName(), failure);
        }
    }

    @Override
    public void postDeregister() {
        super.postDeregister();
        removed = true;
    }

    /** Consoles would otherwise label the parameters of {@code resize}, the only operation, p0 and p1. */
    @Override
    protected String getParameterName(MBeanOperationInfo operation, MBeanParameterInfo parameter, int position) {
        return RESIZE_PARAMETERS.get(position);
    }

    @Override
    public String getName() {
        return pool.getName();
    }

    @Override
    public boolean isShutdown() {
        return pool.isShutdown();
    }

    @Override
    public int getPoolSize() {
        return pool.getPoolSize();
    }

    @Override
    public int getActiveCount() {
        return pool.getActiveCount();
    }

    @Override
    public int getLargestPoolSize() {
        return pool.getLargestPoolSize();
    }

    @Override
    public int getQueueDepth() {
        return pool.getQueue().size();
    }

    @Override
    public long getSubmittedCount() {
        return pool.stats().submitted();
    }

    @Override
    public long getCompletedCount() {
        return pool.stats().completed();
    }

    @Override
    public long getFailedCount() {
        return pool.stats().failed();
    }

    @Override
    public long getCancelledCount() {
        return pool.stats().cancelled();
    }

    @Override
    public long getRejectedCount() {
        return pool.stats().rejected();
    }

    @Override
    public int getCorePoolSize() {
        return pool.getCorePoolSize();
    }

    @Override
    public int getMaximumPoolSize() {
        return pool.getMaximumPoolSize();
    }

    @Override
    public void setCorePoolSize(int corePoolSize) {
        pool.setCorePoolSize(corePoolSize);
    }

    @Override
    public void setMaximumPoolSize(int maximumPoolSize) {
        pool.setMaximumPoolSize(maximumPoolSize);
    }

    @Override
    public void resize(int corePoolSize, int maximumPoolSize) {
        pool.resize(corePoolSize, maximumPoolSize);
    }

    @Override
    public int getQueueCapacity() {
        BlockingQueue<Runnable> queue = pool.getQueue();
        if (queue instanceof LinkedBlockingQueue<Runnable> linked) {
            return linked.capacity();
        }
        return (int) Math.min(Integer.MAX_VALUE, (long) queue.size() + queue.remainingCapacity());
    }

    @Override
    public void setQueueCapacity(int capacity) {
        if (!(pool.getQueue() instanceof LinkedBlockingQueue<Runnable> linked)) {
            throw new UnsupportedOperationException("Cannot set capacity to " + capacity + ": the queue is a "
                    + pool.getQueue().getClass().getName() + ", not a " + LinkedBlockingQueue.class.getName());
        }
        linked.setCapacity(capacity);
    }
}
