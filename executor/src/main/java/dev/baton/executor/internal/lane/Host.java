package dev.baton.executor.internal.lane;

import dev.baton.executor.internal.monitor.Ending;
import java.util.concurrent.Executor;

/** What lanes need from the executor beneath them. A <em>job</em> is a task, in its envelope if it has one. */
public interface Host extends Executor {
    /** Whether the executor is known to accept no more. */
    boolean isShutdown();

    /** Whether jobs that have not started must be given up, given whether this thread has just been interrupted. */
    boolean isStopped(boolean interrupted);

    /** Whether the calling thread is known to be one of the executor's. */
    boolean isCallerAWorker();

    /** How much the calling thread should run before it offers a later turn. */
    default Slice slice() {
        return Slice.SHORT;
    }

    /** Makes an offer that calls {@link #executeLast}, now or soon, and never waits for room. Returns false if it will not. */
    default boolean withoutBlocking(Runnable offer) {
        offer.run();
        return true;
    }

    /** Like {@code execute}, for a turn that should go behind other work. Returns false if there is no place for it. */
    default boolean executeLast(Runnable turn) {
        execute(turn);
        return true;
    }

    /** Whether the turn went to a rejection handler, which may have dropped it without a word. */
    default boolean wasRefused(Runnable turn) {
        return false;
    }

    /** Runs the job and reports its failure. Never throws. */
    Ending run(Runnable job);

    /** Releases whoever waits for a job that will never run. Never throws. */
    void cancel(Runnable job);
}
