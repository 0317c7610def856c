package dev.baton.executor;

import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** How a feature follows the workers without appearing in their loop. A pool with default settings has no observer. */
interface WorkerObserver {
    WorkerObserver NONE = new WorkerObserver() {};

    /** The worker is about to join the roster. Called by the thread that adds it. */
    default void created(Worker worker, @Nullable Runnable firstJob) {}

    /** The worker holds its lock and is about to run the job. */
    default void tookJob(Worker worker, Runnable job) {}

    /** The worker's task has returned or thrown; {@code afterExecute} is still to come. */
    default void taskEnded(Worker worker) {}

    /** The worker has left all user code behind and is about to look for a job. */
    default void seeksJob(Worker worker) {}

    /** Whether the worker that asks should act as if its keep-alive had run out. */
    default boolean claimsSurplus() {
        return false;
    }

    /** The worker has left {@code ctl} and the roster. */
    default void exited(Worker worker) {}

    /** The worker got no thread, and has left {@code ctl} and the roster. */
    default void neverStarted(Worker worker) {}

    /** The pool's sizes or keep-alive have changed. */
    default void limitsChanged() {}

    /** Combines the features that are not null. Each sees an event after those before it in the list. */
    static WorkerObserver all(@Nullable WorkerObserver... features) {
        WorkerObserver[] inUse =
                Arrays.stream(features).filter(Objects::nonNull).toArray(WorkerObserver[]::new);
        return inUse.length == 0 ? NONE : new Several(inUse);
    }

    /** Passes each event on to several observers. */
    final class Several implements WorkerObserver {
        private final WorkerObserver[] observers;

        private Several(WorkerObserver[] observers) {
            this.observers = observers;
        }

        @Override
        public void created(Worker worker, @Nullable Runnable firstJob) {
            for (WorkerObserver observer : observers) {
                observer.created(worker, firstJob);
            }
        }

        @Override
        public void tookJob(Worker worker, Runnable job) {
            for (WorkerObserver observer : observers) {
                observer.tookJob(worker, job);
            }
        }

        @Override
        public void taskEnded(Worker worker) {
            for (WorkerObserver observer : observers) {
                observer.taskEnded(worker);
            }
        }

        @Override
        public void seeksJob(Worker worker) {
            for (WorkerObserver observer : observers) {
                observer.seeksJob(worker);
            }
        }

        @Override
        public void exited(Worker worker) {
            for (WorkerObserver observer : observers) {
                observer.exited(worker);
            }
        }

        @Override
        public void neverStarted(Worker worker) {
            for (WorkerObserver observer : observers) {
                observer.neverStarted(worker);
            }
        }

        @Override
        public void limitsChanged() {
            for (WorkerObserver observer : observers) {
                observer.limitsChanged();
            }
        }

        @Override
        public boolean claimsSurplus() {
            for (WorkerObserver observer : observers) {
                if (observer.claimsSurplus()) {
                    return true;
                }
            }
            return false;
        }
    }
}
