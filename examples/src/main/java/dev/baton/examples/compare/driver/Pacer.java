package dev.baton.examples.compare.driver;

import dev.baton.examples.compare.row.Row;
import dev.baton.examples.compare.row.Workload;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/** Spaces arrivals on a fixed schedule, which a slow contender cannot stretch. */
final class Pacer {
    /**
     * A warm-up runs faster than any row, because the compiler needs tens of thousands of calls. Yet it leaves time for
     * a contender that spins to give up and park, or the code that the row measures would never be compiled.
     */
    private static final long WARM_UP_INTERVAL_NANOS = 35_000;

    private final long intervalNanos;
    private final boolean sleeps;
    private long due = System.nanoTime();

    Pacer(Row row, Round round) {
        intervalNanos = round.isWarmUp() ? WARM_UP_INTERVAL_NANOS : TimeUnit.MICROSECONDS.toNanos(row.intervalMicros());
        // Only a latency counts from this schedule, and a sleep's slack would drown it. Elsewhere spinning would drown
        // the CPU time of a low load, or take a CPU from the timers.
        sleeps = row.workload() != Workload.LATENCY && !round.isWarmUp();
    }

    /** Waits for the next arrival and returns when it was due, so that a stall delays every item that it holds up. */
    long awaitNext() {
        due += intervalNanos;
        for (long left = due - System.nanoTime(); left > 0; left = due - System.nanoTime()) {
            if (sleeps) {
                LockSupport.parkNanos(left);
            } else {
                Thread.onSpinWait();
            }
        }
        return due;
    }
}
