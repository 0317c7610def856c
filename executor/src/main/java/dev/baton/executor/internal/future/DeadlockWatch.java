package dev.baton.executor.internal.future;

import dev.baton.executor.internal.monitor.Log;
import dev.baton.executor.internal.monitor.Monitor;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.IntSupplier;

/**
 * Logs, once for each occurrence, that every worker is waiting without a time limit for a future of its own pool.
 *
 * <p>That state begins when the last free worker starts to wait, or leaves. Both check, so no thread has to watch.
 */
public final class DeadlockWatch {
    /** One worker's wait for one future. */
    public interface Wait {
        /** Whether the future is pending, and none but these threads could complete it. */
        boolean dependsOn(Set<Thread> threads);
    }

    private final Monitor monitor;
    private final IntSupplier workerCount;
    private final Map<Thread, Wait> waits = new ConcurrentHashMap<>();
    private final AtomicBoolean reported = new AtomicBoolean();

    public DeadlockWatch(Monitor monitor, IntSupplier workerCount) {
        this.monitor = monitor;
        this.workerCount = workerCount;
    }

    /** The calling worker starts to wait. */
    public void enter(Wait wait) {
        waits.put(Thread.currentThread(), wait);
        if (wait.dependsOn(waits.keySet())) {
            check();
        }
    }

    public void leave() {
        waits.remove(Thread.currentThread());
        reported.set(false);
    }

    public void check() {
        if (reported.get() || waits.isEmpty() || waits.size() < workerCount.getAsInt()) {
            return;
        }
        // Two passes. In one, a worker seen late could complete the future of a worker seen early and then wait itself.
        // A future still pending in the second has held its waiter since the first, so all were waiting at once.
        // Not Map.copyOf, which throws if it meets a worker twice, as it may one that begins its next wait meanwhile.
        Map<Thread, Wait> seen = new HashMap<>(waits);
        Set<Thread> threads = seen.keySet();
        if (threads.stream().noneMatch(Thread::isInterrupted)
                && seen.values().stream().allMatch(wait -> wait.dependsOn(threads))
                && !threads.isEmpty()
                && threads.size() == workerCount.getAsInt()
                && reported.compareAndSet(false, true)) {
            Log.deadlock(monitor.poolName, threads);
        }
    }
}
