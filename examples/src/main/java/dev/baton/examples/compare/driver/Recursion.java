package dev.baton.examples.compare.driver;

import dev.baton.executor.WorkStealingPool;
import java.util.Arrays;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.RecursiveAction;
import java.util.concurrent.RecursiveTask;

/** Two divide-and-conquer algorithms, written in each pool's own idiom around the same steps. */
interface Recursion extends AutoCloseable {
    /** A merge sort stops dividing at this length, so its tasks take tens of microseconds or more. */
    int SORT_CUT_OFF = 2048;

    /** Adds up {@link #leaf} from 0 to {@code leaves}, dividing down to single leaves by {@link #split}. */
    long sum(int leaves, int skew) throws InterruptedException, ExecutionException;

    void sort(int[] values, int[] scratch) throws InterruptedException, ExecutionException;

    @Override
    void close();

    static Recursion on(ExecutorService pool) {
        return pool instanceof ForkJoinPool forkJoin ? new Tasks(forkJoin) : new Suppliers((WorkStealingPool) pool);
    }

    static long leaf(int index) {
        return (index * 0x9E3779B97F4A7C15L) >>> 40;
    }

    /** Gives the left side one part in {@code 2^skew}. */
    static int split(int from, int to, int skew) {
        return from + Math.max(1, (to - from) >> skew);
    }

    private static void merge(int[] values, int[] scratch, int from, int middle, int to) {
        System.arraycopy(values, from, scratch, from, middle - from);
        for (int left = from, right = middle, next = from; left < middle; next++) {
            values[next] = right == to || scratch[left] <= values[right] ? scratch[left++] : values[right++];
        }
    }

    record Suppliers(WorkStealingPool pool) implements Recursion {
        @Override
        public long sum(int leaves, int skew) throws InterruptedException, ExecutionException {
            return pool.submit(() -> sum(0, leaves, skew)).get();
        }

        private Long sum(int from, int to, int skew) {
            if (to - from == 1) {
                return leaf(from);
            }
            int middle = split(from, to, skew);
            return pool.forkJoin(() -> sum(from, middle, skew), () -> sum(middle, to, skew), Long::sum);
        }

        @Override
        public void sort(int[] values, int[] scratch) throws InterruptedException, ExecutionException {
            pool.submit(() -> sort(values, scratch, 0, values.length)).get();
        }

        private int[] sort(int[] values, int[] scratch, int from, int to) {
            if (to - from <= SORT_CUT_OFF) {
                Arrays.sort(values, from, to);
                return values;
            }
            int middle = split(from, to, 1);
            return pool.forkJoin(
                    () -> sort(values, scratch, from, middle),
                    () -> sort(values, scratch, middle, to),
                    (left, right) -> {
                        merge(values, scratch, from, middle, to);
                        return values;
                    });
        }

        @Override
        public void close() {
            pool.shutdownNow();
        }
    }

    /** Forks one side and computes the other, which is the fastest way to use these classes. */
    @SuppressWarnings("serial")
    record Tasks(ForkJoinPool pool) implements Recursion {
        @Override
        public long sum(int leaves, int skew) {
            return pool.invoke(new Sum(0, leaves, skew));
        }

        @Override
        public void sort(int[] values, int[] scratch) {
            pool.invoke(new Sort(values, scratch, 0, values.length));
        }

        @Override
        public void close() {
            pool.shutdownNow();
        }

        private static final class Sum extends RecursiveTask<Long> {
            private final int from;
            private final int to;
            private final int skew;

            Sum(int from, int to, int skew) {
                this.from = from;
                this.to = to;
                this.skew = skew;
            }

            @Override
            protected Long compute() {
                if (to - from == 1) {
                    return leaf(from);
                }
                int middle = split(from, to, skew);
                Sum right = new Sum(middle, to, skew);
                right.fork();
                return new Sum(from, middle, skew).compute() + right.join();
            }
        }

        private static final class Sort extends RecursiveAction {
            private final int[] values;
            private final int[] scratch;
            private final int from;
            private final int to;

            Sort(int[] values, int[] scratch, int from, int to) {
                this.values = values;
                this.scratch = scratch;
                this.from = from;
                this.to = to;
            }

            @Override
            protected void compute() {
                if (to - from <= SORT_CUT_OFF) {
                    Arrays.sort(values, from, to);
                    return;
                }
                int middle = split(from, to, 1);
                invokeAll(new Sort(values, scratch, from, middle), new Sort(values, scratch, middle, to));
                merge(values, scratch, from, middle, to);
            }
        }
    }
}
