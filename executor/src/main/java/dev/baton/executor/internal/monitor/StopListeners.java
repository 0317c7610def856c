package dev.baton.executor.internal.monitor;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import dev.baton.sync.ReentrantLock;
import java.util.HashMap;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.function.Consumer;

/** Tells whatever holds tasks for the pool, outside its backlog, that the pool will start no more. */
public final class StopListeners {
    private final ReentrantLock lock = new ReentrantLock();

    /** Weak, since a pool may outlive any number of them. */
    @GuardedBy("lock")
    private final Map<Object, Consumer<Object>> listeners = new WeakHashMap<>();

    /** The action must not refer to the listener, or the listener would never be collected. */
    @SuppressWarnings("unchecked") // The action is given only its own listener.
    public <T> void add(T listener, Consumer<T> action) {
        lock.lock();
        try {
            listeners.put(listener, (Consumer<Object>) action);
        } finally {
            lock.unlock();
        }
    }

    void poolStopped() {
        Map<Object, Consumer<Object>> current;
        lock.lock();
        try {
            current = new HashMap<>(listeners);
        } finally {
            lock.unlock();
        }
        current.forEach((listener, action) -> action.accept(listener));
    }
}
