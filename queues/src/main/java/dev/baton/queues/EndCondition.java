package dev.baton.queues;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.baton.sync.internal.WaitMode;
import org.jspecify.annotations.Nullable;

/**
 * "Not full" or "not empty": what threads at one {@link End} wait for, and the opposite end makes true. Read {@link
 * UnfairCondition} first. Only a fair array queue has a {@link FairCondition}.
 *
 * <h2>Why no wake-up is lost</h2>
 *
 * <pre>
 * waiter:        ask for a wake-up;  read the opposite count;  park if no element may pass
 * opposite end:  raise its count;    read the request;         if there is one, wake a waiter
 * </pre>
 *
 * <p>All four accesses are volatile, so at least one side sees the other's write. A {@link BriefHold} reads the request
 * earlier, and has its own proof.
 */
sealed interface EndCondition permits UnfairCondition, FairCondition {
    /**
     * Locks the end, once an element may pass or the time has run out. However the caller fares, it must {@link #signal}
     * after unlocking, since it may have used a wake-up that stood for several elements.
     *
     * @return the owner to put back, as from {@link End#lock}
     */
    @Nullable
    Object lockWhenReady(WaitMode mode, long nanos) throws InterruptedException;

    /** Wakes a waiter if an element may pass or be about to, and no woken thread is on its way to it. */
    void signal();

    /**
     * Returns whether a waiter may want a signal once the caller has passed up to {@code mostElements}. If so, it lets the
     * opposite end overflow the stack before it changes anything, instead of on its way to signal.
     */
    @CanIgnoreReturnValue
    boolean prepareToSignal(int mostElements);

    /** Lets those go first who should, before a caller that has seen {@code available} elements locks the end. */
    void giveWay(long available, long limitNanos);
}
