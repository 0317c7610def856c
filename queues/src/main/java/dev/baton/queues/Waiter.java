package dev.baton.queues;

import static java.util.Objects.requireNonNull;

import dev.baton.sync.internal.Parker;
import dev.baton.sync.internal.WaitMode;
import java.util.concurrent.ForkJoinPool;
import org.jspecify.annotations.Nullable;

/**
 * One thread's wait for a partner in a {@link SynchronousQueue}.
 *
 * <p>No wake-up is lost: the waiting thread writes {@code sleeper} and then reads {@code matched}; its partner writes
 * {@code matched} and then reads {@code sleeper}. Both are volatile, so at least one sees the other's write.
 */
final class Waiter<E> implements ForkJoinPool.ManagedBlocker {
    final boolean isProducer;

    /** Neighbours in a crowded {@link WaitingLine}, guarded by its lock. Both are null outside it. */
    @Nullable
    Waiter<E> previous;

    @Nullable
    Waiter<E> next;

    /** What thread dumps show the thread waiting for. */
    private final Object blocker;

    /** A producer's element, or what a consumer was given. The write of {@code matched} publishes the latter. */
    private @Nullable E element;

    private volatile boolean matched;

    /** Null while the thread only spins, which spares its partner the unpark. */
    private volatile @Nullable Thread sleeper;

    /** Creates a producer of {@code element}, or a consumer if that is null. */
    Waiter(@Nullable E element, Object blocker) {
        this(element != null, blocker);
        this.element = element;
    }

    private Waiter(boolean isProducer, Object blocker) {
        this.isProducer = isProducer;
        this.blocker = blocker;
    }

    /** Creates the head of an empty circular list. No thread waits on it. */
    static <E> Waiter<E> listHead(boolean ofProducers) {
        Waiter<E> head = new Waiter<>(ofProducers, Waiter.class);
        head.previous = head;
        head.next = head;
        return head;
    }

    /** The next in the list, which this waiter must be in. */
    Waiter<E> following() {
        return requireNonNull(next);
    }

    void linkBefore(Waiter<E> successor) {
        Waiter<E> predecessor = requireNonNull(successor.previous);
        previous = predecessor;
        next = successor;
        predecessor.next = this;
        successor.previous = this;
    }

    void unlink() {
        requireNonNull(previous).next = next;
        following().previous = previous;
        previous = null;
        next = null;
    }

    /**
     * Ends the wait. Only the partner that took this waiter out of the line may call it.
     *
     * @param offered the partner's element, or null if the partner is a consumer
     * @return the element that changed hands
     */
    @Nullable
    E match(@Nullable E offered) {
        if (!isProducer) {
            element = offered;
        }
        E handedOver = element;
        matched = true;
        Parker.unpark(sleeper);
        return handedOver;
    }

    boolean isMatched() {
        return matched;
    }

    /** The element that changed hands, once matched. */
    @Nullable
    E element() {
        return element;
    }

    /** Parks until matched or out of patience. During an untimed wait a {@code ForkJoinPool} may start a spare. */
    void await(WaitMode mode, long deadline) {
        if (mode == WaitMode.TIMED) {
            park(mode, deadline);
            return;
        }
        try {
            ForkJoinPool.managedBlock(this);
        } catch (InterruptedException poolIsStopping) {
            Thread.currentThread().interrupt();
        }
    }

    /** Parks until matched or out of patience. Keeps the interrupt status. */
    void park(WaitMode mode, long deadline) {
        sleeper = Thread.currentThread();
        boolean interrupted = false;
        while (!matched && !mode.mustGiveUp(deadline)) {
            Parker.park(blocker, mode, deadline);
            interrupted |= mode.deferInterrupt();
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }

    @Override
    public boolean isReleasable() {
        return matched;
    }

    @Override
    public boolean block() {
        park(WaitMode.INTERRUPTIBLE, 0);
        return true;
    }
}
