package dev.baton.examples.compare.report;

import static java.util.Objects.requireNonNull;

import dev.baton.examples.compare.row.Contender;
import dev.baton.examples.compare.row.Metric;
import dev.baton.examples.compare.row.Row;
import java.util.Comparator;
import java.util.Map;
import java.util.Optional;

/**
 * The figures of one row. A contender that was left out or failed has none.
 *
 * @param jdk the feature version of the JDK that ran it, which decides who its peers are
 */
public record Comparison(Row row, int jdk, Map<Contender, Map<Metric, Figure>> figures) {
    /** With fewer JVMs, the slowest says little about how they differ. */
    static final int JVMS_FOR_A_SLOWEST = 3;

    public Comparison {
        requireNonNull(row, "row");
        requireNonNull(figures, "figures");
    }

    Optional<Figure> figure(Contender contender, Metric metric) {
        return Optional.ofNullable(figures.get(contender)).map(metrics -> metrics.get(metric));
    }

    /** Returns the figure by which the row is judged. */
    public Optional<Figure> figure(Contender contender) {
        return figure(contender, row.workload().metric);
    }

    boolean hasEveryPeer() {
        return Contender.of(row, jdk).stream().filter(Contender::isPeer).allMatch(figures::containsKey);
    }

    Optional<Contender> bestPeer() {
        return figures.keySet().stream()
                .filter(Contender::isPeer)
                .min(Comparator.comparingDouble(
                        peer -> figure(peer).orElseThrow().median()));
    }

    Optional<Ratio> ratioTo(Contender other) {
        return ratioTo(other, row.workload().metric);
    }

    Optional<Ratio> ratioTo(Contender other, Metric metric) {
        return figure(Contender.BATON, metric)
                .flatMap(ours -> figure(other, metric)
                        .flatMap(theirs ->
                                Ratio.of(theirs.median(), ours.median(), theirs.isNoisy() || ours.isNoisy())));
    }

    Optional<Ratio> ratioToBestPeer() {
        return bestPeer().flatMap(this::ratioTo);
    }

    /** Returns the JDK's usual figure over that of Baton's slowest JVM, whose straying is the point and not noise. */
    Optional<Ratio> ratioOfSlowestJvm() {
        return figure(Contender.BATON)
                .filter(ours -> ours.jvms() >= JVMS_FOR_A_SLOWEST)
                .flatMap(ours -> figure(Contender.JDK)
                        .flatMap(theirs -> Ratio.of(theirs.median(), ours.worstJvm(), theirs.isNoisy())));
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
