package dev.baton.executor;

import dev.baton.executor.internal.admission.Envelopes;
import dev.baton.executor.internal.backlog.Envelope;
import dev.baton.executor.internal.backlog.StealingBacklog;
import dev.baton.executor.internal.backlog.WorkerDeques;
import dev.baton.executor.internal.monitor.Monitor;
import dev.baton.sync.internal.WaitMode;
import java.util.concurrent.ExecutionException;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A {@code forkJoin} runs its two sides in turn, as plain calls, and may put the right one on offer meanwhile.
 *
 * <p>A thief needs only one job, and the oldest on offer is the largest. So a worker that has enough on offer adds
 * nothing, and it forks again when a thief, or its own progress, has used some up. The number of forks then depends
 * on the thefts and on the depth of the recursion, not on its size, so it needs no cut-off.
 */
record ForkJoin(Workers workers, StealingBacklog backlog, Envelopes envelopes, Monitor monitor, Helping helping) {
    /** A right side on offer. It becomes one of the pool's tasks if it is stolen, and otherwise never runs as one. */
    private static final class Fork<V extends @Nullable Object> extends NestableFuture<V> {
        final WorkerDeques forker;
        final boolean outermost;
        final @Nullable NestableFuture<?> parent;

        Fork(Supplier<? extends V> side, WorkerDeques forker) {
            super(new SupplierCall<V>(side));
            this.forker = forker;
            outermost = !forker.forking;
            parent = (NestableFuture<?>) forker.running;
        }

        @Override
        @Nullable
        NestableFuture<?> parent() {
            return parent;
        }
    }

    /** Does a {@code forkJoin} on the calling thread, which has no deques if caller-runs has handed it the task. */
    <A extends @Nullable Object, B extends @Nullable Object, R extends @Nullable Object> R compute(
            @Nullable WorkerDeques own,
            Supplier<? extends A> left,
            Supplier<? extends B> right,
            BiFunction<? super A, ? super B, ? extends R> combine) {
        Fork<B> fork = own != null && isWorthForking(own) ? offer(own, right) : null;
        try {
            A first;
            try {
                first = left.get();
            } catch (Throwable failure) {
                finishAfter(failure, fork, right);
                throw failure;
            }
            return combine.apply(first, fork == null || takeBackOrAwait(fork, true) ? right.get() : resultOf(fork));
        } finally {
            // No call here, which a stack overflow could skip: the pool cannot terminate while the flag is up.
            if (fork != null && fork.outermost) {
                fork.forker.forking = false;
            }
        }
    }

    private boolean isWorthForking(WorkerDeques own) {
        return !own.hasEnoughForks() && workers.limits().core() > 1 && own.hasFewerForksThan(forksWanted(own));
    }

    /** One for each worker that is idle or yet to start, and one for whoever runs dry next. */
    private int forksWanted(WorkerDeques own) {
        if (own.forking && own.tookForkBack) {
            // Idle workers are not keeping up. To go on offering each one a side would fork every call of a shallow
            // tree.
            return 1;
        }
        return Math.max(workers.limits().core() - workers.workerCount(), 0) + workers.idle.count() + 1;
    }

    private <V extends @Nullable Object> Fork<V> offer(WorkerDeques own, Supplier<? extends V> side) {
        Fork<V> fork = new Fork<>(side, own);
        Runnable decorated = envelopes.decorate(fork);
        // Untimed, so that no queue time-out drops half of a task that is running.
        backlog.offerFork(own, decorated == fork ? fork : new Envelope(fork, decorated, Envelope.UNTIMED));
        Helping.wakeHelperOf(fork.parent);
        if (fork.outermost) {
            own.forking = true;
            own.tookForkBack = false;
        }
        return fork;
    }

    /** Returns true if nobody stole the fork, and otherwise false once it has ended. */
    private boolean takeBackOrAwait(Fork<?> fork, boolean helps) {
        if (fork.forker.removeFork(fork, /* byOwner= */ true)) {
            fork.forker.tookForkBack = true;
            return true;
        }
        monitor.taskAccepted();
        awaitUninterruptibly(fork, helps);
        return false;
    }

    /** Keeps an interrupt for later, since {@code forkJoin} must not return while a side is running. */
    void awaitUninterruptibly(FutureTask<?> future, boolean helps) {
        boolean interrupted = false;
        try {
            while (!future.hasOutcome()) {
                try {
                    if (helps) {
                        helping.help(future);
                    }
                    future.park(WaitMode.INTERRUPTIBLE, 0);
                } catch (InterruptedException later) {
                    interrupted = true;
                }
            }
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    /** Runs the right side although the left has failed, so that what runs does not depend on who stole what. */
    private void finishAfter(Throwable failure, @Nullable Fork<?> fork, Supplier<?> right) {
        // After a stack overflow, starting more work at every level would take exponential time.
        boolean goesOn = !(failure instanceof VirtualMachineError);
        try {
            if (fork != null && !takeBackOrAwait(fork, goesOn)) {
                Object unused = resultOf(fork);
            } else if (goesOn) {
                helping.interruptIfStopping();
                Object unused = right.get();
            }
        } catch (Throwable second) {
            // At most one, or a million failing leaves would all be kept.
            if (second != failure && failure.getSuppressed().length == 0) {
                failure.addSuppressed(second);
            }
        }
    }

    /** Gives the result of a future that is done, or throws just what its task threw. */
    static <V extends @Nullable Object> V resultOf(FutureTask<V> future) {
        try {
            return future.get();
        } catch (ExecutionException wrapped) {
            throw ForkJoin.<RuntimeException>asIs(wrapped.getCause() != null ? wrapped.getCause() : wrapped);
        } catch (InterruptedException onlyWhileWaiting) {
            throw new AssertionError(onlyWhileWaiting);
        }
    }

    /** A supplier written in another language may throw a checked exception, which a plain call would pass on too. */
    @SuppressWarnings("unchecked")
    private static <T extends Throwable> RuntimeException asIs(Throwable failure) throws T {
        throw (T) failure;
    }
}
