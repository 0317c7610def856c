package dev.baton.examples.compare;

/** What the threads of a row do, and the metric by which the row is judged. */
enum Workload {
    ACQUIRE(Metric.TIME),
    ACQUIRE_WAIT(Metric.P99),
    READ_MOSTLY(Metric.TIME),
    COUNT_DOWN(Metric.TIME),
    ROUND_TRIP(Metric.TIME),

    PUT_TAKE(Metric.TIME),
    OFFER_POLL(Metric.TIME),
    TIMED(Metric.TIME),
    DRAIN(Metric.TIME),
    BULK(Metric.TIME),
    UNCONTENDED(Metric.TIME),
    ITERATE(Metric.TIME),
    FOR_EACH(Metric.TIME),
    REMOVE(Metric.TIME),
    CREATE(Metric.BYTES),

    EXECUTE(Metric.TIME),
    BURST(Metric.TIME),
    SUBMIT_GET(Metric.TIME),
    INVOKE_ALL(Metric.TIME),
    CHAIN(Metric.TIME),

    LATENCY(Metric.P50),
    LOW_LOAD(Metric.CPU),
    IDLE(Metric.CPU);

    final Metric metric;

    Workload(Metric metric) {
        this.metric = metric;
    }

    boolean isPaced() {
        return this == LATENCY || this == LOW_LOAD;
    }
}
