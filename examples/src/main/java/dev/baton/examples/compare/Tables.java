package dev.baton.examples.compare;

import static dev.baton.examples.compare.Contender.BATON;
import static dev.baton.examples.compare.Contender.JDK;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.OptionalDouble;
import java.util.stream.Stream;

/** Lays results out as the tables that the terminal, the Markdown file and the page share. */
final class Tables {
    static final String LEGEND = "Figures are medians, +- half the distance between the quartiles; lower is better."
            + " A ratio is the other's figure over Baton's: above 1, Baton is ahead.";

    private static final String ABSENT = "-";

    private Tables() {}

    /** Returns the rows' ratios, the rows that fall short, and the targets. */
    static List<Table> summary(List<Comparison> results, boolean full) {
        return withRows(
                ratios("Rows", results),
                ratios("Rows below " + Target.FLOOR + "x the JDK, beyond the spread", Target.belowFloor(results)),
                targets(results, full));
    }

    /** Returns every figure of every contender. */
    static List<Table> details(List<Comparison> results) {
        return withRows(
                metrics("Latency", results, Metric.P50, Metric.P99, Metric.P999),
                metrics("Every contender", results, Metric.TIME, Metric.CPU, Metric.BYTES));
    }

    private static List<Table> withRows(Table... tables) {
        return Stream.of(tables).filter(table -> !table.rows().isEmpty()).toList();
    }

    private static Table ratios(String title, List<Comparison> results) {
        boolean hasPeers = results.stream()
                .flatMap(result -> result.figures().keySet().stream())
                .anyMatch(contender -> contender.isPeer() && contender != JDK);
        List<String> header = new ArrayList<>(List.of("row", "unit", "baton", "jdk", "ratio"));
        if (hasPeers) {
            header.addAll(List.of("best peer", "its figure", "ratio"));
        }
        List<List<String>> rows = results.stream()
                .map(result -> List.of(
                                result.row().name(),
                                result.row().workload().metric.unit,
                                result.figure(BATON).map(Tables::figure).orElse(ABSENT),
                                result.figure(JDK).map(Tables::figure).orElse(ABSENT),
                                ratio(result.ratioTo(JDK)),
                                result.bestPeer().map(Labels::of).orElse(ABSENT),
                                result.bestPeer()
                                        .flatMap(result::figure)
                                        .map(Tables::figure)
                                        .orElse(ABSENT),
                                ratio(result.ratioToBestPeer()))
                        .subList(0, header.size()))
                .toList();
        return new Table(title, header, rows);
    }

    private static Table targets(List<Comparison> results, boolean full) {
        return new Table(
                "Geometric means",
                List.of("measure", "against", "rows", "ratio", "target", "met"),
                Target.outcomes(results, full).stream()
                        .map(outcome -> List.of(
                                outcome.name(),
                                outcome.rival(),
                                String.valueOf(outcome.rows()),
                                ratio(outcome.ratio()),
                                ratio(outcome.goal()),
                                outcome.isMet() ? "yes" : "no"))
                        .toList());
    }

    private static Table metrics(String title, List<Comparison> results, Metric... metrics) {
        List<List<String>> rows = new ArrayList<>();
        for (Comparison result : results) {
            result.figures().forEach((contender, figures) -> {
                if (figures.containsKey(metrics[0])) {
                    Stream<String> cells = Stream.of(metrics)
                            .map(metric -> result.figure(contender, metric)
                                    .map(Tables::figure)
                                    .orElse(ABSENT));
                    rows.add(Stream.concat(Stream.of(result.row().name(), Labels.of(contender)), cells)
                            .toList());
                }
            });
        }
        Stream<String> units = Stream.of(metrics).map(metric -> metric.unit);
        return new Table(
                title, Stream.concat(Stream.of("row", "contender"), units).toList(), rows);
    }

    static String figure(Figure figure) {
        String format = figure.median() < 100 ? "%.1f +-%2.0f%%" : "%,.0f +-%2.0f%%";
        // The spread of next to nothing, such as the bytes of a queue that allocates none, is only noise.
        return figure.high() < 0.05 ? "0" : String.format(Locale.ROOT, format, figure.median(), 100 * figure.spread());
    }

    static String ratio(OptionalDouble ratio) {
        return ratio.isPresent() ? ratio(ratio.getAsDouble()) : ABSENT;
    }

    private static String ratio(double ratio) {
        return String.format(Locale.ROOT, "%.2fx", ratio);
    }
}
