package dev.baton.examples.compare.driver;

import dev.baton.examples.compare.row.Labels;
import dev.baton.examples.compare.row.Metric;
import java.util.List;
import java.util.Map;
import org.openjdk.jmh.infra.BenchmarkParams;
import org.openjdk.jmh.infra.IterationParams;
import org.openjdk.jmh.profile.InternalProfiler;
import org.openjdk.jmh.results.AggregationPolicy;
import org.openjdk.jmh.results.IterationResult;
import org.openjdk.jmh.results.ScalarResult;

/** Hands each round's figures to JMH, which lets only a profiler add results with units of their own. */
public final class RoundProfiler implements InternalProfiler {
    private static volatile Map<Metric, Double> latest = Map.of();

    static void publish(Map<Metric, Double> results) {
        latest = results;
    }

    @Override
    public String getDescription() {
        return "Time, CPU time, allocation and latency per operation";
    }

    @Override
    public void beforeIteration(BenchmarkParams benchmark, IterationParams iteration) {
        publish(Map.of());
    }

    @Override
    public List<ScalarResult> afterIteration(
            BenchmarkParams benchmark, IterationParams iteration, IterationResult result) {
        return latest.entrySet().stream()
                .map(entry -> new ScalarResult(
                        Labels.of(entry.getKey()), entry.getValue(), entry.getKey().unit, AggregationPolicy.AVG))
                .toList();
    }
}
