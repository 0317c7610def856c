package dev.baton.sync;

import java.util.concurrent.atomic.AtomicReferenceFieldUpdater;
import org.jspecify.annotations.Nullable;

/**
 * What a waiter can stand behind: another {@link Waiter}, or the {@link WaitQueue} itself.
 *
 * <p>This package uses field updaters because a {@code VarHandle} allocates on the first call from each site, and a
 * wake-up must not fail half-way on a full heap.
 */
abstract class Link {
    private static final AtomicReferenceFieldUpdater<Link, Waiter> NEXT =
            AtomicReferenceFieldUpdater.newUpdater(Link.class, Waiter.class, "next");

    /** A later waiter. Any waiters that this link skips have left. */
    volatile @Nullable Waiter next;

    final boolean compareAndSetNext(@Nullable Waiter expected, Waiter replacement) {
        return NEXT.compareAndSet(this, expected, replacement);
    }
}
