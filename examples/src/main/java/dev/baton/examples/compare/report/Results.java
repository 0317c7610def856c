package dev.baton.examples.compare.report;

import static java.util.Objects.requireNonNull;

import com.google.gson.Gson;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** What one run has found so far. It is kept as JSON, so that several runs can be reported together later. */
public record Results(String conditions, boolean full, int plannedRows, List<Comparison> rows, List<Failure> failures) {
    private static final String FILE = "results.json";

    public record Failure(String row, String contender, String reason) {}

    public Results {
        requireNonNull(conditions, "conditions");
        requireNonNull(rows, "rows");
        requireNonNull(failures, "failures");
    }

    public Results(String conditions, boolean full, int plannedRows) {
        this(conditions, full, plannedRows, new ArrayList<>(), new ArrayList<>());
    }

    public static Results read(Path directory) throws IOException {
        String json = Files.readString(directory.resolve(FILE));
        try {
            return requireNonNull(new Gson().fromJson(json, Results.class));
        } catch (RuntimeException malformed) {
            throw new IOException(FILE + " is not one that this version of compare wrote", malformed);
        }
    }

    void write(Path directory) throws IOException {
        Files.writeString(directory.resolve(FILE), new Gson().toJson(this));
    }

    String heading() {
        return rows.size() == plannedRows
                ? conditions
                : conditions + "\nIncomplete: " + rows.size() + " of " + plannedRows + " rows.";
    }
}
