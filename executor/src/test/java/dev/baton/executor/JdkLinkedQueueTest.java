package dev.baton.executor;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.executor.internal.jdk.JdkQueues;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Workers back off on the JDK's linked queue, where nobody can tell. */
class JdkLinkedQueueTest extends FeatureScenario {
    private static final int ROUND_TRIPS = 2_000;

    @ParameterizedTest
    @ValueSource(ints = {1, 4})
    void aWorkerThatBacksOffMissesNeitherATaskNorTheShutdown(int workers) throws Exception {
        BlockingQueue<Runnable> queue = new LinkedBlockingQueue<>();
        ThreadPoolExecutor pool = manage(new ThreadPoolExecutor(workers, workers, 0, SECONDS, queue));
        for (int trip = 0; trip < ROUND_TRIPS; trip++) {
            int expected = trip;
            FutureTask<Integer> task = new FutureTask<>(() -> expected);
            if (trip % 2 == 0) {
                pool.execute(task);
            } else {
                queue.add(task);
            }
            assertThat(task.get()).isEqualTo(expected);
        }
        pool.shutdown();
        assertThat(pool.awaitTermination(20, SECONDS)).isTrue();
    }

    @Test
    void noWorkerBacksOffFromAQueueThatCouldFillUp() {
        assertThat(JdkQueues.isUnboundedLinked(new LinkedBlockingQueue<>())).isTrue();
        assertThat(JdkQueues.isUnboundedLinked(new LinkedBlockingQueue<>(1_000)))
                .isFalse();
    }

    @Test
    void aSubclassIsNotLookedAt() throws Exception {
        AtomicInteger looks = new AtomicInteger();
        @SuppressWarnings("serial")
        BlockingQueue<Runnable> queue = new LinkedBlockingQueue<>() {
            @Override
            public int size() {
                looks.incrementAndGet();
                return super.size();
            }
        };
        ThreadPoolExecutor pool = manage(new ThreadPoolExecutor(1, 1, 0, SECONDS, queue));
        for (int trip = 0; trip < ROUND_TRIPS; trip++) {
            pool.submit(NOTHING).get();
        }
        assertThat(looks).hasValue(0);
    }
}
