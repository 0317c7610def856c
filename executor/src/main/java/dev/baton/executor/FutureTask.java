package dev.baton.executor;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.baton.executor.FutureOwner.Standing;
import dev.baton.executor.internal.Fields;
import dev.baton.executor.internal.Wrapper;
import dev.baton.executor.internal.future.Failure;
import dev.baton.executor.internal.monitor.Ending;
import dev.baton.sync.internal.Parker;
import dev.baton.sync.internal.WaitMode;
import dev.baton.sync.internal.WaitResult;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.lang.ref.Reference;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.RunnableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicReferenceFieldUpdater;
import org.jspecify.annotations.Nullable;

/**
 * A computation that can be run once, waited for and cancelled. It replaces {@link java.util.concurrent.FutureTask}.
 *
 * <p>Once given to a {@link ThreadPoolExecutor}, the future is that pool's own: cancelling it frees its place in the
 * queue, a failure that nobody reads is logged, and workers that wait for it are watched for deadlock.
 *
 * @param <V> the type of the result
 */
public class FutureTask<V extends @Nullable Object> implements RunnableFuture<V> {
    /*
     * One field holds the waiters until there is an outcome, and the outcome from then on:
     *
     *   state           meaning                                          becomes
     *   null            pending, and nobody is parked                    a FutureWaiter, or an outcome
     *   a FutureWaiter  pending; the top of the stack of parked threads  another, null, or an outcome
     *   INTERRUPTING    cancelled; the runner's interrupt is on its way  CANCELLED
     *   CANCELLED       cancelled
     *   a Failure       the task threw
     *   NULL_RESULT     the task returned null
     *   anything else   the task returned it
     *
     * So a single compare-and-set decides between result, failure and cancellation, publishes the outcome, and hands
     * the winner the waiters to wake. No wake-up is lost: a thread's push either fails, because the outcome is there,
     * or puts it on the stack that the outcome replaces.
     */
    private enum Mark {
        NULL_RESULT,
        INTERRUPTING,
        CANCELLED
    }

    // Not VarHandles, whose first use allocates: a task that has filled the heap must still complete its future.
    @SuppressWarnings("rawtypes")
    private static final AtomicReferenceFieldUpdater<FutureTask, Object> STATE =
            AtomicReferenceFieldUpdater.newUpdater(FutureTask.class, Object.class, "state");

    @SuppressWarnings("rawtypes")
    private static final AtomicReferenceFieldUpdater<FutureTask, Thread> RUNNER =
            AtomicReferenceFieldUpdater.newUpdater(FutureTask.class, Thread.class, "runner");

    @SuppressWarnings("rawtypes")
    private static final AtomicReferenceFieldUpdater<FutureTask, FutureOwner> OWNER =
            AtomicReferenceFieldUpdater.newUpdater(FutureTask.class, FutureOwner.class, "owner");

    /** An updater has no write without a fence. */
    private static final VarHandle PLAIN_OWNER = Fields.handle(MethodHandles.lookup(), "owner", FutureOwner.class);

    static {
        Failure.prepare();
        FutureWaiter.load();
        Parker.load();
    }

    private volatile @Nullable Object state;

    /** Claiming this field is what keeps two threads from running the task at once. */
    private volatile @Nullable Thread runner;

    /** Dropped once done and not running, so that a future kept for its result does not keep its task. */
    private @Nullable Callable<V> callable;

    /** The pool, if any, and how this future stands with it. */
    private volatile @Nullable FutureOwner owner;

    /**
     * Creates a future for the result of a callable.
     *
     * @param callable the computation
     * @throws NullPointerException if {@code callable} is null
     */
    public FutureTask(Callable<V> callable) {
        this.callable = Objects.requireNonNull(callable, "callable");
        // As for a final field: a thread that is handed this future through a race must not find it without a task.
        VarHandle.storeStoreFence();
    }

    /**
     * Creates a future that gives a fixed result once a runnable has returned.
     *
     * @param runnable the computation
     * @param result what {@code get} returns on success; may be null
     * @throws NullPointerException if {@code runnable} is null
     */
    public FutureTask(Runnable runnable, V result) {
        this(new RunnableCall<>(Objects.requireNonNull(runnable, "runnable"), result));
    }

    record RunnableCall<V extends @Nullable Object>(Runnable wrapped, V result) implements Callable<V>, Wrapper {
        @Override
        public V call() {
            wrapped.run();
            return result;
        }

        @Override
        public String toString() {
            return wrapped.toString();
        }
    }

    /** Runs the task and records its outcome, unless the future is done or another thread is running it. */
    @Override
    public void run() {
        if (!claim()) {
            return;
        }
        try {
            Callable<V> task = callable;
            if (task == null || !isPending(state)) {
                return;
            }
            V result;
            try {
                result = task.call();
            } catch (Throwable failure) {
                reportFinishing();
                setException(failure);
                return;
            }
            reportFinishing();
            set(result);
        } finally {
            releaseClaim();
        }
    }

    /**
     * Runs the task without recording a result, so that it can be run again. A failure or a cancellation is final.
     *
     * @return whether the task ran and the future is still pending
     */
    protected boolean runAndReset() {
        if (!claim()) {
            return false;
        }
        try {
            Callable<V> task = callable;
            if (task == null || !isPending(state)) {
                return false;
            }
            task.call();
        } catch (Throwable failure) {
            setException(failure);
            return false;
        } finally {
            releaseClaim();
        }
        return isPending(state);
    }

    private void reportFinishing() {
        OwnedFutures pool = pool();
        if (pool != null) {
            pool.finishing(this);
        }
    }

    /** The caller must look at the state again: the previous runner may have finished just before the claim. */
    private boolean claim() {
        return isPending(state) && RUNNER.compareAndSet(this, null, Thread.currentThread());
    }

    /**
     * Keeps a cancellation's interrupt from landing in whatever this thread does next. The canceller writes the state
     * and then reads the runner; this does the reverse. So either it finds no runner, or we wait for it here.
     */
    private void releaseClaim() {
        runner = null;
        Object seen = state;
        for (; seen == Mark.INTERRUPTING; seen = state) {
            Parker.nap(this);
        }
        if (!isPending(seen)) {
            callable = null;
        }
    }

    /**
     * Completes the future with a result, unless it is done already.
     *
     * @param result the result
     */
    protected void set(V result) {
        if (complete(result == null ? Mark.NULL_RESULT : result)) {
            done();
        }
    }

    /**
     * Completes the future with a failure, unless it is done already.
     *
     * @param cause the cause of the {@link ExecutionException} that {@code get} will throw
     */
    protected void setException(Throwable cause) {
        Failure failure = Failure.of(cause);
        // Now, since completing lets go of the task.
        Object source = owner == null ? this : Tasks.sourceOf(this);
        if (complete(failure)) {
            try {
                OwnedFutures pool = pool();
                if (pool != null) {
                    pool.failed(this, source, failure);
                }
            } finally {
                done();
            }
        }
    }

    @Override
    public boolean cancel(boolean mayInterruptIfRunning) {
        if (!complete(mayInterruptIfRunning ? Mark.INTERRUPTING : Mark.CANCELLED)) {
            return false;
        }
        try {
            if (mayInterruptIfRunning) {
                interruptRunner();
            }
            OwnedFutures pool = pool();
            if (pool != null) {
                pool.cancelled(this);
            }
        } finally {
            done();
        }
        return true;
    }

    private void interruptRunner() {
        try {
            Thread thread = runner;
            if (thread != null && !stands(Standing.INLINE)) {
                thread.interrupt();
            }
        } finally {
            state = Mark.CANCELLED;
        }
    }

    /** Installs the outcome and wakes the waiters. Returns false if another outcome got there first. */
    private boolean complete(Object outcome) {
        for (Object seen = state; isPending(seen); seen = state) {
            if (STATE.compareAndSet(this, seen, outcome)) {
                // A task that runs on after its cancellation is still named by monitoring.
                if (!isCancellation(outcome) || runner == null) {
                    callable = null;
                }
                if (seen instanceof FutureWaiter waiters) {
                    waiters.wakeAll();
                }
                return true;
            }
        }
        return false;
    }

    /** Called once, by the thread that completed or cancelled the future, after waking its waiters. Does nothing. */
    protected void done() {}

    private static boolean isPending(@Nullable Object state) {
        return state == null || state instanceof FutureWaiter;
    }

    private static boolean isCancellation(@Nullable Object state) {
        return state == Mark.CANCELLED || state == Mark.INTERRUPTING;
    }

    @Override
    public boolean isDone() {
        return !isPending(state);
    }

    @Override
    public boolean isCancelled() {
        return isCancellation(state);
    }

    @Override
    public V get() throws InterruptedException, ExecutionException {
        await(WaitMode.INTERRUPTIBLE, 0);
        return report();
    }

    @Override
    public V get(long timeout, TimeUnit unit) throws InterruptedException, ExecutionException, TimeoutException {
        long nanos = Objects.requireNonNull(unit, "unit").toNanos(timeout);
        if (isPending(state) && !await(WaitMode.TIMED, WaitMode.TIMED.deadlineAfter(nanos))) {
            throw new TimeoutException("The task did not finish within " + timeout + " " + unit);
        }
        return report();
    }

    @CanIgnoreReturnValue
    private boolean await(WaitMode mode, long deadline) throws InterruptedException {
        if (!isPending(state)) {
            return true;
        }
        OwnedFutures pool = pool();
        return pool != null ? pool.waits.await(this, mode, deadline) : park(mode, deadline);
    }

    /** Parks until the future is done, and returns true; or until the deadline. */
    final boolean park(WaitMode mode, long deadline) throws InterruptedException {
        FutureWaiter waiter = null;
        while (isPending(state)) {
            WaitResult reason = mode.reasonToGiveUp(deadline);
            if (reason != null) {
                if (waiter != null) {
                    abandonWait(waiter);
                }
                reason.throwIfInterrupted();
                return !isPending(state);
            }
            if (waiter == null) {
                waiter = new FutureWaiter();
                push(waiter);
            } else {
                Parker.park(this, mode, deadline);
            }
        }
        return true;
    }

    private void push(FutureWaiter waiter) {
        for (Object seen = state; isPending(seen); seen = state) {
            waiter.below = (FutureWaiter) seen;
            if (STATE.compareAndSet(this, seen, waiter)) {
                return;
            }
        }
    }

    /** If the top changes meanwhile, what is left over is unlinked by the next waiter to leave. */
    private void abandonWait(FutureWaiter waiter) {
        waiter.leave();
        if (state instanceof FutureWaiter top) {
            STATE.compareAndSet(this, top, top.withoutDeparted());
        }
    }

    @SuppressWarnings({"unchecked", "NullAway"}) // Only set(V) stores a result, and null only if V allows it.
    private V report() throws ExecutionException {
        Object outcome = state;
        if (outcome instanceof Failure failure) {
            try {
                throw new ExecutionException(failure.read());
            } finally {
                // Or the future could be collected, and its failure logged as unread, just before it is read.
                Reference.reachabilityFence(this);
            }
        }
        if (isCancellation(outcome)) {
            FutureOwner last = owner;
            String reason = last == null ? null : last.reason;
            throw new CancellationException(
                    reason == null ? "The task was cancelled" : "The task was dropped: " + reason);
        }
        return outcome == Mark.NULL_RESULT ? null : (V) outcome;
    }

    // For the pool, which must not reach a subclass's overrides.

    final boolean hasOutcome() {
        return !isPending(state);
    }

    final @Nullable Thread runner() {
        return runner;
    }

    final @Nullable Object callable() {
        return callable;
    }

    final @Nullable FutureOwner owner() {
        return owner;
    }

    /** Needs no fence: queueing the future publishes it. */
    final void setOwner(@Nullable FutureOwner newOwner) {
        PLAIN_OWNER.set(this, newOwner);
    }

    final boolean compareAndSetOwner(@Nullable FutureOwner expected, FutureOwner replacement) {
        return OWNER.compareAndSet(this, expected, replacement);
    }

    final @Nullable FutureOwner getAndSetOwner(FutureOwner replacement) {
        return OWNER.getAndSet(this, replacement);
    }

    final boolean stands(Standing standing) {
        FutureOwner current = owner;
        return current != null && current.standing == standing;
    }

    private @Nullable OwnedFutures pool() {
        FutureOwner current = owner;
        return current == null ? null : current.pool();
    }

    /** What the task threw, if it did. Looking does not count as reading it. */
    final @Nullable Throwable peekFailure() {
        return state instanceof Failure failure ? failure.peek() : null;
    }

    final void markFailureRead() {
        if (state instanceof Failure failure) {
            try {
                Throwable unused = failure.read();
            } finally {
                // As in get: or the failure could be logged as unread just before it is read.
                Reference.reachabilityFence(this);
            }
        }
    }

    /** For a future that runs many times and is counted each time: how the calling worker's turn ended. Else null. */
    @Nullable
    Ending endingOfTurn() {
        return null;
    }

    final Ending ending() {
        Object outcome = state;
        if (outcome instanceof Failure) {
            return Ending.THREW;
        }
        return isCancellation(outcome) ? Ending.CANCELLED : Ending.RETURNED;
    }

    /**
     * Describes the future and its state.
     *
     * @return the identity of the future, and in brackets how it completed or else its task
     */
    @Override
    public String toString() {
        Callable<V> task = callable;
        Object outcome = state;
        String status;
        if (isPending(outcome)) {
            status = task == null ? "Not completed" : "Not completed, task = " + task;
        } else if (outcome instanceof Failure) {
            status = "Completed exceptionally: " + outcome;
        } else {
            status = isCancellation(outcome) ? "Cancelled" : "Completed normally";
        }
        return super.toString() + "[" + status + "]";
    }
}
