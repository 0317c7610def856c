package dev.baton.executor.internal.monitor;

import dev.baton.executor.Labelled;
import org.jspecify.annotations.Nullable;

/** Names what the user handed to a pool. */
public final class TaskNames {
    private static final String LAMBDA = "$$Lambda";

    private TaskNames() {}

    public static String of(Object source) {
        String label = labelOf(source);
        if (label != null) {
            return label;
        }
        // What follows in the name of a lambda's class differs from run to run.
        String name = source.getClass().getName();
        int lambda = name.indexOf(LAMBDA);
        return lambda < 0 ? name : name.substring(0, lambda + LAMBDA.length());
    }

    /** Monitoring must not fail, or fail a task, because a label does. */
    public static @Nullable String labelOf(Object source) {
        try {
            return source instanceof Labelled labelled ? labelled.label() : null;
        } catch (RuntimeException broken) {
            return null;
        }
    }
}
