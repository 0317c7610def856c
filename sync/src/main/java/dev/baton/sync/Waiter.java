package dev.baton.sync;

import dev.baton.sync.internal.Parker;
import java.util.concurrent.atomic.AtomicIntegerFieldUpdater;
import java.util.concurrent.atomic.AtomicReferenceFieldUpdater;
import org.jspecify.annotations.Nullable;

/**
 * One thread's place in a {@link WaitQueue}, and what it is waiting to acquire.
 *
 * <p>This package uses field updaters because a {@code VarHandle} allocates on the first call from each site, and a
 * wake-up must not fail half-way on a full heap.
 */
class Waiter {
    private static final AtomicReferenceFieldUpdater<Waiter, Waiter> NEXT =
            AtomicReferenceFieldUpdater.newUpdater(Waiter.class, Waiter.class, "next");
    private static final AtomicIntegerFieldUpdater<Waiter> WANTS_WAKE_UP =
            AtomicIntegerFieldUpdater.newUpdater(Waiter.class, "wantsWakeUp");

    final AbstractQueuedSynchronizer synchronizer;
    final boolean shared;
    final int argument;

    /** The waiting thread, or null once it has left the queue, with or without what it came for. */
    volatile @Nullable Thread thread;

    /** A later waiter. Any waiters that this link skips have left. */
    volatile @Nullable Waiter next;

    /** 1 from just before the thread's last look before parking, until a waker takes on the job of unparking it. */
    private volatile int wantsWakeUp;

    Waiter(AbstractQueuedSynchronizer synchronizer, @Nullable Thread thread, boolean shared, int argument) {
        this.synchronizer = synchronizer;
        this.thread = thread;
        this.shared = shared;
        this.argument = argument;
    }

    final boolean compareAndSetNext(@Nullable Waiter expected, Waiter replacement) {
        return NEXT.compareAndSet(this, expected, replacement);
    }

    final boolean wantsWakeUp() {
        return wantsWakeUp != 0;
    }

    /** Volatile, so that the look which follows cannot come first and miss a release that in turn misses this flag. */
    final void requestWakeUp() {
        wantsWakeUp = 1;
    }

    /** Unparks the thread if it asked for that. Of many releases in a row, only the first pays for the unpark. */
    final void wake() {
        if (wantsWakeUp != 0 && WANTS_WAKE_UP.compareAndSet(this, 1, 0)) {
            Parker.unpark(thread);
        }
    }
}
