package dev.baton.examples.compare.report;

import static dev.baton.examples.compare.row.Contender.BATON;
import static dev.baton.examples.compare.row.Contender.CONVERSANT;
import static dev.baton.examples.compare.row.Contender.FORK_JOIN;
import static dev.baton.examples.compare.row.Contender.JCTOOLS;
import static dev.baton.examples.compare.row.Contender.JDK;
import static dev.baton.examples.compare.row.Contender.NETTY;
import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.examples.compare.row.Contender;
import dev.baton.examples.compare.row.Metric;
import dev.baton.examples.compare.row.Row;
import dev.baton.examples.compare.row.Subject;
import dev.baton.examples.compare.row.Workload;
import java.io.IOException;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReportTest {
    private static final Row ROW = Row.of(Subject.LINKED, Workload.PUT_TAKE, 1, 1);

    private static Figure steady(double median) {
        return new Figure(0.9 * median, median, 1.1 * median, 1, median);
    }

    private static Comparison result(Row row, Map<Contender, Integer> nanos) {
        Map<Contender, Map<Metric, Figure>> figures = new EnumMap<>(Contender.class);
        nanos.forEach((contender, median) -> figures.put(contender, Map.of(Metric.TIME, steady(median))));
        return new Comparison(row, 17, figures);
    }

    private static Comparison result(Row row, Figure baton, int jdk) {
        Comparison result = result(row, Map.of(JDK, jdk));
        result.figures().put(BATON, Map.of(Metric.TIME, baton));
        return result;
    }

    private static Results run(boolean full, Comparison... rows) {
        return new Results("machine", full, rows.length, List.of(rows), List.of());
    }

    /** Returns a full run's Markdown, without its padding. */
    private static String text(Comparison... rows) {
        return unpadded(Markdown.of(run(true, rows)));
    }

    private static String unpadded(Markdown markdown) {
        return markdown.everyRow().replaceAll(" +", " ");
    }

    @Test
    void figureIsTheMedianWithItsQuartiles() {
        Figure figure = Figure.of(List.of(new double[] {1000, 9, 10, 11, 8}));
        assertThat(figure).isEqualTo(new Figure(9, 10, 11, 1, 10));
        assertThat(figure.spread()).isEqualTo(0.1);
    }

    @Test
    void slowestOfThreeJvmsIsSetAgainstTheJdksMedian() {
        Figure baton =
                Figure.of(List.of(new double[] {10, 10, 10}, new double[] {40, 50, 900}, new double[] {9, 10, 11}));
        Row roundTrip = Row.of(Subject.LINKED, Workload.ROUND_TRIP, 1, 1);
        assertThat(text(result(roundTrip, baton, 100)))
                .contains("| linked round-trip 1:1 cap=1024 | ns/op | 3 | 50.0 | 100 +-10% | 2.00x |")
                .contains("| round trips, slowest JVM | jdk | 1 | 2.00x | 2.00x | 3.00x | no |");
        assertThat(text(result(roundTrip, steady(10), 100))).doesNotContain("slowest");
    }

    @Test
    void bestPeerIsTheFastestThatCanBlock() {
        Comparison result = result(ROW, Map.of(BATON, 10, JDK, 80, CONVERSANT, 30, JCTOOLS, 5));
        assertThat(result.bestPeer()).contains(CONVERSANT);
        assertThat(result.ratioToBestPeer()).contains(new Ratio(3, false));
        assertThat(result.ratioTo(JDK)).contains(new Ratio(8, false));

        Row execute = Row.of(Subject.POOL, Workload.EXECUTE, 1, 2);
        assertThat(result(execute, Map.of(BATON, 10, JDK, 80, FORK_JOIN, 5)).bestPeer())
                .contains(FORK_JOIN);
    }

    @Test
    void missingOrZeroFigureGivesNoRatio() {
        assertThat(result(ROW, Map.of(JDK, 80)).ratioTo(JDK)).isEmpty();
        assertThat(result(ROW, Map.of(BATON, 0, JDK, 80)).ratioTo(JDK)).isEmpty();
        assertThat(Targets.overChosenRows(List.of(result(ROW, Map.of(BATON, 10)))))
                .isEmpty();
    }

    @Test
    void meanIsGeometricAndNamesItsRows() {
        Comparison[] rows = {
            result(ROW, Map.of(BATON, 10, JDK, 10)),
            result(ROW.withCapacity(8), Map.of(BATON, 10, JDK, 90)),
            result(Row.of(Subject.LINKED, Workload.ITERATE, 1, 0), Map.of(BATON, 90, JDK, 10)),
            result(ROW.on(Subject.SYNCHRONOUS), Map.of(BATON, 1, JDK, 1000))
        };
        assertThat(text(rows))
                .contains("| linked, between threads | jdk | 2 | 3.00x | 1.00x | 4.00x, each 2.00x | no |")
                .contains("| linked | jdk | 3 | 1.00x | 0.11x |")
                .contains("**linked, between threads:** `linked put-take 1:1 cap=1024`, `linked put-take 1:1 cap=8`\n");
        assertThat(unpadded(Markdown.of(run(false, rows)))).contains("| 3.00x | 1.00x | 2.00x | yes |");
    }

    @Test
    void oneLowRowMissesAGoalForEachRow() {
        assertThat(text(result(ROW, steady(10), 10), result(ROW.withCapacity(8), steady(10), 1000)))
                .contains("| 10.00x | 1.00x | 4.00x, each 2.00x | no |");
    }

    @Test
    void meanAgainstTheBestPeerCountsOnlyRowsThatEveryPeerRan() {
        Row cancel = Row.of(Subject.SCHEDULED, Workload.CANCEL, 1, 0);
        Comparison complete = result(cancel, Map.of(BATON, 10, JDK, 90, NETTY, 15));
        assertThat(text(complete, result(cancel.withThreads(2), Map.of(BATON, 10, JDK, 90))))
                .contains("| scheduled, cancel | best peer | 1 | 1.50x |");
        assertThat(text(new Comparison(cancel, 25, complete.figures()))).doesNotContain("best peer");
    }

    @Test
    void noisyFigureIsNotPrintedButCountsInTheMean() {
        Comparison noisy = result(ROW, new Figure(10, 77, 900, 1, 77), 154);
        assertThat(text(noisy, result(ROW.withCapacity(8), steady(10), 80)))
                .contains("| linked put-take 1:1 cap=1024 | ns/op | noisy | 154 +-10% | noisy |")
                .contains("| linked, between threads | jdk | 2 (1 noisy) | 4.00x | noisy |")
                .doesNotContain("77");
        assertThat(text(noisy)).contains("| 1 (1 noisy) | noisy | noisy | 4.00x, each 2.00x | unknown |");
    }

    @Test
    void rowFallsShortOnlyBeyondTheSpread() {
        Comparison withinSpread = result(ROW, Map.of(BATON, 100, JDK, 80));
        Comparison beyondSpread = result(ROW, Map.of(BATON, 100, JDK, 75));
        assertThat(Targets.belowFloor(List.of(withinSpread, beyondSpread))).containsExactly(beyondSpread);
    }

    @Test
    void mergedRunsShowEachRowOnceWithALineForEachRun() {
        Map<String, Results> runs = new TreeMap<>(Map.of(
                "17", run(true, result(ROW, steady(10), 20), result(ROW.withCapacity(8), steady(10), 30)),
                "a|<b>", run(true, result(ROW, steady(10), 40))));
        assertThat(unpadded(new Markdown(runs))).contains("## Layer: queues", """
                | linked put-take 1:1 cap=1024 | ns/op | 17 | 10.0 +-10% | 20.0 +-10% | 2.00x |
                | | | a\\|\\<b\\> | 10.0 +-10% | 40.0 +-10% | 4.00x |
                | linked put-take 1:1 cap=8 | ns/op | 17 | 10.0 +-10% | 30.0 +-10% | 3.00x |
                """);
    }

    @Test
    void cutOffReportHoldsItsRowsAndSaysSo(@TempDir Path directory) throws IOException {
        Results results = new Results("<b>machine</b>", false, 2);
        results.rows().add(result(ROW, Map.of(BATON, 20, JDK, 1500)));
        Report.write(directory, results);
        assertThat(Results.read(directory)).isEqualTo(results);
        assertThat(directory.resolve("results.md"))
                .content()
                .contains(
                        "1 of 2 rows", "| linked put-take 1:1 cap=1024 | ns/op | 20.0 +-10% | 1,500 +-10% | 75.00x |");
        assertThat(directory.resolve("index.html"))
                .content()
                .contains("<td>75.00x</td>", "&lt;b&gt;machine")
                .doesNotContain("<b>machine");
    }
}
