package dev.baton.examples.compare.report;

import dev.baton.examples.compare.report.Target.Rival;
import dev.baton.examples.compare.row.Contender;
import dev.baton.examples.compare.row.Labels;
import dev.baton.examples.compare.row.Metric;
import dev.baton.examples.compare.row.Row;
import dev.baton.examples.compare.row.Subject;
import dev.baton.examples.compare.row.Variant;
import dev.baton.examples.compare.row.Workload;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Every mean that is reported, with its goal. */
final class Targets {
    /** No single row should be clearly below this ratio to its namesake. */
    static final double FLOOR = 0.95;

    private static final Rival JDK = Rival.of(Contender.JDK);
    private static final Rival NETTY = Rival.of(Contender.NETTY);
    private static final Rival FORK_JOIN = Rival.of(Contender.FORK_JOIN);
    private static final Rival BEST_PEER =
            new Rival("best peer", result -> result.hasEveryPeer() ? result.ratioToBestPeer() : Optional.empty());
    private static final Rival JDK_AT_P99 = new Rival("jdk", result -> result.ratioTo(Contender.JDK, Metric.P99));

    private static final List<Target> CHOSEN_ROWS = Stream.of(
                    locks(),
                    twoLockQueue(Subject.LINKED),
                    twoLockQueue(Subject.ARRAY),
                    oneLockQueue(Subject.PRIORITY),
                    oneLockQueue(Subject.DELAY),
                    oneLockQueue(Subject.DEQUE),
                    pool(),
                    scheduled(),
                    otherExecutors(),
                    acrossClasses())
            .flatMap(List::stream)
            .toList();

    private static final List<Target> WHOLE_CLASSES = Stream.of(Subject.values())
            .map(subject -> Target.of(Labels.of(subject), row -> row.subject() == subject, JDK))
            .toList();

    private Targets() {}

    static List<Mean> overChosenRows(List<Comparison> results) {
        return means(CHOSEN_ROWS, results);
    }

    static List<Mean> overWholeClasses(List<Comparison> results) {
        return means(WHOLE_CLASSES, results);
    }

    /** Returns the rows clearly below the floor, less those of idleness and size, which have absolute goals. */
    static List<Comparison> belowFloor(List<Comparison> results) {
        return results.stream()
                .filter(result -> !doing(Workload.IDLE, Workload.CREATE).test(result.row()))
                .filter(result -> result.isClearlyBelow(FLOOR))
                .toList();
    }

    private static List<Mean> means(List<Target> targets, List<Comparison> results) {
        return targets.stream().flatMap(target -> target.mean(results).stream()).toList();
    }

    private static List<Target> locks() {
        Predicate<Row> acquire = plain(Subject.LOCK).and(doing(Workload.ACQUIRE));
        Predicate<Row> readMostly =
                plain(Subject.READ_WRITE_LOCK).and(doing(Workload.READ_MOSTLY)).and(row -> row.threads() > 1);
        return List.of(
                Target.of("lock, acquire, 1 thread", acquire.and(row -> row.threads() == 1), JDK)
                        .reaching(FLOOR)
                        .inTheDefaultRun(FLOOR),
                Target.of("lock, acquire, 2 threads", acquire.and(row -> row.threads() == 2), JDK)
                        .reaching(2),
                Target.of("lock, acquire, more threads", acquire.and(row -> row.threads() > 2), JDK),
                Target.of("read-write-lock, read-mostly, 2+ threads", readMostly, JDK)
                        .reaching(3),
                Target.of("read-write-lock, read-mostly, 2+ threads", readMostly, Rival.of(Contender.STAMPED))
                        .reaching(2),
                Target.of("read-write-lock, write-heavy", doing(Workload.WRITE_HEAVY), JDK)
                        .eachRow(FLOOR));
    }

    private static List<Target> twoLockQueue(Subject queue) {
        String name = Labels.of(queue) + ", between threads";
        Predicate<Row> rows = plain(queue).and(Row::movesItems);
        return List.of(
                Target.of(name, rows, JDK).reaching(4).eachRow(2).inTheDefaultRun(2),
                Target.of(name, rows, BEST_PEER).reaching(4));
    }

    private static List<Target> oneLockQueue(Subject queue) {
        Predicate<Row> shared = Row::movesItems;
        return List.of(
                Target.of(Labels.of(queue) + ", 1 thread", plain(queue).and(shared.negate()), JDK)
                        .eachRow(1),
                Target.of(Labels.of(queue) + ", between threads", plain(queue).and(shared), JDK)
                        .reaching(2)
                        .eachRow(1));
    }

    private static List<Target> pool() {
        Predicate<Row> pool = plain(Subject.POOL);
        Predicate<Row> shortTasks = pool.and(Row::runsShortTasks);
        Predicate<Row> execute = shortTasks.and(doing(Workload.SUBMIT_GET).negate());
        Predicate<Row> runDry = pool.and(doing(Workload.RUN_DRY));
        Predicate<Row> roundTrips = shortTasks.and(doing(Workload.SUBMIT_GET));
        Predicate<Row> longTasks = pool.and(row -> row.workNanos() >= 1000);
        return List.of(
                Target.of("pool, tasks under 1 us", shortTasks, JDK).reaching(4).inTheDefaultRun(2),
                Target.of("pool, tasks under 1 us", shortTasks, BEST_PEER).reaching(2),
                Target.of("pool, tasks under 1 us", shortTasks, FORK_JOIN).reaching(1.5),
                Target.of("pool, under 1 us, by execute", execute, JDK),
                Target.of("pool, under 1 us, by execute", execute, BEST_PEER),
                Target.of("pool, under 1 us, running dry", runDry, JDK).reaching(4),
                Target.of("pool, under 1 us, running dry", runDry, BEST_PEER).reaching(2),
                Target.of("pool, under 1 us, round trips", roundTrips, JDK),
                Target.of("pool, under 1 us, round trips", roundTrips, BEST_PEER),
                Target.of("pool, tasks of 1 us or more", longTasks, JDK),
                Target.of("pool, tasks of 1 us or more", longTasks, BEST_PEER));
    }

    private static List<Target> scheduled() {
        return List.of(
                Target.of("scheduled, cancel", doing(Workload.CANCEL), JDK).reaching(4),
                Target.of("scheduled, cancel", doing(Workload.CANCEL), BEST_PEER)
                        .reaching(2),
                Target.of("scheduled, fire", doing(Workload.FIRE), JDK).reaching(3),
                Target.of("scheduled, fire", doing(Workload.FIRE), FORK_JOIN).reaching(2),
                Target.of("scheduled, fire", doing(Workload.FIRE), NETTY),
                Target.of("scheduled, lateness p50", doing(Workload.LATENESS), JDK)
                        .reaching(1),
                Target.of("scheduled, lateness p99", doing(Workload.LATENESS), JDK_AT_P99)
                        .reaching(1),
                Target.of("scheduled, bytes per timer", doing(Workload.FOOTPRINT), JDK)
                        .reaching(1));
    }

    private static List<Target> otherExecutors() {
        return List.of(
                Target.of("work-stealing, no cut-off", doing(Workload.BALANCED, Workload.SKEWED), JDK)
                        .reaching(2),
                Target.of("work-stealing, merge sort", doing(Workload.MERGE_SORT), JDK)
                        .reaching(FLOOR),
                Target.of("keyed, all rows", plain(Subject.KEYED), BEST_PEER).reaching(2),
                Target.of("event-loop, hand-offs", doing(Workload.HAND_OFF), NETTY)
                        .reaching(2));
    }

    private static List<Target> acrossClasses() {
        Predicate<Row> lowLoad = doing(Workload.LOW_LOAD);
        Predicate<Row> roundTrips = with(Variant.PLAIN)
                .and(doing(Workload.ROUND_TRIP).or(doing(Workload.SUBMIT_GET).and(Row::runsShortTasks)));
        return List.of(
                Target.of("CPU at low load, warm", lowLoad.and(with(Variant.PLAIN)), JDK)
                        .reaching(1 / 1.05),
                Target.of("CPU at low load, cold", lowLoad.and(with(Variant.COLD)), JDK)
                        .reaching(1 / 1.05),
                Target.of("paced latency, p99", doing(Workload.LATENCY), JDK_AT_P99)
                        .reaching(1),
                Target.of("round trips, slowest JVM", roundTrips, new Rival("jdk", Comparison::ratioOfSlowestJvm))
                        .reaching(3),
                Target.of("virtual threads", with(Variant.VIRTUAL), JDK).reaching(FLOOR));
    }

    private static Predicate<Row> plain(Subject subject) {
        return with(Variant.PLAIN).and(row -> row.subject() == subject);
    }

    private static Predicate<Row> with(Variant variant) {
        return row -> row.variant() == variant;
    }

    private static Predicate<Row> doing(Workload... workloads) {
        return row -> List.of(workloads).contains(row.workload());
    }
}
