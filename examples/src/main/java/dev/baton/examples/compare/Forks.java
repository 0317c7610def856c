package dev.baton.examples.compare;

import dev.baton.examples.compare.driver.RoundBenchmark;
import dev.baton.examples.compare.driver.RoundProfiler;
import dev.baton.examples.compare.driver.Work;
import dev.baton.examples.compare.report.Figure;
import dev.baton.examples.compare.row.Contender;
import dev.baton.examples.compare.row.Labels;
import dev.baton.examples.compare.row.Metric;
import dev.baton.examples.compare.row.Row;
import dev.baton.examples.compare.row.Subject;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.openjdk.jmh.results.BenchmarkResult;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.results.format.ResultFormatFactory;
import org.openjdk.jmh.results.format.ResultFormatType;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.format.OutputFormatFactory;
import org.openjdk.jmh.runner.options.ChainedOptionsBuilder;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.VerboseMode;

/** Has JMH measure one contender on one row, in JVMs of their own. */
final class Forks {
    /**
     * Touched beforehand, so that a contender that allocates does not also pay for the first use of each page. With the
     * low time ratio it grows only for want of room: growing it to collect less often stalls a round while it is touched.
     */
    private static final List<String> HEAP =
            List.of("-Xms256m", "-Xmn128m", "-XX:+AlwaysPreTouch", "-XX:GCTimeRatio=1");

    /** Logback's default level is debug, at which Jetty logs every task. */
    private static final List<String> NO_LOGGING = List.of(
            "-Dslf4j.provider=org.slf4j.helpers.NOP_FallbackServiceProvider", "-Dslf4j.internal.verbosity=WARN");

    /** From this JDK on, every fork would print a warning because JMH uses {@code Unsafe}. */
    private static final int FIRST_JDK_WARNING_OF_UNSAFE = 24;

    record Settings(int forks, int warmUpMillis, int rounds, int roundMillis, List<String> jvmArguments) {}

    record Run(Row row, Contender contender) {
        /** A linked row and its array twin have the same peers doing the same thing, so those run once for both. */
        static Run of(Row row, Contender contender) {
            if (!row.subject().isTwoLockQueue()) {
                return new Run(row, contender);
            }
            return switch (contender) {
                case JDK_LINKED -> new Run(row.on(Subject.LINKED), Contender.JDK);
                case JDK_ARRAY -> new Run(row.on(Subject.ARRAY), Contender.JDK);
                case CONVERSANT, CONVERSANT_BLOCKING, CONVERSANT_SPINNING, JCTOOLS ->
                    new Run(row.on(Subject.LINKED), contender);
                default -> new Run(row, contender);
            };
        }
    }

    private final Settings settings;
    private final double tokensPerNanosecond = Work.tokensPerNanosecond();
    private final Map<Run, RunResult> finished = new LinkedHashMap<>();

    Forks(Settings settings) {
        this.settings = settings;
    }

    Map<Metric, Figure> measure(Row row, Contender contender) throws RunnerException {
        Run run = Run.of(row, contender);
        RunResult result = finished.get(run);
        if (result == null) {
            result = fork(run);
            finished.put(run, result);
        }
        Map<Metric, Figure> figures = new EnumMap<>(Metric.class);
        for (Metric metric : Metric.values()) {
            if (result.getSecondaryResults().containsKey(Labels.of(metric))) {
                figures.put(
                        metric,
                        Figure.of(result.getBenchmarkResults().stream()
                                .map(jvm -> rounds(jvm, metric))
                                .toList()));
            }
        }
        return figures;
    }

    private static double[] rounds(BenchmarkResult jvm, Metric metric) {
        return jvm.getIterationResults().stream()
                .mapToDouble(round -> Objects.requireNonNull(
                                round.getSecondaryResults().get(Labels.of(metric)))
                        .getScore())
                .toArray();
    }

    /** Writes every round so far in JMH's own format. */
    void writeJson(Path file) {
        ResultFormatFactory.getInstance(ResultFormatType.JSON, file.toString()).writeOut(finished.values());
    }

    private RunResult fork(Run run) throws RunnerException {
        Row row = run.row();
        List<String> jvmArguments = new ArrayList<>(HEAP);
        // The MDC belongs to the logging provider: without one, those rows would have nothing to copy.
        if (!row.variant().carriesMdc()) {
            jvmArguments.addAll(NO_LOGGING);
        }
        if (Runtime.version().feature() >= FIRST_JDK_WARNING_OF_UNSAFE) {
            jvmArguments.add("--sun-misc-unsafe-memory-access=allow");
        }
        jvmArguments.addAll(settings.jvmArguments());
        int warmUpMillis = settings.warmUpMillis() * row.warmUpMultiple();
        ChainedOptionsBuilder options = new OptionsBuilder()
                .include(RoundBenchmark.class.getName())
                .addProfiler(RoundProfiler.class)
                .forks(settings.forks())
                .warmupIterations(-Math.floorDiv(-warmUpMillis, RoundBenchmark.WARM_UP_ROUND_MILLIS))
                .measurementIterations(row.rounds(settings.rounds()))
                .jvmArgs(jvmArguments.toArray(String[]::new))
                .shouldFailOnError(true);
        Work work = new Work(Math.round(row.workNanos() * tokensPerNanosecond));
        RoundBenchmark.describe(
                options, row, run.contender(), work, (long) settings.roundMillis() * row.roundMultiple());
        PrintStream nowhere = new PrintStream(OutputStream.nullOutputStream(), false, StandardCharsets.UTF_8);
        return new Runner(options.build(), OutputFormatFactory.createFormatInstance(nowhere, VerboseMode.SILENT))
                .runSingle();
    }

    /** Returns the first line of what went wrong in the fork, which JMH wraps in several layers. */
    static String reason(Throwable failure) {
        if (failure.getSuppressed().length > 0) {
            return reason(failure.getSuppressed()[0]);
        }
        if (failure.getCause() != null && !(failure instanceof IllegalStateException)) {
            return reason(failure.getCause());
        }
        return failure.toString().lines().findFirst().orElseThrow();
    }
}
