package dev.baton.executor;

import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A key that makes {@code contains} and {@code remove} on Baton's buffered queues search by a rule. It is never stored. */
final class Search implements Runnable {
    private final Predicate<Runnable> wanted;

    /** After a successful search, the match. */
    @Nullable
    Runnable lastSeen;

    Search(Predicate<Runnable> wanted) {
        this.wanted = wanted;
    }

    /** A key is a task only in name, since a subclass of the queue may cast it to one. */
    @Override
    public void run() {
        throw new UnsupportedOperationException("A search key is never run");
    }

    @Override
    public boolean equals(@Nullable Object candidate) {
        lastSeen = candidate instanceof Runnable queued ? queued : null;
        return lastSeen != null && wanted.test(lastSeen);
    }

    @Override
    public int hashCode() {
        return 0;
    }
}
