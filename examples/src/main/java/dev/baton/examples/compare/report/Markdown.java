package dev.baton.examples.compare.report;

import dev.baton.examples.compare.row.Labels;
import dev.baton.examples.compare.row.Subject;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The results of one or more named runs, as Markdown. */
public final class Markdown {
    private final Map<String, Results> runs;

    public Markdown(Map<String, Results> runs) {
        this.runs = runs;
    }

    public static Markdown of(Results results) {
        return new Markdown(Map.of("", results));
    }

    /** For a terminal, where the end stays in view. */
    public String withSummaryLast() {
        return conditions() + layers() + summary();
    }

    public String everyRow() {
        return "# Benchmark results\n\nWritten by `compare`.\n\n" + conditions() + summary() + layers() + coverage();
    }

    String everyRowAndContender() {
        return everyRow() + section("Every contender", Tables::details);
    }

    /** The conditions quote a command line, so they are indented as code. */
    private String conditions() {
        StringBuilder text = new StringBuilder();
        runs.forEach((name, results) -> text.append(runs.size() == 1 ? "" : "Run " + Table.escape(name) + ":\n\n")
                .append(results.heading().indent(4))
                .append('\n'));
        return text + Tables.LEGEND;
    }

    private String summary() {
        return section("Summary", Tables::summary);
    }

    private String layers() {
        return Stream.of(Subject.Layer.values())
                .map(layer -> section("Layer: " + Labels.of(layer), results -> Tables.layer(results, layer)))
                .collect(Collectors.joining());
    }

    private String section(String title, Function<Results, List<Table>> layout) {
        List<Map<String, Table>> tables = new ArrayList<>();
        runs.forEach((name, results) -> {
            List<Table> ofRun = layout.apply(results);
            for (int i = 0; i < ofRun.size(); i++) {
                if (i == tables.size()) {
                    tables.add(new LinkedHashMap<>());
                }
                tables.get(i).put(name, ofRun.get(i));
            }
        });
        return titled(
                title,
                tables.stream()
                        .map(Table::merge)
                        .filter(table -> !table.rows().isEmpty())
                        .map(table -> table.withoutEmptyColumns().toMarkdown()));
    }

    /** Names the rows behind each mean, in any of the runs. */
    private String coverage() {
        Map<String, Set<String>> rows = new LinkedHashMap<>();
        for (Results results : runs.values()) {
            for (Mean mean : Targets.overChosenRows(results.rows())) {
                Set<String> names = rows.computeIfAbsent(mean.target().name(), absent -> new LinkedHashSet<>());
                mean.rows().keySet().forEach(row -> names.add("`" + row.name() + "`"));
            }
        }
        return titled(
                "The rows of each mean",
                rows.entrySet().stream()
                        .map(mean -> "**" + mean.getKey() + ":** " + String.join(", ", mean.getValue()) + "\n"));
    }

    private static String titled(String title, Stream<String> blocks) {
        String body = blocks.collect(Collectors.joining("\n"));
        return body.isEmpty() ? "" : "\n## " + title + "\n\n" + body;
    }
}
