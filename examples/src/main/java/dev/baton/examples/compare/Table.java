package dev.baton.examples.compare;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A titled table of text. Its Markdown is padded, so that it also reads well in a terminal. */
record Table(String title, List<String> header, List<List<String>> rows) {
    /** The page shows a short table unfolded. */
    public boolean isShort() {
        return rows.size() <= 12;
    }

    String toMarkdown() {
        List<String> lines = new ArrayList<>();
        lines.add("## " + title + "\n");
        lines.add(line(header));
        lines.add(IntStream.range(0, header.size())
                .mapToObj(column -> "-".repeat(width(column) + 1) + (column == 0 ? "-" : ":"))
                .collect(Collectors.joining("|", "|", "|")));
        rows.forEach(row -> lines.add(line(row)));
        return String.join("\n", lines) + "\n";
    }

    private String line(List<String> cells) {
        return IntStream.range(0, cells.size())
                .mapToObj(column -> {
                    String cell = cells.get(column);
                    String padding = " ".repeat(width(column) - cell.length());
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
