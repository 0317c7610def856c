package dev.baton.examples.trace;

import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * Makes threads that can be waited for. A pool may terminate while a worker is still on its way out, and a recording
 * stopped at that moment would miss the worker's retirement.
 */
final class WorkerThreads implements ThreadFactory {
    private final String poolName;
    private final AtomicInteger lastNumber = new AtomicInteger();
    private final Queue<Thread> threads = new ConcurrentLinkedQueue<>();

    WorkerThreads(String poolName) {
        this.poolName = poolName;
    }

    @Override
    public Thread newThread(Runnable worker) {
        Thread thread = new Thread(worker, poolName + "-" + lastNumber.incrementAndGet());
        threads.add(thread);
        return thread;
    }

    void joinAll() throws InterruptedException {
        for (Thread thread : threads) {
            thread.join();
        }
    }
}
