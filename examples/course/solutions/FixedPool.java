import java.util.concurrent.ThreadFactory;

/** Step 6. A fixed number of threads that take tasks from a queue for ever. */
final class FixedPool {
    private final BoundedQueue<Runnable> queue;

    /** Starts {@code size} workers, on threads from {@code factory}. */
    FixedPool(int size, int capacity, ThreadFactory factory) {
        queue = new BoundedQueue<>(capacity);
        for (int worker = 0; worker < size; worker++) {
            factory.newThread(this::runWorker).start();
        }
    }

    /** Leaves the task for a worker, waiting if the queue is full. */
    void execute(Runnable task) throws InterruptedException {
        queue.put(task);
    }

    /** A worker's whole life. Nothing that a task does may end it, or disturb the next task. */
    private void runWorker() {
        while (true) {
            try {
                Runnable task = queue.take();
                Thread.interrupted(); // An interrupt that the last task left is not meant for this one.
                task.run();
            } catch (InterruptedException whileIdle) {
                // This pool never stops, so there is nothing to do but wait again.
            } catch (RuntimeException | Error failure) {
                report(failure);
            }
        }
    }

    private static void report(Throwable failure) {
        Thread me = Thread.currentThread();
        me.getUncaughtExceptionHandler().uncaughtException(me, failure);
    }
}
