package dev.baton.executor;

import static dev.baton.testing.Eventually.eventually;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatNoException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.baton.queues.LinkedBlockingQueue;
import dev.baton.testing.Background;
import java.lang.ref.WeakReference;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Where tasks go, how workers wait for them, and that all that is inherited keeps its meaning. */
class WorkStealingPoolTest extends StealingFixture {
    @Test
    void refusesWhatCannotApply() {
        Map.of(
                        "queue", threads(1).queue(new LinkedBlockingQueue<>()),
                        "priority", threads(1).<String>priority(String::compareTo),
                        "queueCapacity", threads(1).queueCapacity(0),
                        "growBeforeQueueing", threads(1).growBeforeQueueing(),
                        "corePoolSize", threads(1).corePoolSize(0))
                .forEach((option, settings) -> assertThatIllegalArgumentException()
                        .isThrownBy(() -> new WorkStealingPool(settings))
                        .withMessageContaining(option));
        assertThatIllegalArgumentException()
                .isThrownBy(() -> new WorkStealingPool(0))
                .withMessage("parallelism must be positive, but is 0");
    }

    @Test
    void threadsHaveTheCreatorsClassLoaderAndNeedNoShutdown() throws Exception {
        WorkStealingPool pool = stealing(1);
        Thread worker = pool.submit(Thread::currentThread).get();
        assertThat(worker.getContextClassLoader())
                .isSameAs(Thread.currentThread().getContextClassLoader());
        assertThat(worker.isDaemon()).isTrue();
        pool.setKeepAliveTime(1, MILLISECONDS);
        eventually("the worker ends", () -> !worker.isAlive());
        assertThat(pool.submit(() -> 1).get()).isOne();
    }

    // Stealing and fairness.

    @Test
    void everyIdleWorkerStealsFromABlockedOwner() throws Exception {
        WorkStealingPool pool = stealing(5);
        pool.prestartAllCoreThreads();
        CountDownLatch together = new CountDownLatch(4);
        pool.submit(() -> {
                    for (int task = 0; task < 4; task++) {
                        pool.execute(() -> {
                            together.countDown();
                            waitFor(together);
                        });
                    }
                    waitFor(together);
                })
                .get();
        assertThat(together.getCount()).isZero();
    }

    @Test
    void aThiefThatTimesOutIsReplacedForABlockedOwner() throws Exception {
        WorkStealingPool pool = stealing(threads(2).allowCoreThreadTimeOut().keepAlive(Duration.ofNanos(1)));
        pool.submit(() -> {
                    for (int round = 0; round < 300; round++) {
                        CountDownLatch stolen = new CountDownLatch(1);
                        pool.execute(stolen::countDown);
                        waitFor(stolen);
                    }
                })
                .get();
        assertAccountedFor(pool, 301);
    }

    @Test
    void endlessLocalWorkStarvesNeitherTheQueueNorABlockedWorkersDeque() throws Exception {
        WorkStealingPool pool = stealing(2);
        pool.execute(new Runnable() {
            @Override
            public void run() {
                if (gate.getCount() > 0) {
                    pool.getQueue().add(this);
                }
            }
        });
        pool.submit(() -> {
                    CountDownLatch stolen = new CountDownLatch(1);
                    pool.execute(stolen::countDown);
                    waitFor(stolen);
                })
                .get();
        occupy(pool);
        assertThat(pool.submit(() -> "from outside").get()).isEqualTo("from outside");
    }

    @Test
    void aWorkersTasksStartInOrderSoAChainOfThemNeedsNoStack() throws Exception {
        WorkStealingPool pool = stealing(1);
        CompletableFuture<Future<Integer>> last = new CompletableFuture<>();
        pool.execute(() -> {
            Future<Integer> link = pool.submit(() -> 0);
            for (int count = 0; count < 50_000; count++) {
                Future<Integer> previous = link;
                link = pool.submit(() -> previous.get() + 1);
            }
            last.complete(link);
        });
        assertThat(last.get().get()).isEqualTo(50_000);
    }

    // Waiting.

    private static int fibonacci(WorkStealingPool pool, int n) throws Exception {
        if (n < 2) {
            return n;
        }
        Future<Integer> first = pool.submit(() -> fibonacci(pool, n - 1));
        Future<Integer> second = pool.submit(() -> fibonacci(pool, n - 2));
        return first.get() + second.get();
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 7})
    void recursionThroughGetEndsWithoutExtraThreads(int size) throws Exception {
        // With no spares to be had, which a stalled worker could bring on, it ends only if the workers help.
        WorkStealingPool pool = stealing(threads(size));
        assertThat(pool.submit(() -> fibonacci(pool, 16)).get()).isEqualTo(987);
        assertAccountedFor(pool, 3193);
    }

    @Test
    void bulkCallsWorkFromTheOnlyWorker() throws Exception {
        WorkStealingPool pool = stealing(1);
        List<Callable<Integer>> tasks = List.of(
                () -> {
                    throw new IllegalStateException();
                },
                () -> 2);
        assertThat(pool.submit(() -> pool.invokeAll(tasks).get(1).get() + pool.invokeAny(tasks))
                        .get())
                .isEqualTo(4);
        assertAccountedFor(pool, 5);
    }

    @Test
    void aWorkerRunsAnAwaitedTaskThatCameFromOutside() throws Exception {
        WorkStealingPool pool = stealing(1);
        CompletableFuture<Future<Integer>> later = new CompletableFuture<>();
        Future<Integer> waiter = pool.submit(() -> later.get().get());
        later.complete(pool.submit(() -> 7));
        assertThat(waiter.get()).isEqualTo(7);
    }

    @Test
    void aWaitingWorkerIsNotBuriedUnderATaskThatWaitsForIt() throws Exception {
        WorkStealingPool pool = stealing(2);
        CompletableFuture<Future<Integer>> waiter = new CompletableFuture<>();
        CompletableFuture<Future<Integer>> dependent = new CompletableFuture<>();
        CountDownLatch waiting = new CountDownLatch(1);
        Future<Integer> awaited = pool.submit(() -> {
            waitFor(waiting);
            dependent.complete(pool.submit(() -> waiter.get().get() + 1));
            waitAtGate();
            return 1;
        });
        waiter.complete(pool.submit(() -> {
            waiting.countDown();
            dependent.join();
            return awaited.get() + 1;
        }));
        eventually(
                "the worker waits",
                () -> pool.workers().threads().stream().anyMatch(thread -> LockSupport.getBlocker(thread) == awaited));
        assertThat(pool.getQueue()).hasSize(1);
        gate.countDown();
        assertThat(dependent.get().get()).isEqualTo(3);
    }

    @Test
    void aTimedGetKeepsItsLimit() {
        WorkStealingPool pool = stealing(1);
        Future<?> waiter = pool.submit(() -> pool.submit(this::waitAtGate).get(1, MILLISECONDS));
        assertThatThrownBy(waiter::get).hasCauseInstanceOf(TimeoutException.class);
    }

    @ParameterizedTest
    @ValueSource(strings = {"join", "timed get", "own stage", "key"})
    void aSpareWorkerEndsAWaitThatCannotHelp(String wait) throws Exception {
        WorkStealingPool pool = stealing(1);
        assertThat(pool.submit(() -> countDown(pool, wait, 4)).get()).isEqualTo(4);
        assertThat(logOf(pool)).isEmpty();
    }

    private static int countDown(WorkStealingPool pool, String wait, int left) {
        Supplier<Integer> rest = () -> countDown(pool, wait, left - 1);
        Callable<Integer> call = rest::get;
        try {
            return left == 0
                    ? 0
                    : 1
                            + switch (wait) {
                                case "join" ->
                                    CompletableFuture.supplyAsync(rest, pool).join();
                                case "timed get" -> pool.submit(call).get(30_000, MILLISECONDS);
                                case "own stage" -> pool.supplyAsync(rest).get();
                                default ->
                                    KeyedExecutor.on(pool).submit(left, call).get();
                            };
        } catch (InterruptedException | ExecutionException | TimeoutException failure) {
            throw new AssertionError(failure);
        }
    }

    @Test
    void aSpareWorkerEndsAManagedBlock() throws Exception {
        WorkStealingPool pool = stealing(1);
        Future<Boolean> blocked = pool.submit(() -> {
            pool.execute(gate::countDown);
            ForkJoinPool.managedBlock(new ForkJoinPool.ManagedBlocker() {
                @Override
                public boolean block() throws InterruptedException {
                    gate.await();
                    return true;
                }

                @Override
                public boolean isReleasable() {
                    return false;
                }
            });
            return true;
        });
        assertThat(blocked.get()).isTrue();
    }

    @Test
    void aCancelledStagesDependentCanWaitForItsTask() throws Exception {
        WorkStealingPool pool = stealing(1);
        CountDownLatch nested = new CountDownLatch(1);
        CountDownLatch ended = new CountDownLatch(1);
        CompletableFuture<Void> stage = pool.runAsync(() -> {
            Future<?> inner = pool.submit(() -> {
                nested.countDown();
                waitAtGate();
            });
            assertThatNoException().isThrownBy(inner::get);
            ended.countDown();
        });
        CompletableFuture<Void> dependent = stage.whenComplete((result, failure) -> {
            gate.countDown();
            waitFor(ended);
        });
        nested.await();
        stage.cancel(true);
        assertThat(dependent).isDone();
        assertThat(ended.getCount()).isZero();
    }

    @Test
    void aRecursionGoesOnAfterShutdown() throws Exception {
        WorkStealingPool pool = stealing(2);
        Future<Integer> root = pool.submit(() -> {
            waitAtGate();
            return countDown(pool, "join", 4);
        });
        pool.shutdown();
        assertThatThrownBy(() -> pool.execute(NOTHING)).isInstanceOf(RejectedExecutionException.class);
        gate.countDown();
        assertThat(root.get()).isEqualTo(4);
        assertAccountedFor(pool, 5);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void cancellingAStageOrAKeyedTaskSparesTheTaskNestedInIt(boolean keyed) throws Exception {
        WorkStealingPool pool = stealing(1);
        CountDownLatch nested = new CountDownLatch(1);
        CompletableFuture<Future<Boolean>> inner = new CompletableFuture<>();
        Runnable waiter = () -> {
            inner.complete(pool.submit(() -> {
                nested.countDown();
                gate.await();
                return Thread.interrupted();
            }));
            assertThatNoException().isThrownBy(() -> inner.get().get());
        };
        Future<?> outer = keyed ? KeyedExecutor.on(pool).submit("key", waiter) : pool.runAsync(waiter);
        nested.await();
        outer.cancel(true);
        gate.countDown();
        assertThat(inner.get().get()).isFalse();
    }

    @Test
    void aTrueDeadlockIsLogged() {
        WorkStealingPool pool = stealing(1);
        CompletableFuture<Future<?>> self = new CompletableFuture<>();
        self.complete(pool.submit(() -> self.get().get()));
        eventually("it is logged", () -> !logOf(pool).isEmpty());
    }

    // Interrupts.

    /** A task that waits for a subtask, which the only worker runs nested and which is held at the gate. */
    private final class Nest {
        final CompletableFuture<Future<?>> inner = new CompletableFuture<>();
        final CompletableFuture<Boolean> innerInterrupted = new CompletableFuture<>();
        final CompletableFuture<Boolean> outerInterrupted = new CompletableFuture<>();
        final WorkStealingPool pool = stealing(1);
        final Future<?> outer;

        Nest() throws InterruptedException {
            CountDownLatch started = new CountDownLatch(1);
            outer = pool.submit(() -> {
                inner.complete(pool.submit(() -> {
                    started.countDown();
                    waitAtGate();
                    innerInterrupted.complete(Thread.currentThread().isInterrupted());
                }));
                try {
                    return inner.get().get();
                } finally {
                    outerInterrupted.complete(Thread.interrupted());
                }
            });
            started.await();
        }
    }

    @Test
    void cancellingANestedTaskInterruptsItAndNotItsWaiter() throws Exception {
        Nest nest = new Nest();
        nest.inner.get().cancel(true);
        assertThat(nest.innerInterrupted.get()).isTrue();
        assertThat(nest.outerInterrupted.get()).isFalse();
        assertAccountedFor(nest.pool, 2);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void cancellingAWaiterSparesTheNestedTaskAndInterruptsTheWaiterAfterIt(boolean interrupt) throws Exception {
        Nest nest = new Nest();
        nest.outer.cancel(interrupt);
        gate.countDown();
        assertThat(nest.innerInterrupted.get()).isFalse();
        assertThat(nest.outerInterrupted.get()).isEqualTo(interrupt);
        assertAccountedFor(nest.pool, 2);
    }

    @Test
    void cancellingBothInterruptsBoth() throws Exception {
        Nest nest = new Nest();
        nest.outer.cancel(true);
        nest.inner.get().cancel(true);
        assertThat(nest.innerInterrupted.get()).isTrue();
        assertThat(nest.outerInterrupted.get()).isTrue();
    }

    @Test
    void shutdownNowInterruptsBoth() throws Exception {
        Nest nest = new Nest();
        nest.pool.shutdownNow();
        assertThat(nest.innerInterrupted.get()).isTrue();
        assertThat(nest.outerInterrupted.get()).isTrue();
    }

    // What is inherited.

    /** Has a worker submit the tasks, and holds it at the gate. */
    private void submitLocally(WorkStealingPool pool, List<? extends Runnable> tasks) {
        CountDownLatch submitted = new CountDownLatch(1);
        pool.execute(() -> {
            tasks.forEach(pool::execute);
            submitted.countDown();
            waitAtGate();
        });
        waitFor(submitted);
    }

    private static List<FutureTask<Integer>> futures(int count) {
        return IntStream.range(0, count)
                .mapToObj(number -> new FutureTask<>(() -> number))
                .toList();
    }

    @Test
    void theQueueShowsAndGivesUpTasksWhereverTheyWait() throws Exception {
        WorkStealingPool pool = stealing(threads(1).taskDecorator(TaskDecorator.mdc()));
        BlockingQueue<Runnable> queue = pool.getQueue();
        List<FutureTask<Integer>> tasks = futures(7);
        submitLocally(pool, tasks.subList(1, 7));
        pool.execute(tasks.get(0));
        assertThat(queue).containsExactlyElementsOf(tasks);
        assertThat(pool.stats().queueDepth()).isEqualTo(7);

        assertThat(pool.remove(tasks.get(3))).isTrue();
        assertThat(pool.remove(tasks.get(3))).isFalse();
        tasks.get(5).cancel(false);
        pool.purge();
        assertThat(queue.take()).isSameAs(tasks.get(0));
        assertThat(queue.peek()).isSameAs(tasks.get(1));
        assertThat(queue.poll(1, SECONDS)).isSameAs(tasks.get(1));
        assertThat(queue.removeAll(List.of(tasks.get(4)))).isTrue();
        assertThat(pool.shutdownNow()).containsExactly(tasks.get(2), tasks.get(6));
        assertThat(queue).isEmpty();
    }

    @Test
    void aTaskPutStraightIntoTheQueueWakesAWorker() throws Exception {
        WorkStealingPool pool = stealing(1);
        Thread worker = pool.submit(Thread::currentThread).get();
        eventually("the worker sleeps", () -> worker.getState() == Thread.State.TIMED_WAITING);
        FutureTask<Integer> task = new FutureTask<>(() -> 1);
        pool.getQueue().put(task);
        assertThat(task.get()).isOne();
    }

    @Test
    void theCapacityLimitsOnlyTasksFromOutside() throws Exception {
        WorkStealingPool pool = stealing(threads(1).queueCapacity(1).blockWhenFull());
        submitLocally(pool, futures(100));
        pool.execute(NOTHING);
        Background<Void> blocked = Background.run(() -> pool.execute(NOTHING)).awaitBlocked();
        gate.countDown();
        blocked.result();
        assertAccountedFor(pool, 103);
    }

    @Test
    void aTaskInADequeExpires() {
        WorkStealingPool pool = stealing(threads(1).queueTimeout(Duration.ofMillis(200)));
        List<FutureTask<Integer>> tasks = futures(3);
        pool.prestartCoreThread();
        // Straight into the queue, where it has no deadline of its own to miss.
        pool.getQueue().add(() -> {
            tasks.forEach(pool::execute);
            waitAtGate();
        });
        eventually("all expire", () -> tasks.stream().allMatch(Future::isCancelled));
        gate.countDown();
        pool.close();
        assertThat(List.of(pool.stats().cancelled(), pool.stats().completed())).containsExactly(3L, 1L);
    }

    @Test
    void theTasksOfAWorkerThatDiesRunEvenAfterShutdown() throws Exception {
        WorkStealingPool pool = stealing(threads(1).threadFactory(worker -> {
            Thread thread = new Thread(worker);
            thread.setUncaughtExceptionHandler((dead, planned) -> {});
            return thread;
        }));
        List<FutureTask<Integer>> tasks = futures(100);
        pool.execute(() -> {
            tasks.forEach(pool::execute);
            pool.shutdown();
            throw new IllegalStateException("planned");
        });
        assertThat(tasks.get(99).get()).isEqualTo(99);
        assertAccountedFor(pool, 101);
        assertThatThrownBy(() -> pool.execute(NOTHING)).isInstanceOf(RejectedExecutionException.class);
    }

    @Test
    void resizingFindsWorkersForQueuedTasksAndLosesNone() {
        WorkStealingPool pool = stealing(1);
        List<FutureTask<Integer>> tasks = futures(100);
        submitLocally(pool, tasks);
        pool.resize(3, 3);
        eventually("the new workers steal", () -> tasks.stream().allMatch(Future::isDone));

        occupy(pool);
        occupy(pool);
        pool.resize(4, 4);
        submitLocally(pool, futures(100));
        pool.resize(1, 1);
        gate.countDown();
        assertAccountedFor(pool, 204);
    }

    @Test
    void theHooksSurroundEveryTaskOnce() throws Exception {
        AtomicInteger before = new AtomicInteger();
        List<Runnable> after = new CopyOnWriteArrayList<>();
        WorkStealingPool pool = new WorkStealingPool(2) {
            @Override
            protected void beforeExecute(Thread thread, Runnable task) {
                before.incrementAndGet();
            }

            @Override
            protected void afterExecute(Runnable task, Throwable thrown) {
                after.add(task);
            }
        };
        manage(pool).submit(() -> fibonacci(pool, 8)).get();
        assertAccountedFor(pool, 67);
        assertThat(before).hasValue(67);
        assertThat(after).hasSize(67).doesNotHaveDuplicates();
    }

    @Test
    void finishedWorkCanBeCollected() throws Exception {
        WorkStealingPool pool = stealing(2);
        List<WeakReference<Object>> references = new ArrayList<>();
        for (int round = 0; round < 20; round++) {
            references.add(useEverywhere(pool));
        }
        eventually("all is collected", () -> {
            System.gc();
            return references.stream().allMatch(reference -> reference.refersTo(null));
        });
    }

    private static WeakReference<Object> useEverywhere(WorkStealingPool pool) throws Exception {
        Object payload = new Object();
        Callable<Object> task = () -> pool.forkJoin(() -> payload, () -> payload, (left, right) -> left);
        return new WeakReference<>(pool.submit(() -> {
                    Future<?> unused = pool.submit(task);
                    return pool.submit(task).get();
                })
                .get());
    }
}
