package dev.baton.examples.trace;

import dev.baton.examples.page.HtmlPage;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** Draws a pool at work on one HTML page, from a run of its own or from a user's recording. */
@Command(
        name = "trace",
        description = "Draw a pool at work on one HTML page: run one, or read a Flight Recorder file.",
        sortOptions = false,
        abbreviateSynopsis = true,
        showDefaultValues = true)
@SuppressWarnings("NullAway.Init") // picocli injects the specification.
public final class TraceCommand implements Callable<Integer> {
    @Spec
    CommandSpec specification;

    @Option(
            names = {"-o", "--output"},
            paramLabel = "FILE",
            description = "The page to write.")
    Path output = Path.of("trace.html");

    @Option(names = "--recording", paramLabel = "FILE", description = "Draw this .jfr file instead of running a pool.")
    @Nullable
    Path recording;

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            description = "Show this help and exit.")
    boolean help;

    @ArgGroup(validate = false, heading = "%nThe pool to run and its load (times in milliseconds):%n")
    Scenario scenario = new Scenario();

    /** What the page is given. */
    record Page(String source, boolean eventsLost, List<PoolTrace> pools) {}

    @Override
    public Integer call() throws IOException, InterruptedException {
        if (Files.isDirectory(output)) {
            throw usage("--output " + output + " is a directory");
        }
        Page page = recording == null ? runScenario() : readRecording(recording);
        try {
            HtmlPage.write(output, TraceCommand.class, "trace.html", "Baton trace", page);
        } catch (IOException problem) {
            throw usage("cannot write --output " + output + ": " + problem);
        }

        PrintWriter out = specification.commandLine().getOut();
        page.pools().forEach(pool -> out.println(pool.summary()));
        if (page.eventsLost()) {
            out.println("Flight Recorder could not keep up and dropped events, so the picture has gaps.");
        }
        out.println("Wrote " + output);
        return ExitCode.OK;
    }

    private Page runScenario() throws IOException, InterruptedException {
        try {
            scenario.validate();
        } catch (IllegalArgumentException problem) {
            throw usage(String.valueOf(problem.getMessage()));
        }
        Path file = Files.createTempFile("baton-trace", ".jfr");
        try {
            scenario.recordTo(file);
            TraceReader trace = TraceReader.read(file);
            return new Page(scenario.description(), trace.eventsLost(), trace.pools());
        } finally {
            Files.delete(file);
        }
    }

    private Page readRecording(Path file) throws IOException {
        for (var option : specification.commandLine().getParseResult().matchedOptions()) {
            if (option.group() != null) {
                throw usage(option.longestName() + " describes a pool to run, and cannot be used with --recording");
            }
        }
        if (!Files.isRegularFile(file)) {
            throw usage("--recording " + file + (Files.exists(file) ? " is not a file" : " does not exist"));
        }
        if (Files.exists(output) && Files.isSameFile(file, output)) {
            throw usage("--output " + output + " would overwrite the recording");
        }

        TraceReader trace;
        try {
            trace = TraceReader.read(file);
        } catch (IOException | RuntimeException | InternalError problem) {
            // The JDK's parser throws all three kinds on a damaged file.
            throw usage("--recording " + file + " is not a readable Flight Recorder file: " + problem.getMessage());
        }
        List<PoolTrace> pools = trace.pools();
        if (pools.isEmpty()) {
            throw usage("--recording " + file + " has no Baton events: no Baton pool was active while it was made, "
                    + "or the dev.baton events were disabled");
        }
        return new Page("Recording " + file.getFileName(), trace.eventsLost(), pools);
    }

    private ParameterException usage(String message) {
        return new ParameterException(specification.commandLine(), message);
    }
}
