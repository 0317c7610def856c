package dev.baton.examples.compare.driver;

import static java.util.concurrent.TimeUnit.MICROSECONDS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.MINUTES;

import dev.baton.examples.compare.row.Metric;
import dev.baton.examples.compare.row.Row;
import dev.baton.examples.compare.row.Workload;
import java.lang.management.ManagementFactory;
import java.util.SplittableRandom;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.HdrHistogram.Histogram;

/** The workloads of schedulers. Delays are random, and drawn beforehand. */
final class TimerDriver implements Driver {
    private static final int BATCH_SIZE = 1024;

    /** Enough that a wheel, which fires a timer up to two ticks late, is not held back by the limit. */
    private static final int BATCHES_IN_FLIGHT = 64;

    private static final int TIME_OUTS_PER_THREAD = 256;
    private static final long SOON_NANOS = MILLISECONDS.toNanos(1);
    private static final long[] SOON = delays(1, SOON_NANOS);
    private static final long[] LATER = delays(SOON_NANOS, MILLISECONDS.toNanos(10));
    private static final long[] NEVER = delays(MINUTES.toNanos(30), MINUTES.toNanos(60));

    private final Row row;
    private final Supplier<Scheduler> schedulers;
    private final Scheduler scheduler;
    private final Tally set = new Tally();
    private final Tally fired = new Tally();
    private final LongAdder expired = new LongAdder();
    private final Scheduler.Task timeOut = expired::increment;

    TimerDriver(Row row, Supplier<Scheduler> schedulers) throws InterruptedException {
        this.row = row;
        this.schedulers = schedulers;
        this.scheduler = schedulers.get();
        if (row.size() > 0 && row.workload() != Workload.FOOTPRINT) {
            setPending(scheduler);
            // Or the first rounds would pay for moving them to the old generation.
            System.gc();
        }
    }

    private static long[] delays(long least, long bound) {
        return new SplittableRandom(0).longs(BATCH_SIZE, least, bound).toArray();
    }

    private static long next(long[] delays, long count) {
        return delays[(int) (count & (BATCH_SIZE - 1))];
    }

    @Override
    public void play(Round round) throws Exception {
        switch (row.workload()) {
            case CANCEL -> round.add(row.threads(), () -> setAndCancel(round));
            case FIRE -> round.add(row.threads(), () -> new Firing(round).setUntilOver());
            case LATENESS -> pace(round);
            case FOOTPRINT -> round.add(1, () -> weigh(round));
            default -> throw new IllegalArgumentException("no such row: " + row.name());
        }
        round.play();
        fired.checkAgainst(set, "timers fired");
        Driver.check("time-outs that fired though cancelled or far from due", 0, expired.sum());
    }

    @Override
    public void close() {
        scheduler.close();
    }

    private void setPending(Scheduler target) throws InterruptedException {
        SplittableRandom random = new SplittableRandom(0);
        for (int i = 0; i < row.size(); i++) {
            target.schedule(timeOut, next(NEVER, i) + random.nextLong(MINUTES.toNanos(1)));
        }
        catchUp(target);
    }

    /** Some contenders only leave a note for their own thread. This waits until it has read them, so that it counts. */
    private static void catchUp(Scheduler target) throws InterruptedException {
        CountDownLatch reached = new CountDownLatch(1);
        target.schedule(reached::countDown, MICROSECONDS.toNanos(100));
        reached.await();
    }

    /** Like a client with requests under way: each new time-out replaces the thread's oldest. */
    private long setAndCancel(Round round) throws InterruptedException {
        Object[] timers = new Object[TIME_OUTS_PER_THREAD];
        long count = 0;
        for (; !round.isOver(); count++) {
            int slot = (int) (count & (TIME_OUTS_PER_THREAD - 1));
            if (count >= TIME_OUTS_PER_THREAD) {
                cancel(timers[slot]);
            }
            timers[slot] = scheduler.schedule(timeOut, next(NEVER, count));
        }
        for (int slot = 0; slot < Math.min(count, TIME_OUTS_PER_THREAD); slot++) {
            cancel(timers[slot]);
        }
        catchUp(scheduler);
        return count;
    }

    private void cancel(Object timer) {
        Driver.check("timers cancelled", 1, scheduler.cancel(timer) ? 1 : 0);
    }

    /**
     * One thread's timers, each due within a millisecond. The last of a batch has the longest delay, so it must fire
     * after all that the thread set before it. Only that one reads the clock, which costs as much as some timers do.
     */
    private final class Firing {
        private final Round round;
        private final Tally.Cell setHere = set.newCell();
        private final Tally.Cell firedHere = fired.newCell();
        private final int batchesInFlight = Math.max(2, BATCHES_IN_FLIGHT / row.threads());
        private final Semaphore room = new Semaphore(batchesInFlight);
        private final Scheduler.Task[] tasks = IntStream.range(1, BATCH_SIZE)
                .<Scheduler.Task>mapToObj(value -> () -> firedHere.add(1, value))
                .toArray(Scheduler.Task[]::new);

        Firing(Round round) {
            this.round = round;
        }

        long setUntilOver() throws InterruptedException {
            while (!round.isOver()) {
                room.acquire();
                setBatch();
            }
            Round.settle(() -> firedHere.count() >= setHere.count());
            return setHere.count();
        }

        private void setBatch() {
            for (int i = 0; i < tasks.length; i++) {
                scheduler.schedule(tasks[i], SOON[i]);
            }
            long earlier = setHere.count() + tasks.length;
            setHere.add(BATCH_SIZE, BATCH_SIZE * (BATCH_SIZE - 1L) / 2);
            long due = System.nanoTime() + SOON_NANOS;
            scheduler.schedule(() -> endBatch(due, earlier), SOON_NANOS);
        }

        private void endBatch(long due, long earlier) {
            lateness(round, due);
            if (scheduler.keepsOrder() && firedHere.count() < earlier) {
                round.fail("a timer fired before one with an earlier deadline");
            }
            firedHere.add(1, 0);
            room.release();
        }
    }

    private void pace(Round round) {
        Histogram latencies = round.newLatencies();
        Tally.Cell setHere = set.newCell();
        Tally.Cell firedHere = fired.newCell();
        round.add(1, () -> {
            Pacer pacer = new Pacer(row, round);
            while (!round.isOver()) {
                pacer.awaitNext();
                long delay = next(LATER, setHere.count());
                long due = System.nanoTime() + delay;
                scheduler.schedule(
                        () -> {
                            latencies.recordValue(lateness(round, due));
                            firedHere.add(1, due);
                        },
                        delay);
                setHere.add(1, due);
            }
            Round.settle(() -> fired.hasReached(set));
            return setHere.count();
        });
    }

    private static long lateness(Round round, long due) {
        long late = System.nanoTime() - due;
        if (late < 0) {
            round.fail("a timer fired " + -late + " ns early");
        }
        return Math.max(0, late);
    }

    /** A new scheduler each time, or an array that an earlier round had grown would go uncounted. */
    private long weigh(Round round) throws InterruptedException {
        try (Scheduler fresh = schedulers.get()) {
            catchUp(fresh);
            finalizeEarlierSchedulers();
            long before = liveBytes();
            setPending(fresh);
            round.record(Metric.RETAINED, Math.max(0, liveBytes() - before) / (double) row.size());
        }
        return row.size();
    }

    /** Netty's wheel has a finalizer, so it would outlive the first weighing and be subtracted from the second. */
    @SuppressWarnings("removal")
    private static void finalizeEarlierSchedulers() {
        System.gc();
        System.runFinalization();
    }

    private static long liveBytes() {
        System.gc();
        return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
    }
}
