package dev.baton.examples.integration;

import static dev.baton.testing.Eventually.PATIENCE_SECONDS;
import static dev.baton.testing.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.executor.ScheduledThreadPoolExecutor;
import dev.baton.executor.ThreadPoolExecutor;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ScheduledExecutorService;
import org.junit.jupiter.api.Test;
import org.springframework.context.annotation.AnnotationConfigApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.scheduling.annotation.EnableScheduling;
import org.springframework.scheduling.annotation.Scheduled;
import reactor.core.Disposable;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Scheduler;
import reactor.core.scheduler.Schedulers;

/** Frameworks that take a {@code ScheduledExecutorService} run their timers on ours. */
class SchedulersTest {
    @Test
    void reactorDelaysOnThePoolAndDisposingFreesTheTimer() {
        try (ScheduledThreadPoolExecutor pool =
                ThreadPoolExecutor.builder().name("reactive").corePoolSize(1).buildScheduled()) {
            Scheduler scheduler = Schedulers.fromExecutorService(pool);
            assertThat(Mono.delay(Duration.ofMillis(5), scheduler)
                            .map(tick -> Thread.currentThread().getName())
                            .block(Duration.ofSeconds(PATIENCE_SECONDS)))
                    .isEqualTo("reactive-1");
            Disposable timeOut = Mono.delay(Duration.ofHours(1), scheduler).subscribe();
            int pending = pool.getQueue().size();
            timeOut.dispose();
            assertThat(List.of(pending, pool.getQueue().size())).containsExactly(1, 0);
        }
    }

    @Test
    void springRunsScheduledMethodsOnThePoolAndEndsItWithTheContext() {
        ScheduledExecutorService pool;
        try (AnnotationConfigApplicationContext context = new AnnotationConfigApplicationContext(Jobs.class)) {
            pool = context.getBean(ScheduledExecutorService.class);
            List<String> threads = context.getBean(Jobs.class).threads;
            eventually("the method runs three times", () -> threads.size() >= 3);
            assertThat(List.copyOf(threads)).containsOnly("jobs-1");
        }
        eventually("the pool terminates", pool::isTerminated);
    }

    @Configuration(proxyBeanMethods = false)
    @EnableScheduling
    static class Jobs {
        final List<String> threads = new CopyOnWriteArrayList<>();

        @Bean
        static ScheduledExecutorService taskScheduler() {
            return ThreadPoolExecutor.builder().name("jobs").corePoolSize(1).buildScheduled();
        }

        @Scheduled(fixedRate = 2)
        void poll() {
            threads.add(Thread.currentThread().getName());
        }
    }
}
