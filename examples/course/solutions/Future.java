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
        if (!claim()) {
            return;
        }
        try {
            complete(State.SUCCEEDED, callable.call(), null);
        } catch (Throwable thrown) {
            complete(State.FAILED, null, thrown);
        }
    }

    private boolean claim() {
        lock.lock();
        try {
            if (state != State.NEW) {
                return false;
            }
            state = State.RUNNING;
            return true;
        } finally {
            lock.unlock();
        }
    }

    /** The first outcome stands. */
    private boolean complete(State outcome, V value, Throwable thrown) {
        lock.lock();
        try {
            if (isDone()) {
                return false;
            }
            state = outcome;
            result = value;
            failure = thrown;
            done.signalAll();
            return true;
        } finally {
            lock.unlock();
        }
    }

    /** Cancels unless there is an outcome already, and says whether it did. Does not wait for a running callable. */
    boolean cancel() {
        return complete(State.CANCELLED, null, null);
    }

    /** Waits for the outcome. Throws {@link CancellationException} if that is a cancellation. */
    V get() throws InterruptedException, ExecutionException {
        lock.lock();
        try {
            while (!isDone()) {
                done.await();
            }
            return switch (state) {
                case FAILED -> throw new ExecutionException(failure);
                case CANCELLED -> throw new CancellationException();
                default -> result;
            };
        } finally {
            lock.unlock();
        }
    }

    /** The caller holds the lock. */
    private boolean isDone() {
        return state != State.NEW && state != State.RUNNING;
    }
}
