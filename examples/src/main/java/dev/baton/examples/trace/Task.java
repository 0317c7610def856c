package dev.baton.examples.trace;

import java.util.Objects;
import jdk.jfr.consumer.RecordedClass;
import jdk.jfr.consumer.RecordedEvent;
import org.jspecify.annotations.Nullable;

/**
 * The task that an event is about.
 *
 * @param name its label, or else its class
 * @param id its identity hash code, or 0 if that was not recorded
 * @param turn whether it is a turn of a keyed lane, which runs other tasks and is named after one of them
 */
record Task(String name, int id, boolean turn) {
    private static final Task UNNAMED = new Task("a task", 0, false);
    private static final String LAMBDA = "$$Lambda";

    /** Recordings of version 0.1 have only the class, and none for a task that is being queued. */
    static Task of(RecordedEvent event) {
        if (!event.hasField("taskClass")) {
            return UNNAMED;
        }
        String className = nameOf(event.getClass("taskClass"));
        if (!event.hasField("turn")) {
            return new Task(className, 0, false);
        }
        String name = Objects.requireNonNullElse(event.getString("taskLabel"), className);
        return new Task(name, event.getInt("taskId"), event.getBoolean("turn"));
    }

    static String nameOf(@Nullable RecordedClass type) {
        if (type == null) {
            return UNNAMED.name;
        }
        // What follows in the name of a lambda's class differs from run to run.
        String name = type.getName();
        int lambda = name.indexOf(LAMBDA);
        return lambda < 0 ? name : name.substring(0, lambda + LAMBDA.length());
    }

    /** Whether this is a side of {@code forkJoin}, which is offered to thieves without an event. */
    boolean isFork() {
        return name.startsWith("dev.baton.executor.ForkJoin$");
    }

    String title() {
        return turn ? "the lane of " + name : name;
    }
}
