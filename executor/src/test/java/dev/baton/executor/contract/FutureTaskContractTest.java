package dev.baton.executor.contract;

import static java.util.concurrent.TimeUnit.DAYS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatNullPointerException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.baton.executor.contract.FutureImplementation.Task;
import dev.baton.testing.Background;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The documented behaviour of {@code FutureTask}. */
@ParameterizedClass
@EnumSource(FutureImplementation.class)
class FutureTaskContractTest {
    private final FutureImplementation implementation;
    private final Exception failure = new Exception("planned");
    private final Probe probe = new Probe();
    private final Task task;
    private final Task failingTask;

    FutureTaskContractTest(FutureImplementation implementation) {
        this.implementation = implementation;
        task = implementation.task(probe, "value");
        failingTask = implementation.task(() -> {
            throw failure;
        });
    }

    @Test
    void refusesNulls() {
        assertThatNullPointerException()
                .isThrownBy(() -> implementation.task(null).run());
        assertThatNullPointerException()
                .isThrownBy(() -> implementation.task(null, "value").run());
        task.run();
        assertThatNullPointerException().isThrownBy(() -> task.get(1, null));
    }

    @Test
    void runsOnceAndKeepsItsValue() throws Exception {
        assertThat(task.isDone()).isFalse();
        assertThat(task.toString()).contains("Not completed");
        task.run();
        task.run();
        task.set("other");
        task.setException(failure);
        assertThat(task.cancel(true)).isFalse();
        assertThat(task.get()).isEqualTo("value");
        assertThat(task.get(0, SECONDS)).isEqualTo("value");
        assertThat(task.isDone()).isTrue();
        assertThat(task.isCancelled()).isFalse();
        assertThat(task.doneCalls()).isEqualTo(1);
        assertThat(probe.runners()).hasSize(1);
        assertThat(task.toString()).contains("Completed normally");
    }

    @Test
    void wrapsAFailure() {
        failingTask.run();
        assertThatThrownBy(failingTask::get)
                .isInstanceOf(ExecutionException.class)
                .hasCause(failure);
        assertThat(failingTask.isCancelled()).isFalse();
        assertThat(failingTask.doneCalls()).isEqualTo(1);
        assertThat(failingTask.toString()).contains("Completed exceptionally", "planned");
    }

    @Test
    void nullAndThrowablesAreOrdinaryValues() throws Exception {
        task.set(null);
        failingTask.set(failure);
        assertThat(task.get()).isNull();
        assertThat(failingTask.get()).isSameAs(failure);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aCancelledTaskNeverRuns(boolean interrupt) {
        assertThat(task.cancel(interrupt)).isTrue();
        assertThat(task.cancel(interrupt)).isFalse();
        task.run();
        assertThat(task.runAndReset()).isFalse();
        assertThat(probe.runners()).isEmpty();
        assertThat(task.isDone()).isTrue();
        assertThat(task.isCancelled()).isTrue();
        assertThat(task.doneCalls()).isEqualTo(1);
        assertThatThrownBy(task::get).isInstanceOf(CancellationException.class);
        assertThat(task.toString()).contains("Cancelled");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void cancellingARunningTaskInterruptsItOnlyIfAsked(boolean interrupt) {
        Blocker blocker = new Blocker();
        Task running = implementation.task(blocker, "value");
        Background<Boolean> runner = Background.call(() -> {
            running.run();
            return blocker.wasInterrupted() || Thread.interrupted();
        });
        blocker.awaitStarted();
        assertThat(running.cancel(interrupt)).isTrue();
        assertThatThrownBy(running::get).isInstanceOf(CancellationException.class);
        blocker.release();
        assertThat(runner.result()).isEqualTo(interrupt);
        assertThat(running.isCancelled()).isTrue();
        assertThat(running.doneCalls()).isEqualTo(1);
    }

    @Test
    void runDoesNotReturnWhileTheInterruptOfACancellationIsOnItsWay() throws Exception {
        Blocker body = new Blocker();
        Blocker delivery = new Blocker();
        Task running = implementation.task(body, "value");
        AtomicBoolean interruptedOnReturn = new AtomicBoolean();
        Thread runner =
                new Thread(() -> {
                    running.run();
                    interruptedOnReturn.set(Thread.interrupted());
                }) {
                    @Override
                    public void interrupt() {
                        delivery.run();
                        super.interrupt();
                    }
                };
        runner.start();
        body.awaitStarted();
        Background<Boolean> canceller = Background.call(() -> running.cancel(true));
        delivery.awaitStarted();
        body.release();
        runner.join(50); // Time for a faulty run() to return; a correct one passes however long this is.
        delivery.release();
        runner.join();
        assertThat(canceller.result()).isTrue();
        assertThat(interruptedOnReturn).isTrue();
    }

    @Test
    void aSecondRunnerReturnsWithoutRunning() {
        Blocker blocker = new Blocker();
        Task running = implementation.task(blocker, "value");
        Background<Void> first = Background.run(running::run);
        blocker.awaitStarted();
        Background.run(running::run).result();
        assertThat(running.isDone()).isFalse();
        blocker.release();
        first.result();
        assertThat(running.isDone()).isTrue();
    }

    @Test
    void aValueWakesEveryWaiter() {
        List<Background<Object>> waiters = waiters();
        task.run();
        assertThat(waiters).allSatisfy(waiter -> assertThat(waiter.result()).isEqualTo("value"));
    }

    @Test
    void aFailureWakesEveryWaiter() {
        List<Background<Object>> waiters = waiters();
        task.setException(failure);
        assertThat(waiters).allSatisfy(waiter -> assertThat(waiter.failure()).hasCause(failure));
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void cancellationWakesEveryWaiter(boolean interrupt) {
        List<Background<Object>> waiters = waiters();
        task.cancel(interrupt);
        assertThat(waiters)
                .allSatisfy(waiter -> assertThat(waiter.failure()).isInstanceOf(CancellationException.class));
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 2})
    void aWaiterThatLeavesDoesNotStrandTheOthers(int position) {
        List<Background<Object>> waiters = new ArrayList<>(waiters());
        Background<Object> leaver = waiters.remove(position);
        leaver.thread().interrupt();
        assertThat(leaver.failure()).isInstanceOf(InterruptedException.class);
        assertThatThrownBy(() -> task.get(1, MILLISECONDS)).isInstanceOf(TimeoutException.class);
        task.run();
        assertThat(waiters).allSatisfy(waiter -> assertThat(waiter.result()).isEqualTo("value"));
    }

    private List<Background<Object>> waiters() {
        return List.of(
                Background.call(task::get).awaitBlocked(),
                Background.call(() -> task.get(Long.MAX_VALUE, DAYS)).awaitBlocked(),
                Background.call(task::get).awaitBlocked());
    }

    @Test
    void timedGetWaitsItsFullTime() {
        long start = System.nanoTime();
        assertThatThrownBy(() -> task.get(10, MILLISECONDS)).isInstanceOf(TimeoutException.class);
        assertThat(System.nanoTime() - start).isGreaterThanOrEqualTo(MILLISECONDS.toNanos(10));
        assertThatThrownBy(() -> task.get(0, SECONDS)).isInstanceOf(TimeoutException.class);
        assertThatThrownBy(() -> task.get(Long.MIN_VALUE, NANOSECONDS)).isInstanceOf(TimeoutException.class);
    }

    @Test
    void anInterruptStopsGetOnlyWhileTheTaskIsUnfinished() throws Exception {
        Thread.currentThread().interrupt();
        assertThatThrownBy(task::get).isInstanceOf(InterruptedException.class);
        assertThat(Thread.interrupted()).isFalse();
        task.run();
        Thread.currentThread().interrupt();
        assertThat(task.get()).isEqualTo("value");
        assertThat(task.get(1, SECONDS)).isEqualTo("value");
        assertThat(Thread.interrupted()).isTrue();
    }

    @Test
    void runAndResetRepeatsUntilAFailure() {
        assertThat(task.runAndReset()).isTrue();
        assertThat(task.runAndReset()).isTrue();
        assertThat(probe.runners()).hasSize(2);
        assertThat(task.isDone()).isFalse();
        assertThat(failingTask.runAndReset()).isFalse();
        assertThatThrownBy(failingTask::get).hasCause(failure);
    }
}
