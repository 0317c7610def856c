package dev.baton.executor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.baton.executor.ThreadPoolExecutor.AbortPolicy;
import dev.baton.executor.internal.backlog.Backlog;
import dev.baton.executor.internal.backlog.EnvelopeBacklog;
import dev.baton.executor.internal.future.CancelledTasks;
import dev.baton.queues.ArrayBlockingQueue;
import dev.baton.queues.LinkedBlockingQueue;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Cancelled futures give their room back, at a linear cost. */
class CancelledTasksTest extends FeatureScenario {
    private final AtomicLong looks = new AtomicLong();
    private final AtomicLong removals = new AtomicLong();

    @Test
    void theNextSubmissionGetsTheRoom() {
        List<BlockingQueue<Runnable>> queues = List.of(new LinkedBlockingQueue<>(3), new ArrayBlockingQueue<>(3));
        for (BlockingQueue<Runnable> queue : queues) {
            ThreadPoolExecutor pool = oneThread(queue, new AbortPolicy());
            occupy(pool);
            List<Future<?>> futures = submit(pool, 3);
            futures.get(1).cancel(false);
            Future<?> next = pool.submit(NOTHING);
            assertThat(queue.toArray()).containsExactly(futures.get(0), futures.get(2), next);
            assertThatThrownBy(() -> pool.execute(NOTHING)).isInstanceOf(RejectedExecutionException.class);
        }
    }

    @Test
    void theyDoNotPileUpInAnUnboundedQueue() {
        ThreadPoolExecutor pool = oneThread(new LinkedBlockingQueue<>(), new AbortPolicy());
        occupy(pool);
        for (int round = 0; round < 10_000; round++) {
            pool.submit(NOTHING).cancel(true);
            assertThat(pool.getQueue().size()).isLessThan(100);
        }
    }

    @Test
    void aMillionCancellationsInAnyOrderLeaveNextToNothing() {
        ThreadPoolExecutor pool = oneThread(new LinkedBlockingQueue<>(), new AbortPolicy());
        occupy(pool);
        List<Future<?>> futures = submit(pool, 1_000_000);
        Collections.shuffle(futures, new Random(1));
        futures.forEach(future -> future.cancel(false));
        assertThat(pool.getQueue().size()).isLessThan(100);
        assertThat(pool.stats().cancelled()).isEqualTo(1_000_000);
        gate.countDown();
        pool.close();
        assertThat(pool.getCompletedTaskCount())
                .as("as in the JDK, whose workers come to each")
                .isEqualTo(1_000_001);
    }

    @Test
    void cancellingInAnyOrderLooksAtEachTaskAFewTimes() {
        Backlog backlog = new EnvelopeBacklog(Integer.MAX_VALUE);
        List<FutureTask<?>> futures = fill(backlog, 100_000);
        CancelledTasks sweeper = sweeperOf(backlog);
        Collections.shuffle(futures, new Random(1));
        for (FutureTask<?> future : futures) {
            future.cancel(false);
            sweeper.noteCancellation();
        }
        assertThat(looks.get()).isBetween(100_000L, 210_000L);
    }

    @Test
    void takingOutTheNewestLooksAtAFewTasks() {
        Backlog backlog = new EnvelopeBacklog(Integer.MAX_VALUE);
        List<FutureTask<?>> parents = fill(backlog, 80_000);
        for (FutureTask<?> parent : parents) {
            assertThat(backlog.pollReady()).isSameAs(parent);
            Runnable subtask = new FutureTask<>(NOTHING, null);
            backlog.offer(subtask);
            assertThat(backlog.removeOne(job -> looks.incrementAndGet() > 0 && job == subtask))
                    .isTrue();
        }
        assertThat(looks.get()).isLessThan(80_000L * 64);
    }

    @Test
    void cancellingTheOldestAndSubmittingLooksAtAFewTasks() {
        Backlog backlog = new EnvelopeBacklog(100_000);
        List<FutureTask<?>> futures = fill(backlog, 100_000);
        CancelledTasks sweeper = sweeperOf(backlog);
        for (FutureTask<?> oldest : futures) {
            oldest.cancel(false);
            sweeper.noteCancellation();
            assertThat(sweeper.makeRoomFor(new FutureTask<>(NOTHING, null), backlog::offer))
                    .isTrue();
        }
        assertThat(looks.get()).isLessThan(500_000L);
        assertThat(removals)
                .as("each is reported, since a shut-down pool may be waiting for it")
                .hasValue(100_000);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void takingOutABatchInEitherOrderLooksAtAFewTasks(boolean newestFirst) {
        Backlog backlog = new EnvelopeBacklog(Integer.MAX_VALUE);
        fill(backlog, 20_000);
        List<FutureTask<?>> batch = fill(backlog, 20_000);
        if (newestFirst) {
            Collections.reverse(batch);
        }
        for (FutureTask<?> task : batch) {
            assertThat(backlog.removeOne(job -> looks.incrementAndGet() > 0 && job == task))
                    .isTrue();
        }
        // A collection makes the search forget its place, which costs a walk each time.
        assertThat(looks.get()).isLessThan(20_000L * 500);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aSinkThatCancelsGetsEveryTask(boolean priority) {
        ThreadPoolExecutor pool =
                start(priority ? threads(1).priority(Comparator.comparingInt(Object::hashCode)) : threads(1));
        occupy(pool);
        List<Future<?>> futures = submit(pool, 1_000);
        @SuppressWarnings("serial")
        List<Runnable> sink = new ArrayList<>() {
            @Override
            public boolean add(Runnable task) {
                return ((Future<?>) task).cancel(false);
            }
        };
        assertThat(pool.getQueue().drainTo(sink)).isEqualTo(1_000);
        assertThat(futures).allMatch(Future::isCancelled);
    }

    @Test
    void aSweepDoesNotSkipADecoratorsWrapper() {
        AtomicLong permits = new AtomicLong();
        ThreadPoolExecutor pool = start(threads(1).taskDecorator(task -> {
            permits.incrementAndGet();
            return () -> {
                task.run();
                permits.decrementAndGet();
            };
        }));
        occupy(pool);
        submit(pool, 100).forEach(future -> future.cancel(false));
        gate.countDown();
        pool.close();
        assertThat(permits).hasValue(0);
    }

    private CancelledTasks sweeperOf(Backlog backlog) {
        return new CancelledTasks(
                backlog,
                job -> looks.incrementAndGet() > 0 && ((Future<?>) job).isCancelled(),
                removals::incrementAndGet);
    }

    @CanIgnoreReturnValue
    private static List<FutureTask<?>> fill(Backlog backlog, int count) {
        List<FutureTask<?>> futures = new ArrayList<>();
        for (int index = 0; index < count; index++) {
            futures.add(new FutureTask<>(NOTHING, null));
            backlog.offer(futures.get(index));
        }
        return futures;
    }

    private static List<Future<?>> submit(ThreadPoolExecutor pool, int count) {
        List<Future<?>> futures = new ArrayList<>();
        for (int index = 0; index < count; index++) {
            futures.add(pool.submit(NOTHING));
        }
        return futures;
    }
}
