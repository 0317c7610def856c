package dev.baton.examples.compare.row;

/** What the threads of a row do, and the metric by which the row is judged. */
public enum Workload {
    ACQUIRE(Metric.TIME),
    ACQUIRE_WAIT(Metric.P99),
    READ_MOSTLY(Metric.TIME, "writes=1/"),
    WRITE_HEAVY(Metric.TIME, "writes=1/"),
    COUNT_DOWN(Metric.TIME),
    ROUND_TRIP(Metric.TIME),

    PUT_TAKE(Metric.TIME),
    OFFER_POLL(Metric.TIME),
    TIMED(Metric.TIME),
    DRAIN(Metric.TIME),
    BULK(Metric.TIME),
    UNCONTENDED(Metric.TIME),
    FILL_EMPTY(Metric.TIME),
    FILL_DRAIN(Metric.TIME),
    ITERATE(Metric.TIME),
    FOR_EACH(Metric.TIME),
    REMOVE(Metric.TIME),
    REMOVE_IF(Metric.TIME),
    CREATE(Metric.BYTES),

    EXECUTE(Metric.TIME),
    RUN_DRY(Metric.TIME),
    BURST(Metric.TIME),
    SUBMIT_GET(Metric.TIME),
    INVOKE_ALL(Metric.TIME),
    CHAIN(Metric.TIME),
    INTERRUPT(Metric.P99),

    LATENCY(Metric.P50),
    LOW_LOAD(Metric.CPU),
    IDLE(Metric.CPU),

    CANCEL(Metric.TIME, "pending="),
    FIRE(Metric.TIME, "pending="),
    LATENESS(Metric.P50, "pending="),
    FOOTPRINT(Metric.RETAINED, "pending="),

    BALANCED(Metric.TIME, "leaves="),
    SKEWED(Metric.TIME, "leaves="),
    MERGE_SORT(Metric.TIME, "length="),

    IN_ORDER(Metric.TIME, "keys="),
    SLOW_KEY(Metric.TIME, "keys="),
    HAND_OFF(Metric.TIME, "messages=");

    public final Metric metric;

    /** What comes before {@link Row#size} in a row's name, and so says what it counts. */
    final String sizePrefix;

    Workload(Metric metric) {
        this(metric, "size=");
    }

    Workload(Metric metric, String sizePrefix) {
        this.metric = metric;
        this.sizePrefix = sizePrefix;
    }
}
