package dev.baton.executor;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import dev.baton.executor.internal.backlog.Envelope;
import dev.baton.executor.internal.lane.Lanes;
import dev.baton.sync.ReentrantLock;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.WeakHashMap;

/** Finds the tasks that a pool abandons in lanes, for its {@link ShutdownReport}. Its queue shows only their turns. */
final class UnstartedKeyedTasks {
    private static final ReentrantLock LOCK = new ReentrantLock();

    /** Weak, since a pool may outlive any number of keyed executors. */
    @GuardedBy("LOCK")
    private static final Set<Lanes> ON_POOLS = Collections.newSetFromMap(new WeakHashMap<>());

    private final List<Lanes> watched;

    /** Must come before the pool is stopped. If it has been already, its lanes were reported then. */
    UnstartedKeyedTasks(ThreadPoolExecutor pool) {
        LOCK.lock();
        try {
            watched = ON_POOLS.stream()
                    .filter(lanes -> lanes.host instanceof PoolHost host && host.pool == pool && !host.isStopped(false))
                    .toList();
        } finally {
            LOCK.unlock();
        }
        watched.forEach(Lanes::startNotingDrops);
    }

    static void register(Lanes lanes) {
        LOCK.lock();
        try {
            ON_POOLS.add(lanes);
        } finally {
            LOCK.unlock();
        }
    }

    /** Once, after the pool has stopped. */
    List<Runnable> take() {
        return watched.stream()
                .flatMap(lanes -> lanes.takeUnstarted().stream())
                .map(Envelope::taskOf)
                .toList();
    }
}
