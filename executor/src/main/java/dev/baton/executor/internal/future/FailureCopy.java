package dev.baton.executor.internal.future;

import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Prints as an exception does, with its causes, but keeps none of the user's objects or classes alive. */
@SuppressWarnings({"serial", "OverrideThrowableToString"})
final class FailureCopy extends Exception {
    private final String description;

    private FailureCopy(Throwable original, @Nullable Throwable cause) {
        super(original.getMessage(), cause);
        description = original.toString();
        setStackTrace(original.getStackTrace());
    }

    static FailureCopy of(Throwable original) {
        try {
            return of(original, Collections.newSetFromMap(new IdentityHashMap<>()));
        } catch (RuntimeException | StackOverflowError cannotDescribeItself) {
            return new FailureCopy(new Exception(original.getClass().getName()), null);
        }
    }

    private static FailureCopy of(Throwable original, Set<Throwable> seen) {
        seen.add(original);
        Throwable cause = original.getCause();
        FailureCopy copy = new FailureCopy(original, cause == null || seen.contains(cause) ? null : of(cause, seen));
        for (Throwable suppressed : original.getSuppressed()) {
            if (!seen.contains(suppressed)) {
                copy.addSuppressed(of(suppressed, seen));
            }
        }
        return copy;
    }

    @Override
    public String toString() {
        return description;
    }
}
