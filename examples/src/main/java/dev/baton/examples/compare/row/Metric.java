package dev.baton.examples.compare.row;

/** What a round measures. Lower is better for all. */
public enum Metric {
    TIME("ns/op"),
    CPU("CPU ns/op"),
    BYTES("B/op"),
    RETAINED("B kept"),
    P50("p50 ns"),
    P99("p99 ns"),
    P999("p99.9 ns");

    public final String unit;

    Metric(String unit) {
        this.unit = unit;
    }
}
