import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;

/** Step 11. A task that keeps its outcome for the threads that ask for it. */
final class Future<V> implements Runnable {
    private enum State {
        NEW,
        RUNNING,
        SUCCEEDED,
        FAILED,
        CANCELLED
    }

    private final Callable<V> callable;
    private final Lock lock = new Lock();
    private final Condition done = new Condition(lock);

    // Guarded by the lock.
    private State state = State.NEW;
    private V result;
    private Throwable failure;

    Future(Callable<V> callable) {
        this.callable = callable;
    }

    /** Calls the callable and keeps its outcome, unless this future has been run or cancelled before. */
    @Override
    public void run() {
        throw new UnsupportedOperationException("Step 11"); // TODO
    }

    /** Cancels unless there is an outcome already, and says whether it did. Does not wait for a running callable. */
    boolean cancel() {
        throw new UnsupportedOperationException("Step 11"); // TODO
    }

    /** Waits for the outcome. Throws {@link CancellationException} if that is a cancellation. */
    V get() throws InterruptedException, ExecutionException {
        throw new UnsupportedOperationException("Step 11"); // TODO
    }

    /** The caller holds the lock. */
    private boolean isDone() {
        return state != State.NEW && state != State.RUNNING;
    }
}
