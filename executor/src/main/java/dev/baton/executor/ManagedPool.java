package dev.baton.executor;

import dev.baton.executor.internal.monitor.Monitor;
import dev.baton.queues.LinkedBlockingQueue;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;

/** Shows a pool to JMX. */
record ManagedPool(ThreadPoolExecutor pool, Monitor monitor) implements PoolMXBean {
    @Override
    public String getName() {
        return monitor.poolName;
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

    @Override
    public long getExpiredCount() {
        return monitor.expiredCount();
    }

    @Override
    public int getPeakQueueDepth() {
        return monitor.peakQueueDepth();
    }

    @Override
    public long getKeepAliveMillis() {
        return pool.getKeepAliveTime(TimeUnit.MILLISECONDS);
    }

    @Override
    public void setKeepAliveMillis(long millis) {
        pool.setKeepAliveTime(millis, TimeUnit.MILLISECONDS);
    }

    @Override
    public long getOldestTaskAgeMillis() {
        return getRunningTasks().stream()
                .findFirst()
                .map(TaskInfo::getAgeMillis)
                .orElse(0L);
    }

    @Override
    public List<TaskInfo> getRunningTasks() {
        record Info(String getName, String getThreadName, long getAgeMillis) implements TaskInfo {}
        return pool.runningTasks().stream()
                .<TaskInfo>map(task -> new Info(
                        task.name(), task.thread().getName(), task.age().toMillis()))
                .toList();
    }

    @Override
    public String runningTaskStacks() {
        return pool.runningTasks().stream()
                .map(task -> task + "\n" + new ShutdownReport.StuckThread(task.thread(), task.stack()))
                .collect(Collectors.joining("\n\n"));
    }
}
