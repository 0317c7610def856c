package dev.baton.spring;

import java.io.IOException;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Future;
import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.boot.autoconfigure.task.TaskExecutionAutoConfiguration;
import org.springframework.boot.autoconfigure.task.TaskSchedulingAutoConfiguration;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.scheduling.annotation.Async;
import org.springframework.scheduling.annotation.EnableAsync;
import org.springframework.scheduling.annotation.EnableScheduling;

/** The application that the tests start. */
@Configuration(proxyBeanMethods = false)
@EnableAsync
@EnableScheduling
class Application {
    static final ApplicationContextRunner BOOT = new ApplicationContextRunner()
            .withConfiguration(AutoConfigurations.of(
                    BatonAutoConfiguration.class,
                    TaskExecutionAutoConfiguration.class,
                    TaskSchedulingAutoConfiguration.class));

    static final ApplicationContextRunner RUNNER = BOOT.withUserConfiguration(Application.class);

    static final String ONE_THREAD = "spring.task.execution.pool.core-size=1";

    @Bean
    Work work() {
        return new Work();
    }

    static String thread() {
        return Thread.currentThread().getName();
    }

    static boolean isOnBaton() {
        return StackWalker.getInstance()
                .walk(frames -> frames.anyMatch(frame -> frame.getClassName().startsWith("dev.baton.executor.")));
    }

    static String fail() throws IOException {
        throw new IOException("broken");
    }

    /** A task that runs until it is let go, and says whether it was interrupted instead. */
    static final class Gate implements Callable<String> {
        final CountDownLatch entered = new CountDownLatch(1);
        final CountDownLatch open = new CountDownLatch(1);
        final CompletableFuture<String> outcome = new CompletableFuture<>();

        @Override
        public String call() {
            entered.countDown();
            try {
                open.await();
                outcome.complete("finished");
            } catch (InterruptedException interrupt) {
                outcome.complete("interrupted");
            }
            return outcome.join();
        }
    }

    static class Work {
        @Async
        public void fire(Callable<?> body) throws Exception {
            body.call();
        }

        @Async
        public <T> Future<T> plain(Callable<T> body) throws Exception {
            return CompletableFuture.completedFuture(body.call());
        }

        @Async
        public <T> CompletableFuture<T> completable(Callable<T> body) throws Exception {
            return CompletableFuture.completedFuture(body.call());
        }

        @Async
        public CompletableFuture<String> returnFailure() {
            return CompletableFuture.failedFuture(new IOException("broken"));
        }

        @Async("orders")
        public <T> CompletableFuture<T> order(Callable<T> body) throws Exception {
            return CompletableFuture.completedFuture(body.call());
        }
    }
}
