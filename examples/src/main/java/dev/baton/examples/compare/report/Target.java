package dev.baton.examples.compare.report;

import dev.baton.examples.compare.row.Contender;
import dev.baton.examples.compare.row.Labels;
import dev.baton.examples.compare.row.Row;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;

/**
 * Some rows whose ratios are averaged, and what that mean should reach.
 *
 * @param basicGoal for the few rows of the default run
 */
record Target(String name, Predicate<Row> covers, Rival rival, Goal fullGoal, Goal basicGoal) {
    /** Gives a row's ratio to somebody, if both ran. */
    record Rival(String name, Function<Comparison, Optional<Ratio>> ratio) {
        static Rival of(Contender contender) {
            return new Rival(Labels.of(contender), result -> result.ratioTo(contender));
        }
    }

    /** The least ratio for the mean and for any one row; 0 where there is none. */
    record Goal(double mean, double eachRow) {
        static final Goal NONE = new Goal(0, 0);
    }

    static Target of(String name, Predicate<Row> covers, Rival rival) {
        return new Target(name, covers, rival, Goal.NONE, Goal.NONE);
    }

    Target reaching(double mean) {
        return new Target(name, covers, rival, new Goal(mean, fullGoal.eachRow()), basicGoal);
    }

    Target eachRow(double least) {
        return new Target(name, covers, rival, new Goal(fullGoal.mean(), least), basicGoal);
    }

    Target inTheDefaultRun(double mean) {
        return new Target(name, covers, rival, fullGoal, new Goal(mean, 0));
    }

    /** Returns the mean over those of its rows that have a ratio, unless none has. */
    Optional<Mean> mean(List<Comparison> results) {
        Map<Row, Ratio> rows = new LinkedHashMap<>();
        for (Comparison result : results) {
            if (covers.test(result.row())) {
                rival.ratio().apply(result).ifPresent(ratio -> rows.put(result.row(), ratio));
            }
        }
        return rows.isEmpty() ? Optional.empty() : Optional.of(new Mean(this, rows));
    }
}
