package dev.baton.queues.internal;

import dev.baton.queues.TwoLockQueue;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What a pool needs of a two-lock queue, for which the queue's API must have no method. */
public abstract class PoolAccess {
    /** Set while {@link TwoLockQueue} is initialized, which comes before any use of such a queue. */
    private static @Nullable PoolAccess instance;

    protected PoolAccess() {}

    public static void install(PoolAccess access) {
        instance = access;
    }

    /** Only for a caller that has a two-lock queue. */
    public static PoolAccess get() {
        return Objects.requireNonNull(instance);
    }

    /** Returns whether the caller is inside the queue's take lock, as the sink of {@code drainTo} is. */
    public abstract boolean isLockedByCaller(TwoLockQueue<?> queue);

    /**
     * From now on, unless the queue is fair, wakes the consumer that began to wait last, and keeps unneeded ones out. Some
     * may wait for ever, so this suits only consumers that are all alike.
     */
    public abstract void treatConsumersAsWorkers(TwoLockQueue<?> queue);
}
