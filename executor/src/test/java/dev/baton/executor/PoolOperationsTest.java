package dev.baton.executor;

import static dev.baton.testing.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.baton.testing.Background;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.Semaphore;
import java.util.concurrent.ThreadFactory;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledForJreRange;
import org.junit.jupiter.api.condition.JRE;

/** The builder, resizing, staged shutdown and statistics. */
class PoolOperationsTest extends FeatureScenario {
    @Test
    void theBuilderNamesThreadsAndBoundsTheQueue() throws Exception {
        ThreadPoolExecutor pool = start(ThreadPoolExecutor.builder().name("io"));
        assertThat(pool.submit(() -> Thread.currentThread().getName()).get()).isEqualTo("io-1");
        assertThat(pool.getQueue().remainingCapacity()).isEqualTo(1024);
        assertThat(start(threads(1).unboundedQueue()).getQueue().remainingCapacity())
                .isEqualTo(Integer.MAX_VALUE);
    }

    @Test
    void theBuilderNamesABadArgumentAndItsValue() {
        PoolBuilder builder = ThreadPoolExecutor.builder();
        assertThatThrownBy(() -> builder.queueCapacity(-7)).hasMessageContainingAll("queueCapacity", "-7");
        assertThatThrownBy(() -> builder.rateLimit(Double.NaN, 1)).hasMessageContainingAll("perSecond", "NaN");
        assertThatThrownBy(() -> builder.rateLimit(1, 0)).hasMessageContainingAll("burst", "0");
        assertThatThrownBy(() -> builder.keepAlive(Duration.ofSeconds(-1)))
                .hasMessageContainingAll("keepAlive", "PT-1S");
        assertThatThrownBy(() -> builder.name(" ")).hasMessageContaining("name");
        assertThatThrownBy(() -> builder.corePoolSize(5).maximumPoolSize(4).build())
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContainingAll("corePoolSize", "5", "4");
    }

    @Test
    @EnabledForJreRange(min = JRE.JAVA_21)
    void workersCanBeVirtualThreads() throws Exception {
        Object virtual = Thread.class.getMethod("ofVirtual").invoke(null);
        ThreadFactory factory = (ThreadFactory)
                Class.forName("java.lang.Thread$Builder").getMethod("factory").invoke(virtual);
        ThreadPoolExecutor pool = start(threads(2).threadFactory(factory));
        assertThat(Thread.class
                        .getMethod("isVirtual")
                        .invoke(pool.submit(Thread::currentThread).get()))
                .isEqualTo(true);
    }

    @Test
    void resizeGoesUpAndDownInOneStep() {
        ThreadPoolExecutor pool = start(threads(2));
        for (int task = 0; task < 8; task++) {
            pool.execute(this::waitAtGate);
        }
        pool.resize(8, 8);
        eventually("eight run", () -> pool.getActiveCount() == 8);
        pool.resize(1, 1);
        gate.countDown();
        eventually("one is left", () -> pool.getPoolSize() == 1);
        assertThatThrownBy(() -> pool.resize(3, 2)).isInstanceOf(IllegalArgumentException.class);
        assertThat(List.of(pool.getCorePoolSize(), pool.getMaximumPoolSize())).containsExactly(1, 1);
    }

    @Test
    void aSurplusWorkerLeavesEvenThoughTasksAreReady() {
        ThreadPoolExecutor pool = start(threads(2));
        occupy(pool);
        occupy(pool);
        CountDownLatch never = new CountDownLatch(1);
        for (int task = 0; task < 2; task++) {
            pool.execute(() -> waitFor(never));
        }
        pool.resize(1, 1);
        gate.countDown();
        eventually(
                "one worker is left, and one task",
                () -> pool.getPoolSize() == 1 && pool.getQueue().size() == 1);
    }

    @Test
    void aStagedShutdownLetsTasksFinish() {
        ThreadPoolExecutor pool = start(threads(1));
        Future<?> task = pool.submit(NOTHING);
        assertThat(pool.shutdownGracefully(Duration.ofSeconds(20), Duration.ZERO))
                .isEqualTo(new ShutdownReport(true, List.of(), List.of()));
        assertThat(task).isDone().isNotCancelled();
    }

    @Test
    void aStagedShutdownReportsWhatNeverStartedAndWhoIsStuck() {
        ThreadPoolExecutor pool = start(threads(1).name("deaf"));
        Semaphore release = new Semaphore(0);
        pool.execute(release::acquireUninterruptibly);
        eventually("the task blocks", release::hasQueuedThreads);
        Future<?> queued = pool.submit(NOTHING);
        ShutdownReport report = pool.shutdownGracefully(Duration.ofMillis(10), Duration.ofMillis(10));
        release.release();
        assertThat(report.terminated()).isFalse();
        assertThat(report.neverStarted().toArray()).containsExactly(queued);
        assertThat(queued).isCancelled();
        assertThat(report.stuckThreads()).hasSize(1);
        assertThat(report.toString()).contains("\"deaf-1\"", "acquireUninterruptibly");
    }

    @Test
    void anInterruptedCloseCancelsWhatItAbandonsButShutdownNowDoesNot() {
        ThreadPoolExecutor closed = start(threads(1));
        ThreadPoolExecutor stopped = start(threads(1));
        occupy(closed);
        occupy(stopped);
        Future<?> abandoned = closed.submit(NOTHING);
        Future<?> returned = stopped.submit(NOTHING);
        Thread.currentThread().interrupt();
        closed.close();
        assertThat(Thread.interrupted()).isTrue();
        assertThat(closed.isTerminated()).isTrue();
        assertThat(abandoned).isCancelled();
        assertThat(stopped.shutdownNow().toArray()).containsExactly(returned);
        assertThat(returned).isNotDone();
    }

    @Test
    void statsAccountForEveryTask() {
        ThreadPoolExecutor pool = start(threads(1).name("counted").queueCapacity(3));
        occupy(pool);
        pool.execute(NOTHING);
        Future<?> failing = pool.submit(() -> Integer.parseInt("x"));
        Future<?> cancelled = pool.submit(NOTHING);
        assertThatThrownBy(() -> pool.execute(NOTHING)).isInstanceOf(RejectedExecutionException.class);
        cancelled.cancel(false);
        assertThat(pool.stats()).isEqualTo(new PoolStats("counted", RunState.RUNNING, 1, 1, 1, 1, 1, 3, 4, 0, 0, 1, 1));
        gate.countDown();
        pool.close();
        assertThat(pool.stats())
                .isEqualTo(new PoolStats("counted", RunState.TERMINATED, 1, 1, 0, 0, 1, 0, 4, 2, 1, 1, 1));
        assertThatThrownBy(failing::get).hasCauseInstanceOf(NumberFormatException.class);
    }

    @Test
    void statsDoNotWaitForTheMainLock() {
        ThreadPoolExecutor pool = start(threads(1));
        occupy(pool);
        pool.workers()
                .withMainLock(
                        () -> assertThat(Background.call(pool::stats).result().activeCount())
                                .isEqualTo(1));
    }

    @Test
    void submissionsAreCountedExactlyFromMoreThreadsThanCells() {
        ThreadPoolExecutor pool = start(threads(1).unboundedQueue());
        List<Background<Void>> threads = new ArrayList<>();
        for (int thread = 0; thread < 20; thread++) {
            threads.add(Background.run(() -> IntStream.range(0, 50_000).forEach(round -> pool.execute(NOTHING))));
        }
        threads.forEach(Background::result);
        assertThat(pool.stats().submitted()).isEqualTo(1_000_000);
    }

    @Test
    void theTaskListenerTellsWaitingFromRunning() throws Exception {
        List<Duration> times = new CopyOnWriteArrayList<>();
        Runnable slow = () -> {
            long start = System.nanoTime();
            eventually("20 ms pass", () -> System.nanoTime() - start > 20_000_000);
        };
        ThreadPoolExecutor pool = start(threads(1).taskListener((task, queueWait, runTime) -> {
            if (task.equals(slow)) {
                times.add(runTime);
            } else if (task.equals(NOTHING)) {
                times.add(queueWait);
            }
        }));
        occupy(pool);
        pool.execute(slow);
        pool.execute(NOTHING);
        gate.countDown();
        pool.close();
        assertThat(times).hasSize(2).allMatch(time -> time.toMillis() >= 20);
        assertThat(times.get(1)).isGreaterThanOrEqualTo(times.get(0));
    }
}
