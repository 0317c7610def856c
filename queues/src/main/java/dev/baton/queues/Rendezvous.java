package dev.baton.queues;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.baton.sync.internal.Backoff;
import dev.baton.sync.internal.Parker;
import dev.baton.sync.internal.StackGuard;
import dev.baton.sync.internal.WaitMode;
import dev.baton.sync.internal.WaitResult;
import dev.baton.sync.internal.Waiter;
import dev.baton.sync.internal.WaiterList;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The threads waiting in a {@link SynchronousQueue}: all producers or all consumers, never both.
 *
 * <p>Both sides run the same code; a consumer is a thread that offers null. A thread matches the first waiter if that is
 * of the other side. Otherwise it joins the list, and only then spins and parks, so that {@code offer} and {@code poll}
 * can match it from the start. A waiter leaves exactly once, matched by a partner or removed by its own thread, which
 * decides the race between a hand-off and a time-out or interrupt.
 */
@SuppressWarnings("GuardedBy") // The checker knows only monitors and Locks.
final class Rendezvous<E> extends WaiterList<Rendezvous<E>.Party> {
    /** A constant, since a lambda that is first linked on a full stack stays broken for good. */
    private static final Predicate<Rendezvous<?>.Party> IS_MATCHED = Rendezvous::isMatched;

    /** What thread dumps show the threads waiting for. */
    private final Object blocker;

    private final boolean fair;

    // One for each side: a thread must be able to spin while the partner that it just matched has yet to stop.
    // Null until needed, and made under the lock.
    private @Nullable Backoff producerBackoff;
    private @Nullable Backoff consumerBackoff;

    Rendezvous(Object blocker, boolean fair) {
        this.blocker = blocker;
        this.fair = fair;
    }

    /** Returns the element that changed hands, or null if no partner is waiting. */
    @Nullable
    E transferNow(@Nullable E offered) {
        Party first = first();
        return first == null || first.isProducer == (offered != null) ? null : matchOrJoin(offered, null);
    }

    /** Returns the element that changed hands, or null on time-out. */
    @CanIgnoreReturnValue
    @Nullable
    E transfer(@Nullable E offered, WaitMode mode, long nanos) throws InterruptedException {
        E handedOver = transferNow(offered);
        if (handedOver != null) {
            return handedOver;
        }
        WaitMode.throwIfInterrupted();
        if (nanos <= 0) {
            return null;
        }
        long deadline = mode.deadlineAfter(nanos);
        StackGuard.reserveForOneStep();
        Party self = new Party(offered);
        handedOver = matchOrJoin(offered, self);
        if (handedOver != null) {
            return handedOver;
        }
        WaitResult result;
        try {
            result = self.await(mode, deadline);
        } catch (RuntimeException | Error failure) {
            // A ForkJoinPool could not start a spare thread. Left in the list, the waiter would swallow a hand-off.
            if (remove(self)) {
                throw failure;
            }
            return self.element;
        }
        if (result != WaitResult.FINISHED && remove(self)) {
            result.throwIfInterrupted();
            return null;
        }
        result.keepInterrupt();
        return self.element;
    }

    /** Returns the element that changed hands. With no partner it returns null, having added {@code self} if given. */
    private @Nullable E matchOrJoin(@Nullable E offered, @Nullable Party self) {
        Party partner;
        E handedOver;
        lock();
        try {
            partner = first();
            if (partner == null || partner.isProducer == (offered != null)) {
                if (self != null) {
                    self.backoff = partner == null || !fair ? backoffOf(self) : null;
                    link(self, /* atFront= */ !fair);
                }
                return null;
            }
            if (partner.mayPark) {
                // Once it is out of the list, nobody else would wake it.
                StackGuard.reserveForOneStep();
            }
            unlink(partner);
            handedOver = offered != null ? offered : partner.element;
            partner.element = handedOver;
            partner.matched = true;
        } finally {
            locked = 0;
        }
        partner.wake();
        return handedOver;
    }

    private static boolean isMatched(Rendezvous<?>.Party party) {
        return party.matched;
    }

    private Backoff backoffOf(Party party) {
        if (party.isProducer) {
            producerBackoff = producerBackoff == null ? new Backoff() : producerBackoff;
            return producerBackoff;
        }
        consumerBackoff = consumerBackoff == null ? new Backoff() : consumerBackoff;
        return consumerBackoff;
    }

    /** One thread's wait for a partner. */
    final class Party extends Waiter {
        private final boolean isProducer;

        /** A producer's element, or what a consumer was given. The write of {@code matched} publishes the latter. */
        private @Nullable E element;

        private volatile boolean matched;

        /** Set under the lock, so a partner that finds it clear matches this waiter before it can park. */
        private boolean mayPark;

        /** Null unless this waiter was next to be served when it joined. */
        private @Nullable Backoff backoff;

        Party(@Nullable E offered) {
            isProducer = offered != null;
            element = offered;
        }

        @Override
        protected boolean tryFinish() {
            return matched;
        }

        @Override
        protected boolean backOff(long limitNanos) {
            if (backoff != null && backoff.<Rendezvous<?>.Party>spinUntil(this, IS_MATCHED, limitNanos)) {
                return true;
            }
            lock();
            mayPark = true;
            locked = 0;
            return false;
        }

        @Override
        protected Object blocker() {
            return blocker;
        }

        @Override
        protected void parkForkJoinWorker() {
            Parker.parkManaged(this);
        }
    }
}
