package dev.baton.sync;

import static dev.baton.sync.internal.WaitMode.INTERRUPTIBLE;
import static dev.baton.sync.internal.WaitMode.TIMED;
import static dev.baton.sync.internal.WaitMode.UNINTERRUPTIBLE;
import static dev.baton.sync.internal.WaitMode.throwIfInterrupted;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.baton.sync.internal.Backoff;
import dev.baton.sync.internal.StackGuard;
import dev.baton.sync.internal.WaitMode;
import dev.baton.sync.internal.WaitResult;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Date;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicIntegerFieldUpdater;
import java.util.concurrent.atomic.AtomicReferenceFieldUpdater;
import java.util.concurrent.locks.AbstractOwnableSynchronizer;
import java.util.concurrent.locks.Condition;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Turns a rule about one {@code int} into a blocking synchronizer. A subclass says what the state means, by overriding
 * {@link #tryAcquire} and {@link #tryRelease} or their shared forms. This class queues the threads that the rule turns
 * away, parks them, and wakes them in order.
 *
 * <p>A newcomer tries the rule before it queues, so it may overtake the queue. A fair rule refuses while
 * {@link #hasQueuedPredecessors}. Within the queue of your own synchronizer, only the first waiter tries.
 *
 * <p>No wake-up is lost, because a waiter asks for one before its last try, and a releaser changes the state before it
 * looks for that request.
 *
 * <p>The serialized form holds the state alone.
 */
public abstract class AbstractQueuedSynchronizer extends AbstractOwnableSynchronizer implements Serializable {
    private static final long serialVersionUID = 1;

    private static final boolean SHARED = true;
    private static final boolean EXCLUSIVE = false;
    private static final AtomicIntegerFieldUpdater<AbstractQueuedSynchronizer> STATE =
            AtomicIntegerFieldUpdater.newUpdater(AbstractQueuedSynchronizer.class, "state");
    private static final AtomicReferenceFieldUpdater<AbstractQueuedSynchronizer, WaitQueue> QUEUE =
            AtomicReferenceFieldUpdater.newUpdater(AbstractQueuedSynchronizer.class, WaitQueue.class, "queue");

    static {
        LowMemory.loadWhatWaitsNeed();
    }

    /** Whatever the subclass makes it mean. */
    private volatile int state;

    /** Written by the first waiter alone. Plain: a stale read costs that waiter one more loss, or a newcomer a check. */
    transient boolean firstWaiterIsStarving;

    /**
     * Null until a thread first has to wait, which keeps most synchronizers to one small object. Volatile and set before
     * anybody asks for a wake-up, so a releaser that finds null has missed no request.
     */
    private transient volatile @Nullable WaitQueue queue;

    /** Makes a synchronizer whose state is zero. */
    protected AbstractQueuedSynchronizer() {}

    // The rule, which subclasses supply.

    /** Reads the state, as a volatile. */
    protected final int getState() {
        return state;
    }

    /** Writes the state, as a volatile. */
    protected final void setState(int newState) {
        state = newState;
    }

    /** Sets the state to {@code update} if it is {@code expect}, atomically, and returns whether it did. */
    protected final boolean compareAndSetState(int expect, int update) {
        return STATE.compareAndSet(this, expect, update);
    }

    /** Tries to acquire in exclusive mode, without blocking. Unsupported unless overridden. */
    protected boolean tryAcquire(int argument) {
        throw new UnsupportedOperationException();
    }

    /** Releases in exclusive mode, and returns whether a waiter may now acquire. Unsupported unless overridden. */
    protected boolean tryRelease(int argument) {
        throw new UnsupportedOperationException();
    }

    /** Tries to acquire in shared mode, without blocking; negative means failure. Unsupported unless overridden. */
    protected int tryAcquireShared(int argument) {
        throw new UnsupportedOperationException();
    }

    /** Releases in shared mode, and returns whether a waiter may now acquire. Unsupported unless overridden. */
    protected boolean tryReleaseShared(int argument) {
        throw new UnsupportedOperationException();
    }

    /** Returns whether the current thread holds this exclusively. Only conditions need it to be overridden. */
    protected boolean isHeldExclusively() {
        throw new UnsupportedOperationException();
    }

    // Acquiring and releasing.

    /** Waits until {@link #tryAcquire} succeeds. An interrupt meanwhile stays in the thread's status. */
    public final void acquire(int argument) {
        if (!tryAcquire(argument)) {
            waitInQueue(EXCLUSIVE, argument, UNINTERRUPTIBLE, 0);
        }
    }

    /** Waits until {@link #tryAcquire} succeeds or the thread is interrupted. */
    public final void acquireInterruptibly(int argument) throws InterruptedException {
        acquireOrGiveUp(EXCLUSIVE, argument, INTERRUPTIBLE, 0);
    }

    /** Like {@link #acquireInterruptibly}, but returns false once the time is up. */
    public final boolean tryAcquireNanos(int argument, long nanosTimeout) throws InterruptedException {
        return acquireOrGiveUp(EXCLUSIVE, argument, TIMED, nanosTimeout);
    }

    /** Calls {@link #tryRelease}, wakes the first waiter if that returned true, and returns the same. */
    @CanIgnoreReturnValue
    public final boolean release(int argument) {
        if (!tryRelease(argument)) {
            return false;
        }
        wakeAfterRelease();
        return true;
    }

    /** Waits until {@link #tryAcquireShared} succeeds. An interrupt meanwhile stays in the thread's status. */
    public final void acquireShared(int argument) {
        if (tryAcquireShared(argument) < 0) {
            waitInQueue(SHARED, argument, UNINTERRUPTIBLE, 0);
        }
    }

    /** Waits until {@link #tryAcquireShared} succeeds or the thread is interrupted. */
    public final void acquireSharedInterruptibly(int argument) throws InterruptedException {
        acquireOrGiveUp(SHARED, argument, INTERRUPTIBLE, 0);
    }

    /** Like {@link #acquireSharedInterruptibly}, but returns false once the time is up. */
    public final boolean tryAcquireSharedNanos(int argument, long nanosTimeout) throws InterruptedException {
        return acquireOrGiveUp(SHARED, argument, TIMED, nanosTimeout);
    }

    /** Calls {@link #tryReleaseShared}, wakes the first waiter if that returned true, and returns the same. */
    @CanIgnoreReturnValue
    public final boolean releaseShared(int argument) {
        if (!tryReleaseShared(argument)) {
            return false;
        }
        wakeAfterRelease();
        return true;
    }

    // The slow path: from here down to park.

    @CanIgnoreReturnValue
    private boolean acquireOrGiveUp(boolean shared, int argument, WaitMode mode, long nanos)
            throws InterruptedException {
        throwIfInterrupted();
        if (tryRule(shared, argument)) {
            return true;
        }
        if (mode == TIMED && nanos <= 0) {
            return false;
        }
        WaitResult result = waitInQueue(shared, argument, mode, mode.deadlineAfter(nanos));
        result.throwIfInterrupted();
        return result == WaitResult.FINISHED;
    }

    /** However it ends, the thread has left the queue. */
    @CanIgnoreReturnValue
    private WaitResult waitInQueue(boolean shared, int argument, WaitMode mode, long deadline) {
        Acquirer waiter;
        try {
            waiter = new Acquirer(this, shared, argument);
        } catch (OutOfMemoryError heapFull) {
            return LowMemory.poll(this, shared, argument, mode, deadline);
        }
        StackGuard.reserveForOneStep();
        if (tryBarge(waiter, mode.nanosUntil(deadline))) {
            return WaitResult.FINISHED;
        }
        waiter.queue.join(waiter);
        boolean acquired = false;
        try {
            WaitResult result = waiter.await(mode, deadline);
            acquired = result == WaitResult.FINISHED;
            return result;
        } finally {
            waiter.leave(acquired);
        }
    }

    /** For a condition wait, which gives up the whole state. */
    final void releaseFully(int heldState) {
        if (!release(heldState)) {
            throw new IllegalMonitorStateException("Releasing state " + heldState + " left the lock held");
        }
    }

    final void wakeAfterRelease() {
        WaitQueue waiters = queue;
        if (waiters != null) {
            waiters.noteRelease();
        }
    }

    final boolean tryRule(boolean shared, int argument) {
        return shared ? tryAcquireShared(argument) >= 0 : tryAcquire(argument);
    }

    final boolean isOwner(Thread thread) {
        return getExclusiveOwnerThread() == thread;
    }

    /** Returns the queue. Only the first call allocates. */
    final WaitQueue openQueue() {
        if (queue == null) {
            QUEUE.compareAndSet(this, null, new WaitQueue(newBackoff()));
        }
        return Objects.requireNonNull(queue);
    }

    Backoff newBackoff() {
        return new Backoff();
    }

    /** May let a newcomer back off outside the queue, where a later one could overtake it. Returns whether it acquired. */
    boolean tryBarge(Acquirer newcomer, long limitNanos) {
        return false;
    }

    /** Whether a {@link ConditionWaiter} may barge. Not on a read-write lock, where it would stop all readers while it yields. */
    boolean letsSignalledThreadsBarge() {
        return false;
    }

    /** Whether waiters as a rule wait for a running holder, and not for a thread that has yet to wake. It shortens spins. */
    boolean isUnfairLock() {
        return false;
    }

    // Inspection. Threads come and go meanwhile, so the answers are estimates.

    /** Returns whether any thread is waiting to acquire. */
    public final boolean hasQueuedThreads() {
        return firstWaiter() != null;
    }

    /** Returns whether any thread has ever had to queue. */
    public final boolean hasContended() {
        WaitQueue waiters = queue;
        return waiters != null && waiters.everJoined;
    }

    /** Returns the thread that has waited longest, or null if none waits. */
    public final @Nullable Thread getFirstQueuedThread() {
        Acquirer first = firstWaiter();
        return first == null ? null : first.thread;
    }

    /** Returns whether the thread is waiting to acquire. */
    public final boolean isQueued(Thread thread) {
        Objects.requireNonNull(thread, "thread is null");
        return getQueuedThreads().contains(thread);
    }

    /** Returns whether another thread has waited longer than the current one. A fair rule refuses when it has. */
    public final boolean hasQueuedPredecessors() {
        Thread first = getFirstQueuedThread();
        return first != null && first != Thread.currentThread();
    }

    /** Returns how many threads are waiting to acquire. */
    public final int getQueueLength() {
        WaitQueue waiters = queue;
        return waiters == null ? 0 : waiters.size();
    }

    /** Returns a new collection of the threads that are waiting to acquire. */
    public final Collection<Thread> getQueuedThreads() {
        return queuedThreads(waiter -> true);
    }

    /** Returns a new collection of the threads that are waiting in exclusive mode. */
    public final Collection<Thread> getExclusiveQueuedThreads() {
        return queuedThreads(waiter -> !waiter.shared);
    }

    /** Returns a new collection of the threads that are waiting in shared mode. */
    public final Collection<Thread> getSharedQueuedThreads() {
        return queuedThreads(waiter -> waiter.shared);
    }

    /** Returns whether the condition belongs to this synchronizer. */
    public final boolean owns(ConditionObject condition) {
        // Not requireNonNull, whose message would be allocated on the first call, perhaps on a full heap.
        if (condition == null) {
            throw new NullPointerException("condition is null");
        }
        return condition.synchronizer() == this;
    }

    /** Returns whether any thread awaits the condition, which must be this synchronizer's. The caller must hold it. */
    public final boolean hasWaiters(ConditionObject condition) {
        return own(condition).hasWaiters();
    }

    /** Returns how many threads await the condition, which must be this synchronizer's. The caller must hold it. */
    public final int getWaitQueueLength(ConditionObject condition) {
        return own(condition).getWaitQueueLength();
    }

    /** Returns the threads that await the condition, which must be this synchronizer's. The caller must hold it. */
    public final Collection<Thread> getWaitingThreads(ConditionObject condition) {
        return own(condition).getWaitingThreads();
    }

    /** Returns the identity, then the state and whether the queue is empty. */
    @Override
    public String toString() {
        return super.toString() + "[State = " + getState() + ", " + (hasQueuedThreads() ? "non" : "") + "empty queue]";
    }

    /** Returns the condition as this synchronizer's own kind, or throws if it belongs elsewhere. */
    final ConditionObject own(Condition condition) {
        if (condition instanceof ConditionObject candidate && owns(candidate)) {
            return candidate;
        }
        Objects.requireNonNull(condition, "condition is null");
        throw new IllegalArgumentException("condition belongs to another lock: " + condition);
    }

    final boolean isFirstWaiterExclusive() {
        Acquirer first = firstWaiter();
        return first != null && !first.shared;
    }

    /** Returns whether the first waiter has lost so often that a barging rule should turn fair for a while. */
    final boolean isFirstWaiterStarving() {
        return firstWaiterIsStarving;
    }

    private @Nullable Acquirer firstWaiter() {
        WaitQueue waiters = queue;
        return waiters == null ? null : waiters.first();
    }

    private Collection<Thread> queuedThreads(Predicate<Acquirer> chosen) {
        WaitQueue waiters = queue;
        return waiters == null ? new ArrayList<>() : waiters.threads(chosen);
    }

    /**
     * A condition of a synchronizer that is held exclusively. To wait, it releases the whole state with
     * {@link #release}, and later acquires the same. Waiters are signalled in the order they came. An interrupt that
     * follows the signal does not throw, but stays in the thread's status. A deserialized condition has no waiters.
     */
    @SuppressWarnings("WaitNotInLoop") // The loop is the caller's.
    public class ConditionObject implements Condition, Serializable {
        private static final long serialVersionUID = 1;

        /** Null until the first wait. Guarded by the synchronizer. */
        private transient @Nullable ConditionQueue waiters;

        /** Makes a condition with no waiters. */
        public ConditionObject() {}

        @Override
        public final void await() throws InterruptedException {
            awaitOrGiveUp(INTERRUPTIBLE, 0);
        }

        @Override
        public final void awaitUninterruptibly() {
            awaitSignal(UNINTERRUPTIBLE, 0);
        }

        @Override
        public final long awaitNanos(long nanosTimeout) throws InterruptedException {
            long deadline = TIMED.deadlineAfter(nanosTimeout);
            awaitOrGiveUp(TIMED, deadline);
            return TIMED.nanosUntil(deadline);
        }

        @Override
        public final boolean await(long time, TimeUnit unit) throws InterruptedException {
            return awaitOrGiveUp(TIMED, TIMED.deadlineAfter(unit.toNanos(time)));
        }

        @Override
        @SuppressWarnings("JavaUtilDate") // The interface takes a Date.
        public final boolean awaitUntil(Date deadline) throws InterruptedException {
            long end = deadline.getTime();
            long now = System.currentTimeMillis();
            // If the wall clock is set back meanwhile, this is a spurious wake-up and not a time-out.
            return await(end > now ? end - now : 0, TimeUnit.MILLISECONDS) || System.currentTimeMillis() < end;
        }

        @Override
        public final void signal() {
            requireHeld();
            if (waiters != null) {
                waiters.signal();
            }
        }

        @Override
        public final void signalAll() {
            requireHeld();
            if (waiters != null) {
                waiters.signalAll();
            }
        }

        /** Returns whether any thread awaits this condition. The caller must hold the synchronizer. */
        protected final boolean hasWaiters() {
            requireHeld();
            return waiters != null && waiters.first() != null;
        }

        /** Returns how many threads await this condition. The caller must hold the synchronizer. */
        protected final int getWaitQueueLength() {
            requireHeld();
            return waiters == null ? 0 : waiters.size();
        }

        /** Returns a new collection of the threads that await this condition. The caller must hold the synchronizer. */
        protected final Collection<Thread> getWaitingThreads() {
            requireHeld();
            return waiters == null ? new ArrayList<>() : waiters.threads(waiter -> true);
        }

        @CanIgnoreReturnValue
        private boolean awaitOrGiveUp(WaitMode mode, long deadline) throws InterruptedException {
            throwIfInterrupted();
            WaitResult result = awaitSignal(mode, deadline);
            if (result == WaitResult.FINISHED) {
                return true;
            }
            throwIfInterrupted(); // One may also have come while the thread was getting the lock back.
            result.throwIfInterrupted();
            return false;
        }

        @CanIgnoreReturnValue
        private WaitResult awaitSignal(WaitMode mode, long deadline) {
            requireHeld();
            // For the wait and the reacquire within it, or an overflow could end the wait without the lock.
            StackGuard.reserve();
            ConditionWaiter waiter;
            try {
                if (waiters == null) {
                    waiters = new ConditionQueue(synchronizer(), this);
                }
                waiter = new ConditionWaiter(synchronizer(), getState(), waiters);
            } catch (OutOfMemoryError heapFull) {
                LowMemory.wakeSpuriously(synchronizer(), mode.nanosUntil(deadline));
                // Not a signal, or a caller that starts its time-out afresh after each would never give up.
                return WaitResult.TIMED_OUT;
            }
            return waiters.await(waiter, mode, deadline);
        }

        private void requireHeld() {
            if (!isHeldExclusively()) {
                throw new IllegalMonitorStateException("The current thread does not hold this condition's lock");
            }
        }

        private AbstractQueuedSynchronizer synchronizer() {
            return AbstractQueuedSynchronizer.this;
        }
    }
}
