package dev.baton.executor;

import static dev.baton.testing.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.util.Comparator;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class QueueTimeoutTest extends FeatureScenario {
    private final AtomicInteger ran = new AtomicInteger();

    @ParameterizedTest
    @ValueSource(strings = {"builder", "priority", "jdk"})
    void tasksExpireWhileEveryWorkerIsStuck(String queue) {
        PoolBuilder builder = threads(1).queueTimeout(Duration.ofMillis(200));
        switch (queue) {
            case "priority" -> builder.priority(Comparator.comparingInt(Object::hashCode));
            case "jdk" -> builder.queue(new java.util.concurrent.LinkedBlockingQueue<>());
            default -> {}
        }
        ThreadPoolExecutor pool = start(builder);
        occupyTheWorker(pool, this::waitAtGate);
        long before = System.nanoTime();
        pool.execute(ran::incrementAndGet);
        Future<?> own = pool.submit(ran::incrementAndGet);
        CompletableFuture<?> stage = pool.supplyAsync(ran::incrementAndGet);
        var foreign = new java.util.concurrent.FutureTask<>(ran::incrementAndGet);
        pool.execute(foreign);

        assertThatThrownBy(own::get).isInstanceOf(CancellationException.class).hasMessageContaining("over 200 ms");
        assertThat(Duration.ofNanos(System.nanoTime() - before)).isGreaterThanOrEqualTo(Duration.ofMillis(200));
        assertThatThrownBy(stage::join).isInstanceOf(CancellationException.class);
        assertThatThrownBy(foreign::get).isInstanceOf(CancellationException.class);
        eventually("all are counted", () -> pool.stats().cancelled() == 4);
        gate.countDown();
        pool.close();
        assertThat(ran).hasValue(0);
        assertThat(pool.stats())
                .extracting(PoolStats::submitted, PoolStats::expired)
                .containsExactly(5L, 4L);
    }

    @Test
    void thePoolOutlastsTheDroppingOfATask() {
        ThreadPoolExecutor pool = start(threads(1).queueTimeout(Duration.ofMillis(1)));
        occupyTheWorker(pool, this::waitAtGate);
        Thread worker = pool.workers().threads().get(0);
        CountDownLatch dropping = new CountDownLatch(1);
        CountDownLatch resume = new CountDownLatch(1);
        FutureTask<Void> slowToCancel = new FutureTask<>(NOTHING, null) {
            @Override
            public boolean cancel(boolean mayInterruptIfRunning) {
                dropping.countDown();
                waitFor(resume);
                // On the watchdog's thread, which must not wait for itself.
                pool.close();
                return super.cancel(mayInterruptIfRunning);
            }
        };
        pool.execute(slowToCancel);
        waitFor(dropping);
        pool.shutdown();
        gate.countDown();
        eventually("the worker ends", () -> !worker.isAlive());
        boolean terminatedEarly = pool.isTerminated();
        resume.countDown();
        pool.close();
        assertThat(terminatedEarly).isFalse();
        assertThat(slowToCancel).isCancelled();
    }

    @Test
    void aWatchdogThatIsHeldUpDoesNotHoldUpItsSuccessor() {
        ThreadPoolExecutor pool = start(threads(1).queueTimeout(Duration.ofMillis(1)));
        CountDownLatch dropping = new CountDownLatch(1);
        CountDownLatch retire = new CountDownLatch(1);
        occupyTheWorker(pool, () -> waitFor(retire));
        pool.execute(new FutureTask<Void>(NOTHING, null) {
            @Override
            protected void done() {
                dropping.countDown();
                waitAtGate();
            }
        });
        waitFor(dropping);
        pool.setCorePoolSize(0);
        pool.setKeepAliveTime(1, TimeUnit.NANOSECONDS);
        retire.countDown();
        eventually("the worker retires", () -> pool.workers().threads().isEmpty());

        pool.setCorePoolSize(1);
        CountDownLatch finish = new CountDownLatch(1);
        occupyTheWorker(pool, () -> waitFor(finish));
        Thread worker = pool.workers().threads().get(0);
        assertThatThrownBy(pool.submit(NOTHING)::get).isInstanceOf(CancellationException.class);
        pool.shutdown();
        finish.countDown();
        eventually("the worker ends", () -> !worker.isAlive());
        assertThat(pool.isTerminated())
                .as("terminated while the first watchdog is dropping")
                .isFalse();
    }

    /** Straight into the queue, where a task has no time of submission: a slow thread start must not expire it. */
    private static void occupyTheWorker(ThreadPoolExecutor pool, Runnable task) {
        pool.prestartCoreThread();
        pool.getQueue().add(task);
        eventually("the worker is stuck", () -> pool.getActiveCount() == 1);
    }

    @Test
    void aWorkerDoesNotStartATaskThatHasExpired() {
        ThreadPoolExecutor pool = start(threads(1).queueTimeout(Duration.ofNanos(1)));
        assertThatThrownBy(() -> pool.submit(ran::incrementAndGet).get()).isInstanceOf(CancellationException.class);
        assertThat(ran).hasValue(0);
    }

    @Test
    void aTaskThatIsInTimeRuns() throws Exception {
        assertThat(start(threads(1).queueTimeout(Duration.ofDays(1)))
                        .submit(() -> 1)
                        .get())
                .isEqualTo(1);
    }

    @Test
    void theTimeoutMustBePositive() {
        assertThatThrownBy(() -> threads(1).queueTimeout(Duration.ZERO))
                .hasMessageContainingAll("queueTimeout", "PT0S");
    }
}
