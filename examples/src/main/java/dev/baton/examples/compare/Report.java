package dev.baton.examples.compare;

import dev.baton.examples.page.HtmlPage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.results.format.ResultFormatFactory;
import org.openjdk.jmh.results.format.ResultFormatType;

/** The results so far, as text or as files. */
final class Report {
    private final String conditions;
    private final boolean full;
    private final int plannedRows;
    private final List<Comparison> results = new ArrayList<>();
    private final List<List<String>> failures = new ArrayList<>();

    /** What {@code report.js} draws. */
    record Page(String conditions, String legend, List<Chart> charts, List<Table> tables) {}

    record Chart(String name, Subject subject, Metric metric, Map<String, Map<Metric, Figure>> figures) {}

    Report(String conditions, boolean full, int plannedRows) {
        this.conditions = conditions;
        this.full = full;
        this.plannedRows = plannedRows;
    }

    void add(Comparison result) {
        results.add(result);
    }

    void addFailure(Row row, Contender contender, String reason) {
        failures.add(List.of(row.name(), Labels.of(contender), reason));
    }

    boolean hasFailures() {
        return !failures.isEmpty();
    }

    /** A full run's text also has every contender's figures, above the summary so that the summary stays in view. */
    String toText() {
        return markdown(full ? Tables.details(results) : List.of(), summary());
    }

    /** Replaces {@code jmh.json}, {@code results.md} and {@code index.html} in an existing directory. */
    void write(Path directory, Collection<RunResult> runs) throws IOException {
        List<Table> details = Tables.details(results);
        Files.writeString(directory.resolve("results.md"), "# Baton benchmarks\n\n" + markdown(summary(), details));
        ResultFormatFactory.getInstance(
                        ResultFormatType.JSON, directory.resolve("jmh.json").toString())
                .writeOut(runs);
        Page page = new Page(
                heading(),
                Tables.LEGEND,
                results.stream().map(Report::chart).toList(),
                Stream.concat(summary().stream(), details.stream()).toList());
        HtmlPage.write(directory.resolve("index.html"), Report.class, "report.html", "Baton benchmarks", page);
    }

    private static Chart chart(Comparison result) {
        Map<String, Map<Metric, Figure>> figures = new LinkedHashMap<>();
        result.figures().forEach((contender, metrics) -> figures.put(Labels.of(contender), metrics));
        return new Chart(
                result.row().name(), result.row().subject(), result.row().workload().metric, figures);
    }

    private List<Table> summary() {
        List<Table> tables = new ArrayList<>(Tables.summary(results, full));
        if (hasFailures()) {
            tables.add(new Table("Failed runs", List.of("row", "contender", "reason"), failures));
        }
        return tables;
    }

    private String heading() {
        return results.size() == plannedRows
                ? conditions
                : conditions + " Incomplete: " + results.size() + " of " + plannedRows + " rows.";
    }

    private String markdown(List<Table> first, List<Table> second) {
        return Stream.concat(first.stream(), second.stream())
                .map(Table::toMarkdown)
                .collect(Collectors.joining("\n", heading() + "\n" + Tables.LEGEND + "\n\n", ""));
    }
}
