package dev.baton.queues;

import dev.baton.sync.ReentrantLock;
import java.util.concurrent.atomic.AtomicReferenceFieldUpdater;
import org.jspecify.annotations.Nullable;

/**
 * The threads waiting in a {@link SynchronousQueue}: all producers or all consumers, never both.
 *
 * <p>A waiter leaves the line exactly once, either claimed by a partner or withdrawn by its own thread. That step
 * decides the race between a hand-off and a time-out or interrupt, and it leaves nothing behind to clean up.
 *
 * <p>A lone waiter joins and leaves with one compare-and-set each. A second one moves both into a list under a lock,
 * which stays in use until it is empty.
 */
final class WaitingLine<E> {
    /** Not a {@code VarHandle}, whose first use allocates: a full heap must not keep a waiter from withdrawing. */
    @SuppressWarnings("rawtypes")
    private static final AtomicReferenceFieldUpdater<WaitingLine, Waiter> FRONT =
            AtomicReferenceFieldUpdater.newUpdater(WaitingLine.class, Waiter.class, "front");

    /**
     * The state of the line. In every state but the first, {@code front.isProducer} tells which side waits.
     *
     * <pre>
     * null        nobody waits                     changed by compare-and-set
     * a waiter    it waits alone                   changed by compare-and-set
     * a crowd     the waiters are linked to it     set and cleared only under the lock
     * </pre>
     */
    private volatile @Nullable Waiter<E> front;

    /** The heads of two circular lists, which stand for no thread. A head's {@code next} is served first. */
    private final Waiter<E> producerCrowd = Waiter.listHead(true);

    private final Waiter<E> consumerCrowd = Waiter.listHead(false);

    private final ReentrantLock lock = new ReentrantLock();
    private final boolean fair;

    WaitingLine(boolean fair) {
        this.fair = fair;
    }

    /** Takes the next waiter of the other side out of the line, or returns null if there is none. */
    @Nullable
    Waiter<E> claimPartner(boolean forProducer) {
        while (true) {
            Waiter<E> seen = front;
            if (seen == null || seen.isProducer == forProducer) {
                return null;
            }
            if (isCrowd(seen)) {
                Waiter<E> partner = claimFromCrowd(seen);
                if (partner != null) {
                    return partner;
                }
            } else if (FRONT.compareAndSet(this, seen, null)) {
                return seen;
            }
        }
    }

    /** Adds {@code waiter}, unless the line changed meanwhile: then the caller must look for a partner again. */
    boolean tryJoin(Waiter<E> waiter) {
        Waiter<E> seen = front;
        if (seen == null) {
            return FRONT.compareAndSet(this, null, waiter);
        }
        return seen.isProducer == waiter.isProducer && tryJoinCrowd(waiter);
    }

    /** Whether the next partner is likely to get {@code waiter}, which has just joined. Only a hint. */
    boolean isServedNext(Waiter<E> waiter) {
        return !fair || waiter.previous == null || waiter.previous == crowdOf(waiter);
    }

    /** Takes {@code waiter} out of the line, or returns false if a partner has claimed it. */
    boolean withdraw(Waiter<E> waiter) {
        if (FRONT.compareAndSet(this, waiter, null)) {
            return true;
        }
        lock.lock();
        try {
            if (waiter.next == null) {
                return false;
            }
            leaveCrowd(waiter);
            return true;
        } finally {
            lock.unlock();
        }
    }

    private @Nullable Waiter<E> claimFromCrowd(Waiter<E> crowd) {
        lock.lock();
        try {
            if (front != crowd) {
                return null;
            }
            Waiter<E> first = crowd.following();
            leaveCrowd(first);
            return first;
        } finally {
            lock.unlock();
        }
    }

    private boolean tryJoinCrowd(Waiter<E> waiter) {
        Waiter<E> crowd = crowdOf(waiter);
        lock.lock();
        try {
            Waiter<E> seen = front;
            if (seen != crowd) {
                if (seen == null || seen.isProducer != waiter.isProducer || !FRONT.compareAndSet(this, seen, crowd)) {
                    return false;
                }
                seen.linkBefore(crowd);
            }
            waiter.linkBefore(fair ? crowd : crowd.following());
            return true;
        } finally {
            lock.unlock();
        }
    }

    private void leaveCrowd(Waiter<E> waiter) {
        waiter.unlink();
        Waiter<E> crowd = crowdOf(waiter);
        if (crowd.next == crowd) {
            front = null;
        }
    }

    private Waiter<E> crowdOf(Waiter<E> waiter) {
        return waiter.isProducer ? producerCrowd : consumerCrowd;
    }

    private boolean isCrowd(Waiter<E> waiter) {
        return waiter == crowdOf(waiter);
    }
}
