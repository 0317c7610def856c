package dev.baton.executor;

import static dev.baton.testing.Eventually.PATIENCE_SECONDS;
import static dev.baton.testing.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.baton.executor.ThreadPoolExecutor.AbortPolicy;
import dev.baton.queues.SynchronousQueue;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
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
    void executeDoesNotWaitForDone() throws Exception {
        ThreadPoolExecutor pool = oneThread(new SynchronousQueue<>(), new AbortPolicy());
        FutureTask<String> first = new FutureTask<>(() -> "first") {
            @Override
            protected void done() {
                waitAtGate();
            }
        };
        pool.execute(first);
        first.get();
        Future<String> second = pool.submit(() -> "second");
        assertThatThrownBy(() -> pool.execute(NOTHING)).isInstanceOf(RejectedExecutionException.class);
        pool.shutdown();
        gate.countDown();
        assertThat(second.get()).isEqualTo("second");
    }

    @Test
    void aTaskWaitingBehindAfterExecuteIsReturnedByShutdownNow() throws Exception {
        ThreadPoolExecutor pool = withAfterExecute(this::waitAtGate);
        pool.submit(NOTHING).get();
        pool.execute(NOTHING);
        assertThat(pool.stats().queueDepth()).isEqualTo(1);
        assertThat(pool.shutdownNow()).containsExactly(NOTHING);
    }

    @Test
    void aTaskOutlivesTheWorkerItWasLeftFor() throws Exception {
        ThreadPoolExecutor pool = withAfterExecute(() -> {
            waitAtGate();
            Thread.currentThread().setUncaughtExceptionHandler((thread, thrown) -> {});
            throw new IllegalStateException("afterExecute");
        });
        pool.submit(NOTHING).get();
        Future<String> next = pool.submit(() -> "ran");
        gate.countDown();
        assertThat(next.get()).isEqualTo("ran");
    }

    @Test
    void aWorkerThatHasExitedIsNotReserved() throws Exception {
        List<Thread> threads = new CopyOnWriteArrayList<>();
        Thread submitter = Thread.currentThread();
        // The submitter asks this between choosing a worker and reserving it. Meanwhile that worker is replaced.
        Runnable first = new java.util.concurrent.FutureTask<Void>(NOTHING, null) {
            @Override
            public boolean isDone() {
                if (Thread.currentThread() == submitter) {
                    gate.countDown();
                    eventually(
                            "the replacement waits for a task",
                            () -> !threads.get(0).isAlive() && threads.get(1).getState() == Thread.State.WAITING);
                }
                return true;
            }
        };
        ThreadFactory factory = worker -> {
            Thread thread = new Thread(worker);
            thread.setUncaughtExceptionHandler((failed, thrown) -> {});
            threads.add(thread);
            return thread;
        };
        ThreadPoolExecutor pool =
                manage(new ThreadPoolExecutor(1, 1, 0, TimeUnit.SECONDS, new SynchronousQueue<>(), factory) {
                    @Override
                    protected void beforeExecute(Thread thread, Runnable task) {
                        if (task == first) {
                            waitAtGate();
                            throw new IllegalStateException("beforeExecute");
                        }
                    }
                });
        pool.execute(first);
        assertThat(pool.submit(() -> "ran").get(PATIENCE_SECONDS, TimeUnit.SECONDS))
                .isEqualTo("ran");
        assertThat(threads).hasSize(2);
    }

    @Test
    void aWorkerThatTurnsIdleDuringTheSearchTakesTheTask() throws Exception {
        ThreadPoolExecutor pool = start(threads(2).queueCapacity(0));
        CountDownLatch searching = new CountDownLatch(1);
        CompletableFuture<Thread> busy = new CompletableFuture<>();
        pool.execute(() -> {
            waitFor(searching);
            busy.complete(Thread.currentThread());
        });
        FutureTask<Void> finishing = new FutureTask<>(NOTHING, null) {
            @Override
            protected void done() {
                waitAtGate();
            }

            /** The submitter asks this after it has passed over the busy worker. */
            @Override
            public boolean isDone() {
                searching.countDown();
                eventually("the busy worker is idle", () -> busy.join().getState() == Thread.State.WAITING);
                return super.isDone();
            }
        };
        pool.execute(finishing);
        finishing.get();
        Future<Thread> next = pool.submit(Thread::currentThread);
        assertThat(next.get(PATIENCE_SECONDS, TimeUnit.SECONDS)).isSameAs(busy.get());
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
