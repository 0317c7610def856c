package dev.baton.executor;

import java.lang.ref.WeakReference;
import org.jspecify.annotations.Nullable;

/**
 * How a future stands with a pool. A future holds one of these, and that is all that it knows of pools.
 *
 * <p>It also makes the count of cancellations exact. A canceller, a worker, a sweep and a shutdown may all come to the
 * same future, and whichever first replaces an owner that is not {@linkplain #isCounted counted} is the one to count.
 */
final class FutureOwner {
    enum Standing {
        /** Made by {@code newTaskFor}. It may reach {@code execute} only inside somebody's wrapper. */
        CREATED,
        ACCEPTED,
        /** Accepted, and being run by a worker that waits for it. */
        INLINE,
        REFUSED,
        /** Counted as cancelled, and still taking up room in the backlog. */
        SWEEPABLE,
        /** Counted as cancelled, and as one of the pool's completed tasks. */
        SWEPT,
        COUNTED
    }

    static final FutureOwner SWEEPABLE = new FutureOwner(Standing.SWEEPABLE, null, null);
    static final FutureOwner SWEPT = new FutureOwner(Standing.SWEPT, null, null);
    static final FutureOwner COUNTED = new FutureOwner(Standing.COUNTED, null, null);

    final Standing standing;

    /** Why the pool dropped the future, if it did. */
    final @Nullable String reason;

    /** Weak, so that a future that is kept for its result does not keep its pool. */
    private final @Nullable WeakReference<OwnedFutures> link;

    FutureOwner(Standing standing, @Nullable WeakReference<OwnedFutures> link, @Nullable String reason) {
        this.standing = standing;
        this.link = link;
        this.reason = reason;
    }

    boolean isCounted() {
        return link == null;
    }

    @Nullable
    OwnedFutures pool() {
        return link == null ? null : link.get();
    }
}
