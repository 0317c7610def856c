package dev.baton.executor.soak;

import java.util.concurrent.Callable;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;

/** A task with its own account: how often it ran, and how often it was handed back unrun. */
final class Job implements Runnable, Callable<Job> {
    private final Runnable body;
    private final AtomicInteger runs = new AtomicInteger();
    private final AtomicInteger returns = new AtomicInteger();
    private volatile Future<Job> future;
    private volatile boolean mayBeAbandoned;

    Job(Runnable body) {
        this.body = body;
    }

    @Override
    public void run() {
        runs.incrementAndGet();
        body.run();
    }

    @Override
    public Job call() {
        run();
        return this;
    }

    /** The pool rejected it, or gave it up to {@code remove} or a shutdown. */
    void handedBack() {
        returns.incrementAndGet();
    }

    void submittedAs(Future<Job> future) {
        this.future = future;
    }

    /** It belongs to a bulk call that may end without running it and without showing its future. */
    void mayBeAbandoned() {
        mayBeAbandoned = true;
    }

    boolean isSettled() {
        return future != null ? future.isDone() : mayBeAbandoned || runs.get() + returns.get() > 0;
    }

    /** Whether it met exactly one end. Only a cancelled or abandoned job is free to have run or not. */
    boolean balances() {
        int ends = runs.get() + returns.get();
        boolean optional = future != null ? future.isCancelled() : mayBeAbandoned;
        return isSettled() && (ends == 1 || (ends == 0 && optional));
    }

    @Override
    public String toString() {
        // A future's own description includes its task's, which is this one.
        String state = future == null ? "none" : future.isCancelled() ? "cancelled" : future.isDone() ? "done" : "open";
        return "Job[runs %s, handed back %s, future %s]".formatted(runs, returns, state);
    }
}
