package dev.baton.executor;

import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * An argument that makes {@code contains} and {@code remove} on Baton's buffered queues search by a rule. It is never
 * stored. Those methods call {@code key.equals(element)} and stop at the first match, so the key's {@code equals} can
 * be the rule, and the last element that it saw is the match.
 */
final class SearchKey implements Runnable {
    private final Object sought;
    private final Predicate<Runnable> matches;

    @Nullable
    Runnable lastSeen;

    private SearchKey(Object sought, Predicate<Runnable> matches) {
        this.sought = sought;
        this.matches = matches;
    }

    /** Matches this very job, and not an equal one. */
    static SearchKey sameAs(Runnable job) {
        return new SearchKey(job, queued -> queued == job);
    }

    /** Matches a job whose task equals this one. */
    static SearchKey holding(Object task) {
        return new SearchKey(task, queued -> Job.holds(queued, task));
    }

    /** A key is a task only in name, since a subclass of the queue may cast it to one. */
    @Override
    public void run() {
        throw new UnsupportedOperationException("A search key is never run");
    }

    @Override
    public boolean equals(@Nullable Object candidate) {
        lastSeen = candidate instanceof Runnable queued ? queued : null;
        return lastSeen != null && matches.test(lastSeen);
    }

    /** A subclass of the queue may look the key up in a hash set of its tasks. */
    @Override
    public int hashCode() {
        return sought.hashCode();
    }
}
