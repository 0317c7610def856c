package dev.baton.examples.lab;

import java.io.PrintWriter;
import java.time.Duration;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A scenario that is written once and run on both implementations.
 *
 * @param name what the command line calls it
 * @param title the question that it answers
 * @param sizes the pool sizes that the scenario finds in {@link Lab#sizes}, or null if it has its own
 * @param scenario the code, which reports through {@link Lab#observe}
 * @param explanation why it goes that way; the only part of the narration that is not observed
 */
public record Experiment(
        String name, String title, @Nullable Sizes sizes, Scenario scenario, String explanation) {
    /** How long a narration waits for something that may never happen. */
    private static final Duration PATIENCE = Duration.ofSeconds(1);

    /** Code that gets its locks, queues and pools from a lab, and so does not know whose they are. */
    public interface Scenario {
        void run(Lab lab) throws Exception;
    }

    /** An experiment whose sizes cannot be changed. */
    public Experiment(String name, String title, Scenario scenario, String explanation) {
        this(name, title, null, scenario, explanation);
    }

    public Experiment withSizes(Sizes other) {
        return new Experiment(name, title, other, scenario, explanation);
    }

    /** Runs the scenario, and returns its observations in the order in which they were made. */
    public Map<String, String> run(Implementation implementation, Duration patience) throws Exception {
        try (Lab lab = new Lab(implementation, patience, sizes)) {
            scenario.run(lab);
            return lab.observations();
        }
    }

    /** Runs the scenario on both implementations, and prints the observations side by side. */
    public void narrate(PrintWriter out) throws Exception {
        narrate(out, () -> {});
    }

    /** Like {@link #narrate(PrintWriter)}, and calls {@code beforeResult} between each subject and what was seen. */
    public void narrate(PrintWriter out, Runnable beforeResult) throws Exception {
        out.printf("%s: %s%n%n", name, title).flush();
        Map<String, String> jdk = run(Implementation.JDK, PATIENCE);
        Map<String, String> baton = run(Implementation.BATON, PATIENCE);

        Set<String> subjects = new LinkedHashSet<>(jdk.keySet());
        subjects.addAll(baton.keySet());
        for (String subject : subjects) {
            String onJdk = jdk.getOrDefault(subject, "no such feature");
            String onBaton = baton.getOrDefault(subject, "no such feature");
            out.printf("  %s%n", subject);
            beforeResult.run();
            if (onJdk.equals(onBaton)) {
                out.printf("      both   %s%n", onJdk);
            } else {
                out.printf("      JDK    %s%n      Baton  %s%n", onJdk, onBaton);
            }
        }
        out.printf("%n%s%n", explanation.indent(2)).flush();
    }
}
