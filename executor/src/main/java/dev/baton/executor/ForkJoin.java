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
 * The two ways for a worker to do a {@code forkJoin}: both sides in turn, as plain calls, or with the right one on offer.
 *
 * <p>A thief needs only one job, and the oldest on offer is the largest. So a worker that has enough on offer makes
 * plain calls, and it forks again when a thief, or its own progress, has used some up. A tree of n calls then takes
 * about (log n)² forks for each theft, and needs no cut-off.
 */
record ForkJoin(Workers workers, StealingBacklog backlog, Envelopes envelopes, Monitor monitor, Helping helping) {
    /** On offer beyond one for each idle worker, for those that run dry while this one is inside a long leaf. */
    private static final int SPARE_FORKS = 2;

    /** A right side on offer. It becomes one of the pool's tasks if it is stolen, and otherwise never runs as one. */
    private static final class Fork<V extends @Nullable Object> extends NestableFuture<V> {
        private final @Nullable NestableFuture<?> parent;

        Fork(Supplier<? extends V> side, @Nullable NestableFuture<?> parent) {
            super(side::get);
            this.parent = parent;
        }

        @Override
        @Nullable
        NestableFuture<?> parent() {
            return parent;
        }
    }

    boolean isWorthForking(WorkerDeques own) {
        int onOffer = own.forks.size();
        return onOffer < SPARE_FORKS + workers.idle.count() && workers.limits().core() > 1;
    }

    <A extends @Nullable Object, B extends @Nullable Object, R extends @Nullable Object> R inTurn(
            Supplier<? extends A> left,
            Supplier<? extends B> right,
            BiFunction<? super A, ? super B, ? extends R> combine) {
        A first;
        try {
            first = left.get();
        } catch (Throwable failure) {
            finishAfter(failure, right);
            throw failure;
        }
        return combine.apply(first, right.get());
    }

    <A extends @Nullable Object, B extends @Nullable Object, R extends @Nullable Object> R forked(
            WorkerDeques own,
            Supplier<? extends A> left,
            Supplier<? extends B> right,
            BiFunction<? super A, ? super B, ? extends R> combine) {
        Fork<B> fork = new Fork<>(right, (NestableFuture<?>) own.running);
        Runnable decorated = envelopes.decorate(fork);
        // Untimed, so that no queue time-out drops half of a task that is running.
        Runnable job = decorated == fork ? fork : new Envelope(fork, decorated, Envelope.UNTIMED);
        boolean outermost = !own.forking;
        try {
            if (outermost) {
                own.forking = true;
            }
            A first;
            try {
                backlog.offerFork(own, job);
                Helping.wakeHelperOf(fork.parent);
                workers.growForQueuedTasks();
                first = left.get();
            } catch (Throwable failure) {
                finishAfter(failure, join(own, fork, /* helps= */ !isFatal(failure)) ? () -> resultOf(fork) : right);
                throw failure;
            }
            return combine.apply(first, join(own, fork, /* helps= */ true) ? resultOf(fork) : right.get());
        } finally {
            if (outermost) {
                own.forking = false;
            }
        }
    }

    /** Takes the fork back and returns false, or else waits for its thief. */
    private boolean join(WorkerDeques own, Fork<?> fork, boolean helps) {
        if (own.forks.remove(fork, /* byOwner= */ true) != null) {
            return false;
        }
        monitor.taskAccepted();
        awaitUninterruptibly(fork, helps);
        return true;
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
    private void finishAfter(Throwable failure, Supplier<?> right) {
        if (isFatal(failure)) {
            return;
        }
        try {
            if (workers.isCallerAWorker()) {
                helping.interruptIfStopping();
            }
            Object unused = right.get();
        } catch (Throwable second) {
            // At most one, or a million failing leaves would all be kept.
            if (second != failure && failure.getSuppressed().length == 0) {
                failure.addSuppressed(second);
            }
        }
    }

    /** After a stack overflow, starting the right side at every level would take exponential time. */
    private static boolean isFatal(Throwable failure) {
        return failure instanceof VirtualMachineError;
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
