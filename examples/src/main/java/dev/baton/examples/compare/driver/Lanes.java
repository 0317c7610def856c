package dev.baton.examples.compare.driver;

import com.google.common.util.concurrent.MoreExecutors;
import dev.baton.examples.compare.row.Contender;
import dev.baton.examples.compare.row.Labels;
import dev.baton.examples.compare.row.Row;
import dev.baton.executor.KeyedExecutor;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.function.BiConsumer;

/** A contender's way to run the tasks of each key in order, and how to stop its threads. */
record Lanes(BiConsumer<Integer, Runnable> execute, Runnable stop) {
    static Lanes create(Row row, Contender contender) {
        return switch (contender) {
            case BATON -> {
                ExecutorService pool = Pools.create(row, Contender.BATON);
                KeyedExecutor<Integer> keyed = KeyedExecutor.on(pool);
                yield new Lanes(keyed::execute, pool::shutdownNow);
            }
            case JDK, NETTY -> striped(Loops.create(row.partners(), contender));
            case GUAVA -> sequential(Pools.create(row, Contender.JDK));
            case GUAVA_FORK_JOIN -> sequential(Pools.create(row, Contender.FORK_JOIN));
            default -> throw new IllegalArgumentException("no such lanes: " + Labels.of(contender));
        };
    }

    /** The keys are consecutive numbers, so the stripes are perfectly even. */
    private static Lanes striped(Loops loops) {
        Executor[] stripes = loops.executors().toArray(Executor[]::new);
        return new Lanes((key, task) -> stripes[key % stripes.length].execute(task), loops.stop());
    }

    /** A key keeps its executor for good, which spares Guava the work of freeing idle keys that Baton does. */
    private static Lanes sequential(ExecutorService pool) {
        Map<Integer, Executor> lanes = new ConcurrentHashMap<>();
        return new Lanes(
                (key, task) -> {
                    // computeIfAbsent alone may lock even for a key that is present.
                    Executor lane = lanes.get(key);
                    if (lane == null) {
                        lane = lanes.computeIfAbsent(key, absent -> MoreExecutors.newSequentialExecutor(pool));
                    }
                    lane.execute(task);
                },
                pool::shutdownNow);
    }
}
