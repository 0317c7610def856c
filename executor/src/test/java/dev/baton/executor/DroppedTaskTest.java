package dev.baton.executor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.baton.executor.ThreadPoolExecutor.AbortPolicy;
import dev.baton.executor.ThreadPoolExecutor.CallerRunsPolicy;
import dev.baton.executor.ThreadPoolExecutor.DiscardOldestPolicy;
import dev.baton.executor.ThreadPoolExecutor.DiscardPolicy;
import dev.baton.queues.ArrayBlockingQueue;
import dev.baton.queues.LinkedBlockingQueue;
import dev.baton.queues.SynchronousQueue;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import org.junit.jupiter.api.Test;

/** Policies release the waiters of what they drop, and discard-oldest always ends. */
class DroppedTaskTest extends FeatureScenario {
    @Test
    void discardCancelsTheFutureItDrops() {
        ThreadPoolExecutor pool = full(new DiscardPolicy());
        assertThat(pool.submit(NOTHING)).isCancelled();
        assertThat(pool.stats().rejected()).isEqualTo(1);
        assertThat(pool.stats().cancelled()).isZero();
    }

    @Test
    void discardOldestCancelsTheOldestAndRunsTheNewest() throws Exception {
        ThreadPoolExecutor pool = oneThread(new ArrayBlockingQueue<>(1), new DiscardOldestPolicy());
        occupy(pool);
        Future<?> oldest = pool.submit(NOTHING);
        Future<String> newest = pool.submit(() -> "ran");
        assertThat(oldest).isCancelled();
        gate.countDown();
        assertThat(newest.get()).isEqualTo("ran");
    }

    @Test
    void aShutDownPoolCancelsWhatItsPolicyDrops() {
        for (var policy : List.of(new CallerRunsPolicy(), new DiscardPolicy(), new DiscardOldestPolicy())) {
            ThreadPoolExecutor pool = full(policy);
            pool.shutdown();
            assertThat(pool.submit(NOTHING)).isCancelled();
            assertThat(pool.getQueue()).hasSize(1);
        }
    }

    @Test
    void abortAndCustomHandlersLeaveTheFutureAlone() {
        FutureTask<String> future = new FutureTask<>(() -> "");
        assertThatThrownBy(() -> full(new AbortPolicy()).execute(future))
                .isInstanceOf(RejectedExecutionException.class);
        full((task, pool) -> {}).execute(future);
        assertThat(future).isNotDone();
    }

    @Test
    void invokeAllAndInvokeAnyReturnWhenTheirTasksAreDropped() throws Exception {
        ThreadPoolExecutor pool = full(new DiscardPolicy());
        List<Callable<String>> tasks = List.of(() -> "a", () -> "b");
        assertThat(pool.invokeAll(tasks)).hasSize(2).allMatch(Future::isCancelled);
        assertThatThrownBy(() -> pool.invokeAny(tasks))
                .isInstanceOf(ExecutionException.class)
                .hasCauseInstanceOf(CancellationException.class);
    }

    @Test
    void discardOldestWithNoBufferDropsTheNewTask() {
        ThreadPoolExecutor pool = oneThread(new SynchronousQueue<>(), new DiscardOldestPolicy());
        occupy(pool);
        assertThat(pool.submit(NOTHING)).isCancelled();
    }

    @Test
    void discardOldestCopesWithAQueueShrunkFarBelowItsSize() {
        LinkedBlockingQueue<Runnable> queue = new LinkedBlockingQueue<>(50_000);
        ThreadPoolExecutor pool = oneThread(queue, new DiscardOldestPolicy());
        occupy(pool);
        queue.addAll(Collections.nCopies(50_000, NOTHING));
        queue.setCapacity(1);
        Runnable newest = () -> {};
        pool.execute(newest);
        assertThat(queue.size()).isEqualTo(1);
        assertThat(queue.peek()).isSameAs(newest);
    }

    @Test
    void aRejectionNamesThePoolItsStateAndTheLimit() {
        ThreadPoolExecutor pool = start(threads(1).name("orders").queueCapacity(1));
        occupy(pool);
        pool.execute(NOTHING);
        assertThatThrownBy(() -> pool.execute(NOTHING))
                .hasMessageContainingAll("'orders'", "RUNNING", "capacity 1", "maximum of 1");
        pool.shutdown();
        assertThatThrownBy(() -> pool.execute(NOTHING)).hasMessageContainingAll("'orders'", "SHUTDOWN", "shut down");
    }

    private ThreadPoolExecutor full(RejectedExecutionHandler policy) {
        ThreadPoolExecutor pool = oneThread(new LinkedBlockingQueue<>(1), policy);
        occupy(pool);
        pool.execute(NOTHING);
        return pool;
    }
}
