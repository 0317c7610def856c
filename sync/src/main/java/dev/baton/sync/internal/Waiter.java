package dev.baton.sync.internal;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.util.concurrent.atomic.AtomicIntegerFieldUpdater;
import org.jspecify.annotations.Nullable;

/**
 * One thread's wait for a lock, a signal or a hand-off. {@link #await} is the loop in which all of them park.
 *
 * <h2>Why no wake-up is lost</h2>
 *
 * <pre>
 * waiter:  ask for a wake-up;     try to finish;     park if that failed
 * waker:   let the waiter finish; read the request;  unpark if it asked
 * </pre>
 *
 * <p>Each writes one volatile and then reads the other's, so at least one sees the other's write: the waiter finishes,
 * or the waker unparks. An unpark that comes before the park makes the park return at once.
 */
public abstract class Waiter {
    private static final AtomicIntegerFieldUpdater<Waiter> WANTS_WAKE_UP =
            AtomicIntegerFieldUpdater.newUpdater(Waiter.class, "wantsWakeUp");

    /** The waiting thread, which is the one that made this object. */
    public final Thread thread = Thread.currentThread();

    // The list that this waiter is in, and its neighbours there. Written under that list's lock.
    @Nullable
    WaiterList<?> list;

    @Nullable
    Waiter previous;

    @Nullable
    Waiter next;

    /** 1 from just before the thread's last try before parking, until a waker takes on the job of unparking it. */
    private volatile int wantsWakeUp;

    // Whether this wait's wake-ups are timed, and when the latest was sent. Plain: they only feed an estimate.
    boolean isSampled;
    private long wokenAt;

    /** Makes a waiter for the current thread. */
    protected Waiter() {}

    /** Takes what the thread is waiting for, if it can, and returns whether the wait is over. */
    protected abstract boolean tryFinish();

    /** May repeat {@link #tryFinish} for a while, and returns whether the wait is over. False is always correct. */
    protected abstract boolean backOff(long limitNanos);

    /** Returns what a thread dump shows the thread to be waiting for. */
    protected abstract Object blocker();

    /** Tries and parks in turn. An interrupt that does not end the wait is left in the thread's status. */
    @CanIgnoreReturnValue
    public final WaitResult await(WaitMode mode, long deadline) {
        boolean interrupted = false;
        try {
            // Two laps to a park: the first asks for a wake-up, the second tries once more and parks.
            while (!tryFinish()) {
                WaitResult reason = mode.reasonToGiveUp(deadline);
                if (reason != null) {
                    return reason;
                }
                if (mustNap()) {
                    Parker.parkNanos(blocker(), Math.min(Parker.NAP_NANOS, mode.nanosUntil(deadline)));
                } else if (wantsWakeUp == 0) {
                    if (backOff(mode.nanosUntil(deadline))) {
                        return WaitResult.FINISHED;
                    }
                    wantsWakeUp = 1;
                } else if (mode != WaitMode.TIMED && Parker.isForkJoinWorker()) {
                    parkForkJoinWorker();
                } else {
                    Parker.park(blocker(), mode, deadline);
                    if (isSampled) {
                        WakeUpTime.record(System.nanoTime() - wokenAt);
                    }
                }
                interrupted |= mode.deferInterrupt();
            }
            return WaitResult.FINISHED;
        } finally {
            if (interrupted) {
                thread.interrupt();
            }
        }
    }

    /** Returns whether the thread must try again soon, woken or not. It then <em>naps</em>: it sleeps briefly. */
    protected boolean mustNap() {
        return false;
    }

    /** Parks once, with no time limit. A wait that may be long overrides this to call {@link Parker#parkManaged}. */
    protected void parkForkJoinWorker() {
        Parker.park(blocker());
    }

    /** Unparks the thread if it asked for that. Of many calls in a row, only the first pays for the unpark. */
    public final void wake() {
        if (wantsWakeUp != 0 && WANTS_WAKE_UP.compareAndSet(this, 1, 0)) {
            try {
                if (isSampled) {
                    wokenAt = System.nanoTime();
                }
                Parker.unpark(thread);
            } catch (StackOverflowError overflow) {
                wantsWakeUp = 1; // Leaves the job to the next waker.
                throw overflow;
            }
        }
    }

    /** Returns whether the thread is parked, or about to be, and nobody has woken it. */
    public final boolean wantsWakeUp() {
        return wantsWakeUp != 0;
    }
}
