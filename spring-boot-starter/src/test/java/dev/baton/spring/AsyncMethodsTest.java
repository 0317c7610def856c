package dev.baton.spring;

import static dev.baton.spring.Application.ONE_THREAD;
import static dev.baton.spring.Application.RUNNER;
import static dev.baton.testing.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.baton.executor.RunningTask;
import dev.baton.executor.ThreadPoolExecutor;
import dev.baton.spring.Application.Gate;
import dev.baton.spring.Application.Work;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.aop.interceptor.AsyncUncaughtExceptionHandler;
import org.springframework.core.task.TaskDecorator;
import org.springframework.scheduling.annotation.AsyncConfigurer;

class AsyncMethodsTest {
    private final Gate gate = new Gate();

    /** That option decides between the JDK's futures and Baton's. */
    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void eachKindOfFailingMethodIsCountedOnceAndHandledAsBefore(boolean inline) {
        List<String> handled = new CopyOnWriteArrayList<>();
        AsyncConfigurer configurer = new AsyncConfigurer() {
            @Override
            public AsyncUncaughtExceptionHandler getAsyncUncaughtExceptionHandler() {
                return (thrown, method, arguments) -> handled.add(method.getName() + " " + thrown.getMessage());
            }
        };
        RUNNER.withBean(AsyncConfigurer.class, () -> configurer)
                .withPropertyValues("baton.execution.run-awaited-tasks-inline=" + inline)
                .run(context -> {
                    Work work = context.getBean(Work.class);
                    work.fire(Application::fail);
                    work.fire(() -> "fine");
                    for (Future<?> failing : List.of(
                            work.plain(Application::fail), work.completable(Application::fail), work.returnFailure())) {
                        assertThatThrownBy(failing::get).hasCauseInstanceOf(IOException.class);
                    }

                    ThreadPoolExecutor pool =
                            context.getBean(BatonTaskExecutor.class).getPool();
                    pool.close();
                    assertThat(pool.stats().failed()).isEqualTo(4);
                    assertThat(pool.stats().completed()).isOne();
                    assertThat(handled).containsExactly("fire broken");
                });
    }

    @Test
    void aMethodCanWaitForAnotherOnOneThreadIfThatRunsInline() {
        RUNNER.withPropertyValues(ONE_THREAD, "baton.execution.run-awaited-tasks-inline=true")
                .run(context -> {
                    Work work = context.getBean(Work.class);
                    assertThat(work.plain(() -> work.plain(Application::thread).get())
                                    .get())
                            .isEqualTo("task-1");
                });
    }

    @Test
    void runningTasksAreNamedAfterTheirMethods() {
        RUNNER.withBean(TaskDecorator.class, () -> dev.baton.executor.TaskDecorator.mdc()::decorate)
                .run(context -> {
                    List<Gate> gates = List.of(new Gate(), new Gate(), new Gate());
                    BatonTaskExecutor executor = context.getBean(BatonTaskExecutor.class);
                    context.getBean(Work.class).fire(gates.get(0));
                    Future<?> unused = context.getBean(Work.class).completable(gates.get(1));
                    unused = executor.submitCompletable(gates.get(2));
                    for (Gate each : gates) {
                        each.entered.await();
                    }
                    assertThat(executor.getPool().runningTasks())
                            .extracting(RunningTask::name)
                            .containsExactlyInAnyOrder(
                                    Work.class.getName() + ".fire",
                                    Work.class.getName() + ".completable",
                                    Gate.class.getName());
                    gates.forEach(each -> each.open.countDown());
                });
    }

    @Test
    void theFuturesOfExpiredAndDiscardedCallsAreCancelled() {
        RUNNER.withPropertyValues(
                        ONE_THREAD,
                        "baton.execution.queue-timeout=100ms",
                        "baton.pools.orders.max-size=1",
                        "baton.pools.orders.queue-capacity=0",
                        "baton.pools.orders.rejection=discard")
                .run(context -> {
                    Work work = context.getBean(Work.class);
                    // A new thread's first task is subject to the time-out too, so a slow start may cost an attempt.
                    while (gate.entered.getCount() > 0) {
                        Future<?> blocker = work.plain(gate);
                        eventually("it starts or expires", () -> gate.entered.getCount() == 0 || blocker.isDone());
                    }
                    CompletableFuture<String> expiring = work.completable(() -> "ran");
                    eventually("the call expires", expiring::isCancelled);

                    Future<?> unused = work.order(gate);
                    assertThat(work.order(() -> "ran")).isCancelled();
                    gate.open.countDown();
                });
    }

    @Test
    void theFuturesOfCallsAbandonedAtShutdownAreCancelled() {
        RUNNER.withPropertyValues(
                        ONE_THREAD, "spring.task.execution.pool.shutdown.accept-tasks-after-context-close=true")
                .withBean(TaskDecorator.class, () -> dev.baton.executor.TaskDecorator.mdc()::decorate)
                .run(context -> {
                    Work work = context.getBean(Work.class);
                    work.fire(gate);
                    gate.entered.await();
                    List<Future<String>> queued = List.of(work.completable(() -> "ran"), work.plain(() -> "ran"));
                    context.close();
                    assertThat(queued).allMatch(Future::isCancelled);
                    assertThat(gate.outcome.get()).isEqualTo("interrupted");
                });
    }
}
