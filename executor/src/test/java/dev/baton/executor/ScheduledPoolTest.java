package dev.baton.executor;

import static dev.baton.testing.Eventually.eventually;
import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.baton.executor.internal.backlog.TimerBacklog;
import dev.baton.executor.internal.backlog.TimerClock;
import dev.baton.queues.LinkedBlockingQueue;
import dev.baton.testing.Background;
import dev.baton.testing.ChildJvm;
import java.lang.ref.WeakReference;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.slf4j.MDC;

/** What the scheduled pool does beyond the JDK's. */
@SuppressWarnings("FutureReturnValueIgnored")
class ScheduledPoolTest extends FeatureScenario {
    /** Starts just short of wrapping round. */
    private final AtomicLong nanoTime = new AtomicLong(Long.MAX_VALUE - 15);

    private final AtomicInteger clockReadings = new AtomicInteger();

    private static PoolBuilder oneThread() {
        return ThreadPoolExecutor.builder().corePoolSize(1);
    }

    private ScheduledThreadPoolExecutor scheduled(PoolBuilder builder) {
        return (ScheduledThreadPoolExecutor) manage(builder.buildScheduled());
    }

    private ScheduledThreadPoolExecutor onTestClock(PoolBuilder builder) {
        TimerClock clock = new TimerClock(() -> {
            clockReadings.incrementAndGet();
            return nanoTime.get();
        });
        return (ScheduledThreadPoolExecutor) manage(
                new ScheduledThreadPoolExecutor(builder, new TimerBacklog(clock), ScheduledThreadPoolExecutor.class));
    }

    @Test
    void aShrunkPoolLosesItsIdleWorkerThoughATimerIsPending() {
        ScheduledThreadPoolExecutor pool = scheduled(oneThread().corePoolSize(2).keepAlive(Duration.ofMillis(10)));
        pool.schedule(NOTHING, 1, HOURS);
        occupy(pool);
        pool.setCorePoolSize(1);
        eventually("one worker is left", () -> pool.getPoolSize() == 1);
    }

    @Test
    void aTimerFreedByDefaultIsCompletedToTheJdksGetter() {
        ScheduledThreadPoolExecutor pool = scheduled(oneThread());
        pool.schedule(NOTHING, 1, HOURS).cancel(false);
        assertThat(pool.getCompletedTaskCount()).isOne();
        pool.setRemoveOnCancelPolicy(true);
        pool.schedule(NOTHING, 1, HOURS).cancel(false);
        assertThat(pool.getCompletedTaskCount()).isOne();
    }

    @Test
    void purgeAndCancelCountEachTimerOnce() throws Exception {
        ScheduledThreadPoolExecutor pool = scheduled(oneThread());
        Future<?> canceller = start(threads(1)).submit(() -> {
            for (int timer = 0; timer < 100_000; timer++) {
                pool.schedule(NOTHING, 1, HOURS).cancel(false);
            }
        });
        while (!canceller.isDone()) {
            pool.purge();
        }
        canceller.get();
        assertThat(pool.stats().cancelled()).isEqualTo(100_000);
    }

    @Test
    void aFutureThatIsPutBackIsStillFreedWhenCancelled() {
        ScheduledThreadPoolExecutor pool = scheduled(oneThread());
        ScheduledFuture<?> future = pool.schedule(NOTHING, 1, HOURS);
        pool.remove((Runnable) future);
        pool.getQueue().add((Runnable) future);
        future.cancel(false);
        assertThat(pool.getQueue()).isEmpty();
    }

    @Test
    void aSingleThreadExecutorThatIsNeverUsedKeepsNothing() {
        WeakReference<Object> owner = new WeakReference<>(new Object() {
            final Object executor = Executors.newSingleThreadExecutor(worker -> new Thread(worker, toString()));

            @Override
            public String toString() {
                return "the owner of " + executor;
            }
        });
        eventually("the owner is collected", () -> {
            System.gc();
            return owner.get() == null;
        });
    }

    @Test
    void aLoopCannotWaitForItsOwnKeyedTaskOrForItsGroup() {
        try (EventLoopGroup group = new EventLoopGroup(1)) {
            EventLoop loop = group.next();
            Future<?> keyed = loop.submit(
                    () -> KeyedExecutor.on(loop).submit("key", NOTHING).get());
            assertThatThrownBy(keyed::get).hasCauseInstanceOf(IllegalStateException.class);
            Future<?> stop = loop.submit(() -> group.shutdownGracefully(Duration.ofHours(1), Duration.ZERO));
            assertThatThrownBy(stop::get).hasCauseInstanceOf(IllegalStateException.class);
        }
    }

    /** Moves the clock, and returns when all that is then due has run. */
    private void advance(ScheduledThreadPoolExecutor pool, long nanos) throws Exception {
        nanoTime.addAndGet(nanos);
        pool.submit(NOTHING).get();
    }

    private static void awaitCounts(
            ThreadPoolExecutor pool, long submitted, long completed, long failed, long cancelled) {
        List<Long> expected = List.of(submitted, completed, failed, cancelled);
        eventually("the counts are " + expected, () -> {
            PoolStats stats = pool.stats();
            return List.of(stats.submitted(), stats.completed(), stats.failed(), stats.cancelled())
                    .equals(expected);
        });
    }

    @Test
    void aFixedRateCatchesUpAndAFixedDelayDoesNot() throws Exception {
        ScheduledThreadPoolExecutor pool = onTestClock(oneThread());
        AtomicInteger rate = new AtomicInteger();
        AtomicInteger delay = new AtomicInteger();
        ScheduledFuture<?> atRate = pool.scheduleAtFixedRate(rate::incrementAndGet, 10, 10, NANOSECONDS);
        ScheduledFuture<?> withDelay = pool.scheduleWithFixedDelay(delay::incrementAndGet, 10, 10, NANOSECONDS);
        advance(pool, 9);
        assertThat(rate.get() + delay.get()).isZero();
        advance(pool, 46);
        assertThat(List.of(rate.get(), delay.get())).containsExactly(5, 1);
        assertThat(atRate.getDelay(NANOSECONDS)).isEqualTo(5);
        assertThat(withDelay.getDelay(NANOSECONDS)).isEqualTo(10);
    }

    @Test
    void skippingMissedTurnsKeepsThePhase() throws Exception {
        ScheduledThreadPoolExecutor pool = onTestClock(oneThread().skipMissedTurns());
        AtomicInteger turns = new AtomicInteger();
        ScheduledFuture<?> future = pool.scheduleAtFixedRate(turns::incrementAndGet, 10, 10, NANOSECONDS);
        ScheduledFuture<?> huge = pool.scheduleAtFixedRate(NOTHING, 10, Long.MAX_VALUE, NANOSECONDS);
        advance(pool, 57);
        assertThat(turns).hasValue(1);
        assertThat(future.getDelay(NANOSECONDS)).isEqualTo(3);
        advance(pool, 3);
        assertThat(turns).hasValue(2);
        assertThat(future.getDelay(NANOSECONDS)).isEqualTo(10);
        assertThat(huge.getDelay(NANOSECONDS)).isEqualTo(Long.MAX_VALUE - 60);
    }

    @Test
    void aThreadThatStaysOnlyForATimerDoesNotWakeEveryKeepAlive() throws Exception {
        ScheduledThreadPoolExecutor pool =
                onTestClock(oneThread().corePoolSize(0).keepAlive(Duration.ZERO));
        Future<?> far = pool.schedule(NOTHING, 1, HOURS);
        int before = clockReadings.get();
        // A real pause, in which a thread that kept timing out would read the clock thousands of times.
        scheduled(oneThread()).schedule(NOTHING, 50, MILLISECONDS).get();
        assertThat(clockReadings.get() - before).isLessThan(50);
        far.cancel(false);
        eventually("the thread ends", () -> pool.getPoolSize() == 0);
    }

    @Test
    void aPeriodicFailureIsLoggedAndReportedAtOnce() {
        List<Throwable> heard = new CopyOnWriteArrayList<>();
        ScheduledThreadPoolExecutor pool =
                scheduled(oneThread().failureListener((task, failure) -> heard.add(failure)));
        pool.scheduleAtFixedRate(Labelled.of("poll", (Runnable) ScheduledPoolTest::fail), 0, 1, NANOSECONDS);
        awaitCounts(pool, 1, 0, 1, 0);
        assertThat(heard).hasSize(1);
        assertThat(logOf(pool)).singleElement().asString().contains("poll", "will not run again");
    }

    @Test
    void aPeriodicTaskCanOutliveItsFailuresAndEachTurnCounts() throws Exception {
        List<Throwable> heard = new CopyOnWriteArrayList<>();
        ScheduledThreadPoolExecutor pool = onTestClock(
                oneThread().keepPeriodicTasksAfterFailure().failureListener((task, failure) -> heard.add(failure)));
        AtomicInteger turns = new AtomicInteger();
        Runnable flaky = () -> {
            if (turns.incrementAndGet() % 2 == 1) {
                fail();
            }
        };
        Future<?> future = pool.scheduleAtFixedRate(flaky, 10, 10, NANOSECONDS);
        advance(pool, 50);
        assertThat(future.cancel(false)).isTrue();
        // Five turns, the sixth that was pending, and the task that advance waits for.
        awaitCounts(pool, 7, 3, 3, 1);
        assertThat(heard).hasSize(3);
        assertThat(logOf(pool)).hasSize(3).allMatch(event -> event.toString().contains("stays scheduled"));
    }

    private static void fail() {
        throw new IllegalStateException("planned");
    }

    @Test
    void everyWayOutIsCountedOnce() throws Exception {
        ScheduledThreadPoolExecutor pool = onTestClock(oneThread());
        pool.schedule(NOTHING, 1, HOURS).cancel(false);
        pool.setRemoveOnCancelPolicy(false);
        pool.schedule(NOTHING, 1, HOURS).cancel(false);
        pool.purge();
        pool.schedule(NOTHING, 1, NANOSECONDS).cancel(false);
        pool.scheduleAtFixedRate(NOTHING, 1, 1, NANOSECONDS).cancel(false);
        pool.execute(ScheduledPoolTest::fail);
        advance(pool, 1);
        pool.scheduleAtFixedRate(NOTHING, 1, 1, HOURS);
        Future<?> abandoned = pool.schedule(NOTHING, 1, HOURS);
        pool.shutdownGracefully(Duration.ZERO, Duration.ZERO);
        assertThatThrownBy(abandoned::get).hasMessageContaining("shut down");
        awaitCounts(pool, 8, 1, 1, 6);
    }

    @Test
    void droppingATaskEndsTheFutureThatItCarries() {
        ScheduledThreadPoolExecutor pool = scheduled(oneThread());
        occupy(pool);
        CompletableFuture<String> carried = pool.supplyAsync(() -> "never");
        pool.shutdownGracefully(Duration.ZERO, Duration.ZERO);
        assertThat(carried).isCancelled();
    }

    @Test
    void everyTurnHasItsSubmittersContextAndWaitsOnlyFromItsDeadline() {
        List<Duration> waits = new CopyOnWriteArrayList<>();
        List<String> seen = new CopyOnWriteArrayList<>();
        ScheduledThreadPoolExecutor pool = scheduled(
                oneThread().taskDecorator(TaskDecorator.mdc()).taskListener((task, waited, ran) -> waits.add(waited)));
        long start = System.nanoTime();
        MDC.put("user", "ada");
        Future<?> future = pool.scheduleWithFixedDelay(() -> seen.add(MDC.get("user")), 20, 1, MILLISECONDS);
        MDC.clear();
        assertThat(pool.getQueue()).allMatch(queued -> queued == future);
        eventually("three turns end", () -> waits.size() >= 3);
        assertThat(seen).containsOnly("ada");
        assertThat(waits.get(0))
                .isBetween(
                        Duration.ZERO,
                        Duration.ofNanos(System.nanoTime() - start).minusMillis(20));
    }

    @Test
    void aFutureThatIsKeptKeepsNeitherItsTaskNorItsNeighboursNorItsPool() throws Exception {
        List<WeakReference<Object>> watched = new ArrayList<>();
        List<Future<?>> kept = endTimersInEveryWay(watched);
        eventually("all is collected", () -> {
            System.gc();
            return watched.stream().allMatch(reference -> reference.get() == null);
        });
        assertThat(kept).allMatch(Future::isDone);
    }

    private static List<Future<?>> endTimersInEveryWay(List<WeakReference<Object>> watched) throws Exception {
        try (ScheduledThreadPoolExecutor pool =
                oneThread().taskDecorator(TaskDecorator.mdc()).buildScheduled()) {
            Runnable task = new AtomicInteger()::incrementAndGet;
            Future<?> before = pool.schedule(task, 1, HOURS);
            Future<?> cancelled = pool.schedule(task, 1, HOURS);
            Future<?> periodic = pool.scheduleAtFixedRate(task, 0, 1, HOURS);
            Future<?> finished = pool.schedule(task, 1, MILLISECONDS);
            finished.get();
            List.of(cancelled, periodic, before).forEach(future -> future.cancel(false));
            List.of(task, pool, before).forEach(object -> watched.add(new WeakReference<>(object)));
            return List.of(cancelled, periodic, finished);
        }
    }

    @Test
    void tenMillionCancelledTimersFitInASmallHeap() throws Exception {
        assertThat(ChildJvm.run(SetAndCancel.class, List.of("-Xmx32m", "-XX:+UseSerialGC")))
                .contains("cancelled 10000000, pending 0");
    }

    static final class SetAndCancel {
        public static void main(String[] arguments) {
            try (ScheduledThreadPoolExecutor pool = new ScheduledThreadPoolExecutor(1)) {
                for (int i = 0; i < 10_000_000; i++) {
                    pool.schedule(() -> {}, 1, HOURS).cancel(false);
                }
                PoolStats stats = pool.stats();
                System.out.println("cancelled " + stats.cancelled() + ", pending " + stats.queueDepth());
            }
        }
    }

    @Test
    void aStackOverflowLeavesThePoolWorking() throws Exception {
        ScheduledThreadPoolExecutor pool = scheduled(oneThread());
        // Once with room, so that no class is first initialized at the end of the stack.
        useInEveryWay(pool);
        Thread diver = new Thread(null, () -> dive(pool), "diver", 256 * 1024);
        diver.start();
        diver.join();
        assertThat(Background.call(() ->
                                pool.schedule(() -> "works", 1, MILLISECONDS).get())
                        .result())
                .isEqualTo("works");
        assertThat(pool.getQueue().size()).isEqualTo(pool.shutdownNow().size());
    }

    /** Goes to the end of the stack, and uses the pool at each of the last depths on the way back. */
    @SuppressWarnings("InfiniteRecursion")
    private static int dive(ScheduledThreadPoolExecutor pool) {
        int fromEnd = 0;
        try {
            fromEnd = dive(pool) + 1;
            if (fromEnd < 400) {
                useInEveryWay(pool);
            }
        } catch (StackOverflowError expected) {
            // The next frame up has a little more room.
        }
        return fromEnd;
    }

    private static void useInEveryWay(ScheduledThreadPoolExecutor pool) {
        pool.schedule(NOTHING, 1, HOURS).cancel(false);
        pool.schedule(NOTHING, 1, NANOSECONDS);
        pool.submit(NOTHING).cancel(false);
        pool.getQueue().peek();
    }

    @Test
    void eachKindOfPoolRefusesByNameWhatCannotApply() {
        Map<String, UnaryOperator<PoolBuilder>> notForTimers = Map.of(
                "maximumPoolSize", builder -> builder.maximumPoolSize(2),
                "growBeforeQueueing", PoolBuilder::growBeforeQueueing,
                "queueCapacity", builder -> builder.queueCapacity(1024),
                "queue", builder -> builder.queue(new LinkedBlockingQueue<>()),
                "priority", builder -> builder.priority(Comparator.comparing(Object::toString)),
                "blockWhenFull", PoolBuilder::blockWhenFull,
                "queueTimeout", builder -> builder.queueTimeout(Duration.ofSeconds(1)),
                "rateLimit", builder -> builder.rateLimit(1, 1),
                "runAwaitedTasksInline", PoolBuilder::runAwaitedTasksInline);
        notForTimers.forEach((option, setting) -> {
            assertThatIllegalArgumentException()
                    .isThrownBy(setting.apply(oneThread())::buildScheduled)
                    .withMessage(option + " does not apply to a scheduled pool");
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> new EventLoopGroup(setting.apply(oneThread())))
                    .withMessage(option + " does not apply to event loops");
        });
        assertThatIllegalArgumentException()
                .isThrownBy(oneThread().skipMissedTurns()::build)
                .withMessageStartingWith("skipMissedTurns");
        assertThatIllegalArgumentException()
                .isThrownBy(oneThread().keepPeriodicTasksAfterFailure()::build)
                .withMessageStartingWith("keepPeriodicTasksAfterFailure");
        assertThat(scheduled(oneThread().unboundedQueue()).getRemoveOnCancelPolicy())
                .isTrue();
    }
}
