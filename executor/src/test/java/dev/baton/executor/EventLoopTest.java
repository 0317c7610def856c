package dev.baton.executor;

import static dev.baton.testing.Eventually.eventually;
import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.slf4j.MDC;

@SuppressWarnings("FutureReturnValueIgnored")
class EventLoopTest extends FeatureScenario {
    private static PoolBuilder loops(int count) {
        return ThreadPoolExecutor.builder().corePoolSize(count);
    }

    private EventLoopGroup group(PoolBuilder settings) {
        EventLoopGroup group = new EventLoopGroup(settings);
        group.loops().forEach(loop -> manage(loop.pool));
        return group;
    }

    @Test
    void keysAreBoundToLoopsEvenlyAndNextGoesRound() throws Exception {
        EventLoopGroup group = group(loops(4).name("sessions"));
        assertThat(group.forKey(List.of("key"))).isSameAs(group.forKey(List.of("key")));
        assertThat(IntStream.range(-500, 500)
                        .mapToObj(key -> group.forKey(key * 1024))
                        .collect(Collectors.groupingBy(Function.identity(), Collectors.counting()))
                        .values())
                .hasSize(4)
                .allMatch(count -> count > 200);
        assertThat(IntStream.range(0, 5).mapToObj(turn -> group.next().getName()))
                .containsExactly("sessions-1", "sessions-2", "sessions-3", "sessions-4", "sessions-1");
        EventLoop first = group.loops().get(0);
        assertThat(first.inEventLoop()).isFalse();
        assertThat(first.submit(first::inEventLoop).get()).isTrue();
        assertThat(group.loops().get(1).submit(first::inEventLoop).get()).isFalse();
    }

    @Test
    void tasksRunInOrderAndBeforeATimerThatWasSetAfterThem() throws Exception {
        EventLoop loop = group(loops(1)).next();
        List<Integer> confined = new ArrayList<>();
        loop.execute(this::waitAtGate);
        for (int i = 0; i < 1_000; i++) {
            int number = i;
            if (i % 3 == 0) {
                loop.submit(() -> confined.add(number));
            } else {
                loop.execute(() -> confined.add(number));
            }
        }
        Future<List<Integer>> timer = loop.schedule(() -> List.copyOf(confined), 1, MILLISECONDS);
        gate.countDown();
        assertThat(timer.get()).isEqualTo(IntStream.range(0, 1_000).boxed().toList());
    }

    @Test
    void aLoopThatKeepsItselfBusyStarvesNoTimer() throws Exception {
        EventLoop loop = group(loops(1)).next();
        Future<?> timer = loop.schedule(NOTHING, 5, MILLISECONDS);
        loop.execute(new Runnable() {
            @Override
            public void run() {
                if (!timer.isDone()) {
                    loop.execute(this);
                }
            }
        });
        assertThat(timer.get()).isNull();
    }

    @Test
    void theThreadSurvivesAFailureWhichIsLoggedReportedAndCounted() throws Exception {
        List<Throwable> heard = new CopyOnWriteArrayList<>();
        EventLoop loop = group(loops(1).failureListener((task, failure) -> heard.add(failure)))
                .next();
        Thread thread = loop.submit(Thread::currentThread).get();
        loop.execute(() -> {
            Thread.currentThread().interrupt();
            throw new AssertionError("planned");
        });
        assertThat(loop.submit(() -> Thread.interrupted() ? null : Thread.currentThread())
                        .get())
                .isSameAs(thread);
        assertThat(heard).singleElement().asString().contains("planned");
        assertThat(logOf(loop.pool)).hasSize(1);
        loop.close();
        assertThat(List.of(
                        loop.stats().submitted(),
                        loop.stats().completed(),
                        loop.stats().failed()))
                .containsExactly(3L, 2L, 1L);
    }

    @Test
    void theThreadSurvivesADecoratorThatThrows() throws Exception {
        TaskDecorator breaking = task -> MDC.get("broken") == null
                ? task
                : () -> {
                    throw new IllegalStateException("planned");
                };
        EventLoop loop = group(loops(1).taskDecorator(TaskDecorator.mdc().around(breaking)))
                .next();
        Thread thread = loop.submit(Thread::currentThread).get();
        MDC.put("broken", "yes");
        Future<?> neverRun = loop.submit(NOTHING);
        FutureTask<String> neitherRun = new FutureTask<>(() -> "never");
        loop.execute(neitherRun);
        MDC.clear();
        MDC.put("user", "ada");
        Future<List<Object>> after = loop.submit(() -> List.of(Thread.currentThread(), MDC.get("user")));
        MDC.clear();
        assertThat(after.get()).containsExactly(thread, "ada");
        assertThat(neverRun.isCancelled() && neitherRun.isCancelled()).isTrue();
        assertThat(logOf(loop.pool)).hasSize(2);
    }

    @Test
    void aLoopThatWaitsForItselfGetsAnError() throws Exception {
        EventLoopGroup group = group(loops(2));
        EventLoop loop = group.next();
        EventLoop other = group.next();
        Future<String> finished = loop.submit(() -> "finished");
        List<Callable<String>> tasks = List.of(() -> "task");
        Future<String> checks = loop.submit(() -> {
            Future<?> own = loop.submit(NOTHING);
            List<Callable<?>> waits = List.of(
                    own::get,
                    () -> own.get(1, HOURS),
                    () -> loop.scheduleAtFixedRate(NOTHING, 1, 1, HOURS).get(),
                    () -> loop.invokeAll(tasks),
                    () -> loop.invokeAll(tasks, 1, HOURS),
                    () -> loop.invokeAny(tasks),
                    () -> loop.invokeAny(tasks, 1, HOURS),
                    () -> loop.awaitTermination(1, HOURS),
                    () -> group.awaitTermination(1, HOURS));
            waits.forEach(wait ->
                    assertThatIllegalStateException().isThrownBy(wait::call).withMessageContaining(loop.getName()));
            assertThatThrownBy(() -> own.get(0, HOURS)).isInstanceOf(TimeoutException.class);
            return finished.get() + " " + other.invokeAny(tasks);
        });
        assertThat(checks.get()).isEqualTo("finished task");
    }

    @Test
    void closingRunsWhatIsDueAndCancelsTheOtherTimers() {
        EventLoopGroup group = group(loops(2));
        EventLoop loop = group.next();
        loop.execute(this::waitAtGate);
        Future<?> due = loop.submit(NOTHING);
        Future<?> far = loop.schedule(NOTHING, 1, HOURS);
        loop.execute(group::close);
        group.shutdown();
        assertThatThrownBy(() -> loop.execute(NOTHING)).isInstanceOf(RejectedExecutionException.class);
        gate.countDown();
        group.close();
        assertThat(List.of(group.isShutdown(), group.isTerminated(), due.isDone(), far.isCancelled()))
                .containsOnly(true);
        assertThat(due.isCancelled()).isFalse();
    }

    @Test
    void aStagedShutdownReportsForAllTheLoops() {
        EventLoopGroup group = group(loops(2));
        Semaphore stuck = new Semaphore(0);
        FutureTask<String> behind = new FutureTask<>(() -> "never");
        for (EventLoop loop : group.loops()) {
            loop.execute(stuck::acquireUninterruptibly);
            loop.execute(behind);
        }
        eventually("both are stuck", () -> stuck.getQueueLength() == 2);
        assertThat(group.next().runningTasks()).hasSize(1);
        ShutdownReport report = group.shutdownGracefully(Duration.ZERO, Duration.ofMillis(1));
        stuck.release(2);
        assertThat(report.terminated()).isFalse();
        assertThat(report.neverStarted()).hasSize(2);
        assertThat(report.stuckThreads()).hasSize(2);
        assertThat(behind.isCancelled()).isTrue();
    }

    @Test
    void badSettingsAreRefused() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> new EventLoopGroup(0))
                .withMessageContaining("size");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> new EventLoopGroup(loops(0)))
                .withMessageContaining("corePoolSize");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> new EventLoopGroup(loops(1).allowCoreThreadTimeOut()))
                .withMessageContaining("allowCoreThreadTimeOut");
    }
}
