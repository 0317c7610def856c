package dev.baton.examples.compare.row;

import static java.util.Objects.requireNonNull;

import java.util.StringJoiner;

/**
 * One line of the comparison.
 *
 * @param threads producers of a queue, submitters to an executor, users of a synchronizer, or event loops
 * @param partners consumers of a queue or workers of a pool; 0 if the row does not choose them
 * @param capacity of a queue that has one; 0 for other subjects
 * @param size how many keys, pending timers or the like the workload has; 0 if none
 * @param workNanos computing per task or per item taken, or both inside and outside a critical section
 * @param intervalMicros between the arrivals of a paced workload; 0 for other workloads
 */
public record Row(
        Subject subject,
        Workload workload,
        Variant variant,
        int threads,
        int partners,
        int capacity,
        int size,
        int workNanos,
        int intervalMicros) {
    public static final int UNBOUNDED = Integer.MAX_VALUE;

    public Row {
        requireNonNull(subject, "subject");
        requireNonNull(workload, "workload");
        requireNonNull(variant, "variant");
    }

    public static Row of(Subject subject, Workload workload, int threads, int partners) {
        int capacity = switch (subject) {
            case LINKED, ARRAY, DEQUE -> 1024;
            case PRIORITY, DELAY -> UNBOUNDED;
            default -> 0;
        };
        return new Row(subject, workload, Variant.PLAIN, threads, partners, capacity, 0, 0, 0);
    }

    public Row on(Subject other) {
        return new Row(other, workload, variant, threads, partners, capacity, size, workNanos, intervalMicros);
    }

    public Row with(Variant other) {
        return new Row(subject, workload, other, threads, partners, capacity, size, workNanos, intervalMicros);
    }

    public Row withCapacity(int items) {
        return new Row(subject, workload, variant, threads, partners, items, size, workNanos, intervalMicros);
    }

    public Row withSize(int count) {
        return new Row(subject, workload, variant, threads, partners, capacity, count, workNanos, intervalMicros);
    }

    public Row withWork(int nanos) {
        return new Row(subject, workload, variant, threads, partners, capacity, size, nanos, intervalMicros);
    }

    public Row every(int micros) {
        return new Row(subject, workload, variant, threads, partners, capacity, size, workNanos, micros);
    }

    /** Returns this row with so many threads on each side, as far as its workload leaves the number open. */
    public Row withThreads(int count) {
        boolean fixed = switch (workload) {
            case ROUND_TRIP, UNCONTENDED, FILL_EMPTY, FILL_DRAIN, ITERATE, FOR_EACH, REMOVE, REMOVE_IF, CREATE -> true;
            case RUN_DRY, LATENCY, LOW_LOAD, IDLE, LATENESS, FOOTPRINT, BALANCED, SKEWED, MERGE_SORT -> true;
            default -> false;
        };
        int newThreads = fixed ? threads : count;
        int newPartners = partners == 0 || (fixed && subject.layer == Subject.Layer.QUEUES) ? partners : count;
        return new Row(subject, workload, variant, newThreads, newPartners, capacity, size, workNanos, intervalMicros);
    }

    public boolean isBounded() {
        return capacity > 0 && capacity != UNBOUNDED;
    }

    /** Whether this row passes items between threads as fast as a queue allows. */
    public boolean movesItems() {
        return switch (workload) {
            case PUT_TAKE, OFFER_POLL, TIMED, DRAIN, BULK, ROUND_TRIP -> subject.layer == Subject.Layer.QUEUES;
            default -> false;
        };
    }

    public boolean runsShortTasks() {
        return switch (workload) {
            case EXECUTE, RUN_DRY, BURST, SUBMIT_GET -> subject == Subject.POOL && workNanos < 1000;
            default -> false;
        };
    }

    /** A cold row is one round, since a median of several would leave out the first, in which most of the cost falls. */
    public int rounds(int usual) {
        return variant == Variant.COLD ? 1 : usual;
    }

    /** Returns how many times the usual length this row's rounds take. */
    public int roundMultiple() {
        return switch (variant) {
            // Long enough to hide the start and end of 10,000 threads.
            case VIRTUAL -> 4;
            // Its one round then spans the JVM's first two seconds.
            case COLD -> 30;
            default ->
                switch (workload) {
                    // A stall of a few milliseconds must hold up fewer than one arrival in 100, or it sets the p99.
                    case LATENCY, LATENESS -> 7;
                    case LOW_LOAD -> 2;
                    default -> 1;
                };
        };
    }

    /** Returns how many times the usual length this row's warm-up takes. */
    public int warmUpMultiple() {
        if (variant == Variant.COLD || workload == Workload.FOOTPRINT) {
            return 0;
        }
        // Operations of a microsecond or more take that long to reach the compiler, which then occupies a core.
        boolean isSlow = workload == Workload.ROUND_TRIP || workload == Workload.SUBMIT_GET || workNanos >= 1_000;
        return isSlow ? 3 : Math.min(2, roundMultiple());
    }

    /** Returns a name such as {@code linked put-take 4:4 cap=1024}, which differs for rows that differ. */
    public String name() {
        StringJoiner name = new StringJoiner(" ").add(Labels.of(subject)).add(Labels.of(workload));
        name.add(partners == 0 ? "x" + threads : threads + ":" + partners);
        if (capacity > 0 && !subject.isSorted()) {
            name.add(capacity == UNBOUNDED ? "unbounded" : "cap=" + capacity);
        }
        if (size > 0) {
            name.add(workload.sizePrefix + size);
        }
        if (workNanos > 0) {
            name.add("work=" + (workNanos % 1000 == 0 ? workNanos / 1000 + "us" : workNanos + "ns"));
        }
        if (intervalMicros > 0) {
            name.add("every=" + intervalMicros + "us");
        }
        if (variant != Variant.PLAIN) {
            name.add(Labels.of(variant));
        }
        return name.toString();
    }
}
