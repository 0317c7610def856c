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
import picocli.CommandLine.Model.OptionSpec;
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

    @Option(names = "--steps", description = "Also print the run event by event, with the reason for each.")
    boolean steps;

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
        if (steps) {
            page.pools().forEach(pool -> StepPrinter.print(pool, out));
        }
        page.pools().forEach(pool -> out.println(StepPrinter.printable(pool.summary())));
        if (page.eventsLost()) {
            out.println("Flight Recorder could not keep up and dropped events, so the picture has gaps.");
        }
        out.println("Wrote " + output);
        return ExitCode.OK;
    }

    private Page runScenario() throws IOException, InterruptedException {
        try {
            scenario.validate(scenarioOptions());
        } catch (IllegalArgumentException problem) {
            throw usage(String.valueOf(problem.getMessage()));
        }
        Path file = Files.createTempFile("baton-trace", ".jfr");
        try {
            scenario.recordTo(file);
            return TraceReader.read(file, scenario.description(), scenario.sizes());
        } finally {
            Files.delete(file);
        }
    }

    /** The options given that describe a pool to run. */
    private List<String> scenarioOptions() {
        return specification.commandLine().getParseResult().matchedOptions().stream()
                .filter(option -> option.group() != null)
                .map(OptionSpec::longestName)
                .toList();
    }

    private Page readRecording(Path file) throws IOException {
        if (!scenarioOptions().isEmpty()) {
            throw usage(scenarioOptions().get(0) + " describes a pool to run, and cannot be used with --recording");
        }
        if (!Files.isRegularFile(file)) {
            throw usage("--recording " + file + (Files.exists(file) ? " is not a file" : " does not exist"));
        }
        if (Files.exists(output) && Files.isSameFile(file, output)) {
            throw usage("--output " + output + " would overwrite the recording");
        }

        Page page;
        try {
            page = TraceReader.read(file, "Recording " + file.getFileName(), null);
        } catch (IOException | RuntimeException | InternalError problem) {
            // The JDK's parser throws all three kinds on a damaged file.
            throw usage("--recording " + file + " is not a readable Flight Recorder file: " + problem.getMessage());
        }
        if (page.pools().isEmpty()) {
            throw usage("--recording " + file + " has no Baton events, and no Baton worker in a thread dump: no pool "
                    + "was active while it was made, or the dev.baton and jdk.ThreadDump events were disabled");
        }
        return page;
    }

    private ParameterException usage(String message) {
        return new ParameterException(specification.commandLine(), message);
    }
}
