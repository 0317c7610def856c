package dev.baton.examples.compare.report;

import dev.baton.examples.compare.row.Row;
import java.util.Collection;
import java.util.Comparator;
import java.util.Map;

/**
 * The geometric mean of some rows' ratios. A noisy row counts, by its medians: leaving it out would flatter whoever is
 * unsteady.
 */
record Mean(Target target, Map<Row, Ratio> rows) {
    /** It is noisy itself if most of its rows are. */
    Ratio ratio() {
        double logarithm = ratios().stream()
                .mapToDouble(ratio -> Math.log(ratio.value()))
                .average()
                .orElseThrow();
        return new Ratio(Math.exp(logarithm), 2 * noisyRows() > rows.size());
    }

    Ratio lowest() {
        return ratios().stream().min(Comparator.comparingDouble(Ratio::value)).orElseThrow();
    }

    long noisyRows() {
        return ratios().stream().filter(Ratio::isNoisy).count();
    }

    boolean meets(Target.Goal goal) {
        return ratio().value() >= goal.mean() && lowest().value() >= goal.eachRow();
    }

    private Collection<Ratio> ratios() {
        return rows.values();
    }
}
