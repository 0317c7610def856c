package dev.baton.executor;

import static dev.baton.testing.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.baton.queues.LinkedBlockingQueue;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What a pool tells of itself during an incident. */
class StuckPoolTest extends FeatureScenario {
    private final class Import implements Runnable, Callable<String> {
        @Override
        public void run() {
            waitAtGate();
        }

        @Override
        public String call() {
            run();
            return "imported";
        }
    }

    /** A report takes the label and then the stack, so this holds it back for a worker that is slow to get going. */
    private final class NamedOnceAtGate implements Runnable, Labelled {
        private final String label;
        private volatile Thread worker;

        NamedOnceAtGate(String label) {
            this.label = label;
        }

        @Override
        public void run() {
            worker = Thread.currentThread();
            waitAtGate();
        }

        @Override
        public String label() {
            eventually("the task blocks", () -> worker != null && isAtGate(worker));
            return label;
        }
    }

    private static boolean isAtGate(Thread worker) {
        return Stream.of(worker.getStackTrace())
                .anyMatch(frame -> frame.getMethodName().equals("waitAtGate"));
    }

    @Test
    void runningTasksGoByTheUsersOwnClassOrLabel() {
        ThreadPoolExecutor pool = start(threads(5).name("busy").taskDecorator(TaskDecorator.mdc()));
        long before = System.nanoTime();
        pool.execute(new Import());
        List<Future<?>> futures = List.of(
                pool.submit((Callable<String>) new Import()),
                pool.submit(Labelled.of("nightly", (Runnable) new Import())),
                pool.runAsync(new Import()),
                pool.submit(this::waitAtGate));
        eventually(
                "all block and age",
                () -> pool.runningTasks().stream()
                                .filter(task -> task.age().toMillis() >= 10 && isAtGate(task.thread()))
                                .count()
                        == 5);
        // A task that was cancelled and runs on is the very one that people look for.
        futures.get(0).cancel(false);

        List<RunningTask> running = pool.runningTasks();
        String type = Import.class.getName();
        assertThat(running)
                .extracting(RunningTask::name)
                .containsExactlyInAnyOrder(
                        type, type, type, "nightly", getClass().getName() + "$$Lambda");
        assertThat(running).allSatisfy(task -> {
            assertThat(task.thread().getName()).startsWith("busy-");
            assertThat(task.age()).isLessThanOrEqualTo(Duration.ofNanos(System.nanoTime() - before));
            assertThat(task.stack()).anyMatch(frame -> frame.getMethodName().equals("waitAtGate"));
        });
        gate.countDown();
        eventually("none runs", () -> pool.runningTasks().isEmpty());
    }

    @Test
    void aTaskAmidShortOnesAgesFromWhenItIsFirstSeen() {
        ThreadPoolExecutor pool = start(threads(1).unboundedQueue());
        for (int task = 0; task < 100_000; task++) {
            pool.execute(NOTHING);
        }
        long before = System.nanoTime();
        occupy(pool);
        eventually("it ages", () -> pool.runningTasks().get(0).age().toMillis() >= 20);
        assertThat(pool.runningTasks().get(0).age()).isLessThanOrEqualTo(Duration.ofNanos(System.nanoTime() - before));
    }

    @Test
    void aSlowTaskIsReportedOnceWithItsStack() {
        ThreadPoolExecutor pool = start(threads(2).name("slow").slowTaskThreshold(Duration.ofMillis(10)));
        pool.execute(new NamedOnceAtGate("first"));
        eventually("it is reported", () -> logOf(pool).size() == 1);
        pool.execute(Labelled.of("second", (Runnable) new Import()));
        eventually("the watchdog has looked many times more", () -> logOf(pool).size() >= 2);
        assertThat(logOf(pool)).hasSize(2);
        assertThat(logOf(pool).get(0).getFormattedMessage()).contains("first", "slow-1", "waitAtGate");
        assertThat(logOf(pool).get(1).getFormattedMessage()).contains("second");
        gate.countDown();
        pool.close();
        eventually(
                "the watchdog ends",
                () -> Thread.getAllStackTraces().keySet().stream()
                        .noneMatch(thread -> thread.getName().equals("slow-watchdog")));
    }

    @Test
    void aPoolThatStartsRejectingSaysOnceWhatItsWorkersAreDoing() {
        ThreadPoolExecutor pool =
                manage(new ThreadPoolExecutor(1, 1, 0, TimeUnit.SECONDS, new LinkedBlockingQueue<>(1)));
        pool.setName("orders");
        CountDownLatch started = new CountDownLatch(1);
        pool.execute(Labelled.of("nightly", () -> {
            started.countDown();
            waitAtGate();
        }));
        waitFor(started);
        pool.execute(NOTHING);
        for (int round = 0; round < 400; round++) {
            assertThatThrownBy(() -> pool.submit(Labelled.of("late", NOTHING)).get())
                    .isInstanceOf(RejectedExecutionException.class)
                    .hasMessageContaining("Task late rejected from pool 'orders'");
        }
        assertThat(logOf(pool)).hasSize(1);
        assertThat(logOf(pool).get(0).getFormattedMessage()).contains("is rejecting", "nightly", "queue is full");
    }

    @Test
    void butNotIfItsHandlerDealsWithThemOrItIsShutDown() {
        ThreadPoolExecutor pool = oneThread(new LinkedBlockingQueue<>(1), new ThreadPoolExecutor.CallerRunsPolicy());
        occupy(pool);
        pool.execute(NOTHING);
        pool.execute(NOTHING);
        pool.setRejectedExecutionHandler(new ThreadPoolExecutor.AbortPolicy());
        pool.shutdown();
        assertThatThrownBy(() -> pool.execute(NOTHING)).isInstanceOf(RejectedExecutionException.class);
        assertThat(pool.stats().rejected()).isEqualTo(2);
        assertThat(logOf(pool)).isEmpty();
    }
}
