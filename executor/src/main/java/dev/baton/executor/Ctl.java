package dev.baton.executor;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.util.concurrent.atomic.AtomicIntegerFieldUpdater;

/**
 * The pool's control word: the run state in the top 3 bits, the worker count in the other 29.
 *
 * <p>Sharing a word lets one compare-and-set say "add a worker, provided the pool still runs" or "terminate, provided
 * no worker is left". The count includes workers whose thread is still being made. Every task reads the word, but only
 * a change of size or state writes it, so it stays in every core's cache.
 */
final class Ctl {
    private static final int COUNT_BITS = 29;
    static final int MAXIMUM_WORKERS = (1 << COUNT_BITS) - 1;
    private static final RunState[] STATES = RunState.values();
    private static final AtomicIntegerFieldUpdater<Ctl> WORD = AtomicIntegerFieldUpdater.newUpdater(Ctl.class, "word");

    private volatile int word = pack(RunState.RUNNING, 0);

    @SuppressWarnings("EnumOrdinal") // The states are declared in the order of a pool's life.
    private static int pack(RunState state, int workerCount) {
        return state.ordinal() << COUNT_BITS | workerCount;
    }

    static int workerCount(int snapshot) {
        return snapshot & MAXIMUM_WORKERS;
    }

    static boolean isRunning(int snapshot) {
        return snapshot >>> COUNT_BITS == 0;
    }

    static boolean hasReached(int snapshot, RunState state) {
        return Integer.compareUnsigned(snapshot, pack(state, 0)) >= 0;
    }

    int snapshot() {
        return word;
    }

    int workerCount() {
        return workerCount(snapshot());
    }

    boolean isRunning() {
        return isRunning(snapshot());
    }

    boolean hasReached(RunState state) {
        return hasReached(snapshot(), state);
    }

    RunState state() {
        return STATES[snapshot() >>> COUNT_BITS];
    }

    boolean tryCountWorkerIn(int snapshot) {
        return WORD.compareAndSet(this, snapshot, snapshot + 1);
    }

    boolean tryCountWorkerOut(int snapshot) {
        return WORD.compareAndSet(this, snapshot, snapshot - 1);
    }

    void countWorkerOut() {
        WORD.decrementAndGet(this);
    }

    boolean tryAdvance(int snapshot, RunState state) {
        return WORD.compareAndSet(this, snapshot, pack(state, workerCount(snapshot)));
    }

    /** Moves to {@code state}. Returns false if the pool is there or beyond already. */
    @CanIgnoreReturnValue
    boolean advanceTo(RunState state) {
        for (int snapshot = snapshot(); !hasReached(snapshot, state); snapshot = snapshot()) {
            if (tryAdvance(snapshot, state)) {
                return true;
            }
        }
        return false;
    }
}
