package dev.baton.examples.compare;

import java.util.StringJoiner;

/**
 * One line of the comparison.
 *
 * @param threads producers of a queue, submitters to a pool, or users of a synchronizer
 * @param partners consumers of a queue or workers of a pool; 0 if there are none
 * @param capacity of a buffered queue; 0 for other subjects
 * @param workNanos computing per task or per item taken, or both inside and outside a critical section
 * @param intervalMicros between the arrivals of a paced workload; 0 for other workloads
 */
record Row(
        Subject subject,
        Workload workload,
        Variant variant,
        int threads,
        int partners,
        int capacity,
        int workNanos,
        int intervalMicros) {
    static final int UNBOUNDED = Integer.MAX_VALUE;

    static Row of(Subject subject, Workload workload, int threads, int partners) {
        return new Row(subject, workload, Variant.PLAIN, threads, partners, subject.isBufferedQueue() ? 1024 : 0, 0, 0);
    }

    Row on(Subject other) {
        return new Row(other, workload, variant, threads, partners, capacity, workNanos, intervalMicros);
    }

    Row with(Variant other) {
        return new Row(subject, workload, other, threads, partners, capacity, workNanos, intervalMicros);
    }

    Row withCapacity(int items) {
        return new Row(subject, workload, variant, threads, partners, items, workNanos, intervalMicros);
    }

    Row withWork(int nanos) {
        return new Row(subject, workload, variant, threads, partners, capacity, nanos, intervalMicros);
    }

    Row every(int micros) {
        return new Row(subject, workload, variant, threads, partners, capacity, workNanos, micros);
    }

    /** Returns this row with so many threads on each side, as far as its workload leaves the number open. */
    Row withThreads(int count) {
        boolean fixed = switch (workload) {
            case ROUND_TRIP, UNCONTENDED, ITERATE, FOR_EACH, REMOVE, CREATE, LATENCY, LOW_LOAD, IDLE -> true;
            default -> false;
        };
        int newPartners = partners == 0 || (fixed && subject != Subject.POOL) ? partners : count;
        return new Row(
                subject, workload, variant, fixed ? threads : count, newPartners, capacity, workNanos, intervalMicros);
    }

    /** Whether this row passes items between threads as fast as a queue allows. */
    boolean movesItems() {
        return switch (workload) {
            case PUT_TAKE, OFFER_POLL, TIMED, DRAIN, BULK, ROUND_TRIP -> subject.layer == Subject.Layer.QUEUES;
            default -> false;
        };
    }

    boolean runsSmallTasks() {
        return switch (workload) {
            case EXECUTE, BURST, SUBMIT_GET -> workNanos < 1000;
            default -> false;
        };
    }

    /** Paced rows need longer rounds to see enough arrivals, and virtual ones to hide the threads' start and end. */
    int roundMultiple() {
        if (variant == Variant.VIRTUAL) {
            return 4;
        }
        return workload.isPaced() ? 2 : 1;
    }

    /** Returns a name such as {@code linked put-take 4:4 cap=1024}, which differs for rows that differ. */
    String name() {
        StringJoiner name = new StringJoiner(" ").add(Labels.of(subject)).add(Labels.of(workload));
        name.add(partners == 0 ? "x" + threads : threads + ":" + partners);
        if (capacity > 0) {
            name.add(capacity == UNBOUNDED ? "unbounded" : "cap=" + capacity);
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
