package dev.baton.executor;

import static dev.baton.testing.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.lang.ref.WeakReference;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a keyed executor gets from one of our pools: context, listeners, priorities, and word of a dropped turn. */
@Timeout(60)
class KeyedPoolTest extends FeatureScenario {
    private final List<String> seen = new CopyOnWriteArrayList<>();

    private static void awaitQuiet(ThreadPoolExecutor pool) {
        eventually("the pool's counts add up", () -> {
            PoolStats stats = pool.stats();
            return stats.activeCount() == 0
                    && stats.queueDepth() == 0
                    && stats.submitted() == stats.completed() + stats.failed() + stats.cancelled();
        });
    }

    @ParameterizedTest
    @ValueSource(strings = {"plain", "scheduled", "stealing"})
    void eachTaskRunsInsideItsOwnSubmittersContextAndNoOther(String kind) {
        ThreadLocal<String> context = ThreadLocal.withInitial(() -> "");
        TaskDecorator nesting = task -> {
            String submitters = context.get();
            return () -> {
                String outer = context.get();
                context.set(outer + "/" + submitters);
                task.run();
                context.set(outer);
            };
        };
        PoolBuilder settings = ThreadPoolExecutor.builder().corePoolSize(1).taskDecorator(nesting);
        ThreadPoolExecutor pool = manage(
                switch (kind) {
                    case "scheduled" -> settings.buildScheduled();
                    case "stealing" -> new WorkStealingPool(settings);
                    default -> settings.build();
                });
        KeyedExecutor<String> keyed = KeyedExecutor.on(pool);
        occupy(pool);
        AtomicInteger right = new AtomicInteger();
        IntStream.range(0, 3_000).forEach(n -> {
            context.set("user " + n);
            keyed.execute("k", () -> right.addAndGet(context.get().equals("/user " + n) ? 1 : 0));
        });
        gate.countDown();
        eventually("the lane empties", () -> keyed.stats().keys() == 0);
        assertThat(right).hasValue(3_000);
    }

    @Test
    void itsOwnDecoratorRunsInsideThePools() throws Exception {
        KeyedExecutor<String> keyed = KeyedExecutor.builder(start(threads(1).taskDecorator(noting("pool"))))
                .taskDecorator(noting("keyed"))
                .build();
        keyed.submit("k", () -> seen.add("task")).get();
        assertThat(seen).containsExactly("pool", "keyed", "task");
    }

    private TaskDecorator noting(String name) {
        return task -> () -> {
            seen.add(name);
            task.run();
        };
    }

    @Test
    void theListenersHearOfEachTaskOnceAndOfNoTurn() {
        List<Object> finished = new CopyOnWriteArrayList<>();
        List<Object> failed = new CopyOnWriteArrayList<>();
        ThreadPoolExecutor pool = start(threads(1)
                .threadFactory(worker -> {
                    Thread thread = new Thread(worker);
                    thread.setUncaughtExceptionHandler((unused, thrown) -> seen.add(thrown.getMessage()));
                    return thread;
                })
                .taskListener((task, waited, ran) -> finished.add(task))
                .failureListener((task, failure) -> failed.add(task)));
        KeyedExecutor<String> keyed = KeyedExecutor.on(pool);
        Runnable throwing = () -> {
            throw new IllegalStateException("planned");
        };
        keyed.execute("k", throwing);
        Future<?> submitted = keyed.submit("k", throwing);
        java.util.concurrent.FutureTask<?> foreign = new java.util.concurrent.FutureTask<>(throwing, 0);
        keyed.execute("k", foreign);
        keyed.execute("k", NOTHING);
        assertThatThrownBy(submitted::get).hasRootCauseMessage("planned");
        awaitQuiet(pool);
        assertThat(finished).containsExactly(throwing, submitted, foreign, NOTHING);
        assertThat(failed).containsExactly(throwing, submitted, foreign);
        assertThat(seen).containsExactly("planned");
        assertThat(keyed.stats()).isEqualTo(new KeyedStats(0, 0, 0, 1, 3, 0, 0));
    }

    @Test
    void anUnreadFailureIsLogged() {
        ThreadPoolExecutor pool = start(threads(1));
        KeyedExecutor<String> keyed = KeyedExecutor.on(pool);
        assertThat(keyed.submit("k", () -> Integer.parseInt("unread")).isCancelled())
                .isFalse();
        eventually("the failure is logged", () -> {
            System.gc();
            return !logOf(pool).isEmpty();
        });
        assertThat(logOf(pool).get(0).getThrowableProxy().getMessage()).contains("unread");
    }

    @Test
    void monitoringNamesTheTaskThatIsRunning() {
        ThreadPoolExecutor pool = start(threads(1));
        KeyedExecutor<String> keyed = KeyedExecutor.on(pool);
        CountDownLatch bothQueued = new CountDownLatch(1);
        keyed.execute("k", Labelled.of("first", () -> waitFor(bothQueued)));
        Future<?> unused = keyed.submit("k", Labelled.of("second", this::waitAtGate));
        bothQueued.countDown();
        eventually(
                "the second task is named", () -> pool.runningTasks().toString().contains("second"));
    }

    @Test
    void aPriorityPoolOrdersLanesByTheirFirstTasks() {
        record Ranked(int rank, List<String> seen) implements Runnable {
            @Override
            public void run() {
                seen.add("rank " + rank);
            }
        }
        ThreadPoolExecutor pool = start(threads(1).priority(Comparator.comparingInt(Ranked::rank)));
        KeyedExecutor<String> keyed = KeyedExecutor.on(pool);
        occupy(pool);
        keyed.execute("c", new Ranked(3, seen));
        keyed.execute("c", new Ranked(0, seen));
        Future<?> unused = keyed.submit("a", new Ranked(1, seen));
        pool.execute(new Ranked(2, seen));
        assertThatThrownBy(() -> keyed.execute("unranked", NOTHING)).isInstanceOf(ClassCastException.class);
        gate.countDown();
        eventually("the lanes empty", () -> keyed.stats().keys() == 0);
        assertThat(seen).containsExactly("rank 1", "rank 2", "rank 3", "rank 0");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aDiscardPolicyEndsTheFuturesOfTheLaneThatItDrops(boolean oldest) throws Exception {
        ThreadPoolExecutor pool = start(threads(1)
                .queueCapacity(1)
                .rejectionHandler(
                        oldest
                                ? new ThreadPoolExecutor.DiscardOldestPolicy()
                                : new ThreadPoolExecutor.DiscardPolicy()));
        KeyedExecutor<String> keyed = KeyedExecutor.on(pool);
        occupy(pool);
        List<Future<?>> older = List.of(keyed.submit("older", NOTHING), keyed.submit("older", NOTHING));
        List<Future<?>> newer = List.of(keyed.submit("newer", NOTHING), keyed.submit("newer", NOTHING));
        assertThat(oldest ? older : newer).allMatch(Future::isCancelled);
        gate.countDown();
        for (Future<?> kept : oldest ? newer : older) {
            assertThat(kept.get()).isNull();
        }
        awaitQuiet(pool);
        assertThat(keyed.stats()).isEqualTo(new KeyedStats(0, 0, 0, 2, 0, oldest ? 2 : 0, oldest ? 0 : 2));
    }

    @Test
    void aFullPoolRejectsOnlyKeysThatHaveNoLane() throws Exception {
        ThreadPoolExecutor pool = start(threads(1).queueCapacity(1));
        KeyedExecutor<String> keyed = KeyedExecutor.on(pool);
        occupy(pool);
        keyed.execute("a", NOTHING);
        assertThatThrownBy(() -> keyed.execute("b", NOTHING))
                .isInstanceOf(RejectedExecutionException.class)
                .hasMessageContaining("the queue is full");
        Future<?> joined = keyed.submit("a", NOTHING);
        gate.countDown();
        joined.get();
        assertThat(keyed.submit("b", () -> 7).get()).isEqualTo(7);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void stoppingThePoolEndsTheFuturesOfWaitingLanes(boolean gracefully) {
        ThreadPoolExecutor pool = start(threads(1));
        KeyedExecutor<Integer> keyed = KeyedExecutor.on(pool);
        occupy(pool);
        List<Future<Integer>> waiting = IntStream.range(0, 20)
                .mapToObj(n -> keyed.submit(n % 5, () -> n))
                .toList();
        if (gracefully) {
            pool.shutdownGracefully(Duration.ZERO, Duration.ZERO);
        } else {
            pool.shutdownNow();
        }
        assertThat(waiting).allMatch(Future::isCancelled);
        assertThat(keyed.stats()).isEqualTo(new KeyedStats(0, 0, 0, 0, 0, 20, 0));
    }

    @ParameterizedTest
    @ValueSource(strings = {"plain", "scheduled", "stealing"})
    void theShutdownReportListsKeyedTasksAndNoTurn(String kind) {
        PoolBuilder settings = ThreadPoolExecutor.builder().corePoolSize(2).taskDecorator(TaskDecorator.mdc());
        ThreadPoolExecutor pool = manage(
                switch (kind) {
                    case "scheduled" -> settings.buildScheduled();
                    case "stealing" -> new WorkStealingPool(settings.maximumPoolSize(2));
                    default -> settings.build();
                });
        KeyedExecutor<String> keyed = KeyedExecutor.on(pool);
        CountDownLatch started = new CountDownLatch(2);
        CompletableFuture<Boolean> released = new CompletableFuture<>();
        keyed.execute("stuck", () -> {
            started.countDown();
            released.join();
        });
        keyed.execute("interrupted", () -> {
            started.countDown();
            waitAtGate();
        });
        waitFor(started);
        Future<?> first = keyed.submit("waiting", NOTHING);
        Runnable second = () -> {};
        keyed.execute("waiting", second);
        List<Object> others = List.of(
                keyed.submit("stuck", NOTHING),
                keyed.submit("interrupted", NOTHING),
                KeyedExecutor.on(pool).submit("of another keyed executor", NOTHING),
                pool.submit(NOTHING));

        ShutdownReport report = pool.shutdownGracefully(Duration.ZERO, Duration.ZERO);
        ShutdownReport again = pool.shutdownGracefully(Duration.ZERO, Duration.ZERO);
        released.complete(true);
        assertThat(List.<Object>copyOf(report.neverStarted()))
                .hasSize(6)
                .containsSequence(first, second)
                .containsAll(others);
        assertThat(again.neverStarted()).isEmpty();
    }

    @Test
    void stoppingASubclassThatWrapsTurnsEndsTheirFutures() {
        ThreadPoolExecutor pool = manage(wrappingEachTask(threads(1)));
        KeyedExecutor<String> keyed = KeyedExecutor.on(pool);
        occupy(pool);
        Future<?> waiting = keyed.submit("k", NOTHING);
        assertThat(pool.shutdownGracefully(Duration.ZERO, Duration.ZERO)
                        .neverStarted()
                        .toArray())
                .containsExactly(waiting);
        assertThat(waiting).isCancelled();
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aWrappedTurnThatIsDiscardedEndsItsFuturesAndFreesItsKey(boolean oldest) {
        ThreadPoolExecutor pool = manage(wrappingEachTask(threads(1)
                .queueCapacity(1)
                .rejectionHandler(
                        oldest
                                ? new ThreadPoolExecutor.DiscardOldestPolicy()
                                : new ThreadPoolExecutor.DiscardPolicy())));
        KeyedExecutor<Integer> keyed = KeyedExecutor.on(pool);
        occupy(pool);
        List<Future<Integer>> futures = IntStream.range(0, 3)
                .mapToObj(key -> keyed.submit(key, () -> key))
                .toList();
        assertThat(futures).extracting(Future::isCancelled).containsExactly(oldest, true, !oldest);
        assertThat(keyed.stats().keys()).isOne();
    }

    @Test
    void discardingAWrapperThatEqualsThatOfATurnLeavesItsLaneAlone() throws Exception {
        record Ranked(int rank, Runnable task) implements Runnable {
            @Override
            public void run() {
                task.run();
            }

            @Override
            public boolean equals(Object other) {
                return other instanceof Ranked ranked && ranked.rank == rank;
            }

            @Override
            public int hashCode() {
                return rank;
            }
        }
        PoolBuilder settings = threads(1).queueCapacity(1).rejectionHandler(new ThreadPoolExecutor.DiscardPolicy());
        ThreadPoolExecutor pool = manage(new ThreadPoolExecutor(settings) {
            @Override
            public void execute(Runnable task) {
                super.execute(new Ranked(1, task));
            }
        });
        occupy(pool);
        Future<Integer> waiting = KeyedExecutor.on(pool).submit("k", () -> 7);
        pool.execute(NOTHING);
        gate.countDown();
        assertThat(waiting.get()).isEqualTo(7);
    }

    private static ThreadPoolExecutor wrappingEachTask(PoolBuilder settings) {
        return new ThreadPoolExecutor(settings) {
            @Override
            public void execute(Runnable task) {
                super.execute(() -> task.run());
            }
        };
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void anEndlessKeyGivesWayThoughTheQueueIsFull(boolean stealing) throws Exception {
        PoolBuilder settings = threads(1).queueCapacity(8);
        ThreadPoolExecutor pool = stealing ? manage(new WorkStealingPool(settings)) : start(settings);
        KeyedExecutor<Integer> keyed = KeyedExecutor.on(pool);
        keyed.execute(-1, this::waitAtGate);
        AtomicInteger repeats = new AtomicInteger();
        keyed.execute(-1, () -> repeatUntilShutdown(keyed, -1, repeats::incrementAndGet));
        List<Future<Integer>> others =
                IntStream.range(0, 8).mapToObj(n -> keyed.submit(n, () -> n)).toList();
        gate.countDown();
        for (Future<Integer> other : others) {
            assertThat(other.get()).isNotNegative();
        }
        int before = repeats.get();
        eventually("the endless key goes on", () -> repeats.get() > before);
        pool.close();
        awaitQuiet(pool);
    }

    private static void repeatUntilShutdown(KeyedExecutor<Integer> keyed, int key, Runnable task) {
        try {
            task.run();
            keyed.execute(key, () -> repeatUntilShutdown(keyed, key, task));
        } catch (RejectedExecutionException shutDown) {
            // The test is over.
        }
    }

    @Test
    void moreEndlessKeysThanPlacesAllGoOnUntilThePoolStopsAndKeepsNone() throws Exception {
        ThreadPoolExecutor pool = start(threads(1).queueCapacity(2).blockWhenFull());
        KeyedExecutor<Integer> keyed = KeyedExecutor.on(pool);
        AtomicIntegerArray runs = new AtomicIntegerArray(3);
        for (int key = 0; key < runs.length(); key++) {
            int own = key;
            keyed.execute(own, () -> repeatUntilShutdown(keyed, own, () -> runs.incrementAndGet(own)));
        }
        eventually("each has had many turns", () -> IntStream.range(0, 3).allMatch(key -> runs.get(key) > 10_000));
        pool.shutdownNow();
        pool.close();
        assertThat(pool.getQueue()).isEmpty();
        assertThat(keyed.stats().keys()).isZero();
    }

    @Test
    void aHandlerThatLosesATurnDoesNotEndItsKey() throws Exception {
        ThreadPoolExecutor pool = start(threads(1).queueCapacity(1).rejectionHandler((task, executor) -> {}));
        KeyedExecutor<String> keyed = KeyedExecutor.on(pool);
        occupy(pool);
        Future<?> filler = pool.submit(NOTHING);
        keyed.execute("key", () -> seen.add("first"));
        gate.countDown();
        filler.get();
        keyed.submit("key", () -> seen.add("second")).get();
        assertThat(seen).containsExactly("first", "second");
    }

    @Test
    void stoppingThePoolBehindAViewEndsTheFuturesBehindAStuckTask() throws Exception {
        ThreadPoolExecutor pool = start(threads(1));
        KeyedExecutor<String> keyed =
                KeyedExecutor.on(Executors.unconfigurableExecutorService(pool.asThreadPoolExecutor()));
        CompletableFuture<Boolean> started = new CompletableFuture<>();
        CompletableFuture<Boolean> released = new CompletableFuture<>();
        keyed.execute("key", () -> {
            started.complete(true);
            released.join();
        });
        started.get();
        Future<?> next = keyed.submit("key", NOTHING);
        pool.shutdownNow();
        boolean cancelled = next.isCancelled();
        released.complete(true);
        assertThat(cancelled).isTrue();
    }

    @Test
    void aPoolDoesNotKeepItsStopListenersAlive() {
        ThreadPoolExecutor pool = start(threads(1));
        WeakReference<Object> listener = listenWeakly(pool);
        eventually("the listener is collected", () -> {
            System.gc();
            return listener.get() == null;
        });
    }

    private static WeakReference<Object> listenWeakly(ThreadPoolExecutor pool) {
        Object listener = new Object();
        pool.monitor().stopListeners.add(listener, unused -> {});
        return new WeakReference<>(listener);
    }
}
