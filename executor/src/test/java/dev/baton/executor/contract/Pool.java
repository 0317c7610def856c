package dev.baton.executor.contract;

import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import java.util.function.BiConsumer;

/** The methods that Baton's pool and the JDK's have in common, though they share no type that declares them. */
interface Pool extends ExecutorService {
    /** The methods that a subclass may override. */
    interface Hooks {
        /** One of the public methods that the pool itself may call. */
        default void called(String method) {}

        default void beforeExecute(Thread thread, Runnable task) {}

        default void afterExecute(Runnable task, Throwable failure) {}

        default void terminated() {}
    }

    /** The rejection policies that both pools provide. */
    enum Policy {
        ABORT,
        CALLER_RUNS,
        DISCARD,
        DISCARD_OLDEST
    }

    void usePolicy(Policy policy);

    /** Sets a rejection handler that passes its two arguments to {@code handler}. */
    void useHandler(BiConsumer<Runnable, Object> handler);

    void useHooks(Hooks hooks);

    int getCorePoolSize();

    void setCorePoolSize(int size);

    int getMaximumPoolSize();

    void setMaximumPoolSize(int size);

    long getKeepAliveTime(TimeUnit unit);

    void setKeepAliveTime(long time, TimeUnit unit);

    boolean allowsCoreThreadTimeOut();

    void allowCoreThreadTimeOut(boolean allow);

    ThreadFactory getThreadFactory();

    void setThreadFactory(ThreadFactory factory);

    boolean prestartCoreThread();

    int prestartAllCoreThreads();

    BlockingQueue<Runnable> getQueue();

    boolean remove(Runnable task);

    void purge();

    boolean isTerminating();

    int getPoolSize();

    int getActiveCount();

    int getLargestPoolSize();

    long getTaskCount();

    long getCompletedTaskCount();
}
