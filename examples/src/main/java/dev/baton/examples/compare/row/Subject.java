package dev.baton.examples.compare.row;

/** The class that a row measures. */
public enum Subject {
    LOCK(Layer.SYNC),
    READ_WRITE_LOCK(Layer.SYNC),
    SEMAPHORE(Layer.SYNC),
    LATCH(Layer.SYNC),
    LINKED(Layer.QUEUES),
    ARRAY(Layer.QUEUES),
    SYNCHRONOUS(Layer.QUEUES),
    PRIORITY(Layer.QUEUES),
    DELAY(Layer.QUEUES),
    DEQUE(Layer.QUEUES),
    POOL(Layer.EXECUTOR),
    SCHEDULED(Layer.EXECUTOR),
    WORK_STEALING(Layer.EXECUTOR),
    KEYED(Layer.EXECUTOR),
    EVENT_LOOP(Layer.EXECUTOR);

    public enum Layer {
        SYNC,
        QUEUES,
        EXECUTOR
    }

    public final Layer layer;

    Subject(Layer layer) {
        this.layer = layer;
    }

    public boolean isTwoLockQueue() {
        return this == LINKED || this == ARRAY;
    }

    /** Whether the least item leaves first, not the oldest. */
    public boolean isSorted() {
        return this == PRIORITY || this == DELAY;
    }
}
