package dev.baton.executor.contract;

import java.util.concurrent.BlockingQueue;
import java.util.concurrent.TimeUnit;

/** The pools that the contract runs on. The JDK's is there to check the tests themselves. */
enum Implementation {
    JDK,
    BATON,
    BATON_ON_JDK_QUEUES;

    Pool pool(int core, int maximum, long keepAlive, TimeUnit unit, BlockingQueue<Runnable> queue) {
        return this == JDK
                ? new JdkPool(core, maximum, keepAlive, unit, queue)
                : new BatonPool(core, maximum, keepAlive, unit, queue);
    }

    /** A queue with room for {@code capacity} tasks; with none, a direct hand-off. */
    BlockingQueue<Runnable> queue(int capacity) {
        if (this == BATON) {
            return capacity == 0
                    ? new dev.baton.queues.SynchronousQueue<>()
                    : new dev.baton.queues.LinkedBlockingQueue<>(capacity);
        }
        return capacity == 0
                ? new java.util.concurrent.SynchronousQueue<>()
                : new java.util.concurrent.LinkedBlockingQueue<>(capacity);
    }
}
