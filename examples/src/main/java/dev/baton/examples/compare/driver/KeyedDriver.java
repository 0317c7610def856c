package dev.baton.examples.compare.driver;

import dev.baton.examples.compare.row.Row;
import dev.baton.examples.compare.row.Workload;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;

/** The workloads of keyed executors. Keys are drawn at random, and each task checks that it is its key's next. */
final class KeyedDriver implements Driver {
    private static final int BATCH_SIZE = 1024;
    private static final int BATCHES_IN_FLIGHT = 8;
    private static final long SLOW_TASK_NANOS = TimeUnit.MILLISECONDS.toNanos(5);

    /** With no more keys than this, their counts lie 128 bytes apart, or workers would fight over the cache line. */
    private static final int FEW_KEYS = 1024;

    private final Row row;
    private final Lanes lanes;
    private final Integer[] keys;
    private final int stride;

    KeyedDriver(Row row, Lanes lanes) {
        this.row = row;
        this.lanes = lanes;
        this.keys = IntStream.range(0, row.size()).boxed().toArray(Integer[]::new);
        this.stride = keys.length <= FEW_KEYS ? 32 : 1;
    }

    @Override
    public void play(Round round) throws Exception {
        List<Submitter> submitters = new ArrayList<>();
        for (int seed = 0; seed < row.threads(); seed++) {
            Submitter submitter = new Submitter(round, seed);
            submitters.add(submitter);
            round.add(1, submitter::submitUntilOver);
        }
        if (row.workload() == Workload.SLOW_KEY) {
            round.add(1, () -> keepOneKeyBusy(round));
        }
        round.play();
        submitters.forEach(Submitter::checkAllRan);
    }

    @Override
    public void close() {
        lanes.stop().run();
    }

    /** One more key always has a task that is blocked, as on a slow server. Only the other keys' tasks are counted. */
    private long keepOneKeyBusy(Round round) throws InterruptedException {
        Semaphore finished = new Semaphore(0);
        while (!round.isOver()) {
            lanes.execute().accept(keys.length, () -> {
                long end = System.nanoTime() + SLOW_TASK_NANOS;
                for (long left = SLOW_TASK_NANOS; left > 0; left = end - System.nanoTime()) {
                    LockSupport.parkNanos(left);
                }
                finished.release();
            });
            finished.acquire();
        }
        return 0;
    }

    /** Submitters share the keys, but each numbers its own tasks, since there is no order between theirs. */
    private final class Submitter {
        private final Round round;
        private final int seed;
        private final int[] sent = new int[keys.length];
        private final AtomicIntegerArray ran = new AtomicIntegerArray(keys.length * stride);

        Submitter(Round round, int seed) {
            this.round = round;
            this.seed = seed;
        }

        long submitUntilOver() throws InterruptedException {
            SplittableRandom random = new SplittableRandom(seed);
            Semaphore room = new Semaphore(BATCHES_IN_FLIGHT);
            long count = 0;
            for (; !round.isOver(); count += BATCH_SIZE) {
                room.acquire();
                submitBatch(random, room);
            }
            Round.settle(() -> IntStream.range(0, keys.length).allMatch(key -> timesRun(key) >= sent[key]));
            return count;
        }

        /** Only the last task reports back, which bounds the backlog at a small cost per task. */
        private void submitBatch(SplittableRandom random, Semaphore room) {
            for (int i = 1; i <= BATCH_SIZE; i++) {
                int key = random.nextInt(keys.length);
                int number = sent[key]++;
                boolean last = i == BATCH_SIZE;
                lanes.execute().accept(keys[key], () -> {
                    run(key, number);
                    if (last) {
                        room.release();
                    }
                });
            }
        }

        /** The read is plain: it is the executor's job to make each task see its predecessor's writes. */
        private void run(int key, int number) {
            int before = ran.getPlain(key * stride);
            if (before != number) {
                round.fail("task " + number + " of key " + key + " ran after " + before + " others");
            }
            ran.setOpaque(key * stride, before + 1);
        }

        private int timesRun(int key) {
            return ran.getOpaque(key * stride);
        }

        void checkAllRan() {
            for (int key = 0; key < keys.length; key++) {
                Driver.check("number of a key's tasks", sent[key], timesRun(key));
            }
        }
    }
}
