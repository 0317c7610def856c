package dev.baton.examples.compare;

/** What a round measures. Lower is better for all. */
enum Metric {
    TIME("ns/op"),
    CPU("CPU ns/op"),
    BYTES("B/op"),
    P50("p50 ns"),
    P99("p99 ns"),
    P999("p99.9 ns");

    final String unit;

    Metric(String unit) {
        this.unit = unit;
    }
}
