package dev.baton.executor;

import static dev.baton.testing.Eventually.PATIENCE_SECONDS;
import static dev.baton.testing.Eventually.eventually;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.Future;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.slf4j.MDC;

/** Order by key over any executor, however that one treats the turns that it is given. */
@Timeout(60)
class KeyedExecutorTest extends FeatureScenario {
    /** Enough for a lane to need many turns. */
    private static final int MANY = 20_000;

    private final Queue<Runnable> turns = new ConcurrentLinkedQueue<>();
    private final List<String> ran = new CopyOnWriteArrayList<>();
    private final List<ExecutorService> others = new ArrayList<>();

    @AfterEach
    void endOthers() {
        others.forEach(ExecutorService::shutdownNow);
    }

    private ExecutorService service(String kind, int threads) {
        ExecutorService service = switch (kind) {
            case "baton" -> start(threads(threads).unboundedQueue());
            case "baton caller-runs" ->
                start(threads(threads).queueCapacity(1).rejectionHandler(new ThreadPoolExecutor.CallerRunsPolicy()));
            case "stealing" -> manage(new WorkStealingPool(threads));
            case "scheduled" -> manage(new ScheduledThreadPoolExecutor(threads));
            case "jdk" -> Executors.newFixedThreadPool(threads);
            case "jdk single" -> Executors.newSingleThreadExecutor();
            case "opaque" -> Executors.unconfigurableExecutorService(Executors.newFixedThreadPool(threads));
            case "jdk caller-runs" ->
                new java.util.concurrent.ThreadPoolExecutor(
                        threads,
                        threads,
                        0,
                        SECONDS,
                        new ArrayBlockingQueue<>(1),
                        new java.util.concurrent.ThreadPoolExecutor.CallerRunsPolicy());
            case "fork-join" -> new ForkJoinPool(threads);
            default -> throw new IllegalArgumentException(kind);
        };
        others.add(service);
        return service;
    }

    private Runnable note(String name) {
        return () -> ran.add(name);
    }

    private void runTurns() {
        while (!turns.isEmpty()) {
            turns.remove().run();
        }
    }

    private void holdKey(KeyedExecutor<String> keyed, String key) {
        CountDownLatch started = new CountDownLatch(1);
        keyed.execute(key, () -> {
            started.countDown();
            waitAtGate();
        });
        waitFor(started);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "baton",
                "stealing",
                "scheduled",
                "baton caller-runs",
                "jdk",
                "jdk caller-runs",
                "fork-join",
                "opaque",
                "direct"
            })
    void eachKeysTasksRunInOrderAndSeeEarlierWrites(String kind) throws InterruptedException {
        KeyedExecutor<String> keyed = KeyedExecutor.on(kind.equals("direct") ? Runnable::run : service(kind, 3));
        int keys = 5;
        int[] total = new int[keys];
        int[][] lastOfSubmitter = new int[keys][3];
        AtomicInteger outOfOrder = new AtomicInteger();
        List<Thread> submitters = IntStream.range(0, 3)
                .mapToObj(submitter -> new Thread(() -> IntStream.range(0, 5_000)
                        .forEach(n -> keyed.execute("key " + n % keys, () -> {
                            total[n % keys]++;
                            if (lastOfSubmitter[n % keys][submitter]++ != n / keys) {
                                outOfOrder.incrementAndGet();
                            }
                        }))))
                .toList();
        submitters.forEach(Thread::start);
        for (Thread submitter : submitters) {
            submitter.join();
        }
        eventually("no key has work", () -> keyed.stats().keys() == 0);
        assertThat(total).containsOnly(3_000);
        assertThat(outOfOrder).hasValue(0);
        assertThat(keyed.stats()).isEqualTo(new KeyedStats(0, 0, 0, 15_000, 0, 0, 0));
    }

    @Test
    void aSlowKeyDoesNotDelayOneWithTheSameHashCode() throws Exception {
        KeyedExecutor<String> keyed = KeyedExecutor.on(service("baton", 2));
        assertThat("Aa".hashCode()).isEqualTo("BB".hashCode());
        holdKey(keyed, "Aa");
        Future<?> behind = keyed.submit("Aa", NOTHING);
        assertThat(keyed.submit("BB", () -> 7).get()).isEqualTo(7);
        assertThat(behind).isNotDone();
        eventually("only the slow key has work", () -> keyed.stats().equals(new KeyedStats(1, 1, 1, 1, 0, 0, 0)));
    }

    @ParameterizedTest
    @ValueSource(strings = {"baton", "stealing", "scheduled", "jdk", "fork-join", "opaque"})
    void endlessKeysShareTheOnlyThread(String kind) throws Exception {
        ExecutorService service = service(kind, 1);
        KeyedExecutor<Integer> keyed = KeyedExecutor.on(service);
        List<AtomicInteger> runs = List.of(new AtomicInteger(), new AtomicInteger(), new AtomicInteger());
        AtomicBoolean over = new AtomicBoolean();
        for (int key = 0; key < runs.size(); key++) {
            repeat(keyed, key, runs.get(key), over);
        }
        try {
            eventually("each key has many turns", () -> runs.stream().allMatch(count -> count.get() > MANY));
            assertThat(keyed.submit(-1, () -> "another key").get(PATIENCE_SECONDS, SECONDS))
                    .isEqualTo("another key");
            assertThat(service.submit(() -> "no key").get(PATIENCE_SECONDS, SECONDS))
                    .isEqualTo("no key");
        } finally {
            over.set(true);
        }
        eventually("the keys end", () -> keyed.stats().keys() == 0);
    }

    private static void repeat(KeyedExecutor<Integer> keyed, int key, AtomicInteger runs, AtomicBoolean over) {
        keyed.execute(key, () -> {
            runs.incrementAndGet();
            if (!over.get()) {
                repeat(keyed, key, runs, over);
            }
        });
    }

    @ParameterizedTest
    @ValueSource(strings = {"wrapper", "baton subclass", "jdk handler", "baton queue"})
    void theOnlyThreadNeverWaitsForRoomInItsOwnExecutor(String kind) throws Exception {
        Semaphore room = new Semaphore(1);
        Executor blocking = blockingWithoutAPermit(kind, room);
        KeyedExecutor<String> keyed = KeyedExecutor.on(blocking);
        keyed.execute("k", () -> repeatUntil(keyed, room::hasQueuedThreads));
        try {
            eventually("the lane ends though its next turn found no room", () -> ran.contains("ended"));
        } finally {
            room.release(MANY);
        }
        assertThat(keyed.submit("k", () -> 7).get()).isEqualTo(7);
    }

    @Test
    void anExecutorThatRunsOnTheOnlySubmitterIsCalledByNoOtherThread() {
        List<Thread> callers = new CopyOnWriteArrayList<>();
        KeyedExecutor<String> keyed = KeyedExecutor.on(turn -> {
            callers.add(Thread.currentThread());
            turns.add(turn);
        });
        repeatUntil(keyed, () -> callers.size() > 3);
        runTurns();
        assertThat(ran).containsExactly("ended");
        assertThat(callers).containsOnly(Thread.currentThread());
    }

    @Test
    void aThreadThatOffersALaterTurnDoesNotKeepTheJvmAlive() {
        Executor pool = service("jdk", 1);
        Thread submitter = Thread.currentThread();
        List<Thread> offerers = new CopyOnWriteArrayList<>();
        KeyedExecutor<String> keyed = KeyedExecutor.on(turn -> {
            if (!Thread.currentThread().equals(submitter)) {
                offerers.add(Thread.currentThread());
            }
            pool.execute(turn);
        });
        repeatUntil(keyed, () -> !offerers.isEmpty());
        eventually("the lane ends", () -> ran.contains("ended"));
        assertThat(offerers).isNotEmpty().allMatch(Thread::isDaemon);
    }

    private void repeatUntil(KeyedExecutor<String> keyed, BooleanSupplier over) {
        keyed.execute("k", over.getAsBoolean() ? note("ended") : () -> repeatUntil(keyed, over));
    }

    /** Each has one thread, and takes a permit for each task in one of the places where people make a pool block. */
    private Executor blockingWithoutAPermit(String kind, Semaphore room) {
        return switch (kind) {
            case "wrapper" -> {
                Executor pool = service("jdk", 1);
                yield task -> {
                    room.acquireUninterruptibly();
                    pool.execute(task);
                };
            }
            case "baton subclass" ->
                manage(new ThreadPoolExecutor(threads(1)) {
                    @Override
                    public void execute(Runnable task) {
                        room.acquireUninterruptibly();
                        super.execute(task);
                    }
                });
            case "baton queue" -> {
                ThreadPoolExecutor pool = oneThread(
                        new LinkedBlockingQueue<>() {
                            @Override
                            public boolean offer(Runnable task) {
                                room.acquireUninterruptibly();
                                return super.offer(task);
                            }
                        },
                        new ThreadPoolExecutor.AbortPolicy());
                pool.prestartCoreThread();
                yield pool;
            }
            default -> {
                BlockingQueue<Runnable> refusing = new LinkedBlockingQueue<>() {
                    @Override
                    public boolean offer(Runnable task) {
                        return false;
                    }
                };
                var pool = new java.util.concurrent.ThreadPoolExecutor(1, 1, 0, SECONDS, refusing, (task, unused) -> {
                    room.acquireUninterruptibly();
                    put(refusing, task);
                });
                others.add(pool);
                pool.prestartCoreThread();
                yield pool;
            }
        };
    }

    private static void put(BlockingQueue<Runnable> queue, Runnable task) {
        try {
            queue.put(task);
        } catch (InterruptedException unexpected) {
            throw new AssertionError(unexpected);
        }
    }

    @Test
    void aStrayInterruptAfterShutdownCancelsNothingOnAForkJoinPool() throws Exception {
        ForkJoinPool pool = new ForkJoinPool(1);
        KeyedExecutor<String> keyed = KeyedExecutor.on(pool);
        keyed.execute("first", () -> {
            waitAtGate();
            Thread.currentThread().interrupt();
        });
        Future<Integer> same = keyed.submit("first", () -> 1);
        Future<Integer> other = keyed.submit("second", () -> 2);
        pool.shutdown();
        gate.countDown();
        assertThat(List.of(same.get(), other.get())).containsExactly(1, 2);
    }

    @ParameterizedTest
    @ValueSource(strings = {"baton", "jdk", "jdk single"})
    void aKeyWithSlowTasksGivesWayAfterTwo(String kind) {
        ExecutorService pool = service(kind, 1);
        KeyedExecutor<String> keyed = KeyedExecutor.on(pool);
        pool.execute(this::waitAtGate);
        for (int i = 0; i < 3; i++) {
            keyed.execute("slow", () -> {
                long start = System.nanoTime();
                eventually("the slice is over", () -> System.nanoTime() - start > 1_000_000);
                ran.add("slow");
            });
        }
        keyed.execute("quick", note("quick"));
        gate.countDown();
        eventually("all have run", () -> ran.size() == 4);
        assertThat(ran).containsExactly("slow", "slow", "quick", "slow");
    }

    @Test
    void failuresAndCancellationsDoNotStallTheLane() throws InterruptedException {
        KeyedExecutor<String> keyed = KeyedExecutor.on(turns::add);
        keyed.execute("k", () -> {
            throw new AssertionError("executed");
        });
        Future<?> failing = keyed.submit("k", () -> {
            throw new IllegalStateException("submitted");
        });
        keyed.submit("k", note("cancelled")).cancel(false);
        keyed.execute("k", note("last"));
        Thread thread = new Thread(this::runTurns);
        thread.setUncaughtExceptionHandler((unused, thrown) -> {
            ran.add(thrown.getMessage());
            throw new IllegalStateException("from the handler");
        });
        thread.start();
        thread.join();
        assertThat(ran).containsExactly("executed", "last");
        assertThatThrownBy(failing::get).hasRootCauseMessage("submitted");
        assertThat(keyed.stats()).isEqualTo(new KeyedStats(0, 0, 0, 1, 2, 1, 0));
    }

    @ParameterizedTest
    @ValueSource(strings = {"baton", "stealing", "scheduled", "jdk"})
    void theInterruptOfACancellationReachesOnlyItsTaskEvenAfterShutdown(String kind) throws Exception {
        ExecutorService service = service(kind, 1);
        KeyedExecutor<String> keyed = KeyedExecutor.on(service);
        CountDownLatch started = new CountDownLatch(1);
        Future<?> running = keyed.submit("k", () -> {
            started.countDown();
            waitAtGate();
        });
        Future<Boolean> next = keyed.submit("k", () -> Thread.currentThread().isInterrupted());
        started.await();
        service.shutdown();
        running.cancel(true);
        assertThat(next.get()).isFalse();
    }

    @Test
    void aSubmitterThatRunsTheTaskKeepsItsInterrupt() throws Exception {
        KeyedExecutor<String> keyed = KeyedExecutor.on(Runnable::run);
        Thread.currentThread().interrupt();
        Future<Boolean> seen = keyed.submit("k", () -> Thread.currentThread().isInterrupted());
        assertThat(Thread.interrupted()).isTrue();
        assertThat(seen.get()).isFalse();
    }

    @Test
    void aRejectedFirstTurnReachesTheSubmitterAndLeavesNothing() {
        AtomicBoolean rejects = new AtomicBoolean(true);
        KeyedExecutor<String> keyed = KeyedExecutor.builder(turn -> {
                    if (rejects.getAndSet(false)) {
                        throw new RejectedExecutionException("full");
                    }
                    turn.run();
                })
                .totalCapacity(1)
                .build();
        assertThatThrownBy(() -> keyed.execute("k", note("rejected"))).hasMessage("full");
        assertThat(keyed.stats()).isEqualTo(new KeyedStats(0, 0, 0, 0, 0, 0, 1));
        keyed.execute("k", note("accepted"));
        assertThat(ran).containsExactly("accepted");
    }

    @Test
    void aTaskThatJoinsWhileTheFirstTurnIsBeingRejectedIsNotLost() {
        AtomicReference<Runnable> meanwhile = new AtomicReference<>();
        KeyedExecutor<String> keyed = KeyedExecutor.on(turn -> {
            Runnable other = meanwhile.getAndSet(null);
            if (other != null) {
                other.run();
                throw new RejectedExecutionException();
            }
            turns.add(turn);
        });
        meanwhile.set(() -> keyed.execute("k", note("second")));
        keyed.execute("k", note("first"));
        runTurns();
        assertThat(ran).containsExactly("first", "second");
    }

    @ParameterizedTest
    @ValueSource(strings = {"rejects", "fails", "cancels", "runs it at once"})
    void aLaneGoesOnAtTheSameDepthWhateverBecomesOfItsLaterTurns(String treatment) {
        AtomicInteger offers = new AtomicInteger();
        KeyedExecutor<String> keyed = KeyedExecutor.on(turn -> {
            switch (offers.getAndIncrement() == 0 ? "queues" : treatment) {
                case "queues" -> turns.add(turn);
                case "rejects" -> throw new RejectedExecutionException();
                case "fails" -> throw new OutOfMemoryError("unable to create a thread");
                case "cancels" -> ((Future<?>) turn).cancel(false);
                default -> turn.run();
            }
        });
        List<Integer> depths = new ArrayList<>();
        Runnable noteDepth = () -> depths.add(new Throwable().getStackTrace().length);
        keyed.execute("k", noteDepth);
        keyed.execute("k", new Runnable() {
            @Override
            public void run() {
                keyed.execute("k", offers.get() > 3 ? noteDepth : this);
            }
        });
        runTurns();
        assertThat(depths).hasSize(2).containsOnly(depths.get(0));
        assertThat(keyed.stats().keys()).isZero();
        assertThat(keyed.stats().cancelled()).isZero();
    }

    @Test
    void overflowingTheStackOnADirectExecutorLeavesNoLaneBehind() throws InterruptedException {
        KeyedExecutor<Integer> keyed = KeyedExecutor.on(Runnable::run);
        Thread thread = new Thread(null, () -> nest(keyed, 0), "shallow", 256 * 1024);
        thread.setUncaughtExceptionHandler((unused, overflow) -> {});
        thread.start();
        thread.join();
        assertThat(keyed.stats().failed()).isPositive();
        assertThat(keyed.stats().keys()).isZero();
    }

    private static void nest(KeyedExecutor<Integer> keyed, int key) {
        keyed.execute(key, () -> nest(keyed, key + 1));
    }

    @Test
    void aCancelledTurnEndsItsLanesFuturesAndTheKeyStartsAfresh() {
        KeyedExecutor<String> keyed = KeyedExecutor.on(turns::add);
        List<Future<?>> dropped = List.of(keyed.submit("k", NOTHING), keyed.submit("k", NOTHING));
        Future<?> turn = (Future<?>) turns.element();
        assertThat(turn.cancel(false)).isTrue();
        assertThat(dropped).allMatch(Future::isCancelled);
        keyed.execute("k", note("afresh"));
        runTurns();
        assertThat(ran).containsExactly("afresh");
        assertThat(keyed.stats()).isEqualTo(new KeyedStats(0, 0, 0, 1, 0, 2, 0));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"baton", "stealing", "scheduled", "baton caller-runs", "jdk", "jdk caller-runs", "fork-join"})
    void afterShutdownAcceptedTasksFinishAndNewOnesAreRejected(String kind) throws InterruptedException {
        ExecutorService service = service(kind, 1);
        KeyedExecutor<String> keyed = KeyedExecutor.on(service);
        holdKey(keyed, "running");
        IntStream.range(0, MANY).forEach(n -> keyed.execute(n % 2 == 0 ? "running" : "waiting", NOTHING));
        service.shutdown();
        for (String key : List.of("running", "new")) {
            assertThatThrownBy(() -> keyed.execute(key, NOTHING))
                    .isInstanceOf(RejectedExecutionException.class)
                    .hasMessage("Task for key %s rejected: the executor is shut down", key);
        }
        gate.countDown();
        assertThat(service.awaitTermination(PATIENCE_SECONDS, SECONDS)).isTrue();
        assertThat(keyed.stats()).isEqualTo(new KeyedStats(0, 0, 0, MANY + 1, 0, 0, 2));
    }

    @ParameterizedTest
    @ValueSource(strings = {"baton", "stealing", "scheduled", "jdk", "fork-join"})
    void shutdownNowStopsARunningLane(String kind) throws InterruptedException {
        ExecutorService service = service(kind, 2);
        KeyedExecutor<String> keyed = KeyedExecutor.on(service);
        holdKey(keyed, "restores the interrupt");
        CountDownLatch started = new CountDownLatch(1);
        Future<?> unused = keyed.submit("throws it", () -> {
            started.countDown();
            gate.await();
            return null;
        });
        started.await();
        List<Future<?>> behind =
                List.of(keyed.submit("restores the interrupt", NOTHING), keyed.submit("throws it", NOTHING));
        service.shutdownNow();
        assertThat(service.awaitTermination(PATIENCE_SECONDS, SECONDS)).isTrue();
        assertThat(behind).allMatch(Future::isCancelled);
    }

    @Test
    void anExecutorThatDiscardsAsItShutsDownIsFoundOut() {
        java.util.concurrent.ThreadPoolExecutor closing =
                new java.util.concurrent.ThreadPoolExecutor(1, 1, 0, SECONDS, new ArrayBlockingQueue<>(1)) {
                    @Override
                    public void execute(Runnable discarded) {
                        shutdown();
                    }
                };
        KeyedExecutor<String> keyed = KeyedExecutor.on(closing);
        assertThatThrownBy(() -> keyed.execute("k", NOTHING)).isInstanceOf(RejectedExecutionException.class);
        assertThat(keyed.stats().keys()).isZero();
    }

    @Test
    void eachTaskHasItsOwnSubmittersContext() {
        KeyedExecutor<String> keyed = KeyedExecutor.builder(turns::add)
                .taskDecorator(TaskDecorator.mdc())
                .build();
        for (String user : List.of("first", "second")) {
            try (MDC.MDCCloseable unused = MDC.putCloseable("user", user)) {
                keyed.execute("k", () -> ran.add(MDC.get("user")));
            }
        }
        runTurns();
        assertThat(ran).containsExactly("first", "second");
    }

    @Test
    void neitherAKeyNorItsTaskIsKeptOnceItHasNoWork() {
        KeyedExecutor<Object> keyed = KeyedExecutor.on(service("baton", 1));
        WeakReference<Object> key = submitWithNewKey(keyed);
        eventually("the key is collected", () -> {
            System.gc();
            return key.get() == null;
        });
        assertThat(keyed.stats().completed()).isOne();
    }

    private static WeakReference<Object> submitWithNewKey(KeyedExecutor<Object> keyed) {
        Object key = new Object();
        keyed.execute(key, () -> assertThat(key).isNotNull());
        return new WeakReference<>(key);
    }

    @Test
    void aMillionKeysLeaveNoTableBehind() {
        List<Runnable> waiting = new ArrayList<>(1_000_000);
        KeyedExecutor<Integer> keyed = KeyedExecutor.on(waiting::add);
        long before = heapInUse();
        IntStream.range(0, 1_000_000).forEach(key -> keyed.execute(key, NOTHING));
        assertThat(keyed.stats().keys()).isEqualTo(1_000_000);
        waiting.forEach(Runnable::run);
        waiting.clear();
        // Tables for a million keys take 8 MB.
        assertThat(heapInUse() - before).isLessThan(2_000_000);
        assertThat(keyed.stats().completed()).isEqualTo(1_000_000);
    }

    private static long heapInUse() {
        System.gc();
        return Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory();
    }

    @Test
    @SuppressWarnings("NullAway")
    void badArgumentsAreNamed() {
        KeyedExecutor<String> keyed = KeyedExecutor.on(turns::add);
        assertThatThrownBy(() -> KeyedExecutor.on((Executor) null)).hasMessage("executor");
        assertThatThrownBy(() -> keyed.execute(null, NOTHING)).hasMessage("key");
        assertThatThrownBy(() -> keyed.execute("k", null)).hasMessage("task");
        assertThatThrownBy(() -> KeyedExecutor.builder(turns::add).capacityPerKey(0))
                .hasMessage("capacityPerKey must be positive, but is 0");
        assertThatThrownBy(() -> KeyedExecutor.builder(turns::add).totalCapacity(-1))
                .hasMessage("totalCapacity must be positive, but is -1");
        assertThat(turns).isEmpty();
    }
}
