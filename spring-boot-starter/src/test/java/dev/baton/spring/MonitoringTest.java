package dev.baton.spring;

import static dev.baton.spring.Application.BOOT;
import static dev.baton.spring.Application.RUNNER;
import static dev.baton.testing.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.baton.executor.ThreadPoolExecutor;
import dev.baton.spring.Application.Gate;
import dev.baton.spring.Application.Work;
import io.micrometer.core.instrument.Meter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.config.MeterFilter;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.springframework.boot.actuate.endpoint.InvalidEndpointRequestException;
import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.boot.micrometer.metrics.autoconfigure.task.TaskExecutorMetricsAutoConfiguration;
import org.springframework.core.task.TaskRejectedException;
import org.springframework.scheduling.annotation.Scheduled;

class MonitoringTest {
    private static final String EXPOSED = "management.endpoints.web.exposure.include=baton";

    private final Gate gate = new Gate();
    private final MeterRegistry registry = new SimpleMeterRegistry();

    private double value(String meter, String pool) {
        return registry.get(meter)
                .tag("name", pool)
                .meter()
                .measure()
                .iterator()
                .next()
                .getValue();
    }

    @Test
    void everyPoolHasEachMeterOnce() {
        List<String> registrations = new CopyOnWriteArrayList<>();
        registry.config().meterFilter(new MeterFilter() {
            @Override
            public Meter.Id map(Meter.Id id) {
                registrations.add(id.getName() + " " + id.getTag("name"));
                return id;
            }
        });
        RUNNER.withConfiguration(AutoConfigurations.of(TaskExecutorMetricsAutoConfiguration.class))
                .withBean(MeterRegistry.class, () -> registry)
                .withBean(
                        "own",
                        ThreadPoolExecutor.class,
                        () -> ThreadPoolExecutor.builder().build())
                .withBean(
                        "late",
                        ThreadPoolExecutor.class,
                        () -> ThreadPoolExecutor.builder().build(),
                        it -> it.setLazyInit(true))
                .withPropertyValues(
                        "spring.task.execution.mode=force",
                        "baton.pools.orders.max-size=1",
                        "baton.pools.orders.queue-capacity=0")
                .run(context -> {
                    assertThat(registrations).noneMatch(meter -> meter.endsWith(" late"));
                    context.getBean("late");
                    assertThat(registrations).doesNotHaveDuplicates();
                    for (String meter :
                            List.of("executor.active", "executor.completed", "executor.failed", "executor.expired")) {
                        assertThat(registry.get(meter).meters())
                                .extracting(each -> each.getId().getTag("name"))
                                .containsExactlyInAnyOrder(
                                        "applicationTaskExecutor", "taskScheduler", "orders", "own", "late");
                    }

                    Work work = context.getBean(Work.class);
                    Future<?> unused = work.order(() -> gate.call() + Application.fail());
                    gate.entered.await();
                    assertThatThrownBy(() -> work.order(gate)).isInstanceOf(TaskRejectedException.class);
                    assertThat(value("executor.active", "orders")).isOne();
                    assertThat(value("executor.rejected", "orders")).isOne();
                    eventually("the task ages", () -> value("executor.oldest.task.age", "orders") > 0);
                    gate.open.countDown();
                    eventually("the failure is counted", () -> value("executor.failed", "orders") == 1);
                });
    }

    static class Ticker {
        final AtomicInteger turns = new AtomicInteger();
        final Gate gate = new Gate();

        @Scheduled(fixedDelay = 1)
        public void tick() {
            if (turns.incrementAndGet() <= 2) {
                throw new IllegalStateException("broken");
            }
            gate.call();
        }
    }

    @Test
    void scheduledMethodsAreNamedAndTheirFailuresCountedOnce() {
        RUNNER.withBean(Ticker.class)
                .withBean(MeterRegistry.class, () -> registry)
                .run(context -> {
                    BatonTaskScheduler scheduler = context.getBean(BatonTaskScheduler.class);
                    Gate held = context.getBean(Ticker.class).gate;
                    held.entered.await();
                    assertThat(scheduler.getPool().runningTasks().get(0).name())
                            .isEqualTo(Ticker.class.getName() + ".tick");
                    assertThat(value("executor.failed", "taskScheduler")).isEqualTo(2);

                    Runnable failing = () -> {
                        throw new IllegalStateException("broken");
                    };
                    Future<?> once = scheduler.schedule(failing, Instant.now());
                    scheduler.setErrorHandler(thrown -> {
                        throw new IllegalStateException(thrown);
                    });
                    Future<?> repeating = scheduler.scheduleAtFixedRate(failing, Duration.ofMillis(1));
                    held.open.countDown();
                    eventually("both have failed", () -> once.isDone() && repeating.isDone());
                    scheduler.getPool().close();
                    assertThat(value("executor.failed", "taskScheduler")).isEqualTo(4);
                });
    }

    @Test
    void theEndpointShowsAndResizesPools() {
        RUNNER.withPropertyValues(EXPOSED, "baton.pools.orders.core-size=1").run(context -> {
            BatonEndpoint endpoint = context.getBean(BatonEndpoint.class);
            Future<?> unused = context.getBean(Work.class).order(gate);
            gate.entered.await();
            assertThat(endpoint.pools().pools()).containsKeys("orders", "taskScheduler");
            assertThat(endpoint.pool("nowhere")).isNull();
            assertThat(endpoint.pool("orders").runningTasks()).singleElement().satisfies(task -> {
                assertThat(task.name()).endsWith("Work.order");
                assertThat(task.thread()).isEqualTo("orders-1");
                assertThat(task.stack()).anyMatch(frame -> frame.contains("Gate.call"));
            });
            gate.open.countDown();

            assertThat(endpoint.resize("orders", 5, 6).maximumPoolSize()).isEqualTo(6);
            assertThat(endpoint.resize("taskScheduler", 2, null).corePoolSize()).isEqualTo(2);
            assertThatThrownBy(() -> endpoint.resize("orders", 7, null))
                    .isInstanceOf(InvalidEndpointRequestException.class)
                    .hasMessageContaining("7");
            assertThatThrownBy(() -> endpoint.resize("taskScheduler", 2, 2))
                    .isInstanceOf(InvalidEndpointRequestException.class);
            assertThat(context.getBean("orders", BatonTaskExecutor.class).getCorePoolSize())
                    .isEqualTo(5);
        });
    }

    @Test
    void theEndpointExistsOnlyWhereItIsExposed() {
        BOOT.run(context -> assertThat(context).doesNotHaveBean(BatonEndpoint.class));
    }
}
