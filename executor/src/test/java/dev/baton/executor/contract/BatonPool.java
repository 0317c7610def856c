package dev.baton.executor.contract;

import dev.baton.executor.ThreadPoolExecutor;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import java.util.function.BiConsumer;

/** Baton's pool as a {@link Pool}. Its twin for the other pool differs by one import. */
final class BatonPool extends ThreadPoolExecutor implements Pool {
    private volatile Hooks hooks = new Hooks() {};

    BatonPool(int core, int maximum, long keepAlive, TimeUnit unit, BlockingQueue<Runnable> queue) {
        super(core, maximum, keepAlive, unit, queue);
    }

    @Override
    public void usePolicy(Policy policy) {
        setRejectedExecutionHandler(
                switch (policy) {
                    case ABORT -> new AbortPolicy();
                    case CALLER_RUNS -> new CallerRunsPolicy();
                    case DISCARD -> new DiscardPolicy();
                    case DISCARD_OLDEST -> new DiscardOldestPolicy();
                });
    }

    @Override
    public void useHandler(BiConsumer<Runnable, Object> handler) {
        setRejectedExecutionHandler(handler::accept);
    }

    @Override
    public void useHooks(Hooks hooks) {
        this.hooks = hooks;
    }

    @Override
    public void execute(Runnable task) {
        hooks.called("execute");
        super.execute(task);
    }

    @Override
    public boolean remove(Runnable task) {
        hooks.called("remove");
        return super.remove(task);
    }

    @Override
    public BlockingQueue<Runnable> getQueue() {
        hooks.called("getQueue");
        return super.getQueue();
    }

    @Override
    public ThreadFactory getThreadFactory() {
        hooks.called("getThreadFactory");
        return super.getThreadFactory();
    }

    @Override
    protected void beforeExecute(Thread thread, Runnable task) {
        hooks.beforeExecute(thread, task);
    }

    @Override
    protected void afterExecute(Runnable task, Throwable failure) {
        hooks.afterExecute(task, failure);
    }

    @Override
    protected void terminated() {
        hooks.terminated();
    }
}
