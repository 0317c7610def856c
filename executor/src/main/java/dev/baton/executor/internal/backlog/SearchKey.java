package dev.baton.executor.internal.backlog;

import dev.baton.queues.internal.AnyMatch;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * An argument that makes a queue's {@code remove} search by a rule. It is never stored. A search calls {@code
 * key.equals(element)} and stops at the first match, so {@code equals} can be the rule, and can note the match.
 */
final class SearchKey extends AnyMatch {
    private final Predicate<Runnable> rule;

    @Nullable
    Runnable match;

    SearchKey(Predicate<Runnable> rule) {
        this.rule = rule;
    }

    @Override
    @SuppressWarnings("EqualsUnsafeCast") // The queue holds only jobs.
    public boolean equals(@Nullable Object candidate) {
        if (candidate == null || !rule.test((Runnable) candidate)) {
            return false;
        }
        match = (Runnable) candidate;
        return true;
    }

    @Override
    public int hashCode() {
        return 0;
    }
}
