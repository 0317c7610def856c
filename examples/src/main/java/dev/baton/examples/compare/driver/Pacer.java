package dev.baton.examples.compare.driver;

import dev.baton.examples.compare.row.Row;
import dev.baton.examples.compare.row.Workload;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/**
 * Spaces arrivals on a schedule that a slow contender cannot stretch. The sender sleeps between them. Spinning would
 * drown the CPU time of a low load, and take the CPU that a woken thread needs whenever something else has the other.
 */
final class Pacer {
    /**
     * A warm-up runs faster than any row, because the compiler needs tens of thousands of calls. Yet it leaves time for
     * a contender that spins to give up and park, or the code that the row measures would never be compiled.
     */
    private static final long WARM_UP_INTERVAL_NANOS = 35_000;

    private final long intervalNanos;
    private final boolean warmUp;
    private final boolean postponesAfterOversleeping;
    private long due = System.nanoTime();

    Pacer(Row row, Round round) {
        warmUp = round.isWarmUp();
        intervalNanos = warmUp ? WARM_UP_INTERVAL_NANOS : TimeUnit.MICROSECONDS.toNanos(row.intervalMicros());
        // A latency counts from the schedule, and the sender's own late waking is none of the contender's doing.
        postponesAfterOversleeping = row.workload() == Workload.LATENCY;
    }

    /** Waits for the next arrival and returns when it was due, so that a stall delays every item that it holds up. */
    long awaitNext() {
        due += intervalNanos;
        for (long left = due - System.nanoTime(); left > 0; ) {
            if (warmUp) {
                Thread.onSpinWait();
            } else {
                LockSupport.parkNanos(left);
            }
            left = due - System.nanoTime();
            if (left < 0 && postponesAfterOversleeping) {
                due -= left;
            }
        }
        return due;
    }
}
