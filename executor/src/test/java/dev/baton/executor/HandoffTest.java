package dev.baton.executor;

import static dev.baton.testing.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.baton.executor.ThreadPoolExecutor.AbortPolicy;
import dev.baton.executor.ThreadPoolExecutor.CallerRunsPolicy;
import dev.baton.queues.SynchronousQueue;
import dev.baton.testing.Background;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** A pool with no buffer rejects a task only when its workers really are busy. */
class HandoffTest extends FeatureScenario {
    @Test
    void aSoleSubmitterIsNeverRejected() throws Exception {
        List<BlockingQueue<Runnable>> queues = List.of(
                new SynchronousQueue<>(), new SynchronousQueue<>(true), new java.util.concurrent.SynchronousQueue<>());
        for (BlockingQueue<Runnable> queue : queues) {
            assertRoundTrips(oneThread(queue, new AbortPolicy()));
        }
    }

    @Test
    void norWhileItsWorkerKeepsTimingOut() throws Exception {
        assertRoundTrips(
                start(threads(1).corePoolSize(0).keepAlive(Duration.ofNanos(1)).queueCapacity(0)));
    }

    @Test
    void norWithADecorator() throws Exception {
        assertRoundTrips(start(threads(1).queueCapacity(0).taskDecorator(TaskDecorator.mdc())));
    }

    @Test
    void norAreAsManyCallersAsThereAreWorkers() {
        for (int core : new int[] {0, 4}) {
            ThreadPoolExecutor pool = start(threads(4).corePoolSize(core).queueCapacity(0));
            Stream.generate(() -> Background.run(() -> assertRoundTrips(pool)))
                    .limit(4)
                    .toList()
                    .forEach(Background::result);
        }
    }

    @Test
    void aWorkerInDoneIsBusy() throws Exception {
        ThreadPoolExecutor pool = oneThread(new SynchronousQueue<>(), new AbortPolicy());
        FutureTask<String> first = new FutureTask<>(() -> "first") {
            @Override
            protected void done() {
                waitAtGate();
            }
        };
        pool.execute(first);
        first.get();
        assertThatThrownBy(() -> pool.execute(NOTHING)).isInstanceOf(RejectedExecutionException.class);
    }

    @Test
    void aWorkerInAfterExecuteIsBusy() throws Exception {
        ThreadPoolExecutor pool = withAfterExecute(this::waitAtGate);
        pool.submit(NOTHING).get();
        assertThatThrownBy(() -> pool.execute(NOTHING)).isInstanceOf(RejectedExecutionException.class);
    }

    @Test
    void aListenerThatSubmitsDoesNotWaitForItsOwnWorker() {
        AtomicReference<ThreadPoolExecutor> pool = new AtomicReference<>();
        AtomicInteger ran = new AtomicInteger();
        pool.set(start(threads(1)
                .queueCapacity(0)
                .rejectionHandler((RejectedExecutionHandler) (task, full) -> task.run())
                .taskListener((task, waited, runTime) -> {
                    // Were each of these to wait for the worker, the test would run out of time.
                    for (int round = 0; round < 100; round++) {
                        pool.get().execute(ran::incrementAndGet);
                    }
                })));
        pool.get().execute(new FutureTask<>(NOTHING, null));
        eventually("all have run in the caller", () -> ran.get() == 100);
    }

    @Test
    void aSubmitterWaitsForAWorkerThatIsOnItsWayBack() throws Exception {
        assertThat(runsInCallerBesideAReturningWorker(threads(1).rejectionHandler(new AbortPolicy())))
                .isFalse();
    }

    @Test
    void butNotUnderCallerRuns() throws Exception {
        assertThat(runsInCallerBesideAReturningWorker(threads(1).rejectionHandler(new CallerRunsPolicy())))
                .isTrue();
    }

    @Test
    void norUnderTheJdksCallerRuns() throws Exception {
        var policy = RejectedExecutionHandler.fromJdk(new java.util.concurrent.ThreadPoolExecutor.CallerRunsPolicy());
        assertThat(runsInCallerBesideAReturningWorker(threads(1).rejectionHandler(policy)))
                .isTrue();
    }

    @Test
    void unlessItWasToldToBlock() throws Exception {
        assertThat(runsInCallerBesideAReturningWorker(
                        threads(1).blockWhenFull().rejectionHandler(new CallerRunsPolicy())))
                .isFalse();
    }

    @Test
    void orASubclassMightDropTheTask() throws Exception {
        assertThat(runsInCallerBesideAReturningWorker(threads(1).rejectionHandler(new CallerRunsPolicy() {})))
                .isFalse();
    }

    /** A listener holds the worker up after its first task, until the second submission has blocked or returned. */
    private boolean runsInCallerBesideAReturningWorker(PoolBuilder builder) throws Exception {
        ThreadPoolExecutor pool = start(builder.queueCapacity(0).taskListener((task, waited, ran) -> waitAtGate()));
        pool.submit(NOTHING).get();
        Background<Future<Thread>> submitter = Background.call(() -> pool.submit(Thread::currentThread));
        eventually(
                "it waits or returns",
                () -> submitter.isDone() || submitter.thread().getState() == Thread.State.TIMED_WAITING);
        gate.countDown();
        return submitter.result().get() == submitter.thread();
    }

    @Test
    void aCancelledTaskThatRunsOnStillOccupiesItsWorker() {
        ThreadPoolExecutor pool = oneThread(new SynchronousQueue<>(), new AbortPolicy());
        CountDownLatch started = new CountDownLatch(1);
        Future<?> running = pool.submit(() -> {
            started.countDown();
            waitAtGate();
        });
        waitFor(started);
        running.cancel(false);
        assertThatThrownBy(() -> pool.execute(NOTHING)).isInstanceOf(RejectedExecutionException.class);
    }

    private ThreadPoolExecutor withAfterExecute(Runnable hook) {
        return manage(new ThreadPoolExecutor(1, 1, 0, TimeUnit.SECONDS, new SynchronousQueue<>()) {
            @Override
            protected void afterExecute(Runnable task, Throwable thrown) {
                hook.run();
            }
        });
    }

    private static void assertRoundTrips(ThreadPoolExecutor pool) throws Exception {
        for (int round = 0; round < 2_000; round++) {
            int expected = round;
            assertThat(pool.submit(() -> expected).get()).isEqualTo(expected);
        }
    }
}
