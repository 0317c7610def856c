package dev.baton.examples.integration;

import static dev.baton.testing.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.baton.executor.TaskDecorator;
import dev.baton.executor.ThreadPoolExecutor;
import dev.baton.queues.LinkedBlockingQueue;
import dev.baton.testing.Background;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Future;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.slf4j.MDC;
import org.springframework.context.annotation.AnnotationConfigApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.task.AsyncTaskExecutor;
import org.springframework.core.task.TaskRejectedException;
import org.springframework.core.task.support.TaskExecutorAdapter;
import org.springframework.scheduling.annotation.Async;
import org.springframework.scheduling.annotation.EnableAsync;
import org.springframework.scheduling.concurrent.ThreadPoolTaskExecutor;
import org.springframework.scheduling.concurrent.ThreadPoolTaskScheduler;

class SpringTest {
    private final CountDownLatch gate = new CountDownLatch(1);
    private final AnnotationConfigApplicationContext context = new AnnotationConfigApplicationContext();

    @Configuration(proxyBeanMethods = false)
    @EnableAsync
    static class OnBatonsPool {
        @Bean(destroyMethod = "close")
        ThreadPoolExecutor asyncPool() {
            return ThreadPoolExecutor.builder()
                    .name("async")
                    .corePoolSize(1)
                    .maximumPoolSize(1)
                    .queueCapacity(10)
                    .taskDecorator(TaskDecorator.mdc())
                    .build();
        }

        @Bean
        AsyncTaskExecutor taskExecutor(ThreadPoolExecutor asyncPool) {
            return new TaskExecutorAdapter(asyncPool);
        }

        /** Also a TaskExecutor, which Spring would prefer to a bare pool. */
        @Bean
        ThreadPoolTaskScheduler taskScheduler() {
            return new ThreadPoolTaskScheduler();
        }
    }

    @Configuration(proxyBeanMethods = false)
    @EnableAsync
    static class OnBatonsQueue {
        @Bean
        ThreadPoolTaskExecutor taskExecutor() {
            ThreadPoolTaskExecutor executor = new ThreadPoolTaskExecutor() {
                @Override
                protected BlockingQueue<Runnable> createQueue(int capacity) {
                    return new LinkedBlockingQueue<>(capacity);
                }
            };
            executor.setCorePoolSize(1);
            executor.setMaxPoolSize(1);
            executor.setQueueCapacity(2);
            return executor;
        }
    }

    record Receipt(String thread, String request) {}

    static class Orders {
        @Async
        public Future<Receipt> place(CountDownLatch gate) throws InterruptedException {
            gate.await();
            return CompletableFuture.completedFuture(
                    new Receipt(Thread.currentThread().getName(), MDC.get("request")));
        }
    }

    @AfterEach
    void close() {
        gate.countDown();
        context.close();
    }

    @Test
    void asyncMethodsRunOnThePoolWithTheirCallersMdc() throws Exception {
        Orders orders = start(OnBatonsPool.class);

        MDC.put("request", "first");
        Future<Receipt> first = orders.place(gate);
        MDC.put("request", "second");
        Future<Receipt> second = orders.place(gate);
        MDC.clear();
        Future<Receipt> anonymous = orders.place(gate);
        gate.countDown();

        List<Receipt> receipts = List.of(first.get(), second.get(), anonymous.get());
        assertThat(receipts).extracting(Receipt::request).containsExactly("first", "second", null);
        assertThat(receipts).allMatch(receipt -> receipt.thread().startsWith("async-"));
    }

    @Test
    void closingTheContextWaitsForRunningAndQueuedCalls() throws Exception {
        Orders orders = start(OnBatonsPool.class);
        ThreadPoolExecutor pool = context.getBean(ThreadPoolExecutor.class);
        List<Future<Receipt>> calls = List.of(orders.place(gate), orders.place(gate), orders.place(gate));

        Background<Void> closing = Background.run(context::close);
        eventually("the pool is shut down", pool::isShutdown);
        closing.awaitBlocked();
        assertThat(calls).noneMatch(Future::isDone);
        gate.countDown();
        closing.result();

        assertThat(pool.isTerminated()).isTrue();
        for (Future<Receipt> call : calls) {
            assertThat(call).isDone();
            assertThat(call.get().thread()).startsWith("async-");
        }
    }

    @Test
    void threadPoolTaskExecutorRunsOnTheLinkedQueue() throws Exception {
        Orders orders = start(OnBatonsQueue.class);
        ThreadPoolTaskExecutor executor = context.getBean(ThreadPoolTaskExecutor.class);

        List<Future<Receipt>> calls = List.of(orders.place(gate), orders.place(gate), orders.place(gate));
        assertThat(executor.getThreadPoolExecutor().getQueue())
                .isInstanceOf(LinkedBlockingQueue.class)
                .hasSize(2);
        assertThatThrownBy(() -> orders.place(gate)).isInstanceOf(TaskRejectedException.class);
        gate.countDown();

        for (Future<Receipt> call : calls) {
            assertThat(call.get().thread()).startsWith("taskExecutor-");
        }
    }

    private Orders start(Class<?> configuration) {
        context.register(configuration, Orders.class);
        context.refresh();
        return context.getBean(Orders.class);
    }
}
