package dev.baton.examples.compare.report;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A titled table of text, whose first two columns say what a line is about. Its Markdown is padded, so that it also
 * reads well in a terminal.
 */
record Table(String title, List<String> header, List<List<String>> rows) {
    static final String ABSENT = "-";

    private static final int KEY_COLUMNS = 2;

    /** Merges the same table of several named runs, putting their lines about the same thing below one another. */
    static Table merge(Map<String, Table> runs) {
        Table first = runs.values().iterator().next();
        if (runs.size() == 1) {
            return first;
        }
        Map<List<String>, List<List<String>>> groups = new LinkedHashMap<>();
        runs.forEach((run, table) -> table.rows.forEach(row -> {
            List<String> key = row.subList(0, KEY_COLUMNS);
            List<List<String>> group = groups.computeIfAbsent(key, absent -> new ArrayList<>());
            group.add(line(group.isEmpty() ? key : Collections.nCopies(KEY_COLUMNS, ""), run, row));
        }));
        return new Table(
                first.title,
                line(first.header.subList(0, KEY_COLUMNS), "run", first.header),
                groups.values().stream().flatMap(List::stream).toList());
    }

    private static List<String> line(List<String> key, String run, List<String> cells) {
        return Stream.of(key, List.of(run), cells.subList(KEY_COLUMNS, cells.size()))
                .flatMap(List::stream)
                .toList();
    }

    /** Keeps the name of a run, or the reason for a failure, from being read as Markdown. */
    static String escape(String text) {
        return text.replaceAll("[\\\\|<>*_`&\\[\\]]", "\\\\$0").replaceAll("\\R", " ");
    }

    /** The page shows a short table unfolded. */
    public boolean isShort() {
        return rows.size() <= 12;
    }

    Table withoutEmptyColumns() {
        List<Integer> kept = IntStream.range(0, header.size())
                .filter(column -> rows.stream().anyMatch(row -> !row.get(column).equals(ABSENT)))
                .boxed()
                .toList();
        return map(cells -> kept.stream().map(cells::get).toList());
    }

    String toMarkdown() {
        Table escaped = map(cells -> cells.stream().map(Table::escape).toList());
        int[] widths = IntStream.range(0, header.size()).map(escaped::width).toArray();
        List<String> lines = new ArrayList<>();
        lines.add("### " + title + "\n");
        lines.add(padded(escaped.header, widths));
        lines.add(IntStream.range(0, widths.length)
                .mapToObj(column -> "-".repeat(widths[column] + 1) + (column == 0 ? "-" : ":"))
                .collect(Collectors.joining("|", "|", "|")));
        escaped.rows.forEach(row -> lines.add(padded(row, widths)));
        return String.join("\n", lines) + "\n";
    }

    private Table map(Function<List<String>, List<String>> change) {
        return new Table(title, change.apply(header), rows.stream().map(change).toList());
    }

    private static String padded(List<String> cells, int[] widths) {
        return IntStream.range(0, cells.size())
                .mapToObj(column -> {
                    String cell = cells.get(column);
                    String padding = " ".repeat(widths[column] - cell.length());
                    return column == 0 ? cell + padding : padding + cell;
                })
                .collect(Collectors.joining(" | ", "| ", " |"));
    }

    private int width(int column) {
        return rows.stream()
                .mapToInt(row -> row.get(column).length())
                .reduce(header.get(column).length(), Math::max);
    }
}
