package dev.baton.sync;

import dev.baton.sync.internal.Parker;
import java.util.concurrent.atomic.AtomicIntegerFieldUpdater;
import org.jspecify.annotations.Nullable;

/** One thread's place in a {@link WaitQueue}, and what it is waiting to acquire. */
class Waiter extends Link {
    private static final AtomicIntegerFieldUpdater<Waiter> WANTS_WAKE_UP =
            AtomicIntegerFieldUpdater.newUpdater(Waiter.class, "wantsWakeUp");

    final AbstractQueuedSynchronizer synchronizer;
    final WaitingRoom room;
    final boolean shared;
    final int argument;

    /** The waiting thread, or null once it has left the queue, with or without what it came for. */
    volatile @Nullable Thread thread;

    /** 1 from just before the thread's last look before parking, until a waker takes on the job of unparking it. */
    private volatile int wantsWakeUp;

    Waiter(AbstractQueuedSynchronizer synchronizer, Thread thread, boolean shared, int argument) {
        this.synchronizer = synchronizer;
        this.room = synchronizer.openRoom();
        this.thread = thread;
        this.shared = shared;
        this.argument = argument;
    }

    /** Does nothing but initialize this class, which would stay broken for good if that met a full heap. */
    static void load() {}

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
