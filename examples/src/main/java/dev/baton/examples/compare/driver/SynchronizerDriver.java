package dev.baton.examples.compare.driver;

import dev.baton.examples.compare.driver.Synchronizers.Gate;
import dev.baton.examples.compare.row.Row;
import dev.baton.examples.compare.row.Variant;
import java.util.Collections;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.LongAdder;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReadWriteLock;
import org.HdrHistogram.Histogram;
import org.jspecify.annotations.Nullable;

/** The workloads of locks, semaphores and latches. A guarded count loses updates if exclusion fails. */
final class SynchronizerDriver implements Driver {
    private final Row row;
    private final Synchronizers synchronizers;
    private final Work work;

    SynchronizerDriver(Row row, Synchronizers synchronizers, Work work) {
        this.row = row;
        this.synchronizers = synchronizers;
        this.work = work;
    }

    @Override
    public void play(Round round) throws Exception {
        Tally guarded = new Tally();
        Tally.Cell shared = guarded.newCell();
        LongAdder updates = new LongAdder();
        switch (row.workload()) {
            case ACQUIRE -> acquire(round, shared, updates);
            case ACQUIRE_WAIT -> timeWaits(round, shared, updates);
            case READ_MOSTLY, WRITE_HEAVY -> readAndWrite(round, shared, updates);
            case ROUND_TRIP -> takeTurns(round, shared, updates);
            case COUNT_DOWN -> countDown(round, shared, updates);
            default -> throw new IllegalArgumentException("no such row: " + row.name());
        }
        round.play();
        Driver.check("number of guarded updates", updates.sum(), guarded.count());
    }

    private void acquire(Round round, Tally.Cell shared, LongAdder updates) {
        Gate mutex = synchronizers.mutex(row.subject());
        // Virtual threads are not preempted: unless a holder yields, only as many as there are carriers ever run.
        boolean yields = row.variant() == Variant.VIRTUAL;
        round.add(row.threads(), () -> {
            long count = 0;
            for (; !round.isOver(); count++) {
                holdOnce(mutex, shared, yields);
            }
            updates.add(count);
            return count;
        });
    }

    @SuppressWarnings("ThreadPriorityCheck")
    private void holdOnce(Gate mutex, Tally.Cell shared, boolean yields) throws InterruptedException {
        mutex.acquire().run();
        shared.add(1, 0);
        work.perform();
        if (yields) {
            Thread.yield();
        }
        mutex.release().run();
        work.perform();
    }

    private void timeWaits(Round round, Tally.Cell shared, LongAdder updates) {
        Gate mutex = synchronizers.mutex(row.subject());
        for (int thread = 0; thread < row.threads(); thread++) {
            Histogram waits = round.newLatencies();
            round.add(1, () -> {
                long count = 0;
                for (; !round.isOver(); count++) {
                    long asked = System.nanoTime();
                    mutex.acquire().run();
                    long waited = System.nanoTime() - asked;
                    shared.add(1, 0);
                    work.perform();
                    mutex.release().run();
                    waits.recordValue(waited);
                    work.perform();
                }
                updates.add(count);
                return count;
            });
        }
    }

    private void readAndWrite(Round round, Tally.Cell shared, LongAdder updates) {
        ReadWriteLock lock = synchronizers.readWriteLock();
        int operationsPerWrite = row.size();
        round.add(row.threads(), () -> {
            long count = 0;
            for (int untilWrite = operationsPerWrite; !round.isOver(); count++) {
                boolean writes = --untilWrite == 0;
                Lock side = writes ? lock.writeLock() : lock.readLock();
                side.lock();
                try {
                    long before = shared.count();
                    work.perform();
                    Driver.check("count while the lock was held", before, shared.count());
                    if (writes) {
                        untilWrite = operationsPerWrite;
                        shared.add(1, 0);
                    }
                } finally {
                    side.unlock();
                }
                work.perform();
            }
            updates.add(count / operationsPerWrite);
            return count;
        });
    }

    /** Two threads hand a turn back and forth through a condition. The count's parity says whose turn it is. */
    private void takeTurns(Round round, Tally.Cell turns, LongAdder updates) {
        Lock lock = synchronizers.lock();
        Condition turnTaken = lock.newCondition();
        for (int thread = 0; thread < 2; thread++) {
            int parity = thread;
            round.add(1, () -> {
                long count = 0;
                // A thread leaves only after a turn that it began past the end. The sum tells the other that it has.
                for (boolean last = false; !last; count++) {
                    last = round.isOver();
                    lock.lock();
                    try {
                        while (turns.count() % 2 != parity && turns.sum() == 0) {
                            turnTaken.await();
                        }
                        turns.add(1, last ? 1 : 0);
                        turnTaken.signal();
                    } finally {
                        lock.unlock();
                    }
                }
                updates.add(count);
                return parity == 0 ? count : 0;
            });
        }
    }

    /** A latch that all threads meet at. The leader links the next before it counts down, or none at the end. */
    private final class Meeting {
        final Gate latch = synchronizers.latch(row.threads());

        @Nullable
        Meeting next;

        @Nullable
        Meeting attend() throws InterruptedException {
            work.perform();
            latch.release().run();
            latch.acquire().run();
            return next;
        }
    }

    private void countDown(Round round, Tally.Cell shared, LongAdder updates) {
        // Each thread takes its start out of here: a lasting reference to the first meeting would keep them all alive.
        Queue<Meeting> starts = new ConcurrentLinkedQueue<>(Collections.nCopies(row.threads(), new Meeting()));
        round.add(1, () -> {
            long count = 0;
            for (Meeting meeting = starts.poll(); meeting != null; meeting = meeting.attend()) {
                meeting.next = round.isOver() ? null : new Meeting();
                count++;
            }
            shared.add(count * (row.threads() - 1), 0);
            return count;
        });
        round.add(row.threads() - 1, () -> {
            long count = 0;
            for (Meeting meeting = starts.poll(); meeting != null; meeting = meeting.attend()) {
                count++;
            }
            updates.add(count);
            return 0;
        });
    }
}
