import java.util.concurrent.ThreadFactory;

/** Step 6. A fixed number of threads that take tasks from a queue for ever. */
final class FixedPool {
    private final BoundedQueue<Runnable> queue;

    /** Starts {@code size} workers, on threads from {@code factory}. */
    FixedPool(int size, int capacity, ThreadFactory factory) {
        queue = new BoundedQueue<>(capacity);
        throw new UnsupportedOperationException("Step 6"); // TODO
    }

    /** Leaves the task for a worker, waiting if the queue is full. */
    void execute(Runnable task) throws InterruptedException {
        throw new UnsupportedOperationException("Step 6"); // TODO
    }

    /** A worker's whole life. Nothing that a task does may end it, or disturb the next task. */
    private void runWorker() {
        throw new UnsupportedOperationException("Step 6"); // TODO
    }

    private static void report(Throwable failure) {
        Thread me = Thread.currentThread();
        me.getUncaughtExceptionHandler().uncaughtException(me, failure);
    }
}
