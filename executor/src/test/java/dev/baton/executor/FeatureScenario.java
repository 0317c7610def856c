package dev.baton.executor;

import static dev.baton.testing.Eventually.PATIENCE_SECONDS;
import static dev.baton.testing.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.AppenderBase;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.slf4j.LoggerFactory;

/** What the scenario tests share: pools that are ended after each test, a gate that holds tasks, and the log. */
abstract class FeatureScenario {
    static final Runnable NOTHING = () -> {};

    final CountDownLatch gate = new CountDownLatch(1);
    private final List<ThreadPoolExecutor> pools = new ArrayList<>();
    private final List<ILoggingEvent> log = new CopyOnWriteArrayList<>();
    private final Logger logger = (Logger) LoggerFactory.getLogger(ThreadPoolExecutor.class);
    private final AppenderBase<ILoggingEvent> appender = new AppenderBase<>() {
        @Override
        protected void append(ILoggingEvent event) {
            log.add(event);
        }
    };

    @BeforeEach
    void captureLog() {
        appender.start();
        logger.addAppender(appender);
        logger.setAdditive(false);
    }

    @AfterEach
    void endPools() throws InterruptedException {
        gate.countDown();
        try {
            for (ThreadPoolExecutor pool : pools) {
                pool.shutdownNow();
                assertThat(pool.awaitTermination(PATIENCE_SECONDS, TimeUnit.SECONDS))
                        .as("%s ends", pool)
                        .isTrue();
            }
        } finally {
            logger.detachAppender(appender);
            logger.setAdditive(true);
        }
    }

    static PoolBuilder threads(int count) {
        return ThreadPoolExecutor.builder().corePoolSize(count).maximumPoolSize(count);
    }

    ThreadPoolExecutor start(PoolBuilder builder) {
        return manage(builder.build());
    }

    ThreadPoolExecutor oneThread(BlockingQueue<Runnable> queue, RejectedExecutionHandler handler) {
        return manage(new ThreadPoolExecutor(1, 1, 0, TimeUnit.SECONDS, queue, handler));
    }

    ThreadPoolExecutor manage(ThreadPoolExecutor pool) {
        pools.add(pool);
        return pool;
    }

    /** Returns once one more worker is held at the gate. */
    void occupy(ThreadPoolExecutor pool) {
        CountDownLatch started = new CountDownLatch(1);
        pool.execute(() -> {
            started.countDown();
            waitAtGate();
        });
        eventually("the task starts", () -> started.getCount() == 0);
    }

    /** Starts the core workers, which count as idle but reach the queue only once the gate opens. */
    void startHeldUpWorkers(ThreadPoolExecutor pool) {
        pool.setThreadFactory(worker -> new Thread(() -> {
            waitAtGate();
            worker.run();
        }));
        pool.prestartAllCoreThreads();
    }

    void waitAtGate() {
        waitFor(gate);
    }

    static void waitFor(CountDownLatch latch) {
        try {
            latch.await();
        } catch (InterruptedException interrupt) {
            Thread.currentThread().interrupt();
        }
    }

    List<ILoggingEvent> logOf(ThreadPoolExecutor pool) {
        String quotedName = "'" + pool.getName() + "'";
        return log.stream()
                .filter(event -> event.getFormattedMessage().contains(quotedName))
                .toList();
    }
}
