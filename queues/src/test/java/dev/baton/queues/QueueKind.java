package dev.baton.queues;

import java.util.Collection;
import java.util.List;
import java.util.concurrent.BlockingQueue;

/** Every queue under test. The JDK's run the same contract suites, which checks the tests themselves. */
enum QueueKind {
    LINKED,
    ARRAY,
    FAIR_ARRAY,
    SYNCHRONOUS,
    FAIR_SYNCHRONOUS,
    DEQUE,
    PRIORITY,
    DELAY,
    JDK_LINKED,
    JDK_ARRAY,
    JDK_SYNCHRONOUS,
    JDK_FAIR_SYNCHRONOUS,
    JDK_DEQUE,
    JDK_PRIORITY,
    JDK_DELAY;

    static final String BUFFERED = "dev.baton.queues.QueueKind#buffered";
    static final String OUR_BUFFERED = "dev.baton.queues.QueueKind#ourBuffered";
    static final String OURS = "dev.baton.queues.QueueKind#ours";

    static List<QueueKind> buffered() {
        return List.of(LINKED, ARRAY, FAIR_ARRAY, DEQUE, JDK_LINKED, JDK_ARRAY, JDK_DEQUE);
    }

    static List<QueueKind> ourBuffered() {
        return List.of(LINKED, ARRAY, FAIR_ARRAY);
    }

    static List<QueueKind> ours() {
        return List.of(LINKED, ARRAY, FAIR_ARRAY, SYNCHRONOUS, FAIR_SYNCHRONOUS);
    }

    /** Returns whether a queue of this kind can be full. */
    boolean isBounded() {
        return create(1).remainingCapacity() <= 1;
    }

    /** Creates an empty queue. The synchronous and unbounded kinds ignore {@code capacity}. */
    <E> BlockingQueue<E> create(int capacity) {
        return switch (this) {
            case LINKED -> new LinkedBlockingQueue<>(capacity);
            case ARRAY -> new ArrayBlockingQueue<>(capacity);
            case FAIR_ARRAY -> new ArrayBlockingQueue<>(capacity, true);
            case SYNCHRONOUS -> new SynchronousQueue<>();
            case FAIR_SYNCHRONOUS -> new SynchronousQueue<>(true);
            case DEQUE -> new LinkedBlockingDeque<>(capacity);
            case PRIORITY -> new PriorityBlockingQueue<>();
            case DELAY -> new ExpiredView<>(new DelayQueue<>());
            case JDK_DEQUE -> new java.util.concurrent.LinkedBlockingDeque<>(capacity);
            case JDK_PRIORITY -> new java.util.concurrent.PriorityBlockingQueue<>();
            case JDK_DELAY -> new ExpiredView<>(new java.util.concurrent.DelayQueue<>());
            case JDK_LINKED -> new java.util.concurrent.LinkedBlockingQueue<>(capacity);
            case JDK_ARRAY -> new java.util.concurrent.ArrayBlockingQueue<>(capacity);
            case JDK_SYNCHRONOUS -> new java.util.concurrent.SynchronousQueue<>();
            case JDK_FAIR_SYNCHRONOUS -> new java.util.concurrent.SynchronousQueue<>(true);
        };
    }

    /** Creates a queue with no room left, unless it is unbounded. A buffered one holds 0 to {@code capacity - 1}. */
    BlockingQueue<Integer> full(int capacity) {
        BlockingQueue<Integer> queue = create(capacity);
        queue.addAll(Queues.range(0, Math.min(capacity, queue.remainingCapacity())));
        return queue;
    }

    /** Creates a buffered queue through its copying constructor, as large as {@code elements} at least. */
    <E> BlockingQueue<E> copyOf(int capacity, Collection<E> elements) {
        return switch (this) {
            case LINKED -> new LinkedBlockingQueue<>(elements);
            case ARRAY, FAIR_ARRAY -> new ArrayBlockingQueue<>(capacity, this == FAIR_ARRAY, elements);
            case JDK_LINKED -> new java.util.concurrent.LinkedBlockingQueue<>(elements);
            case JDK_ARRAY -> new java.util.concurrent.ArrayBlockingQueue<>(capacity, false, elements);
            case DEQUE -> new LinkedBlockingDeque<>(elements);
            case JDK_DEQUE -> new java.util.concurrent.LinkedBlockingDeque<>(elements);
            default -> throw new UnsupportedOperationException(this + " is not a buffered kind");
        };
    }
}
