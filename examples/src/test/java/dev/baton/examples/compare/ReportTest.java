package dev.baton.examples.compare;

import static dev.baton.examples.compare.Contender.BATON;
import static dev.baton.examples.compare.Contender.CONVERSANT;
import static dev.baton.examples.compare.Contender.JCTOOLS;
import static dev.baton.examples.compare.Contender.JDK;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReportTest {
    private static final Row ROW = Row.of(Subject.LINKED, Workload.PUT_TAKE, 1, 1);

    private static Comparison result(Row row, Map<Contender, Integer> nanos) {
        Map<Contender, Map<Metric, Figure>> figures = new EnumMap<>(Contender.class);
        nanos.forEach((contender, median) ->
                figures.put(contender, Map.of(Metric.TIME, new Figure(0.9 * median, median, 1.1 * median))));
        return new Comparison(row, figures);
    }

    @Test
    void figureIsTheMedianWithItsQuartiles() {
        Figure figure = Figure.of(1000, 9, 10, 10, 11, 8, 10);
        assertThat(figure).isEqualTo(new Figure(9, 10, 11));
        assertThat(figure.spread()).isEqualTo(0.1);
    }

    @Test
    void bestPeerIsTheFastestBlockingOne() {
        Comparison result = result(ROW, Map.of(BATON, 10, JDK, 80, CONVERSANT, 30, JCTOOLS, 5));
        assertThat(result.bestPeer()).contains(CONVERSANT);
        assertThat(result.ratioToBestPeer()).hasValue(3);
        assertThat(result.ratioTo(JDK)).hasValue(8);
    }

    @Test
    void missingOrZeroFigureGivesNoRatio() {
        assertThat(result(ROW, Map.of(JDK, 80)).ratioTo(JDK)).isEmpty();
        assertThat(result(ROW, Map.of(BATON, 0, JDK, 80)).ratioTo(JDK)).isEmpty();
        assertThat(Target.outcomes(List.of(result(ROW, Map.of(BATON, 10))), true))
                .isEmpty();
    }

    @Test
    void targetIsTheGeometricMeanOfItsOwnRows() {
        List<Comparison> results = List.of(
                result(ROW, Map.of(BATON, 10, JDK, 10)),
                result(ROW.withCapacity(8), Map.of(BATON, 10, JDK, 90)),
                result(ROW.on(Subject.SYNCHRONOUS), Map.of(BATON, 1, JDK, 1000)));
        assertThat(Target.outcomes(results, false)).singleElement().satisfies(outcome -> {
            assertThat(outcome.rows()).isEqualTo(2);
            assertThat(outcome.ratio()).isCloseTo(3, within(1e-9));
            assertThat(outcome.isMet()).isTrue();
        });
        assertThat(Target.outcomes(results, true))
                .extracting(Target.Outcome::isMet)
                .containsExactly(false);
    }

    @Test
    void targetAgainstTheBestPeerCountsOnlyRowsThatEveryPeerRan() {
        List<Comparison> results = List.of(
                result(ROW, Map.of(BATON, 10, JDK, 90, Contender.JDK_ARRAY, 50, CONVERSANT, 15)),
                result(ROW.withCapacity(8), Map.of(BATON, 10, JDK, 90)));
        assertThat(Target.outcomes(results, true))
                .filteredOn(outcome -> outcome.rival().equals("best peer"))
                .singleElement()
                .satisfies(outcome -> assertThat(outcome.ratio()).isCloseTo(1.5, within(1e-9)));
    }

    @Test
    void rowFallsShortOnlyBeyondTheSpread() {
        Comparison withinSpread = result(ROW, Map.of(BATON, 100, JDK, 80));
        Comparison beyondSpread = result(ROW, Map.of(BATON, 100, JDK, 75));
        assertThat(Target.belowFloor(List.of(withinSpread, beyondSpread))).containsExactly(beyondSpread);
    }

    @Test
    void cutOffReportHoldsItsRowsAndSaysSo(@TempDir Path directory) throws IOException {
        Report report = new Report("<b>machine</b>", false, 2);
        report.add(result(ROW, Map.of(BATON, 20, JDK, 1500)));
        report.write(directory, List.of());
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
