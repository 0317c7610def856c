package dev.baton.examples.compare.report;

import java.util.Arrays;
import java.util.List;

/**
 * One metric of one contender: the median and quartiles over all rounds, which a single disturbed round moves little.
 *
 * @param jvms how many JVMs the rounds come from
 * @param worstJvm the median of the JVM that did worst
 */
public record Figure(double low, double median, double high, int jvms, double worstJvm) {
    /** Quartiles further apart than this factor leave the median saying little. */
    static final int NOISY_FACTOR = 2;

    /** Takes the rounds of each JVM. */
    public static Figure of(List<double[]> jvms) {
        double[] all = jvms.stream().flatMapToDouble(Arrays::stream).toArray();
        double worst =
                jvms.stream().mapToDouble(rounds -> quantile(rounds, 0.5)).max().orElseThrow();
        return new Figure(quantile(all, 0.25), quantile(all, 0.5), quantile(all, 0.75), jvms.size(), worst);
    }

    /** Interpolates between ranks, so that the quartiles of five rounds are the second and the fourth. */
    private static double quantile(double[] rounds, double fraction) {
        double[] sorted = Arrays.stream(rounds).sorted().toArray();
        double rank = fraction * (sorted.length - 1);
        double below = sorted[(int) rank];
        return below + (rank - Math.floor(rank)) * (sorted[(int) Math.ceil(rank)] - below);
    }

    /** Returns half the distance between the quartiles, as a fraction of the median. */
    double spread() {
        return median == 0 ? 0 : (high - low) / 2 / median;
    }

    boolean isNoisy() {
        return high > NOISY_FACTOR * low;
    }
}
