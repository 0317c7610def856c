package dev.baton.examples.compare;

import static java.util.Objects.requireNonNullElse;

import dev.baton.examples.compare.report.Comparison;
import dev.baton.examples.compare.report.Figure;
import dev.baton.examples.compare.report.Markdown;
import dev.baton.examples.compare.report.Report;
import dev.baton.examples.compare.report.Results;
import dev.baton.examples.compare.report.Tables;
import dev.baton.examples.compare.row.Contender;
import dev.baton.examples.compare.row.Labels;
import dev.baton.examples.compare.row.Metric;
import dev.baton.examples.compare.row.Row;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.runner.RunnerException;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** Runs the selected rows one after another, with progress on standard error and the tables on standard output. */
@Command(name = "compare", sortOptions = false, description = "Benchmark Baton beside the JDK and other libraries.")
public final class CompareCommand implements Callable<Integer> {
    @Spec
    @SuppressWarnings("NullAway.Init")
    CommandSpec spec;

    @Mixin
    Selection selection = new Selection();

    @Option(names = "--list", description = "List the selected rows and their contenders, and run nothing.")
    boolean list;

    @Option(
            names = "--report",
            paramLabel = "DIR",
            description = "Write results.md, index.html and the figures as JSON there, after each row.")
    @Nullable
    Path directory;

    @Option(
            names = "--merge",
            arity = "1..*",
            paramLabel = "DIR",
            description = "Print every row of these reports as one Markdown file, and run nothing.")
    List<Path> reports = new ArrayList<>();

    @Option(
            names = "--forks",
            paramLabel = "N",
            converter = Bounds.Jvms.class,
            description =
                    "JVMs per contender and row (default: 2, or 1 with --full). From 3, the slowest is reported too.")
    @Nullable
    Integer forks;

    @Option(
            names = "--rounds",
            paramLabel = "N",
            converter = Bounds.Rounds.class,
            description = "Measured rounds per JVM (default: 5).")
    int rounds = 5;

    @Option(
            names = "--round-millis",
            paramLabel = "N",
            converter = Bounds.Millis.class,
            description = "Length of a round (default: 70).")
    int roundMillis = 70;

    @Option(
            names = "--warm-up-millis",
            paramLabel = "N",
            converter = Bounds.Millis.class,
            description = "Warm-up per JVM (default: 400).")
    int warmUpMillis = 400;

    @Option(
            names = "--busy",
            paramLabel = "N",
            converter = Bounds.Processes.class,
            description = "Run beside N CPU-bound processes.")
    int busy;

    @Option(names = "--jvm-arg", paramLabel = "ARG", description = "Pass ARG to every measured JVM. May be repeated.")
    List<String> jvmArguments = new ArrayList<>();

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            description = "Show this help and exit.")
    boolean help;

    @Override
    public Integer call() throws IOException {
        PrintWriter out = spec.commandLine().getOut();
        if (!reports.isEmpty()) {
            out.print(new Markdown(readReports()).everyRow());
            out.flush();
            return ExitCode.OK;
        }
        List<Row> rows = selection.rows();
        if (rows.isEmpty()) {
            throw new ParameterException(
                    spec.commandLine(), "no row matches '" + arguments() + "'; 'compare --full --list' names them all");
        }
        if (list) {
            rows.forEach(row -> out.println(row.name() + ": "
                    + selection.contendersOf(row).stream().map(Labels::of).collect(Collectors.joining(", "))));
            return ExitCode.OK;
        }

        Forks.Settings settings = new Forks.Settings(
                requireNonNullElse(forks, selection.full ? 1 : 2), warmUpMillis, rounds, roundMillis, jvmArguments);
        Results results = new Results(conditions(settings), selection.full, rows.size());
        Forks runner = new Forks(settings);
        save(results, runner);
        BusyProcesses load = new BusyProcesses(busy);
        try (load) {
            for (int i = 0; i < rows.size(); i++) {
                progress(String.format(
                        Locale.ROOT,
                        "[%d/%d] %s:",
                        i + 1,
                        rows.size(),
                        rows.get(i).name()));
                results.rows().add(compare(rows.get(i), runner, results));
                save(results, runner);
            }
        }
        out.println();
        out.println(Markdown.of(results).withSummaryLast());
        return results.failures().isEmpty() ? ExitCode.OK : ExitCode.SOFTWARE;
    }

    private Comparison compare(Row row, Forks runner, Results results) {
        Map<Contender, Map<Metric, Figure>> figures = new EnumMap<>(Contender.class);
        Comparison result = new Comparison(row, Runtime.version().feature(), figures);
        for (Contender contender : selection.contendersOf(row)) {
            progress(" " + Labels.of(contender) + " ");
            try {
                figures.put(contender, runner.measure(row, contender));
                progress(Tables.figure(result.figure(contender)) + ",");
            } catch (RunnerException failure) {
                results.failures().add(new Results.Failure(row.name(), Labels.of(contender), Forks.reason(failure)));
                progress("FAILED (" + Forks.reason(failure) + "),");
            }
        }
        progress(" in " + row.workload().metric.unit + System.lineSeparator());
        return result;
    }

    /** Called before the first row too, so that an unusable directory is reported before minutes are spent. */
    private void save(Results results, Forks runner) {
        if (directory == null) {
            return;
        }
        try {
            Files.createDirectories(directory);
            Report.write(directory, results);
            runner.writeJson(directory.resolve("jmh.json"));
        } catch (IOException problem) {
            throw new ParameterException(spec.commandLine(), "cannot write --report '" + directory + "': " + problem);
        }
    }

    /** Names each run after its directory. */
    private Map<String, Results> readReports() {
        Map<String, Results> runs = new LinkedHashMap<>();
        for (Path report : reports) {
            String name = String.valueOf(report.toAbsolutePath().normalize().getFileName());
            try {
                if (runs.put(name, Results.read(report)) != null) {
                    throw new ParameterException(
                            spec.commandLine(), "--merge '" + report + "': another run is also named '" + name + "'");
                }
            } catch (IOException problem) {
                throw new ParameterException(spec.commandLine(), "cannot read --merge '" + report + "': " + problem);
            }
        }
        return runs;
    }

    private String conditions(Forks.Settings settings) {
        return String.format(
                Locale.ROOT,
                "%s%nCommand: %s%nEach figure: %d JVM x %d rounds of %d ms, after %d ms of warm-up. Paced, virtual and slow rows run longer, and cold ones are one round.",
                Machine.describe(),
                arguments(),
                settings.forks(),
                settings.rounds(),
                settings.roundMillis(),
                settings.warmUpMillis());
    }

    private String arguments() {
        return String.join(" ", spec.root().commandLine().getParseResult().originalArgs());
    }

    private void progress(String text) {
        PrintWriter err = spec.commandLine().getErr();
        err.print(text);
        err.flush();
    }
}
