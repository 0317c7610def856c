package dev.baton.examples.compare;

import org.openjdk.jmh.util.ListStatistics;
import org.openjdk.jmh.util.Statistics;

/** The median and quartiles of one metric over the rounds, which a single disturbed round moves little. */
record Figure(double low, double median, double high) {
    static Figure of(double... rounds) {
        return of(new ListStatistics(rounds));
    }

    static Figure of(Statistics rounds) {
        return new Figure(rounds.getPercentile(25), rounds.getPercentile(50), rounds.getPercentile(75));
    }

    /** Returns half the distance between the quartiles, as a fraction of the median. */
    double spread() {
        return median == 0 ? 0 : (high - low) / 2 / median;
    }
}
