package dev.baton.sync;

import static dev.baton.sync.internal.WaitMode.INTERRUPTIBLE;
import static dev.baton.sync.internal.WaitMode.TIMED;
import static dev.baton.sync.internal.WaitMode.UNINTERRUPTIBLE;
import static dev.baton.sync.internal.WaitMode.throwIfInterrupted;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.baton.sync.internal.Backoff;
import dev.baton.sync.internal.Parker;
import dev.baton.sync.internal.WaitMode;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.Serializable;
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
 * {@link #hasQueuedPredecessors}. Within the queue only the first waiter tries.
 *
 * <h2>Why no wake-up is lost</h2>
 *
 * <pre>
 * waiter:    ask for a wake-up;   try the state;              park if that failed
 * releaser:  change the state;    read the waiter's request;  unpark if it asked
 * </pre>
 *
 * <p>Each writes one volatile and then reads the other's, so at least one sees the other's write: the waiter acquires,
 * or the releaser unparks. An unpark that comes before the park makes the park return at once. A waiter that gives up
 * may have absorbed a wake-up, so it wakes the next one. So does a waiter that acquires in shared mode, because the
 * next may be able to share; and one that acquires without becoming the owner, because then another thread may
 * already have released again.
 *
 * <p>The serialized form holds the state alone.
 */
public abstract class AbstractQueuedSynchronizer extends AbstractOwnableSynchronizer implements Serializable {
    private static final long serialVersionUID = 1;

    /** How often the first waiter may wake and lose before it counts as starving. */
    static final int LOSSES_BEFORE_STARVING = 16;

    private static final boolean SHARED = true;
    private static final boolean EXCLUSIVE = false;
    private static final long FULL_HEAP_PAUSE_NANOS = 1_000_000;
    private static final Predicate<Waiter> TAKES_TURN = AbstractQueuedSynchronizer::tryTakeTurn;
    private static final AtomicIntegerFieldUpdater<AbstractQueuedSynchronizer> STATE =
            AtomicIntegerFieldUpdater.newUpdater(AbstractQueuedSynchronizer.class, "state");
    private static final AtomicReferenceFieldUpdater<AbstractQueuedSynchronizer, WaitingRoom> ROOM =
            AtomicReferenceFieldUpdater.newUpdater(AbstractQueuedSynchronizer.class, WaitingRoom.class, "room");

    static {
        // Loads what a wait needs now, since the first wait may come when the heap is full.
        TIMED.mustGiveUp(TIMED.deadlineAfter(0));
        Waiter.load();
        new WaitingRoom(new Backoff(), null).wakeFirst();
    }

    /** Whatever the subclass makes it mean. */
    private volatile int state;

    /** Written by the first waiter alone. Plain: a stale read costs that waiter one more loss, or a newcomer a check. */
    private transient boolean starving;

    /**
     * Null until a thread first has to wait, which keeps most synchronizers to one small object. Volatile and set before
     * anybody asks for a wake-up, so a releaser that finds null has missed no request.
     */
    private transient volatile @Nullable WaitingRoom room;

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
            queueAndWait(EXCLUSIVE, argument, UNINTERRUPTIBLE, 0);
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
            queueAndWait(SHARED, argument, UNINTERRUPTIBLE, 0);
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
        if (queueAndWait(shared, argument, mode, mode.deadlineAfter(nanos))) {
            return true;
        }
        throwIfInterrupted();
        return false;
    }

    @CanIgnoreReturnValue
    private boolean queueAndWait(boolean shared, int argument, WaitMode mode, long deadline) {
        Waiter waiter;
        try {
            waiter = new Waiter(this, Thread.currentThread(), shared, argument);
        } catch (OutOfMemoryError heapFull) {
            return pollWithoutQueueing(shared, argument, mode, deadline);
        }
        waiter.room.join(waiter);
        return waitInQueue(waiter, mode, deadline);
    }

    /**
     * Waits until a waiter that has joined the queue acquires, or its patience runs out. However this ends, the waiter
     * has left the queue, and an interrupt is in the thread's status.
     */
    final boolean waitInQueue(Waiter waiter, WaitMode mode, long deadline) {
        WaitingRoom waiters = waiter.room;
        boolean acquired = false;
        boolean interrupted = false;
        int losses = 0;
        try {
            // Two laps to a park: the first asks for a wake-up, the second tries the state once more and parks.
            while (!tryTakeTurn(waiter)) {
                if (mode.mustGiveUp(deadline)) {
                    return false;
                }
                if (waiter.wantsWakeUp()) {
                    Parker.park(this, mode, deadline);
                    interrupted |= mode.deferInterrupt();
                    continue;
                }
                // Newly queued, or woken and beaten to the state by a newcomer.
                losses = countLoss(waiter, losses);
                if (waiters.isNearFront(waiter)
                        && waiters.standBackThenSpin(waiter, TAKES_TURN, mode.nanosUntil(deadline))) {
                    break;
                }
                waiter.requestWakeUp();
            }
            acquired = true;
            return true;
        } finally {
            if (losses == LOSSES_BEFORE_STARVING) {
                starving = false;
            }
            waiters.leave(waiter);
            if (!acquired || waiter.shared || getExclusiveOwnerThread() != Thread.currentThread()) {
                waiters.wakeFirst();
            }
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    /** Spins without a place in the queue, if a barging rule allows that, and returns whether it acquired. */
    final <T> boolean spinBeforeQueueing(T subject, Predicate<T> acquires, long limitNanos) {
        WaitingRoom waiters;
        try {
            waiters = openRoom();
        } catch (OutOfMemoryError heapFull) {
            return false;
        }
        return waiters.spinBeforeQueueing(subject, acquires, limitNanos);
    }

    private void wakeAfterRelease() {
        WaitingRoom waiters = room;
        if (waiters != null) {
            waiters.noteRelease();
        }
    }

    private int countLoss(Waiter waiter, int losses) {
        if (losses == LOSSES_BEFORE_STARVING || waiter.room.first() != waiter) {
            return losses;
        }
        if (losses + 1 == LOSSES_BEFORE_STARVING) {
            starving = true;
        }
        return losses + 1;
    }

    private static boolean tryTakeTurn(Waiter waiter) {
        return waiter.room.first() == waiter && waiter.synchronizer.tryRule(waiter.shared, waiter.argument);
    }

    private boolean tryRule(boolean shared, int argument) {
        return shared ? tryAcquireShared(argument) >= 0 : tryAcquire(argument);
    }

    /** With no memory for a waiter, polls: the caller may need this lock to finish a hand-over, so must not fail. */
    private boolean pollWithoutQueueing(boolean shared, int argument, WaitMode mode, long deadline) {
        boolean interrupted = false;
        try {
            while (!tryRule(shared, argument)) {
                if (mode.mustGiveUp(deadline)) {
                    return false;
                }
                Parker.parkNanos(this, FULL_HEAP_PAUSE_NANOS);
                interrupted |= mode.deferInterrupt();
            }
            return true;
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    // Inspection. Threads come and go meanwhile, so the answers are estimates.

    /** Returns whether any thread is waiting to acquire. */
    public final boolean hasQueuedThreads() {
        return waiters().first() != null;
    }

    /** Returns whether any thread has ever had to queue. */
    public final boolean hasContended() {
        return waiters().hasEverBeenJoined();
    }

    /** Returns the thread that has waited longest, or null if none waits. */
    public final @Nullable Thread getFirstQueuedThread() {
        return waiters().firstThread();
    }

    /** Returns whether the thread is waiting to acquire. */
    public final boolean isQueued(Thread thread) {
        Objects.requireNonNull(thread, "thread is null");
        return getQueuedThreads().contains(thread);
    }

    /** Returns whether another thread has waited longer than the current one. A fair rule refuses when it has. */
    public final boolean hasQueuedPredecessors() {
        Thread first = waiters().firstThread();
        return first != null && first != Thread.currentThread();
    }

    /** Returns how many threads are waiting to acquire. */
    public final int getQueueLength() {
        return getQueuedThreads().size();
    }

    /** Returns a new collection of the threads that are waiting to acquire. */
    public final Collection<Thread> getQueuedThreads() {
        return waiters().threads(waiter -> true);
    }

    /** Returns a new collection of the threads that are waiting in exclusive mode. */
    public final Collection<Thread> getExclusiveQueuedThreads() {
        return waiters().threads(waiter -> !waiter.shared);
    }

    /** Returns a new collection of the threads that are waiting in shared mode. */
    public final Collection<Thread> getSharedQueuedThreads() {
        return waiters().threads(waiter -> waiter.shared);
    }

    /** Returns whether the condition belongs to this synchronizer. */
    public final boolean owns(ConditionObject condition) {
        return Objects.requireNonNull(condition, "condition is null").synchronizer() == this;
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
        Objects.requireNonNull(condition, "condition is null");
        if (condition instanceof ConditionObject candidate && owns(candidate)) {
            return candidate;
        }
        throw new IllegalArgumentException("condition belongs to another lock: " + condition);
    }

    final boolean isFirstWaiterExclusive() {
        Waiter first = waiters().first();
        return first != null && !first.shared;
    }

    /** Returns whether the first waiter has lost so often that a barging rule should turn fair for a while. */
    final boolean isFirstWaiterStarving() {
        return starving;
    }

    /** Returns the queue, for looking at. */
    private WaitQueue waiters() {
        WaitingRoom opened = room;
        return opened != null ? opened : WaitingRoom.NOBODY;
    }

    /** Returns the room, for waiting in. Only the first call allocates. */
    final WaitingRoom openRoom() {
        if (room == null) {
            ROOM.compareAndSet(this, null, newRoom());
        }
        return Objects.requireNonNull(room);
    }

    WaitingRoom newRoom() {
        return new WaitingRoom(new Backoff(), new Backoff());
    }

    /**
     * A condition of a synchronizer that is held exclusively. To wait, it releases the whole state with
     * {@link #release}, and later acquires the same. Waiters are signalled in the order they came. An interrupt that
     * follows the signal does not throw, but stays in the thread's status. A deserialized condition has no waiters.
     */
    @SuppressWarnings("WaitNotInLoop") // The loop is the caller's.
    public class ConditionObject implements Condition, Serializable {
        private static final long serialVersionUID = 1;

        private transient ConditionQueue queue = new ConditionQueue(synchronizer(), this);

        /** Makes a condition with no waiters. */
        public ConditionObject() {}

        @Override
        public final void await() throws InterruptedException {
            awaitOrGiveUp(INTERRUPTIBLE, 0);
        }

        @Override
        public final void awaitUninterruptibly() {
            queue.await(UNINTERRUPTIBLE, 0);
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
            queue.signal();
        }

        @Override
        public final void signalAll() {
            queue.signalAll();
        }

        /** Returns whether any thread awaits this condition. The caller must hold the synchronizer. */
        protected final boolean hasWaiters() {
            return queue.hasWaiters();
        }

        /** Returns how many threads await this condition. The caller must hold the synchronizer. */
        protected final int getWaitQueueLength() {
            return queue.threads().size();
        }

        /** Returns a new collection of the threads that await this condition. The caller must hold the synchronizer. */
        protected final Collection<Thread> getWaitingThreads() {
            return queue.threads();
        }

        @CanIgnoreReturnValue
        private boolean awaitOrGiveUp(WaitMode mode, long deadline) throws InterruptedException {
            throwIfInterrupted();
            if (queue.await(mode, deadline)) {
                return true;
            }
            throwIfInterrupted();
            return false;
        }

        private AbstractQueuedSynchronizer synchronizer() {
            return AbstractQueuedSynchronizer.this;
        }

        private void readObject(ObjectInputStream stream) throws IOException, ClassNotFoundException {
            stream.defaultReadObject();
            queue = new ConditionQueue(synchronizer(), this);
        }
    }
}
