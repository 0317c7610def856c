package dev.baton.examples.compare.report;

import dev.baton.examples.compare.row.Labels;
import dev.baton.examples.compare.row.Metric;
import dev.baton.examples.compare.row.Subject;
import dev.baton.examples.page.HtmlPage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The files of one run. */
public final class Report {
    /** What {@code report.js} draws. */
    record Page(String conditions, String legend, int noisyFactor, List<Chart> charts, List<Table> tables) {}

    record Chart(String name, Subject subject, Metric metric, Map<String, Map<Metric, Figure>> figures) {}

    private Report() {}

    /** Replaces {@code results.json}, {@code results.md} and {@code index.html} in an existing directory. */
    public static void write(Path directory, Results results) throws IOException {
        results.write(directory);
        Files.writeString(directory.resolve("results.md"), Markdown.of(results).everyRowAndContender());
        Page page = new Page(
                results.heading(),
                Tables.LEGEND,
                Figure.NOISY_FACTOR,
                results.rows().stream().map(Report::chart).toList(),
                tables(results));
        HtmlPage.write(directory.resolve("index.html"), Report.class, "report.html", "Baton benchmarks", page);
    }

    private static List<Table> tables(Results results) {
        List<Table> tables = new ArrayList<>(Tables.summary(results));
        for (Subject.Layer layer : Subject.Layer.values()) {
            tables.addAll(Tables.layer(results, layer));
        }
        tables.addAll(Tables.details(results));
        return tables.stream()
                .filter(table -> !table.rows().isEmpty())
                .map(Table::withoutEmptyColumns)
                .toList();
    }

    private static Chart chart(Comparison result) {
        Map<String, Map<Metric, Figure>> figures = new LinkedHashMap<>();
        result.figures().forEach((contender, metrics) -> figures.put(Labels.of(contender), metrics));
        return new Chart(
                result.row().name(), result.row().subject(), result.row().workload().metric, figures);
    }
}
