package dev.baton.spring;

import static dev.baton.spring.Application.BOOT;
import static dev.baton.spring.Application.RUNNER;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.baton.executor.ThreadPoolExecutor;
import dev.baton.spring.Application.Work;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.Executor;
import javax.management.ObjectName;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledForJreRange;
import org.junit.jupiter.api.condition.JRE;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.slf4j.MDC;
import org.springframework.boot.test.context.FilteredClassLoader;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.task.SimpleAsyncTaskExecutor;
import org.springframework.core.task.TaskRejectedException;
import org.springframework.scheduling.annotation.EnableAsync;
import org.springframework.scheduling.concurrent.SimpleAsyncTaskScheduler;
import org.springframework.scheduling.concurrent.ThreadPoolTaskExecutor;
import org.springframework.scheduling.concurrent.ThreadPoolTaskScheduler;

class ConfigurationTest {
    private static final String ORDERS = "baton.pools.orders.core-size=1";

    @Configuration(proxyBeanMethods = false)
    static class OwnBeans {
        @Bean
        ThreadPoolTaskExecutor applicationTaskExecutor() {
            return new ThreadPoolTaskExecutor();
        }

        @Bean
        ThreadPoolTaskScheduler taskScheduler() {
            return new ThreadPoolTaskScheduler();
        }
    }

    @Configuration(proxyBeanMethods = false)
    @EnableAsync
    static class AsyncOnly {
        @Bean
        Work work() {
            return new Work();
        }
    }

    @Test
    void backsOffForTheUsersBeans() {
        RUNNER.withUserConfiguration(OwnBeans.class)
                .run(context -> assertThat(context)
                        .hasNotFailed()
                        .doesNotHaveBean(BatonTaskExecutor.class)
                        .doesNotHaveBean(BatonTaskScheduler.class));
    }

    @Test
    void forcedModeKeepsTheExecutorBesideTheUsers() {
        RUNNER.withBean("own", Executor.class, () -> Runnable::run)
                .withPropertyValues("spring.task.execution.mode=force")
                .run(context -> assertThat(context.getBean(Work.class)
                                .plain(Application::thread)
                                .get())
                        .isEqualTo("task-1"));
    }

    @Test
    @EnabledForJreRange(min = JRE.JAVA_21)
    void virtualThreadsStayBoots() {
        RUNNER.withPropertyValues("spring.threads.virtual.enabled=true", ORDERS).run(context -> {
            assertThat(context.getBean("applicationTaskExecutor")).isInstanceOf(SimpleAsyncTaskExecutor.class);
            assertThat(context.getBean("taskScheduler")).isInstanceOf(SimpleAsyncTaskScheduler.class);
            assertThat(context.getBean("orders")).isInstanceOf(BatonTaskExecutor.class);
        });
    }

    @Test
    void needsNoneOfTheOptionalLibraries() {
        BOOT.withClassLoader(new FilteredClassLoader(
                        "io.micrometer.core", "org.apache.catalina", "org.springframework.boot.actuate"))
                .withPropertyValues("baton.tomcat.enabled=true", "baton.owned-by=the application")
                .run(context -> assertThat(context)
                        .hasSingleBean(BatonTaskExecutor.class)
                        .doesNotHaveBean("taskScheduler")
                        .doesNotHaveBean("batonMeters"));
    }

    @Test
    void aNamedPoolHasItsOwnOptionsAndDisturbsNothing() {
        RUNNER.withPropertyValues(
                        ORDERS,
                        "baton.pools.orders.jmx=true",
                        "baton.pools.orders.propagate-mdc=true",
                        "baton.pools.orders.rate-limit=0.001",
                        "baton.pools.orders.rate-limit-burst=1")
                .run(context -> {
                    Work work = context.getBean(Work.class);
                    try (var unused = MDC.putCloseable("request", "r17")) {
                        assertThat(work.order(() -> MDC.get("request") + " on " + Application.thread())
                                        .get())
                                .isEqualTo("r17 on orders-1");
                    }
                    assertThatThrownBy(() -> work.order(() -> "")).isInstanceOf(TaskRejectedException.class);
                    ThreadPoolExecutor pool =
                            context.getBean("orders", BatonTaskExecutor.class).getPool();
                    assertThat(pool.getMaximumPoolSize()).isOne();
                    assertThat(pool.getQueue().remainingCapacity()).isEqualTo(1024);
                    assertThat(pool.allowsCoreThreadTimeOut()).isFalse();
                    assertThat(ManagementFactory.getPlatformMBeanServer()
                                    .isRegistered(new ObjectName("dev.baton:type=ThreadPoolExecutor,name=\"orders\"")))
                            .isTrue();

                    assertThat(work.plain(Application::thread).get()).isEqualTo("task-1");
                    assertThat(context.getBean(ThreadPoolTaskExecutor.class))
                            .isSameAs(context.getBean("applicationTaskExecutor"));
                });
    }

    @ParameterizedTest
    @CsvSource({"true", "false"})
    void aNamedPoolNeverBecomesTheDefault(boolean springsType) {
        Executor own = springsType ? new SimpleAsyncTaskExecutor("own") : task -> new Thread(task, "own1").start();
        BOOT.withUserConfiguration(AsyncOnly.class)
                .withBean(springsType ? "own" : "taskExecutor", springsType ? classOf(own) : Executor.class, () -> own)
                .withPropertyValues(ORDERS)
                .run(context -> assertThat(context.getBean(Work.class)
                                .plain(Application::thread)
                                .get())
                        .isEqualTo("own1"));
    }

    @SuppressWarnings("unchecked")
    private static Class<Executor> classOf(Executor executor) {
        return (Class<Executor>) executor.getClass();
    }

    @ParameterizedTest
    @CsvSource({
        "baton.enabled, maybe, maybe",
        "baton.execution.queue-timeout, -1s, PT-1S",
        "baton.execution.block-timeout, 1s, PT1S",
        "baton.execution.rate-limit, 0, 0.0",
        "baton.execution.rate-limit-burst, 5, 5",
        "baton.execution.rejection, ignore, ignore",
        "baton.execution.queue-timout, 1s, unbound",
        "baton.scheduling.slow-task-threshold, 0s, PT0S",
        "baton.pools.other.core-size, -1, -1",
        "baton.pools.other.core-sise, 1, unbound",
        "baton.pools.other.queue-capacity, -2, -2",
        "baton.pools.orders.max-size, 3, 3"
    })
    void aBadValueStopsTheStart(String property, String value, String shown) {
        BOOT.withPropertyValues("baton.pools.orders.core-size=4", property + "=" + value)
                .run(context -> assertThat(context)
                        .getFailure()
                        .hasStackTraceContaining(property)
                        .hasStackTraceContaining(shown));
    }

    @Test
    void aPoolCannotTakeAnotherBeansName() {
        BOOT.withPropertyValues("baton.pools.applicationTaskExecutor.core-size=1")
                .run(context ->
                        assertThat(context).getFailure().hasMessageContaining("baton.pools.applicationTaskExecutor"));
    }

    @Test
    void idesAreGivenMetadata() throws Exception {
        assertThat(Files.readString(Path.of("target/classes/META-INF/spring-configuration-metadata.json"), UTF_8))
                .contains(
                        "baton.enabled",
                        "baton.pools",
                        "baton.tomcat.jmx",
                        "baton.execution.queue-timeout",
                        "How long a task may wait");
    }

    @Test
    void theSchedulerHandsOutItsPoolsOwnView() {
        RUNNER.run(context -> {
            BatonTaskScheduler scheduler = context.getBean(BatonTaskScheduler.class);
            assertThat(scheduler.getScheduledThreadPoolExecutor())
                    .isSameAs(scheduler.getPool().asThreadPoolExecutor());
        });
    }
}
