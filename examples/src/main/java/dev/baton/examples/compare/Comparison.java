package dev.baton.examples.compare;

import java.util.Comparator;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;

/** The figures of one row. A contender that was left out or failed has none. */
record Comparison(Row row, Map<Contender, Map<Metric, Figure>> figures) {
    Optional<Figure> figure(Contender contender, Metric metric) {
        return Optional.ofNullable(figures.get(contender)).map(metrics -> metrics.get(metric));
    }

    /** Returns the figure by which the row is judged. */
    Optional<Figure> figure(Contender contender) {
        return figure(contender, row.workload().metric);
    }

    boolean hasEveryPeer() {
        return Contender.of(row).stream().filter(Contender::isPeer).allMatch(figures::containsKey);
    }

    Optional<Contender> bestPeer() {
        return figures.keySet().stream()
                .filter(Contender::isPeer)
                .min(Comparator.comparingDouble(
                        peer -> figure(peer).orElseThrow().median()));
    }

    /** Returns the other's figure over Baton's: above 1, Baton is ahead. There is no ratio to a figure of zero. */
    OptionalDouble ratioTo(Contender other) {
        double ours = figure(Contender.BATON).map(Figure::median).orElse(0.0);
        double theirs = figure(other).map(Figure::median).orElse(0.0);
        return ours > 0 && theirs > 0 ? OptionalDouble.of(theirs / ours) : OptionalDouble.empty();
    }

    OptionalDouble ratioToBestPeer() {
        return bestPeer().map(this::ratioTo).orElse(OptionalDouble.empty());
    }

    /** Whether Baton stays below that ratio to its namesake even with its better quartile against the JDK's worse. */
    boolean isClearlyBelow(double ratio) {
        Optional<Figure> ours = figure(Contender.BATON);
        Optional<Figure> theirs = figure(Contender.JDK);
        return ours.isPresent()
                && theirs.isPresent()
                && theirs.get().high() < ratio * ours.get().low();
    }
}
