package dev.baton.queues;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import dev.baton.sync.internal.WaitMode;
import java.util.concurrent.atomic.AtomicReferenceFieldUpdater;
import org.jspecify.annotations.Nullable;

/**
 * One end of a two-lock queue: a reentrant lock, and the count of the elements that have passed under it.
 *
 * <p>Both ends obey one rule: <em>an end's count may reach the opposite end's count plus an offset.</em> The offset is
 * the capacity for producers, and 0 for consumers. Counts only grow, so a limit once computed stays safe, and an end
 * reads the opposite count only when it reaches that limit.
 *
 * <p>Unlocking is a store and not a call, because a call may overflow the stack and so leave the queue locked for good:
 *
 * <pre>
 * Object outer = end.lock();
 * try {
 *     ...
 * } finally {
 *     end.owner = outer;
 *     end.afterUnlock();
 * }
 * </pre>
 */
@SuppressWarnings({"serial", "GuardedBy"}) // Never serialized. The checker knows only monitors and Locks.
abstract class End extends EndLayout.Front {
    private static final AtomicReferenceFieldUpdater<End, Object> OWNER =
            AtomicReferenceFieldUpdater.newUpdater(End.class, Object.class, "owner");

    static {
        BriefHold.load();
        BatchWaiter.load();
    }

    /**
     * The thread that holds the lock, or this end itself during a {@link BriefHold}. Storing a thread in an old object
     * costs the collector a memory fence.
     */
    volatile @Nullable Object owner;

    /**
     * The elements that have passed this end. Raised under the lock, after their slots are filled or cleared. Being
     * volatile, it keeps a consumer from finding a slot still empty, and a producer from filling one not yet cleared.
     */
    volatile long count;

    /** The count again, raised in the same statement, since a plain read is faster. Without the lock it is a hint. */
    @GuardedBy("this")
    long plainCount;

    /** What the count may reach, as last computed. Without the lock it is only a hint. */
    @GuardedBy("this")
    private long limit;

    /** With {@link #index}, the next slot to fill or clear. {@link Storage} moves both. */
    @GuardedBy("this")
    @Nullable
    Object[] segment;

    @GuardedBy("this")
    int index;

    /**
     * How many calls are running a user's code, and will then look for their elements by {@linkplain Tickets ticket}. They
     * issue none, since as a rule nothing moves meanwhile: a removal that finds such a call does it for them. A
     * stack overflow can leave this too high, which only makes removals slower.
     */
    @GuardedBy("this")
    int ticketHolders;

    /**
     * Whether the first in line may have parked since the last wake-up. It keeps brief holds out, so that the next holder
     * makes up for a wake-up that overflowed the stack. Plain, since nothing else depends on it.
     */
    private boolean owesWakeUp;

    final boolean fair;
    private volatile int offset;
    private volatile boolean offsetEverChanged;
    End opposite = this;

    /** What this end's threads wait for. */
    EndCondition condition;

    /** What the opposite end waits for, and this end makes true. */
    EndCondition oppositeCondition;

    /** Null unless this end's threads are a pool's workers. Plain: a wait is correct either way. */
    @Nullable
    Pace poolPace;

    @SuppressWarnings("NullAway.Init") // Connecting completes an end.
    End(int offset, boolean fair, @Nullable Object[] segment) {
        this.offset = offset;
        this.fair = fair;
        this.segment = segment;
    }

    final void connectTo(End other) {
        opposite = other;
        condition = fair ? new FairCondition(this) : new UnfairCondition(this);
        other.oppositeCondition = condition;
    }

    /** If so, its waiters need no order. */
    final boolean servesAPool() {
        return poolPace != null;
    }

    // Counting.

    /** Returns whether one element may pass now. Needs the lock. */
    final boolean isReady() {
        return isWithinLimit() || available() > 0;
    }

    /** Returns whether the opposite count, as last read, lets one more element pass. */
    private boolean isWithinLimit() {
        return plainCount < limit;
    }

    /** Returns how many elements may pass now, which is 0 or less if none. Needs the lock. */
    final long available() {
        limit = currentLimit();
        return limit - plainCount;
    }

    /** Like {@link #available}, with no lock. Its own count comes first, so "none" was true at the second read. */
    final long availableInSight() {
        long passed = count;
        return currentLimit() - passed;
    }

    /** Like {@link #isReady}, with no lock. */
    final boolean canPass() {
        return availableInSight() > 0;
    }

    /** Like {@link #canPass}, but it counts the element of a brief hold at the opposite end, which may signal nobody. */
    final boolean maySoonPass() {
        // Before the count, or the hold could end between the two reads and be seen by neither.
        int onItsWay = opposite.isHeldBriefly() ? 1 : 0;
        return availableInSight() + onItsWay > 0;
    }

    /** Like {@link #availableInSight}, but while the last limit is not reached it reads nothing more and says "plenty". */
    final long availableAtAGlance() {
        return isWithinLimit() ? Long.MAX_VALUE : availableInSight();
    }

    /** If not, the offset is a third value in a look without the lock, and "none" may never have been true. */
    final boolean hasFixedOffset() {
        return !offsetEverChanged;
    }

    final long currentLimit() {
        return opposite.count + offset;
    }

    final int offset() {
        return offset;
    }

    final int capacity() {
        return offset > 0 ? offset : opposite.offset;
    }

    /** Needs the lock. */
    final void setOffset(int newOffset) {
        offsetEverChanged = true;
        offset = newOffset;
        limit = currentLimit();
    }

    // Locking.

    /**
     * Locks in order to pass elements.
     *
     * @return the owner to put back: null, unless this is a re-entry
     */
    final @Nullable Object lock() {
        oppositeCondition.prepareToSignal(Integer.MAX_VALUE);
        return lockWithoutReserve();
    }

    /** Like {@link #lock}, unless interrupted. */
    final @Nullable Object lockInterruptibly() throws InterruptedException {
        WaitMode.throwIfInterrupted();
        oppositeCondition.prepareToSignal(Integer.MAX_VALUE);
        if (tryLock()) {
            return null;
        }
        if (isHeldExclusively()) {
            return owner;
        }
        acquireInterruptibly(1);
        return null;
    }

    /** Like {@link #lock}, but it reserves no stack to signal with. */
    final @Nullable Object lockWithoutReserve() {
        if (tryLock()) {
            return null;
        }
        if (isHeldExclusively()) {
            return owner;
        }
        acquire(1);
        return null;
    }

    /** Wakes a thread that is queued for the lock. If this overflows the stack, the next call does it. */
    final void afterUnlock() {
        if (getExclusiveOwnerThread() == Thread.currentThread() && !isHeldExclusively()) {
            setExclusiveOwnerThread(null);
        }
        if (owesWakeUp) {
            owesWakeUp = false;
        }
        try {
            releaseShared(0);
        } catch (StackOverflowError overflow) {
            owesWakeUp = true;
            throw overflow;
        }
    }

    /** Names the owner before a user's code runs, for thread dumps and the JVM's deadlock detector. */
    final void showOwner() {
        setExclusiveOwnerThread(Thread.currentThread());
    }

    final boolean tryLockBriefly() {
        return !owesWakeUp && OWNER.compareAndSet(this, null, this);
    }

    final boolean isHeldBriefly() {
        return owner == this;
    }

    final boolean tryLock() {
        return !(fair && hasQueuedPredecessors()) && OWNER.compareAndSet(this, null, Thread.currentThread());
    }

    // The rule, by which the synchronizer queues threads for the lock and lets a condition release it.

    @Override
    protected final boolean tryAcquire(int unused) {
        if (!tryLock() && (fair || !lockAfterCollision())) {
            return false;
        }
        try {
            showOwner();
        } catch (StackOverflowError onlyAHint) {
            // The caller has the lock, and must learn of that.
        }
        return true;
    }

    /**
     * A brief hold wakes nobody in this line, so the first in line must not park behind one. A newcomer may. But unless
     * elements are passing quickly without it, it first spins until the hold ends, since parking could leave its processor idle.
     */
    private boolean lockAfterCollision() {
        UnfairCondition unfair = (UnfairCondition) condition;
        boolean wasBrief = !(owner instanceof Thread);
        if (getFirstQueuedThread() != Thread.currentThread()) {
            return wasBrief && !unfair.isHolderAdvancing() && !BriefHold.isStalled(this) && tryLock();
        }
        if (wasBrief) {
            unfair.letHolderAdvance();
        }
        boolean locked = BriefHold.outwaitAndLock(this);
        owesWakeUp = !locked;
        return locked;
    }

    @Override
    protected final boolean tryRelease(int unused) {
        setExclusiveOwnerThread(null);
        owner = null;
        return true;
    }

    /** Releases nothing: {@link #afterUnlock} wants only the wake-up that follows a release. */
    @Override
    protected final boolean tryReleaseShared(int unused) {
        return true;
    }

    @Override
    protected final boolean isHeldExclusively() {
        return owner == Thread.currentThread();
    }
}
