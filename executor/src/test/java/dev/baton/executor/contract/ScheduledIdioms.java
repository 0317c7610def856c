package dev.baton.executor.contract;

import static dev.baton.testing.Eventually.PATIENCE_SECONDS;
import static dev.baton.testing.Eventually.eventually;
import static java.util.concurrent.TimeUnit.DAYS;
import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.MICROSECONDS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatNullPointerException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeSet;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Delayed;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.RunnableScheduledFuture;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.IntStream;

/** What programs do with the JDK's scheduled pool and {@code Executors}. Each public method is a test. */
@SuppressWarnings({"FutureReturnValueIgnored", "UnnecessaryLambda", "CollectionUndefinedEquality"})
public final class ScheduledIdioms implements AutoCloseable {
    private static final Runnable NOTHING = () -> {};

    private final List<ExecutorService> pools = new ArrayList<>();
    private final List<Object> log = new CopyOnWriteArrayList<>();
    private final CountDownLatch gate = new CountDownLatch(1);

    private <P extends ExecutorService> P own(P pool) {
        pools.add(pool);
        return pool;
    }

    private ScheduledThreadPoolExecutor pool(int threads) {
        return own(new ScheduledThreadPoolExecutor(threads));
    }

    /** Keeps a worker busy until the gate opens. */
    private void occupy(ExecutorService pool) throws InterruptedException {
        CountDownLatch started = new CountDownLatch(1);
        pool.submit(() -> {
            started.countDown();
            gate.await();
            return null;
        });
        started.await();
    }

    private static void awaitTerminated(ExecutorService pool) {
        eventually(pool + " terminates", pool::isTerminated);
    }

    @Override
    public void close() {
        pools.forEach(ExecutorService::shutdownNow);
        pools.forEach(ScheduledIdioms::awaitTerminated);
    }

    // Timing.

    public void noTaskStartsEarly() throws Exception {
        ScheduledThreadPoolExecutor pool = pool(3);
        Random random = new Random(1);
        List<Future<Long>> lateness = new ArrayList<>();
        for (int i = 0; i < 2_000; i++) {
            long delay = random.nextInt(20_000_000);
            long due = System.nanoTime() + delay;
            lateness.add(pool.schedule(() -> System.nanoTime() - due, delay, NANOSECONDS));
        }
        for (Future<Long> late : lateness) {
            assertThat(late.get()).isNotNegative();
        }
    }

    public void tasksStartInTheOrderOfTheirFutures() throws Exception {
        ScheduledThreadPoolExecutor pool = pool(1);
        occupy(pool);
        Random random = new Random(2);
        List<ScheduledFuture<?>> futures = new ArrayList<>();
        for (int i = 0; i < 1_000; i++) {
            int index = i;
            futures.add(pool.schedule(() -> log.add(index), random.nextInt(5_000) - 1_000, MICROSECONDS));
        }
        assertThat(new TreeSet<>(futures)).hasSameSizeAs(futures);
        gate.countDown();
        eventually("all run", () -> log.size() == futures.size());
        assertThat(log)
                .isEqualTo(IntStream.range(0, futures.size())
                        .boxed()
                        .sorted(Comparator.comparing(futures::get))
                        .toList());
    }

    public void anEarlierTimerWakesTheSleeper() throws Exception {
        ScheduledThreadPoolExecutor pool = pool(2);
        for (int i = 0; i < 20; i++) {
            pool.schedule(NOTHING, 100 - i, DAYS);
            assertThat(pool.schedule(() -> "soon", 200, MICROSECONDS).get()).isEqualTo("soon");
        }
    }

    public void aBusyWorkerHoldsUpNoTimerWhileAnotherIsIdle() throws Exception {
        ScheduledThreadPoolExecutor pool = pool(2);
        pool.prestartAllCoreThreads();
        Future<?> waits = pool.schedule(() -> gate.await(PATIENCE_SECONDS, SECONDS), 1, MILLISECONDS);
        pool.schedule(gate::countDown, 3, MILLISECONDS);
        assertThat(waits.get()).isEqualTo(true);
    }

    public void aStreamOfTasksStarvesNoTimer() throws Exception {
        ScheduledThreadPoolExecutor pool = pool(1);
        Future<?> timer = pool.schedule(NOTHING, 5, MILLISECONDS);
        Runnable again = new Runnable() {
            @Override
            public void run() {
                if (!timer.isDone()) {
                    pool.execute(this);
                }
            }
        };
        pool.execute(again);
        pool.execute(again);
        timer.get();
    }

    public void extremeDelaysDoNotOverflow() throws Exception {
        ScheduledThreadPoolExecutor pool = pool(1);
        occupy(pool);
        ScheduledFuture<?> overdue = pool.schedule(NOTHING, Long.MIN_VALUE, DAYS);
        ScheduledFuture<?> never = pool.schedule(NOTHING, Long.MAX_VALUE, DAYS);
        ScheduledFuture<?> once = pool.scheduleWithFixedDelay(() -> log.add("turn"), 0, Long.MAX_VALUE, DAYS);
        assertThat(overdue.compareTo(never)).isNegative();
        gate.countDown();
        pool.schedule(NOTHING, 1, MILLISECONDS).get();
        assertThat(log).containsExactly("turn");
        assertThat(never.getDelay(DAYS)).isGreaterThan(100 * 365);
        assertThat(once.getDelay(DAYS)).isGreaterThan(100 * 365);
    }

    public void badArgumentsAreRefused() {
        ScheduledThreadPoolExecutor pool = pool(1);
        assertThatIllegalArgumentException().isThrownBy(() -> new ScheduledThreadPoolExecutor(-1));
        assertThatIllegalArgumentException().isThrownBy(() -> pool.scheduleAtFixedRate(NOTHING, 0, 0, DAYS));
        assertThatIllegalArgumentException().isThrownBy(() -> pool.scheduleWithFixedDelay(NOTHING, 0, -1, DAYS));
        assertThatNullPointerException().isThrownBy(() -> pool.schedule((Runnable) null, 0, DAYS));
        assertThatNullPointerException().isThrownBy(() -> pool.schedule((Callable<?>) null, 0, DAYS));
        assertThatNullPointerException().isThrownBy(() -> pool.schedule(NOTHING, 0, null));
        assertThatNullPointerException().isThrownBy(() -> pool.submit(null, "result"));
        assertThat(pool.getTaskCount()).isZero();
    }

    // Periodic tasks.

    public void turnsNeverOverlap() throws Exception {
        ScheduledThreadPoolExecutor pool = pool(3);
        AtomicInteger inside = new AtomicInteger();
        CountDownLatch turns = new CountDownLatch(5_000);
        pool.prestartAllCoreThreads();
        Future<?> future = pool.scheduleAtFixedRate(
                () -> {
                    if (inside.incrementAndGet() != 1) {
                        log.add("overlap");
                    }
                    turns.countDown();
                    inside.decrementAndGet();
                },
                0,
                1,
                NANOSECONDS);
        turns.await();
        assertThat(future.cancel(false)).isTrue();
        assertThat(log).isEmpty();
    }

    public void aFailureEndsAPeriodicTask() {
        ScheduledThreadPoolExecutor pool = pool(1);
        Future<?> future = pool.scheduleAtFixedRate(
                () -> {
                    log.add("turn");
                    throw new IllegalStateException("planned");
                },
                0,
                1,
                NANOSECONDS);
        assertThatThrownBy(future::get).isInstanceOf(ExecutionException.class).hasRootCauseMessage("planned");
        eventually("the turn is counted", () -> pool.getCompletedTaskCount() == 1);
        assertThat(pool.getQueue()).isEmpty();
        assertThat(log).hasSize(1);
    }

    public void aPeriodicTaskCanCancelItself() {
        ScheduledThreadPoolExecutor pool = pool(1);
        AtomicReference<Future<?>> self = new AtomicReference<>();
        self.set(pool.scheduleWithFixedDelay(
                () -> {
                    if (self.get() != null) {
                        self.get().cancel(false);
                    }
                },
                0,
                10,
                MICROSECONDS));
        eventually("it ends", () -> self.get().isCancelled() && pool.getActiveCount() == 0);
        assertThat(pool.getQueue()).isEmpty();
    }

    // Threads.

    public void thePoolKeepsToItsCoreSize() throws Exception {
        ScheduledThreadPoolExecutor pool = pool(2);
        assertThat(pool.getMaximumPoolSize()).isEqualTo(Integer.MAX_VALUE);
        assertThat(pool.getKeepAliveTime(MILLISECONDS)).isEqualTo(10);
        assertThat(pool.getPoolSize()).isZero();
        occupy(pool);
        occupy(pool);
        Future<?> third = pool.submit(NOTHING);
        assertThat(pool.getPoolSize()).isEqualTo(2);
        pool.setCorePoolSize(3);
        third.get();
    }

    public void withNoCoreThreadsOneStaysWhileATimerIsPending() throws Exception {
        ScheduledThreadPoolExecutor pool = pool(0);
        pool.setRemoveOnCancelPolicy(true);
        pool.setKeepAliveTime(1, MILLISECONDS);
        Future<?> far = pool.schedule(NOTHING, 1, HOURS);
        pool.schedule(NOTHING, 20, MILLISECONDS).get();
        assertThat(pool.getLargestPoolSize()).isOne();
        far.cancel(false);
        eventually("the thread ends", () -> pool.getPoolSize() == 0);
    }

    public void aTaskWaitsForAFactoryThatGivesNoThreadYet() throws Exception {
        ScheduledThreadPoolExecutor pool = own(new ScheduledThreadPoolExecutor(1, worker -> null));
        Future<?> first = pool.submit(NOTHING);
        pool.setThreadFactory(Executors.defaultThreadFactory());
        pool.execute(NOTHING);
        first.get();
    }

    // The queue.

    public void theQueueIsLiveAndGivesOutOnlyWhatIsDue() throws Exception {
        ScheduledThreadPoolExecutor pool = pool(1);
        BlockingQueue<Runnable> queue = pool.getQueue();
        occupy(pool);
        Runnable later = (Runnable) pool.schedule(NOTHING, 2, HOURS);
        Runnable sooner = (Runnable) pool.schedule(NOTHING, 1, HOURS);
        assertThat(queue).containsExactlyInAnyOrder(sooner, later);
        assertThat(queue.contains(later)).isTrue();
        assertThat(queue.peek()).isSameAs(sooner);
        assertThat(queue.poll()).isNull();
        assertThat(queue.poll(1, MILLISECONDS)).isNull();
        Object due = pool.submit(NOTHING);
        List<Runnable> drained = new ArrayList<>();
        assertThat(queue.drainTo(drained)).isOne();
        assertThat(drained.get(0)).isSameAs(due);
        Object soon = pool.schedule(NOTHING, 1, MILLISECONDS);
        assertThat(queue.take()).isSameAs(soon);
        assertThat(pool.remove(sooner)).isTrue();
        assertThat(pool.remove(sooner)).isFalse();
        assertThat(pool.remove(NOTHING)).isFalse();
        assertThat(pool(1).remove(later)).isFalse();
        Iterator<Runnable> iterator = queue.iterator();
        assertThat(iterator.next()).isSameAs(later);
        iterator.remove();
        assertThat(queue).isEmpty();
        assertThat(((Future<?>) later).isDone()).isFalse();
        assertThat(queue.remainingCapacity()).isEqualTo(Integer.MAX_VALUE);
        assertThatThrownBy(() -> queue.add(NOTHING)).isInstanceOf(ClassCastException.class);
    }

    public void aRemovedFutureCanBePutBack() throws Exception {
        ScheduledThreadPoolExecutor pool = pool(1);
        occupy(pool);
        Future<String> future = pool.schedule(() -> "back", 1, MILLISECONDS);
        pool.getQueue().clear();
        pool.getQueue().add((Runnable) future);
        assertThat(pool.remove((Runnable) future)).isTrue();
        pool.getQueue().put((Runnable) future);
        gate.countDown();
        assertThat(future.get()).isEqualTo("back");
    }

    public void thePolicyDecidesWhetherACancelledTaskStays() {
        ScheduledThreadPoolExecutor pool = pool(1);
        pool.setRemoveOnCancelPolicy(false);
        pool.schedule(NOTHING, 1, HOURS).cancel(false);
        pool.setRemoveOnCancelPolicy(true);
        pool.schedule(NOTHING, 1, HOURS).cancel(false);
        assertThat(pool.getQueue()).hasSize(1);
        pool.purge();
        assertThat(pool.getQueue()).isEmpty();
    }

    // Shutting down.

    public void shutdownRunsDelayedTasksAndCancelsPeriodicOnes() throws Exception {
        ScheduledThreadPoolExecutor pool = pool(2);
        pool.setRemoveOnCancelPolicy(false);
        Future<String> delayed = pool.schedule(() -> "ran", 10, MILLISECONDS);
        Future<?> periodic = pool.scheduleAtFixedRate(NOTHING, 1, 1, HOURS);
        pool.schedule(NOTHING, 1, HOURS).cancel(false);
        pool.shutdown();
        assertThat(periodic.isCancelled()).isTrue();
        assertThatThrownBy(() -> pool.execute(NOTHING)).isInstanceOf(RejectedExecutionException.class);
        assertThat(delayed.get()).isEqualTo("ran");
        awaitTerminated(pool);
    }

    public void thePoliciesCanChangeAfterShutdown() throws Exception {
        ScheduledThreadPoolExecutor pool = pool(1);
        pool.setContinueExistingPeriodicTasksAfterShutdownPolicy(true);
        occupy(pool);
        Future<?> due = pool.submit(NOTHING);
        Future<?> far = pool.schedule(NOTHING, 1, HOURS);
        Future<?> periodic = pool.scheduleWithFixedDelay(() -> log.add("turn"), 0, 100, MICROSECONDS);
        pool.shutdown();
        pool.setExecuteExistingDelayedTasksAfterShutdownPolicy(false);
        assertThat(far.isCancelled()).isTrue();
        gate.countDown();
        due.get();
        eventually("the turns go on", () -> log.size() > 3);
        pool.setContinueExistingPeriodicTasksAfterShutdownPolicy(false);
        awaitTerminated(pool);
        eventually("it is cancelled", periodic::isCancelled);
    }

    public void cancellingTheLastTimerEndsAShutDownPool() {
        ScheduledThreadPoolExecutor pool = pool(2);
        pool.setRemoveOnCancelPolicy(true);
        pool.prestartAllCoreThreads();
        Future<?> far = pool.schedule(NOTHING, 1, HOURS);
        pool.shutdown();
        far.cancel(false);
        awaitTerminated(pool);
    }

    public void shutdownNowReturnsTheFuturesUncancelled() {
        ScheduledThreadPoolExecutor pool = pool(1);
        Future<?> once = pool.schedule(NOTHING, 1, HOURS);
        Future<?> periodic = pool.scheduleAtFixedRate(NOTHING, 2, 1, HOURS);
        assertThat(pool.shutdownNow()).containsExactlyInAnyOrder((Runnable) once, (Runnable) periodic);
        assertThat(once.isDone()).isFalse();
        ((Runnable) once).run();
        assertThat(once.isCancelled()).isTrue();
    }

    public void theHandlerIsGivenTheFuture() {
        ScheduledThreadPoolExecutor pool = own(new ScheduledThreadPoolExecutor(1, (task, from) -> log.add(task)));
        pool.shutdown();
        Future<?> future = pool.schedule(NOTHING, 1, HOURS);
        assertThat(log).containsExactly(future);
    }

    // Subclasses.

    public void everySubmissionGoesThroughSchedule() throws Exception {
        ScheduledThreadPoolExecutor pool = own(new ScheduledThreadPoolExecutor(1) {
            @Override
            public ScheduledFuture<?> schedule(Runnable command, long delay, TimeUnit unit) {
                log.add("runnable");
                return super.schedule(command, delay, unit);
            }

            @Override
            public <V> ScheduledFuture<V> schedule(Callable<V> callable, long delay, TimeUnit unit) {
                log.add("callable");
                return super.schedule(callable, delay, unit);
            }
        });
        pool.execute(NOTHING);
        pool.submit(NOTHING);
        assertThat(pool.submit(NOTHING, "given").get()).isEqualTo("given");
        pool.submit(() -> 1);
        assertThat(pool.invokeAll(List.of(() -> 2)).get(0).get()).isEqualTo(2);
        assertThat(pool.<Integer>invokeAny(List.of(() -> 3))).isEqualTo(3);
        assertThat(log).containsExactly("runnable", "runnable", "callable", "callable", "runnable", "runnable");
    }

    public void theHooksSeeACancelledTimer() throws Exception {
        ScheduledThreadPoolExecutor pool = own(new ScheduledThreadPoolExecutor(1) {
            @Override
            protected void afterExecute(Runnable task, Throwable thrown) {
                log.add(task);
            }
        });
        assertThat(pool.getRemoveOnCancelPolicy()).isFalse();
        occupy(pool);
        Future<?> cancelled = pool.schedule(NOTHING, 1, MILLISECONDS);
        cancelled.cancel(false);
        gate.countDown();
        eventually("the hook sees it", () -> log.contains(cancelled));
    }

    public void removeOnCancelGoesThroughRemove() {
        ScheduledThreadPoolExecutor pool = own(new ScheduledThreadPoolExecutor(1) {
            @Override
            public boolean remove(Runnable task) {
                log.add(task);
                return super.remove(task);
            }
        });
        pool.schedule(NOTHING, 1, HOURS).cancel(false);
        pool.setRemoveOnCancelPolicy(true);
        Future<?> removed = pool.schedule(NOTHING, 1, HOURS);
        removed.cancel(false);
        pool.scheduleAtFixedRate(NOTHING, 1, 1, HOURS);
        pool.shutdown();
        assertThat(log).containsExactly(removed);
    }

    public void shutdownAsksThePolicyGettersAndNobodyAsksGetQueue() {
        ScheduledThreadPoolExecutor pool = own(new ScheduledThreadPoolExecutor(1) {
            @Override
            public boolean getExecuteExistingDelayedTasksAfterShutdownPolicy() {
                return false;
            }

            @Override
            public BlockingQueue<Runnable> getQueue() {
                log.add("getQueue");
                return super.getQueue();
            }
        });
        Future<?> far = pool.schedule(NOTHING, 1, HOURS);
        pool.shutdown();
        assertThat(far.isCancelled()).isTrue();
        assertThat(log).isEmpty();
    }

    public void aCustomFutureIsQueuedRunAndReturned() throws Exception {
        ScheduledThreadPoolExecutor pool = decorating(new AtomicLong());
        Future<?> far = pool.schedule(NOTHING, 1, HOURS);
        assertThat(far).isInstanceOf(Custom.class);
        assertThat(pool.getQueue()).containsExactly((Runnable) far);
        assertThat(pool.remove((Runnable) far)).isTrue();
        Future<?> periodic = pool.scheduleAtFixedRate(NOTHING, 0, 100, MICROSECONDS);
        eventually("each turn runs the custom future", () -> log.size() > 3);
        pool.shutdown();
        awaitTerminated(pool);
        assertThat(log).containsOnly(periodic);
        assertThat(periodic.isCancelled()).isTrue();
    }

    public void customFuturesWithNoDelayKeepTheirOrder() throws Exception {
        ScheduledThreadPoolExecutor pool = decorating(new AtomicLong());
        List<Future<?>> futures = new ArrayList<>();
        for (int i = 0; i < 1_000; i++) {
            futures.add(pool.submit(NOTHING));
        }
        futures.get(futures.size() - 1).get();
        assertThat(log).isEqualTo(futures);
    }

    public void customFuturesStartInTheOrderOfTheirOwnCompareTo() throws Exception {
        Random random = new Random(3);
        Map<Object, Integer> ranks = new ConcurrentHashMap<>();
        ScheduledThreadPoolExecutor pool = own(new ScheduledThreadPoolExecutor(1) {
            @Override
            protected <V> RunnableScheduledFuture<V> decorateTask(Runnable runnable, RunnableScheduledFuture<V> task) {
                ranks.put(task, random.nextInt());
                return new Custom<>(task, new AtomicLong(), log, Comparator.comparing(ranks::get));
            }
        });
        occupy(pool);
        List<Custom<?>> futures = new ArrayList<>();
        for (int i = 0; i < 500; i++) {
            futures.add((Custom<?>) pool.submit(NOTHING));
            if (random.nextInt(3) == 0) {
                assertThat(pool.remove(futures.remove(random.nextInt(futures.size()))))
                        .isTrue();
            }
        }
        futures.sort(Comparator.comparing(custom -> ranks.get(custom.task)));
        assertThat(pool.getQueue().peek()).isSameAs(futures.get(0));
        gate.countDown();
        futures.get(futures.size() - 1).get();
        assertThat(log).isEqualTo(futures);
    }

    public void aCustomFuturePutStraightIntoTheQueueDecidesWhenItIsDue() throws Exception {
        ScheduledThreadPoolExecutor pool = pool(1);
        occupy(pool);
        RunnableScheduledFuture<?> own = (RunnableScheduledFuture<?>) pool.submit(NOTHING);
        AtomicLong extra = new AtomicLong();
        pool.remove(own);
        pool.getQueue().add(new Custom<>(own, extra, log, Comparator.naturalOrder()));
        extra.set(HOURS.toNanos(1));
        assertThat(pool.getQueue().poll()).isNull();
        assertThat(pool.shutdownNow()).hasSize(1);
    }

    public void aCancelledCustomFutureIsStillRun() throws Exception {
        ScheduledThreadPoolExecutor pool = decorating(new AtomicLong());
        occupy(pool);
        Future<?> cancelled = pool.schedule(NOTHING, 1, MILLISECONDS);
        cancelled.cancel(false);
        gate.countDown();
        eventually("it is run", () -> log.contains(cancelled));
    }

    public void aCustomFutureDecidesWhenItIsDue() throws Exception {
        AtomicLong extra = new AtomicLong(-HOURS.toNanos(1));
        ScheduledThreadPoolExecutor pool = decorating(extra);
        pool.schedule(NOTHING, 1, HOURS).get();
        occupy(pool);
        ScheduledFuture<?> postponed = pool.schedule(NOTHING, 0, HOURS);
        long start = System.nanoTime();
        long held = MILLISECONDS.toNanos(20);
        extra.set(held);
        long due = start + postponed.getDelay(NANOSECONDS);
        gate.countDown();
        postponed.get();
        assertThat(System.nanoTime() - due).isNotNegative();
    }

    private ScheduledThreadPoolExecutor decorating(AtomicLong extraDelay) {
        return own(new ScheduledThreadPoolExecutor(1) {
            @Override
            protected <V> RunnableScheduledFuture<V> decorateTask(Runnable runnable, RunnableScheduledFuture<V> task) {
                return new Custom<>(task, extraDelay, log, Comparator.naturalOrder());
            }
        });
    }

    private record Custom<V>(
            RunnableScheduledFuture<V> task, AtomicLong extraDelay, List<Object> runs, Comparator<Delayed> order)
            implements RunnableScheduledFuture<V> {
        @Override
        public void run() {
            runs.add(this);
            task.run();
        }

        @Override
        public long getDelay(TimeUnit unit) {
            return unit.convert(task.getDelay(NANOSECONDS) + extraDelay.get(), NANOSECONDS);
        }

        @Override
        public int compareTo(Delayed other) {
            return order.compare(task, other instanceof Custom<?> custom ? custom.task : other);
        }

        @Override
        public boolean isPeriodic() {
            return task.isPeriodic();
        }

        @Override
        public boolean cancel(boolean interrupt) {
            return task.cancel(interrupt);
        }

        @Override
        public boolean isCancelled() {
            return task.isCancelled();
        }

        @Override
        public boolean isDone() {
            return task.isDone();
        }

        @Override
        public V get() throws InterruptedException, ExecutionException {
            return task.get();
        }

        @Override
        public V get(long timeout, TimeUnit unit) throws InterruptedException, ExecutionException, TimeoutException {
            return task.get(timeout, unit);
        }

        @Override
        public boolean equals(Object other) {
            return this == other;
        }

        @Override
        public int hashCode() {
            return task.hashCode();
        }

        @Override
        public String toString() {
            return "custom " + task;
        }
    }

    // Executors.

    public void theFactoriesPoolsCanBeCastOrNot() {
        ThreadPoolExecutor fixed = (ThreadPoolExecutor) own(Executors.newFixedThreadPool(3));
        assertThat(List.of(
                        fixed.getCorePoolSize(),
                        fixed.getMaximumPoolSize(),
                        fixed.getQueue().remainingCapacity()))
                .containsExactly(3, 3, Integer.MAX_VALUE);
        ThreadPoolExecutor cached = (ThreadPoolExecutor) own(Executors.newCachedThreadPool());
        assertThat(List.of(
                        cached.getCorePoolSize(),
                        cached.getMaximumPoolSize(),
                        cached.getQueue().remainingCapacity()))
                .containsExactly(0, Integer.MAX_VALUE, 0);
        assertThat(cached.getKeepAliveTime(SECONDS)).isEqualTo(60);
        assertThat(own(Executors.newScheduledThreadPool(1))).isInstanceOf(ScheduledThreadPoolExecutor.class);
        assertThat(List.of(
                        own(Executors.newSingleThreadExecutor()),
                        own(Executors.newSingleThreadScheduledExecutor()),
                        Executors.unconfigurableExecutorService(fixed),
                        Executors.unconfigurableScheduledExecutorService(pool(1))))
                .noneMatch(ThreadPoolExecutor.class::isInstance);
        assertThat(Executors.unconfigurableExecutorService(pool(1))).isNotInstanceOf(ScheduledExecutorService.class);
        assertThatIllegalArgumentException().isThrownBy(() -> Executors.newFixedThreadPool(0));
        assertThatNullPointerException().isThrownBy(() -> Executors.newCachedThreadPool(null));
    }

    public void theSingleThreadExecutorsRunTasks() throws Exception {
        ExecutorService plain = own(Executors.newSingleThreadExecutor());
        assertThat(plain.submit(() -> Thread.currentThread().getName()).get()).matches("pool-\\d+-thread-1");
        assertThat(plain.invokeAny(List.of(Executors.callable(NOTHING, "given"))))
                .isEqualTo("given");
        ScheduledExecutorService timed = own(Executors.newSingleThreadScheduledExecutor());
        assertThat(timed.schedule(Executors.callable(NOTHING), 1, MILLISECONDS).get())
                .isNull();
    }

    public void theWorkStealingPoolHasDaemonThreads() throws Exception {
        assertThat(own(Executors.newWorkStealingPool(1))
                        .submit(Thread::currentThread)
                        .get()
                        .isDaemon())
                .isTrue();
        assertThatIllegalArgumentException().isThrownBy(() -> Executors.newWorkStealingPool(0));
    }

    public void aDroppedSingleThreadExecutorShutsDown() throws Exception {
        Thread thread = Executors.newSingleThreadExecutor()
                .submit(Thread::currentThread)
                .get();
        eventually("its thread ends", () -> {
            System.gc();
            return !thread.isAlive();
        });
    }
}
