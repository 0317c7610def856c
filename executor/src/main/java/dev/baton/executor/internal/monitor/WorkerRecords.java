package dev.baton.executor.internal.monitor;

import java.util.ArrayDeque;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * What a pool's workers have done, with a record for each that nobody else writes.
 *
 * <p>A record outlives its worker and passes to a later one, counts and all. The list therefore only grows, to the
 * largest size the pool has had, and a reader can add it up without a lock and never miss or repeat the tasks of a
 * worker that is just leaving. {@link #open} and {@link #close} need the pool's main lock.
 */
public final class WorkerRecords {
    /** The sum over all records. */
    public record Totals(int active, long returned, long threw, long cancelled) {
        public long ended() {
            return returned + threw + cancelled;
        }
    }

    private final ArrayDeque<WorkerRecord> vacant = new ArrayDeque<>();
    private volatile @Nullable WorkerRecord newest;
    private volatile int inUse;
    private volatile int mostInUse;

    @SuppressWarnings("NonAtomicVolatileUpdate") // Under the main lock.
    public WorkerRecord open(WorkerRecord.Occupant occupant) {
        WorkerRecord record = vacant.poll();
        if (record == null) {
            record = new WorkerRecord(newest);
            newest = record;
        }
        record.occupant = occupant;
        mostInUse = Math.max(mostInUse, ++inUse);
        return record;
    }

    @SuppressWarnings("NonAtomicVolatileUpdate")
    public void close(WorkerRecord record) {
        inUse--;
        record.occupant = null;
        vacant.push(record);
    }

    public int size() {
        return inUse;
    }

    public int largestSize() {
        return mostInUse;
    }

    /** Visits each worker's thread, with its run or null. */
    void forEachWorker(BiConsumer<Thread, WorkerRecord.@Nullable Run> visitor) {
        for (WorkerRecord record = newest; record != null; record = record.older) {
            WorkerRecord.Occupant occupant = record.occupant;
            WorkerRecord.Run run = record.currentRun();
            if (occupant != null && occupant == record.occupant) {
                visitor.accept(occupant.thread(), run);
            }
        }
    }

    public Totals totals() {
        int active = 0;
        long returned = 0;
        long threw = 0;
        long cancelled = 0;
        for (WorkerRecord record = newest; record != null; record = record.older) {
            // The worker's lock first: one seen idle has its last task in the counts read after it.
            WorkerRecord.Occupant occupant = record.occupant;
            if (occupant != null && occupant.isRunningTask()) {
                active++;
            }
            returned += record.get(Ending.RETURNED);
            threw += record.get(Ending.THREW);
            cancelled += record.get(Ending.CANCELLED);
        }
        return new Totals(active, returned, threw, cancelled);
    }
}
