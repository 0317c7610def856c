package dev.baton.examples.compare;

import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Function;
import java.util.function.Predicate;

/** A goal for the geometric mean of some rows' ratios. */
record Target(String name, Predicate<Row> covers, Rival rival, double basicGoal, double fullGoal) {
    /** No single row should be clearly below this ratio to its namesake. */
    static final double FLOOR = 0.95;

    private static final double NONE = 0;

    private static final Rival NAMESAKE = new Rival("jdk", result -> result.ratioTo(Contender.JDK));
    private static final Rival FORK_JOIN = new Rival("fork-join", result -> result.ratioTo(Contender.FORK_JOIN));
    private static final Rival BEST_PEER =
            new Rival("best peer", result -> result.hasEveryPeer() ? result.ratioToBestPeer() : OptionalDouble.empty());

    private static final Predicate<Row> PLAIN = row -> row.variant() == Variant.PLAIN;
    private static final Predicate<Row> LINKED = PLAIN.and(row -> row.subject() == Subject.LINKED && row.movesItems());
    private static final Predicate<Row> ARRAY = PLAIN.and(row -> row.subject() == Subject.ARRAY && row.movesItems());
    private static final Predicate<Row> POOL = PLAIN.and(Row::runsSmallTasks);
    private static final Predicate<Row> LOCK =
            PLAIN.and(row -> row.subject() == Subject.LOCK && row.workload() == Workload.ACQUIRE);

    private static final List<Target> ALL = List.of(
            new Target("linked queue", LINKED, NAMESAKE, 2, 4),
            new Target("linked queue", LINKED, BEST_PEER, NONE, 2),
            new Target("array queue", ARRAY, NAMESAKE, 2, 3),
            new Target("array queue", ARRAY, BEST_PEER, NONE, 2),
            new Target("pool, tasks under 1 us", POOL, NAMESAKE, 2, 4),
            new Target("pool, tasks under 1 us", POOL, BEST_PEER, NONE, 2),
            new Target("pool, tasks under 1 us", POOL, FORK_JOIN, NONE, 1.5),
            new Target("lock, uncontended", LOCK.and(row -> row.threads() == 1), NAMESAKE, FLOOR, FLOOR),
            new Target("lock, 2 threads", LOCK.and(row -> row.threads() == 2), NAMESAKE, NONE, 2),
            new Target("lock, 1 to 16 threads", LOCK.and(row -> row.threads() <= 16), NAMESAKE, NONE, 1.5),
            new Target("virtual threads", row -> row.variant() == Variant.VIRTUAL, NAMESAKE, NONE, FLOOR),
            new Target("CPU at low load", row -> row.workload() == Workload.LOW_LOAD, NAMESAKE, NONE, 1 / 1.15));

    record Rival(String name, Function<Comparison, OptionalDouble> ratio) {}

    record Outcome(String name, String rival, int rows, double ratio, double goal) {
        boolean isMet() {
            return ratio >= goal;
        }
    }

    /** Returns the outcome of each target that has a goal for this kind of run, and at least one measured row. */
    static List<Outcome> outcomes(List<Comparison> results, boolean full) {
        return ALL.stream()
                .flatMap(target -> target.outcome(results, full ? target.fullGoal : target.basicGoal).stream())
                .toList();
    }

    /** Returns the rows clearly below the floor, less those of idleness and size, which have absolute goals. */
    static List<Comparison> belowFloor(List<Comparison> results) {
        return results.stream()
                .filter(result ->
                        result.row().workload() != Workload.IDLE && result.row().workload() != Workload.CREATE)
                .filter(result -> result.isClearlyBelow(FLOOR))
                .toList();
    }

    private Optional<Outcome> outcome(List<Comparison> results, double goal) {
        var logarithms = results.stream()
                .filter(result -> covers.test(result.row()))
                .flatMapToDouble(result -> rival.ratio().apply(result).stream())
                .map(Math::log)
                .summaryStatistics();
        if (goal == NONE || logarithms.getCount() == 0) {
            return Optional.empty();
        }
        return Optional.of(
                new Outcome(name, rival.name(), (int) logarithms.getCount(), Math.exp(logarithms.getAverage()), goal));
    }
}
