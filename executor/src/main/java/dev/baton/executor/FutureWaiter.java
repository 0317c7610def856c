package dev.baton.executor;

import dev.baton.sync.internal.Parker;
import org.jspecify.annotations.Nullable;

/**
 * A thread parked on a future, and a link in the stack of all such threads.
 *
 * <p>Waiters join only at the top, and one that has left never comes back. So it is always safe to point a link past
 * departed waiters, without a lock: two threads that do so at once can at worst keep a departed one linked, until the
 * next to leave tidies up.
 */
final class FutureWaiter {
    /** Null once the waiter has left. */
    private volatile @Nullable Thread thread = Thread.currentThread();

    /** Plain: the push publishes it, and any value that it has had since still leads to every waiter below. */
    @Nullable
    FutureWaiter below;

    /** Loads this class now, since a future that ends on a full heap must test for it. */
    static void load() {}

    void leave() {
        thread = null;
    }

    void wakeAll() {
        for (FutureWaiter waiter = this; waiter != null; waiter = waiter.below) {
            Parker.unpark(waiter.thread);
        }
    }

    /** Unlinks the departed waiters below this one. Returns the topmost that remains, which may be this one. */
    @Nullable
    FutureWaiter withoutDeparted() {
        FutureWaiter top = firstRemaining(this);
        for (FutureWaiter waiter = top; waiter != null; ) {
            FutureWaiter next = firstRemaining(waiter.below);
            waiter.below = next;
            waiter = next;
        }
        return top;
    }

    private static @Nullable FutureWaiter firstRemaining(@Nullable FutureWaiter from) {
        FutureWaiter waiter = from;
        while (waiter != null && waiter.thread == null) {
            waiter = waiter.below;
        }
        return waiter;
    }
}
