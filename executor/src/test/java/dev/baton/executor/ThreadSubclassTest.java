package dev.baton.executor;

import static java.util.concurrent.TimeUnit.DAYS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Named.named;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.baton.queues.ArrayBlockingQueue;
import dev.baton.queues.LinkedBlockingDeque;
import dev.baton.queues.LinkedBlockingQueue;
import dev.baton.queues.SynchronousQueue;
import dev.baton.sync.CountDownLatch;
import dev.baton.sync.ReentrantLock;
import dev.baton.sync.ReentrantReadWriteLock;
import dev.baton.sync.Semaphore;
import dev.baton.testing.Background;
import dev.baton.testing.Background.Action;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** The waits of all three layers, on a thread whose {@code isInterrupted} reports a flag of its own. */
@Timeout(60)
class ThreadSubclassTest {
    private final AtomicInteger interrupts = new AtomicInteger();

    @ParameterizedTest
    @MethodSource("endlessWaits")
    void onlyARealInterruptEndsAWait(Action wait, boolean reported) {
        Background<Void> waiting = Background.call(task -> threadThatReports(reported, task), () -> {
            wait.run();
            return null;
        });
        waiting.awaitBlocked().thread().interrupt();
        assertThat(waiting.failure()).isInstanceOf(InterruptedException.class);
        assertThat(interrupts).hasValue(1);
    }

    static Stream<Arguments> endlessWaits() {
        ReentrantLock lock = new ReentrantLock();
        ReentrantReadWriteLock readWrite = new ReentrantReadWriteLock();
        Background.run(lock::lock).result();
        Background.run(readWrite.writeLock()::lock).result();
        return Stream.<Named<Action>>of(
                        named("lock", lock::lockInterruptibly),
                        named("timed lock", () -> lock.tryLock(1, DAYS)),
                        named("read lock", readWrite.readLock()::lockInterruptibly),
                        named("semaphore", () -> new Semaphore(0).acquire()),
                        named("latch", () -> new CountDownLatch(1).await()),
                        named("condition", () -> new LinkedBlockingDeque<>().take()),
                        named("timed condition", () -> new LinkedBlockingDeque<>().poll(1, DAYS)),
                        named("take", () -> new LinkedBlockingQueue<>().take()),
                        named("timed poll", () -> new LinkedBlockingQueue<>().poll(1, DAYS)),
                        named("put", () -> new ArrayBlockingQueue<>(1, false, List.of(1)).put(2)),
                        named("fair take", () -> new ArrayBlockingQueue<>(1, true).take()),
                        named("hand-off", () -> new SynchronousQueue<>().put(1)),
                        named("future", () -> new FutureTask<>(() -> 1).get()),
                        named("timed future", () -> new FutureTask<>(() -> 1).get(1, DAYS)))
                .flatMap(wait -> Stream.of(arguments(wait, false), arguments(wait, true)));
    }

    @Test
    void aWorkerThatClaimsAnInterruptStillRunsTheTaskThatItAwaits() throws Exception {
        try (ThreadPoolExecutor pool = ThreadPoolExecutor.builder()
                .corePoolSize(1)
                .threadFactory(task -> threadThatReports(true, task))
                .runAwaitedTasksInline()
                .build()) {
            assertThat(pool.submit(() -> pool.submit(() -> 1).get()).get()).isOne();
        }
    }

    private Thread threadThatReports(boolean reported, Runnable task) {
        return new Thread(task) {
            @Override
            public boolean isInterrupted() {
                return reported;
            }

            @Override
            public void interrupt() {
                interrupts.incrementAndGet();
                super.interrupt();
            }
        };
    }
}
