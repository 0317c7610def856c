package dev.baton.examples.compare.report;

import static dev.baton.examples.compare.report.Table.ABSENT;
import static dev.baton.examples.compare.row.Contender.BATON;
import static dev.baton.examples.compare.row.Contender.JDK;

import dev.baton.examples.compare.row.Contender;
import dev.baton.examples.compare.row.Labels;
import dev.baton.examples.compare.row.Metric;
import dev.baton.examples.compare.row.Subject;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.stream.Stream;

/**
 * Lays one run's results out as the tables that the terminal, the Markdown files and the page share. Every run gives
 * the same tables with the same columns, even if they are empty, so that those of several runs can be merged.
 */
public final class Tables {
    static final String NOISY = "noisy";

    static final String LEGEND = """
            Figures are medians, +- half the distance between the quartiles; lower is better.
            A ratio is the other's figure over Baton's: above 1, Baton is ahead.
            "noisy" stands in place of a figure whose quartiles differ more than twofold, and of its ratios.
            Means are geometric. They include noisy rows by their medians, count them, and are noisy if most rows are.
            """;

    private Tables() {}

    static List<Table> summary(Results results) {
        return List.of(
                means(results),
                classMeans(results.rows()),
                ratios(
                        "Rows below " + Targets.FLOOR + "x the JDK, beyond the spread",
                        Targets.belowFloor(results.rows())),
                new Table(
                        "Failed runs",
                        List.of("row", "contender", "reason"),
                        results.failures().stream()
                                .map(failure -> List.of(failure.row(), failure.contender(), failure.reason()))
                                .toList()));
    }

    /** Returns a table of rows for each class of the layer, then their latencies and their slowest JVMs. */
    static List<Table> layer(Results results, Subject.Layer layer) {
        List<Comparison> rows = results.rows().stream()
                .filter(result -> result.row().subject().layer == layer)
                .toList();
        Stream<Table> classes = Stream.of(Subject.values())
                .map(subject -> ratios(
                        Labels.of(subject),
                        rows.stream()
                                .filter(result -> result.row().subject() == subject)
                                .toList()));
        Stream<Table> others = Stream.of(
                metrics("Latency: " + Labels.of(layer), rows, Metric.P50, Metric.P99, Metric.P999),
                slowestJvms("Slowest JVM: " + Labels.of(layer), rows));
        return Stream.concat(classes, others).toList();
    }

    static List<Table> details(Results results) {
        return List.of(metrics(
                "Time, CPU and memory", results.rows(), Metric.TIME, Metric.CPU, Metric.BYTES, Metric.RETAINED));
    }

    private static Table ratios(String title, List<Comparison> results) {
        return new Table(
                title,
                List.of("row", "unit", "baton", "jdk", "ratio", "better peer", "its ratio"),
                results.stream().map(Tables::ratios).toList());
    }

    private static List<String> ratios(Comparison result) {
        Optional<Contender> better = result.bestPeer().filter(peer -> peer != JDK);
        return List.of(
                result.row().name(),
                result.row().workload().metric.unit,
                figure(result.figure(BATON)),
                figure(result.figure(JDK)),
                ratio(result.ratioTo(JDK)),
                better.map(Labels::of).orElse(ABSENT),
                ratio(better.flatMap(result::ratioTo)));
    }

    private static Table slowestJvms(String title, List<Comparison> results) {
        List<List<String>> rows = new ArrayList<>();
        for (Comparison result : results) {
            result.ratioOfSlowestJvm().ifPresent(ratio -> {
                Figure ours = result.figure(BATON).orElseThrow();
                rows.add(List.of(
                        result.row().name(),
                        result.row().workload().metric.unit,
                        String.valueOf(ours.jvms()),
                        number(ours.worstJvm()),
                        figure(result.figure(JDK)),
                        ratio.format()));
            });
        }
        return new Table(title, List.of("row", "unit", "JVMs", "baton's slowest", "jdk's median", "ratio"), rows);
    }

    private static Table means(Results results) {
        List<List<String>> rows = new ArrayList<>();
        for (Mean mean : Targets.overChosenRows(results.rows())) {
            Target target = mean.target();
            Target.Goal goal = results.full() ? target.fullGoal() : target.basicGoal();
            rows.add(Stream.concat(cells(mean).stream(), Stream.of(goal(goal), verdict(mean, goal)))
                    .toList());
        }
        return new Table(
                "Means over chosen rows",
                List.of("rows of", "against", "rows", "mean", "lowest", "target", "met"),
                rows);
    }

    private static Table classMeans(List<Comparison> results) {
        return new Table(
                "Means over all of a class's rows",
                List.of("class", "against", "rows", "mean", "lowest"),
                Targets.overWholeClasses(results).stream().map(Tables::cells).toList());
    }

    private static List<String> cells(Mean mean) {
        return List.of(
                mean.target().name(),
                mean.target().rival().name(),
                mean.rows().size() + (mean.noisyRows() == 0 ? "" : " (" + mean.noisyRows() + " noisy)"),
                mean.ratio().format(),
                mean.lowest().format());
    }

    private static String goal(Target.Goal goal) {
        StringJoiner text = new StringJoiner(", ").setEmptyValue(ABSENT);
        if (goal.mean() > 0) {
            text.add(Ratio.format(goal.mean()));
        }
        if (goal.eachRow() > 0) {
            text.add("each " + Ratio.format(goal.eachRow()));
        }
        return text.toString();
    }

    private static String verdict(Mean mean, Target.Goal goal) {
        if (goal.equals(Target.Goal.NONE)) {
            return ABSENT;
        }
        if (mean.ratio().isNoisy()) {
            return "unknown";
        }
        return mean.meets(goal) ? "yes" : "no";
    }

    private static Table metrics(String title, List<Comparison> results, Metric... metrics) {
        List<List<String>> rows = new ArrayList<>();
        for (Comparison result : results) {
            result.figures().forEach((contender, figures) -> {
                if (figures.containsKey(metrics[0])) {
                    Stream<String> cells = Stream.of(metrics).map(metric -> figure(result.figure(contender, metric)));
                    rows.add(Stream.concat(Stream.of(result.row().name(), Labels.of(contender)), cells)
                            .toList());
                }
            });
        }
        Stream<String> units = Stream.of(metrics).map(metric -> metric.unit);
        return new Table(
                title, Stream.concat(Stream.of("row", "contender"), units).toList(), rows);
    }

    public static String figure(Optional<Figure> figure) {
        return figure.map(Tables::figure).orElse(ABSENT);
    }

    private static String figure(Figure figure) {
        // The spread of next to nothing, such as the bytes of a queue that allocates none, does not matter.
        if (figure.high() < 0.05) {
            return "0";
        }
        return figure.isNoisy()
                ? NOISY
                : number(figure.median()) + String.format(Locale.ROOT, " +-%2.0f%%", 100 * figure.spread());
    }

    private static String number(double value) {
        return String.format(Locale.ROOT, value < 100 ? "%.1f" : "%,.0f", value);
    }

    private static String ratio(Optional<Ratio> ratio) {
        return ratio.map(Ratio::format).orElse(ABSENT);
    }
}
