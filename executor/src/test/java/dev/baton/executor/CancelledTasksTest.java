package dev.baton.executor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.baton.executor.ThreadPoolExecutor.AbortPolicy;
import dev.baton.queues.ArrayBlockingQueue;
import dev.baton.queues.LinkedBlockingQueue;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Predicate;
import org.junit.jupiter.api.Test;

/** Cancelled futures give their room back, at a linear cost. */
class CancelledTasksTest extends FeatureScenario {
    @Test
    void theNextSubmissionGetsTheRoom() {
        List<BlockingQueue<Runnable>> queues = List.of(new LinkedBlockingQueue<>(3), new ArrayBlockingQueue<>(3));
        for (BlockingQueue<Runnable> queue : queues) {
            ThreadPoolExecutor pool = oneThread(queue, new AbortPolicy());
            occupy(pool);
            List<Future<?>> futures = submit(pool, 3);
            futures.get(1).cancel(false);
            Future<?> next = pool.submit(NOTHING);
            assertThat(queue.toArray()).containsExactly(futures.get(0), futures.get(2), next);
            assertThatThrownBy(() -> pool.execute(NOTHING)).isInstanceOf(RejectedExecutionException.class);
        }
    }

    @Test
    void theyDoNotPileUpInAnUnboundedQueue() {
        ThreadPoolExecutor pool = oneThread(new LinkedBlockingQueue<>(), new AbortPolicy());
        occupy(pool);
        for (int round = 0; round < 10_000; round++) {
            pool.submit(NOTHING).cancel(true);
            assertThat(pool.getQueue().size()).isLessThan(100);
        }
    }

    @Test
    void cancellingInAnyOrderLooksAtEachTaskAFewTimes() {
        AtomicLong looks = new AtomicLong();
        LinkedBlockingQueue<Runnable> queue = new LinkedBlockingQueue<>() {
            @Override
            public boolean removeIf(Predicate<? super Runnable> filter) {
                looks.addAndGet(size());
                return super.removeIf(filter);
            }
        };
        ThreadPoolExecutor pool = oneThread(queue, new AbortPolicy());
        occupy(pool);
        List<Future<?>> futures = submit(pool, 1_000_000);
        Collections.shuffle(futures, new Random(1));
        futures.forEach(future -> future.cancel(false));
        assertThat(queue.size()).isLessThan(100);
        assertThat(looks.get()).isBetween(1_000_000L, 2_100_000L);
        assertThat(pool.stats().cancelled()).isEqualTo(1_000_000);
    }

    private static List<Future<?>> submit(ThreadPoolExecutor pool, int count) {
        List<Future<?>> futures = new ArrayList<>();
        for (int index = 0; index < count; index++) {
            futures.add(pool.submit(NOTHING));
        }
        return futures;
    }
}
