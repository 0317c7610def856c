package dev.baton.executor.contract;

import static dev.baton.testing.Eventually.eventually;
import static java.util.concurrent.TimeUnit.DAYS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatNullPointerException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.baton.testing.Background;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionService;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorCompletionService;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeoutException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** {@code submit}, {@code invokeAll} and {@code invokeAny}. */
@ParameterizedClass
@EnumSource(Implementation.class)
class PoolInvocationContractTest extends PoolFixture {
    PoolInvocationContractTest(Implementation implementation) {
        super(implementation);
    }

    private final Exception failure = new Exception("planned");
    private final Callable<Object> failing = () -> {
        throw failure;
    };
    private final Blocker blocker = new Blocker();
    private final Callable<Object> blocking = java.util.concurrent.Executors.callable(blocker);

    @Test
    void submitDeliversEachKindOfOutcomeOnOneThread() throws Exception {
        Pool pool = pool(1, 1, UNBOUNDED);
        assertThatThrownBy(pool.submit(failing)::get)
                .isInstanceOf(ExecutionException.class)
                .hasCause(failure);
        assertThat(pool.submit(() -> "value").get()).isEqualTo("value");
        assertThat(pool.submit(new Probe(), "given").get()).isEqualTo("given");
        assertThat(pool.submit(new Probe()).get()).isNull();
        assertThat(threads).hasSize(1);
    }

    @Test
    void cancellingInterruptsARunningTask() {
        Future<?> future = pool(1, 1, 1).submit(blocker);
        blocker.awaitStarted();
        assertThat(future.cancel(true)).isTrue();
        eventually("the task is interrupted", blocker::wasInterrupted);
    }

    @Test
    void invokeAllReturnsFinishedFuturesInOrder() throws Exception {
        List<Future<Object>> futures = pool(2, 2, UNBOUNDED).invokeAll(List.of(() -> 1, failing, () -> 3));
        assertThat(futures).hasSize(3).allMatch(Future::isDone);
        assertThat(futures.get(0).get()).isEqualTo(1);
        assertThatThrownBy(futures.get(1)::get).hasCause(failure);
        assertThat(futures.get(2).get()).isEqualTo(3);
    }

    @Test
    void timedInvokeAllCancelsWhatIsUnfinished() throws Exception {
        assertThat(pool(1, 1, UNBOUNDED).invokeAll(List.of(blocking, () -> 2), 10, MILLISECONDS))
                .hasSize(2)
                .allMatch(Future::isCancelled);
    }

    @Test
    void invokeAnyReturnsASuccessAndCancelsTheRest() throws Exception {
        Callable<Object> succeeding = () -> {
            blocker.awaitStarted();
            return "value";
        };
        assertThat(pool(3, 3, UNBOUNDED).invokeAny(List.of(failing, blocking, succeeding)))
                .isEqualTo("value");
        eventually("the loser is interrupted", blocker::wasInterrupted);
    }

    @Test
    void invokeAnyWakesForALateSuccess() {
        Pool pool = pool(2, 2, UNBOUNDED);
        Background<Object> caller = Background.call(() -> pool.invokeAny(List.of(failing, blocking), 1, DAYS));
        blocker.awaitStarted();
        caller.awaitBlocked();
        blocker.release();
        assertThat(caller.result()).isNull();
    }

    @Test
    void invokeAnyFailsWhenEveryTaskDoes() {
        assertThatThrownBy(() -> pool(2, 2, UNBOUNDED).invokeAny(List.of(failing, failing)))
                .isInstanceOf(ExecutionException.class)
                .hasCause(failure);
    }

    @Test
    void timedInvokeAnyTimesOut() {
        assertThatThrownBy(() -> pool(1, 1, UNBOUNDED).invokeAny(List.of(blocking), 10, MILLISECONDS))
                .isInstanceOf(TimeoutException.class);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void anInterruptedCallerCancelsItsTasks(boolean any) {
        Pool pool = pool(1, 1, UNBOUNDED);
        Background<Object> caller =
                Background.call(() -> any ? pool.invokeAny(List.of(blocking)) : pool.invokeAll(List.of(blocking)));
        blocker.awaitStarted();
        caller.thread().interrupt();
        assertThat(caller.failure()).isInstanceOf(InterruptedException.class);
        eventually("the task is interrupted", blocker::wasInterrupted);
    }

    @Test
    void badCollectionsAreRefused() throws Exception {
        Pool pool = pool(1, 1, UNBOUNDED);
        List<Callable<Object>> holdingNull = Collections.singletonList(null);
        assertThat(pool.invokeAll(List.of())).isEmpty();
        assertThatIllegalArgumentException().isThrownBy(() -> pool.invokeAny(List.of()));
        assertThatNullPointerException().isThrownBy(() -> pool.invokeAny(null));
        assertThatNullPointerException().isThrownBy(() -> pool.invokeAll(null));
        assertThatNullPointerException().isThrownBy(() -> pool.invokeAny(holdingNull));
        assertThatNullPointerException().isThrownBy(() -> pool.invokeAll(holdingNull));
        assertThatNullPointerException().isThrownBy(() -> pool.invokeAny(List.of(blocking), 1, null));
    }

    @Test
    void rejectionReachesTheCaller() {
        Pool pool = pool(1, 1, UNBOUNDED);
        pool.shutdown();
        assertThatThrownBy(() -> pool.invokeAny(List.of(blocking))).isInstanceOf(RejectedExecutionException.class);
        assertThatThrownBy(() -> pool.invokeAll(List.of(blocking))).isInstanceOf(RejectedExecutionException.class);
    }

    @Test
    void servesTheJdksOwnClients() throws Exception {
        Pool pool = pool(2, 2, UNBOUNDED);
        CompletionService<String> completions = new ExecutorCompletionService<>(pool);
        Future<String> submitted = completions.submit(() -> "value");
        assertThat(completions.take()).isSameAs(submitted);
        assertThat(CompletableFuture.supplyAsync(Thread::currentThread, pool).get())
                .isIn(threads);
    }
}
