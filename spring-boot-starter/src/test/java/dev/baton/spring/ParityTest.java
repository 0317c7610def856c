package dev.baton.spring;

import static dev.baton.spring.Application.ONE_THREAD;
import static dev.baton.testing.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.baton.spring.Application.Gate;
import dev.baton.spring.Application.Work;
import dev.baton.testing.Background;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.boot.task.ThreadPoolTaskExecutorCustomizer;
import org.springframework.boot.task.ThreadPoolTaskSchedulerCustomizer;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.context.ApplicationContext;
import org.springframework.core.task.TaskDecorator;
import org.springframework.core.task.TaskRejectedException;
import org.springframework.scheduling.concurrent.ThreadPoolTaskExecutor;
import org.springframework.scheduling.concurrent.ThreadPoolTaskScheduler;

/** Each test passes on Boot's own pools too, which makes Boot the specification. */
@ParameterizedClass(name = "baton.enabled={0}")
@ValueSource(booleans = {true, false})
class ParityTest {
    private static final ThreadLocal<String> USER = new ThreadLocal<>();

    private final boolean enabled;
    private final ApplicationContextRunner runner;
    private final Gate gate = new Gate();

    ParityTest(boolean enabled) {
        this.enabled = enabled;
        runner = enabled ? Application.RUNNER : Application.RUNNER.withPropertyValues("baton.enabled=false");
    }

    private static ThreadPoolTaskExecutor executor(ApplicationContext context) {
        return context.getBean(ThreadPoolTaskExecutor.class);
    }

    @Test
    void beansHaveBootsNamesTypesAndDefaults() {
        runner.run(context -> {
            assertThat(context.getBeanNamesForType(Executor.class))
                    .containsExactly("applicationTaskExecutor", "taskScheduler");
            assertThat(context.getAliases("applicationTaskExecutor")).containsExactly("bootstrapExecutor");
            assertThat(context.getBeanFactory()
                            .getBeanDefinition("applicationTaskExecutor")
                            .isLazyInit())
                    .isTrue();
            assertThat(executor(context).getCorePoolSize()).isEqualTo(8);
            assertThat(executor(context).getThreadPoolExecutor().allowsCoreThreadTimeOut())
                    .isTrue();
            assertThat(executor(context).getThreadPoolExecutor().getQueue().remainingCapacity())
                    .isEqualTo(Integer.MAX_VALUE);

            assertThat((Object) executor(context).submit(() -> {})).isInstanceOf(FutureTask.class);

            Callable<String> where = () -> Application.thread() + " " + Application.isOnBaton();
            assertThat(context.getBean(Work.class).completable(where).get()).isEqualTo("task-2 " + enabled);
            assertThat(context.getBean(ThreadPoolTaskScheduler.class)
                            .submit(where)
                            .get())
                    .isEqualTo("scheduling-1 " + enabled);
        });
    }

    @Test
    void propertiesCustomizersAndSettersReachThePools() {
        runner.withPropertyValues(
                        ONE_THREAD,
                        "spring.task.execution.pool.max-size=1",
                        "spring.task.execution.pool.queue-capacity=1",
                        "spring.task.execution.pool.keep-alive=7s",
                        "spring.task.execution.thread-name-prefix=work-",
                        "spring.task.scheduling.pool.size=3",
                        "spring.task.scheduling.thread-name-prefix=timer-")
                .withBean(ThreadPoolTaskExecutorCustomizer.class, () -> it -> it.setPrestartAllCoreThreads(true))
                .withBean(ThreadPoolTaskSchedulerCustomizer.class, () -> it -> it.setRemoveOnCancelPolicy(true))
                .run(context -> {
                    ThreadPoolTaskExecutor executor = executor(context);
                    Work work = context.getBean(Work.class);
                    assertThat(executor.getPoolSize()).isOne();
                    assertThat(executor.getThreadPoolExecutor().getKeepAliveTime(TimeUnit.SECONDS))
                            .isEqualTo(7);
                    work.fire(gate);
                    gate.entered.await();
                    Future<String> queued = work.plain(Application::thread);
                    assertThat(executor.getActiveCount()).isOne();
                    assertThat(executor.getQueueSize()).isOne();
                    assertThatThrownBy(() -> work.completable(gate)).isInstanceOf(TaskRejectedException.class);
                    executor.setMaxPoolSize(2);
                    executor.setCorePoolSize(2);
                    assertThat(queued.get()).isEqualTo("work-2");
                    gate.open.countDown();

                    ThreadPoolTaskScheduler scheduler = context.getBean(ThreadPoolTaskScheduler.class);
                    assertThat(scheduler.submit(Application::thread).get()).startsWith("timer-");
                    assertThat(scheduler.getScheduledThreadPoolExecutor().getCorePoolSize())
                            .isEqualTo(3);
                    scheduler.setPoolSize(4);
                    assertThat(scheduler.getScheduledThreadPoolExecutor().getCorePoolSize())
                            .isEqualTo(4);
                    Future<?> later = scheduler.schedule(() -> {}, Instant.now().plusSeconds(3600));
                    assertThat(scheduler.getScheduledThreadPoolExecutor().getQueue())
                            .hasSize(1);
                    later.cancel(false);
                    assertThat(scheduler.getScheduledThreadPoolExecutor().getQueue())
                            .isEmpty();
                });
    }

    @Test
    void decoratorsCarryContextEvenThroughARejectionHandler() {
        TaskDecorator decorator = task -> {
            String user = USER.get();
            return () -> {
                USER.set(user);
                task.run();
                USER.remove();
            };
        };
        ThreadPoolTaskExecutorCustomizer overflow =
                it -> it.setRejectedExecutionHandler((task, pool) -> new Thread(task).start());
        runner.withPropertyValues(
                        ONE_THREAD,
                        "spring.task.execution.pool.max-size=1",
                        "spring.task.execution.pool.queue-capacity=0")
                .withBean(TaskDecorator.class, () -> decorator)
                .withBean(ThreadPoolTaskExecutorCustomizer.class, () -> overflow)
                .run(context -> {
                    Work work = context.getBean(Work.class);
                    USER.set("ada");
                    Future<String> held = work.plain(() -> gate.call() + " for " + USER.get());
                    assertThat(work.completable(USER::get).get()).isEqualTo("ada");
                    assertThat(context.getBean(ThreadPoolTaskScheduler.class)
                                    .submit(USER::get)
                                    .get())
                            .isEqualTo("ada");
                    gate.open.countDown();
                    assertThat(held.get()).isEqualTo("finished for ada");
                });
    }

    @Test
    void aRejectionHandlerIsGivenTheOneWrapperThatTheDecoratorMade() {
        List<Runnable> made = new ArrayList<>();
        List<Runnable> rejected = new ArrayList<>();
        TaskDecorator decorator = task -> {
            Runnable wrapper = () -> task.run();
            made.add(wrapper);
            return wrapper;
        };
        ThreadPoolTaskExecutorCustomizer keeping =
                it -> it.setRejectedExecutionHandler((task, pool) -> rejected.add(task));
        runner.withPropertyValues(
                        ONE_THREAD,
                        "spring.task.execution.pool.max-size=1",
                        "spring.task.execution.pool.queue-capacity=0")
                .withBean(TaskDecorator.class, () -> decorator)
                .withBean(ThreadPoolTaskExecutorCustomizer.class, () -> keeping)
                .run(context -> {
                    context.getBean(Work.class).fire(gate);
                    gate.entered.await();
                    made.clear();
                    executor(context).execute(() -> {});
                    gate.open.countDown();
                    assertThat(made).hasSize(1).isEqualTo(rejected);
                });
    }

    @Test
    void completableFuturesFailAndCancelAsSpringsDo() {
        runner.withPropertyValues(ONE_THREAD).run(context -> {
            Work work = context.getBean(Work.class);
            assertThat(work.completable(Application::fail)
                            .handle((value, thrown) -> thrown)
                            .get())
                    .isInstanceOfSatisfying(
                            CompletionException.class,
                            thrown -> assertThat(thrown).hasCauseInstanceOf(IOException.class));

            AtomicBoolean ran = new AtomicBoolean();
            CompletableFuture<String> running = work.completable(gate);
            gate.entered.await();
            work.completable(() -> ran.getAndSet(true)).cancel(true);
            running.cancel(true);
            gate.open.countDown();
            executor(context).submitCompletable(() -> {}).get();
            assertThat(gate.outcome).isCompletedWithValue("finished");
            assertThat(ran).isFalse();
        });
    }

    @Test
    void stoppingWaitsForRunningTasksAndHoldsOthersUntilTheStart() {
        runner.withPropertyValues(ONE_THREAD).run(context -> {
            ThreadPoolTaskScheduler scheduler = context.getBean(ThreadPoolTaskScheduler.class);
            Work work = context.getBean(Work.class);
            work.fire(gate);
            gate.entered.await();
            Background<Void> stopping = Background.run(context::stop).awaitBlocked();
            eventually("both are paused", () -> !executor(context).isRunning() && !scheduler.isRunning());
            assertThat(stopping.isDone()).isFalse();
            gate.open.countDown();
            stopping.result();

            Future<Boolean> call = work.plain(executor(context)::isRunning);
            Future<Boolean> timer = scheduler.submit(scheduler::isRunning);
            eventually(
                    "workers hold both",
                    () -> executor(context).getQueueSize() == 0 && scheduler.getActiveCount() == 1);
            context.start();
            assertThat(call.get()).isTrue();
            assertThat(timer.get()).isTrue();
        });
    }

    @Test
    void closingWithAwaitTerminationFinishesQueuedTasks() {
        runner.withPropertyValues(
                        ONE_THREAD,
                        "spring.task.execution.shutdown.await-termination=true",
                        "spring.task.execution.shutdown.await-termination-period=1m")
                .run(context -> {
                    Work work = context.getBean(Work.class);
                    var pool = executor(context).getThreadPoolExecutor();
                    work.fire(gate);
                    CompletableFuture<String> queued = work.completable(() -> "ran");
                    Background<Void> closing = Background.run(context::close);
                    eventually("the pool is shut down", pool::isShutdown);
                    closing.awaitBlocked();
                    gate.open.countDown();
                    closing.result();
                    assertThat(gate.outcome).isCompletedWithValue("finished");
                    assertThat(queued).isCompletedWithValue("ran");
                });
    }
}
