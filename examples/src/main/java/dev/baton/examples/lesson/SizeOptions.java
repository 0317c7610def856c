package dev.baton.examples.lesson;

import static java.util.Objects.requireNonNullElse;

import dev.baton.examples.lab.Sizes;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;

/** The pool sizes that the reader asks for. */
final class SizeOptions {
    /** A lesson starts a thread or prints a line for each, so more would teach nothing. */
    private static final int LARGEST = 100;

    @Option(names = "--core", paramLabel = "N", description = "The pool's core size.")
    private @Nullable Integer core;

    @Option(names = "--maximum", paramLabel = "N", description = "The pool's maximum size.")
    private @Nullable Integer maximum;

    @Option(names = "--queue", paramLabel = "N", description = "The queue's capacity. 0 means a SynchronousQueue.")
    private @Nullable Integer queue;

    boolean given() {
        return core != null || maximum != null || queue != null;
    }

    void validate(CommandLine command) {
        requireWithin(command, "--core", core, 0);
        requireWithin(command, "--maximum", maximum, Math.max(1, requireNonNullElse(core, 0)));
        requireWithin(command, "--queue", queue, 0);
    }

    /** Fills in what was not asked for from {@code usual}, keeping the core size within the maximum. */
    Sizes over(Sizes usual) {
        int most = requireNonNullElse(maximum, Math.max(usual.maximum(), requireNonNullElse(core, 0)));
        return new Sizes(
                requireNonNullElse(core, Math.min(usual.core(), most)), most, requireNonNullElse(queue, usual.queue()));
    }

    private static void requireWithin(CommandLine command, String option, @Nullable Integer value, int least) {
        if (value != null && (value < least || value > LARGEST)) {
            throw new ParameterException(
                    command, "%s must be from %d to %d, but was %d".formatted(option, least, LARGEST, value));
        }
    }
}
