package dev.baton.executor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.baton.executor.ThreadPoolExecutor.DiscardOldestPolicy;
import dev.baton.executor.internal.admission.RateLimit;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;

class RateLimitTest extends FeatureScenario {
    @Test
    void theBucketRefillsAtItsRateUpToItsBurst() {
        AtomicLong clock = new AtomicLong(Long.MAX_VALUE - 1);
        RateLimit limit = new RateLimit(new RateLimit.Setting(10, 3), clock::get);
        assertThat(drain(limit)).isEqualTo(3);
        clock.addAndGet(TimeUnit.MILLISECONDS.toNanos(99));
        assertThat(drain(limit)).isZero();
        clock.addAndGet(TimeUnit.MILLISECONDS.toNanos(101));
        assertThat(drain(limit)).isEqualTo(2);
        clock.addAndGet(TimeUnit.DAYS.toNanos(1));
        assertThat(drain(limit)).isEqualTo(3);
    }

    @Test
    void aRefusalGoesToThePolicyAndNamesTheLimit() {
        ThreadPoolExecutor pool = start(threads(1).rateLimit(0.001, 2).blockWhenFull());
        pool.execute(NOTHING);
        pool.execute(NOTHING);
        assertThatThrownBy(() -> pool.execute(NOTHING))
                .isInstanceOf(RejectedExecutionException.class)
                .hasMessageContainingAll("rate limit", "0.001", "burst of 2");
    }

    @Test
    void discardOldestDoesNotEmptyTheQueueOverARefusal() {
        ThreadPoolExecutor pool = start(threads(1).rateLimit(0.001, 2).rejectionHandler(new DiscardOldestPolicy()));
        occupy(pool);
        Future<?> queued = pool.submit(NOTHING);
        assertThat(pool.submit(NOTHING)).isCancelled();
        assertThat(queued).isNotDone();
    }

    @Test
    void norIfAHandlerWrapsTheTaskFirst() {
        ThreadPoolExecutor pool = start(threads(1)
                .rateLimit(0.001, 2)
                .rejectionHandler((task, full) ->
                        new DiscardOldestPolicy().rejectedExecution(new FutureTask<>(task, null), full)));
        occupy(pool);
        pool.execute(NOTHING);
        pool.execute(() -> {});
        assertThat(pool.getQueue()).containsExactly(NOTHING);
    }

    @Test
    void anotherPoolsLimitDoesNotStopIt() {
        ThreadPoolExecutor overflow = start(threads(1).queueCapacity(1));
        occupy(overflow);
        overflow.execute(() -> {});
        ThreadPoolExecutor pool = start(threads(1)
                .rateLimit(0.001, 1)
                .rejectionHandler((task, full) -> new DiscardOldestPolicy().rejectedExecution(task, overflow)));
        pool.execute(NOTHING);
        pool.execute(NOTHING);
        assertThat(overflow.getQueue()).containsExactly(NOTHING);
    }

    private static int drain(RateLimit limit) {
        int tokens = 0;
        while (limit.tryAcquire()) {
            tokens++;
        }
        return tokens;
    }
}
