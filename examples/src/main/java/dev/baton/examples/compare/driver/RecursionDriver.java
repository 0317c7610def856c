package dev.baton.examples.compare.driver;

import dev.baton.examples.compare.row.Row;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.concurrent.ExecutionException;
import java.util.stream.IntStream;

/** The workloads of work-stealing pools. An operation is one leaf or element, and each result is checked. */
final class RecursionDriver implements Driver {
    private static final int HALF = 1;
    private static final int EIGHTH = 3;

    private final Row row;
    private final Recursion recursion;

    RecursionDriver(Row row, Recursion recursion) {
        this.row = row;
        this.recursion = recursion;
    }

    @Override
    public void play(Round round) throws Exception {
        switch (row.workload()) {
            case BALANCED -> sum(round, HALF);
            case SKEWED -> sum(round, EIGHTH);
            case MERGE_SORT -> sort(round);
            default -> throw new IllegalArgumentException("no such row: " + row.name());
        }
        round.play();
    }

    @Override
    public void close() {
        recursion.close();
    }

    private void sum(Round round, int skew) {
        long expected =
                IntStream.range(0, row.size()).mapToLong(Recursion::leaf).sum();
        round.add(1, () -> {
            long count = 0;
            for (; !round.isOver(); count += row.size()) {
                Driver.check("sum of the leaves", expected, recursion.sum(row.size(), skew));
            }
            return count;
        });
    }

    private void sort(Round round) {
        int[] shuffled = new SplittableRandom(0).ints(row.size()).toArray();
        int[] sorted = IntStream.of(shuffled).sorted().toArray();
        round.add(1, () -> sortUntilOver(round, shuffled, sorted));
    }

    private long sortUntilOver(Round round, int[] shuffled, int[] sorted)
            throws InterruptedException, ExecutionException {
        int[] scratch = new int[shuffled.length];
        long count = 0;
        for (; !round.isOver(); count += shuffled.length) {
            int[] values = shuffled.clone();
            recursion.sort(values, scratch);
            Driver.check("index of the first misplaced element", -1, Arrays.mismatch(values, sorted));
        }
        return count;
    }
}
