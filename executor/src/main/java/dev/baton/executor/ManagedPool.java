package dev.baton.executor;

import dev.baton.queues.LinkedBlockingQueue;
import java.util.concurrent.BlockingQueue;

/** Shows a pool to JMX, through its public methods alone. */
record ManagedPool(ThreadPoolExecutor pool) implements PoolMXBean {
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
