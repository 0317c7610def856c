package dev.baton.executor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorCompletionService;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

/** Each accepted task is counted once, as completed, failed or cancelled, whichever way it goes. */
class StatisticsTest extends FeatureScenario {
    private static final List<Callable<Integer>> THOUSAND = Collections.nCopies(1_000, () -> 1);

    @Test
    void aRejectedInvokeAll() {
        ThreadPoolExecutor pool = occupied(threads(1).queueCapacity(10));
        assertThatThrownBy(() -> pool.invokeAll(THOUSAND)).isInstanceOf(RejectedExecutionException.class);
        assertCounts(pool, 11, 1, 10);
    }

    @Test
    void aRejectedInvokeAny() {
        ThreadPoolExecutor pool = occupied(threads(1).queueCapacity(10));
        assertThatThrownBy(() -> pool.invokeAny(THOUSAND)).isInstanceOf(RejectedExecutionException.class);
        assertCounts(pool, 11, 1, 10);
    }

    @Test
    void anInvokeAllThatRunsOutOfTimeWhileBlocked() throws Exception {
        ThreadPoolExecutor pool = occupied(threads(1).queueCapacity(1).blockWhenFull());
        pool.execute(NOTHING);
        assertThat(pool.invokeAll(THOUSAND, 10, TimeUnit.MILLISECONDS)).allMatch(Future::isCancelled);
        assertCounts(pool, 2, 2, 0);
    }

    @Test
    void aFutureThatWasCancelledBeforehand() {
        ThreadPoolExecutor pool = occupied(threads(1));
        FutureTask<?> future = new FutureTask<>(NOTHING, null);
        future.cancel(false);
        pool.execute(future);
        assertCounts(pool, 2, 1, 1);
    }

    @Test
    void aFutureThatIsCancelledInsideAWrapper() {
        ThreadPoolExecutor pool = occupied(threads(1));
        new ExecutorCompletionService<Integer>(pool).submit(() -> 1).cancel(false);
        assertCounts(pool, 2, 2, 0);
    }

    @Test
    void aDecoratorThatThrowsInInvokeAll() {
        ThreadPoolExecutor pool = start(threads(1).taskDecorator(task -> {
            throw new ArithmeticException();
        }));
        assertThatThrownBy(() -> pool.invokeAll(THOUSAND)).isInstanceOf(ArithmeticException.class);
        assertCounts(pool, 0, 0, 0);
    }

    @Test
    void tasksThatAreDisplacedOrPurged() {
        ThreadPoolExecutor pool =
                occupied(threads(1).queueCapacity(1).rejectionHandler(new ThreadPoolExecutor.DiscardOldestPolicy()));
        pool.execute(NOTHING);
        Future<?> displaced = pool.submit(NOTHING);
        pool.submit(NOTHING).cancel(false);
        pool.purge();
        assertThatThrownBy(displaced::get).hasMessageContaining("oldest in a full queue");
        assertCounts(pool, 4, 1, 3);
    }

    @Test
    void tasksThatAShutdownAbandons() {
        ThreadPoolExecutor pool = occupied(threads(1));
        pool.execute(NOTHING);
        pool.submit(NOTHING).cancel(false);
        Future<?> abandoned = pool.submit(NOTHING);
        pool.shutdownGracefully(Duration.ZERO, Duration.ofSeconds(20));
        assertThatThrownBy(abandoned::get).hasMessageContaining("shut down");
        assertCounts(pool, 4, 1, 3);
    }

    @Test
    void aFutureThatAHandlerPutsInTheQueue() {
        ThreadPoolExecutor pool = occupied(threads(1)
                .rateLimit(0.001, 1)
                .rejectionHandler((task, full) -> full.getQueue().add(task)));
        pool.submit(NOTHING).cancel(false);
        pool.execute(NOTHING);
        assertCounts(pool, 3, 2, 1);
    }

    private ThreadPoolExecutor occupied(PoolBuilder builder) {
        ThreadPoolExecutor pool = start(builder);
        occupy(pool);
        return pool;
    }

    private void assertCounts(ThreadPoolExecutor pool, long submitted, long completed, long cancelled) {
        gate.countDown();
        pool.close();
        assertThat(pool.stats())
                .extracting(PoolStats::submitted, PoolStats::completed, PoolStats::failed, PoolStats::cancelled)
                .containsExactly(submitted, completed, 0L, cancelled);
    }
}
