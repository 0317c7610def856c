package dev.baton.executor;

import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.executor.ThreadPoolExecutor.CallerRunsPolicy;
import dev.baton.executor.internal.backlog.QueueBacklog;
import dev.baton.queues.ArrayBlockingQueue;
import dev.baton.queues.SynchronousQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A pool whose queue refuses a task gives an idle worker a moment before it starts another. */
class ReluctantGrowthTest extends FeatureScenario {
    private final AtomicInteger waits = new AtomicInteger();

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 16})
    void aWorkerThatGetsItsProcessorSavesAThread(int capacity) {
        assertThat(sizeAfterOverfilling(growingTo(2), queueOf(capacity))).isOne();
    }

    @Test
    void butNotInASmallPoolUnderCallerRuns() {
        assertThat(sizeAfterOverfilling(growingTo(64).rejectionHandler(new CallerRunsPolicy()), queueOf(1)))
                .isEqualTo(2);
    }

    @Test
    void thoughInALargeOne() {
        assertThat(sizeAfterOverfilling(growingTo(65).rejectionHandler(new CallerRunsPolicy()), queueOf(1)))
                .isOne();
    }

    @Test
    void aSubclassedQueueGetsOneOffer() {
        AtomicInteger offers = new AtomicInteger();
        BlockingQueue<Runnable> counting = new SynchronousQueue<>() {
            @Override
            public boolean offer(Runnable task) {
                offers.incrementAndGet();
                return super.offer(task);
            }
        };
        assertThat(sizeAfterOverfilling(growingTo(2), counting)).isEqualTo(2);
        assertThat(offers).hasValue(1);
    }

    @Test
    void nobodyWaitsForBusyWorkers() {
        ThreadPoolExecutor pool = withPatientBacklog(growingTo(2), queueOf(0));
        occupy(pool);
        occupy(pool);
        assertThat(pool.getPoolSize()).isEqualTo(2);
        assertThat(waits).hasValue(0);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void thePoolGrowsIfTheIdleWorkerIsHeldUp(boolean interrupted) {
        ThreadPoolExecutor pool = start(growingTo(2).queueCapacity(0));
        startHeldUpWorker(pool);
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
        pool.execute(NOTHING);
        assertThat(Thread.interrupted()).isEqualTo(interrupted);
        assertThat(pool.getPoolSize()).isEqualTo(2);
    }

    private static PoolBuilder growingTo(int maximum) {
        return threads(1).maximumPoolSize(maximum);
    }

    private static BlockingQueue<Runnable> queueOf(int capacity) {
        return capacity == 0 ? new SynchronousQueue<>() : new ArrayBlockingQueue<>(capacity);
    }

    private int sizeAfterOverfilling(PoolBuilder settings, BlockingQueue<Runnable> queue) {
        ThreadPoolExecutor pool = withPatientBacklog(settings, queue);
        startHeldUpWorker(pool);
        int tasks = queue.remainingCapacity() + 1;
        for (int task = 0; task < tasks; task++) {
            pool.execute(NOTHING);
        }
        gate.countDown();
        pool.close();
        assertThat(pool.getCompletedTaskCount()).isEqualTo(tasks);
        return pool.getLargestPoolSize();
    }

    /** A wait for room opens the gate and has no limit, so that its outcome does not depend on the scheduler. */
    private ThreadPoolExecutor withPatientBacklog(PoolBuilder settings, BlockingQueue<Runnable> queue) {
        QueueBacklog backlog = new QueueBacklog(queue, /* holdsEnvelopes= */ false) {
            @Override
            public boolean offerWithin(Runnable job, long nanos) throws InterruptedException {
                waits.incrementAndGet();
                gate.countDown();
                return super.offerWithin(job, Long.MAX_VALUE);
            }
        };
        return manage(new ThreadPoolExecutor(settings, backlog, ThreadPoolExecutor.class));
    }

    private void startHeldUpWorker(ThreadPoolExecutor pool) {
        pool.setThreadFactory(worker -> new Thread(() -> {
            waitAtGate();
            worker.run();
        }));
        pool.prestartCoreThread();
    }
}
