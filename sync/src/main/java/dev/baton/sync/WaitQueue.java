package dev.baton.sync;

import dev.baton.sync.internal.Backoff;
import dev.baton.sync.internal.WaiterList;

/** A synchronizer's first-in, first-out line of waiters. It is made when the first thread has to wait. */
final class WaitQueue extends WaiterList<Acquirer> {
    final Backoff backoff;

    // Hints for the back-off, and so plain: how fast the state changes hands, and whether a thread is barging.
    private int releases;
    boolean hasBargingSpinner;

    /** Plain: it only feeds an estimate. */
    boolean everJoined;

    WaitQueue(Backoff backoff) {
        this.backoff = backoff;
    }

    void join(Acquirer waiter) {
        everJoined = true;
        add(waiter, /* atFront= */ false);
    }

    void noteRelease() {
        releases++;
        wakeFirst();
    }

    int releases() {
        return releases;
    }

    void wakeFirst() {
        Acquirer first = first();
        if (first != null) {
            first.wake();
        }
    }
}
