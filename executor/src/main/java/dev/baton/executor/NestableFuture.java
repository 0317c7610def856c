package dev.baton.executor;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.baton.executor.internal.Wrapper;
import dev.baton.executor.internal.backlog.WorkerDeques;
import dev.baton.sync.internal.Parker;
import java.util.concurrent.Callable;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicIntegerFieldUpdater;
import java.util.concurrent.atomic.AtomicReferenceFieldUpdater;
import org.jspecify.annotations.Nullable;

/**
 * A future that a {@link WorkStealingPool} may run, whose thread may run other tasks on top of this one.
 *
 * <p>A thread has one interrupt status for all the tasks on its stack. So while this task is <em>covered</em> by
 * another, {@code cancel(true)} only notes that an interrupt is owed, and the thread interrupts itself on its return.
 */
class NestableFuture<V extends @Nullable Object> extends FutureTask<V> implements Wrapper {
    private static final int ON_TOP = 0;
    private static final int COVERED = 1;
    private static final int OWED_INTERRUPT = 2;

    /** Holds off covering: or a canceller could find the task on top, and then interrupt the one that covers it. */
    private static final int BEING_CANCELLED = 3;

    @SuppressWarnings("rawtypes")
    private static final AtomicIntegerFieldUpdater<NestableFuture> POSITION =
            AtomicIntegerFieldUpdater.newUpdater(NestableFuture.class, "position");

    @SuppressWarnings("rawtypes")
    private static final AtomicReferenceFieldUpdater<NestableFuture, Thread> HELPER =
            AtomicReferenceFieldUpdater.newUpdater(NestableFuture.class, Thread.class, "helper");

    private volatile int position;

    /** The thread that holds {@link #BEING_CANCELLED}. Each thread compares it only with itself. */
    private @Nullable Thread canceller;

    private int positionBeforeCancel;

    /** A worker that is parked until this future is done, or forks something that it could help with. */
    private volatile @Nullable Thread helper;

    NestableFuture(Callable<V> callable) {
        super(callable);
    }

    NestableFuture(Runnable runnable, V result) {
        super(runnable, result);
    }

    @Override
    public final void run() {
        WorkerDeques worker = WorkerDeques.current();
        if (worker == null) {
            super.run();
            return;
        }
        Future<?> outer = worker.running;
        worker.running = this;
        try {
            super.run();
        } finally {
            worker.running = outer;
        }
    }

    // Interrupts.

    @Override
    public final boolean cancel(boolean mayInterruptIfRunning) {
        if (!mayInterruptIfRunning || hasOutcome()) {
            return super.cancel(false);
        }
        int found = moveTo(BEING_CANCELLED);
        positionBeforeCancel = found;
        canceller = Thread.currentThread();
        boolean cancelled = false;
        try {
            cancelled = super.cancel(found == ON_TOP);
            return cancelled;
        } finally {
            endCancellation(cancelled);
        }
    }

    private void endCancellation(boolean cancelled) {
        if (canceller == Thread.currentThread()) {
            canceller = null;
            position = cancelled && positionBeforeCancel == COVERED ? OWED_INTERRUPT : positionBeforeCancel;
        }
    }

    /** From now on a cancellation does not interrupt the thread. Only for the thread that is running the task. */
    final void cover() {
        moveTo(COVERED);
    }

    /** Returns whether the task is owed an interrupt. */
    final boolean uncover() {
        return moveTo(ON_TOP) == OWED_INTERRUPT;
    }

    @CanIgnoreReturnValue
    private int moveTo(int next) {
        while (true) {
            int found = position;
            if (found == BEING_CANCELLED) {
                Parker.nap(this);
            } else if (POSITION.compareAndSet(this, found, next)) {
                return found;
            }
        }
    }

    // The helper. It enlists and then looks at the outcome; completion sets the outcome and then looks for it.

    /** Returns false if another worker has the place. */
    final boolean enlistHelper() {
        return HELPER.compareAndSet(this, null, Thread.currentThread());
    }

    final void delistHelper() {
        helper = null;
    }

    /** Returns whether there was one. */
    @CanIgnoreReturnValue
    final boolean wakeHelper() {
        Thread parked = helper;
        if (parked != null) {
            Parker.unpark(parked);
        }
        return parked != null;
    }

    @Override
    protected void done() {
        // Now, since a subclass goes on to run the user's code, which may wait for the task.
        endCancellation(true);
        wakeHelper();
    }

    /** The task that cannot end before this one has, if that is known for certain. */
    @Nullable
    NestableFuture<?> parent() {
        return null;
    }

    @Override
    public final @Nullable Object wrapped() {
        return callable();
    }
}
