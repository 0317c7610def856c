package dev.baton.sync;

import dev.baton.sync.internal.Backoff;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** All that a synchronizer needs only once a thread has to wait: the queue, and the spinning that comes before a park. */
final class WaitingRoom extends WaitQueue {
    /** Stands in for a room that has not been opened. Nobody may wait in it. */
    static final WaitQueue NOBODY = new WaitQueue();

    private static final ToLongFunction<WaitingRoom> RELEASES = WaitingRoom::releases;

    private final Backoff backoff;

    /** Null if the state is released only once, so that there is never a run of releases to stand back for. */
    private final @Nullable Backoff pacer;

    /** Shows the pacer how fast the state changes hands. Plain: a lost or late update only ends a pause early. */
    private int releases;

    WaitingRoom(Backoff backoff, @Nullable Backoff pacer) {
        this.backoff = backoff;
        this.pacer = pacer;
    }

    void noteRelease() {
        releases++;
        wakeFirst();
    }

    /**
     * Stands back while a running thread acquires and releases in quick succession, then tries until the state is free.
     * Moving the state to another core costs more than a short critical section, so it should move seldom.
     */
    <T> boolean standBackThenSpin(T subject, Predicate<T> acquires, long limitNanos) {
        long left = pacer == null ? limitNanos : limitNanos - pacer.letAdvance(this, RELEASES, limitNanos);
        return backoff.spinInLineUntil(subject, acquires, left);
    }

    /** The same for one newcomer at a time, who under a barging rule may do without a place in the queue. */
    <T> boolean spinBeforeQueueing(T subject, Predicate<T> acquires, long limitNanos) {
        if (!backoff.tryBecomeSpinner()) {
            return false;
        }
        try {
            return standBackThenSpin(subject, acquires, limitNanos);
        } finally {
            backoff.stopBeingSpinner();
        }
    }

    private int releases() {
        return releases;
    }
}
