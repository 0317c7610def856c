package dev.baton.examples.compare;

/** The class that a row measures. */
enum Subject {
    LOCK(Layer.SYNC),
    READ_WRITE_LOCK(Layer.SYNC),
    SEMAPHORE(Layer.SYNC),
    LATCH(Layer.SYNC),
    LINKED(Layer.QUEUES),
    ARRAY(Layer.QUEUES),
    SYNCHRONOUS(Layer.QUEUES),
    POOL(Layer.EXECUTOR);

    enum Layer {
        SYNC,
        QUEUES,
        EXECUTOR
    }

    final Layer layer;

    Subject(Layer layer) {
        this.layer = layer;
    }

    boolean isBufferedQueue() {
        return this == LINKED || this == ARRAY;
    }
}
