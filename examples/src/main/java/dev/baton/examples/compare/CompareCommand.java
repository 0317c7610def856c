package dev.baton.examples.compare;

import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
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
            description = "Write jmh.json, results.md and index.html there, after each row.")
    @Nullable
    Path directory;

    @Option(
            names = "--forks",
            paramLabel = "N",
            converter = Bounds.Jvms.class,
            description = "JVMs per contender and row (default: 2, or 1 with --full).")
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
            description = "Length of a round (default: 70, or 100 with --full).")
    @Nullable
    Integer roundMillis;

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
        List<Row> rows = selection.rows();
        if (rows.isEmpty()) {
            throw new ParameterException(
                    spec.commandLine(), "no row matches '" + arguments() + "'; 'compare --full --list' names them all");
        }
        PrintWriter out = spec.commandLine().getOut();
        if (list) {
            rows.forEach(row -> out.println(row.name() + ": "
                    + selection.contendersOf(row).stream().map(Labels::of).collect(Collectors.joining(", "))));
            return ExitCode.OK;
        }

        Forks.Settings settings = new Forks.Settings(
                requireNonNullElse(forks, selection.full ? 1 : 2),
                warmUpMillis,
                rounds,
                requireNonNullElse(roundMillis, selection.full ? 100 : 70),
                jvmArguments);
        Report report = new Report(conditions(settings), selection.full, rows.size());
        Forks runner = new Forks(settings);
        save(report, runner);
        BusyProcesses load = new BusyProcesses(busy);
        try (load) {
            for (int i = 0; i < rows.size(); i++) {
                progress(String.format(
                        Locale.ROOT,
                        "[%d/%d] %s:",
                        i + 1,
                        rows.size(),
                        rows.get(i).name()));
                report.add(compare(rows.get(i), runner, report));
                save(report, runner);
            }
        }
        out.println();
        out.println(report.toText());
        return report.hasFailures() ? ExitCode.SOFTWARE : ExitCode.OK;
    }

    private Comparison compare(Row row, Forks runner, Report report) {
        Map<Contender, Map<Metric, Figure>> figures = new EnumMap<>(Contender.class);
        Comparison result = new Comparison(row, figures);
        for (Contender contender : selection.contendersOf(row)) {
            progress(" " + Labels.of(contender) + " ");
            try {
                figures.put(contender, runner.measure(row, contender));
                progress(Tables.figure(result.figure(contender).orElseThrow()) + ",");
            } catch (RunnerException failure) {
                report.addFailure(row, contender, Forks.reason(failure));
                progress("FAILED (" + Forks.reason(failure) + "),");
            }
        }
        progress(" in " + row.workload().metric.unit + System.lineSeparator());
        return result;
    }

    /** Called before the first row too, so that an unusable directory is reported before minutes are spent. */
    private void save(Report report, Forks runner) {
        if (directory == null) {
            return;
        }
        try {
            Files.createDirectories(directory);
            report.write(directory, runner.finished());
        } catch (IOException problem) {
            throw new ParameterException(spec.commandLine(), "cannot write --report '" + directory + "': " + problem);
        }
    }

    private String conditions(Forks.Settings settings) {
        return String.format(
                Locale.ROOT,
                "%s. Command: %s. Each figure: %d JVM x %d rounds of %d ms, after %d ms of warm-up.",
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
