package dev.baton.executor;

import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.executor.ThreadPoolExecutor.CallerRunsPolicy;
import dev.baton.executor.internal.backlog.QueueBacklog;
import dev.baton.queues.ArrayBlockingQueue;
import dev.baton.queues.SynchronousQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledForJreRange;
import org.junit.jupiter.api.condition.JRE;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A pool whose queue refuses a task gives idle workers a moment before it starts another. */
class ReluctantGrowthTest extends FeatureScenario {
    private final AtomicInteger waits = new AtomicInteger();

    @ParameterizedTest
    @CsvSource({
        "0, false, 1, false",
        "0, true, 31, true",
        "0, true, 32, false",
        "1, false, 1, true",
        "16, false, 31, true",
        "16, false, 32, false",
        "16, true, 32, false"
    })
    void oneIdleWorkerSavesAThreadOnlyIfItTakesThatVeryTask(int capacity, boolean callerRuns, int idle, boolean grows) {
        PoolBuilder settings = threads(idle).maximumPoolSize(100);
        if (callerRuns) {
            settings.rejectionHandler(new CallerRunsPolicy());
        }
        assertThat(sizeAfterOverfilling(settings, queueOf(capacity))).isEqualTo(grows ? idle + 1 : idle);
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

    @Test
    void thePoolGrowsIfTheIdleWorkerIsHeldUp() {
        ThreadPoolExecutor pool = start(growingTo(2).queueCapacity(0));
        startHeldUpWorkers(pool);
        pool.execute(NOTHING);
        assertThat(pool.getPoolSize()).isEqualTo(2);
    }

    @Test
    void anInterruptedSubmitterDoesNotWait() {
        ThreadPoolExecutor pool = withPatientBacklog(growingTo(2), queueOf(0));
        startHeldUpWorkers(pool);
        Thread.currentThread().interrupt();
        pool.execute(NOTHING);
        assertThat(Thread.interrupted()).isTrue();
        assertThat(waits).hasValue(0);
    }

    @Test
    @EnabledForJreRange(min = JRE.JAVA_21)
    void norDoesAVirtualOne() throws Exception {
        ThreadPoolExecutor pool = withPatientBacklog(growingTo(2), queueOf(0));
        startHeldUpWorkers(pool);
        Runnable submit = () -> pool.execute(NOTHING);
        ((Thread) Thread.class.getMethod("startVirtualThread", Runnable.class).invoke(null, submit)).join();
        assertThat(pool.getPoolSize()).isEqualTo(2);
        assertThat(waits).hasValue(0);
    }

    private static PoolBuilder growingTo(int maximum) {
        return threads(1).maximumPoolSize(maximum);
    }

    private static BlockingQueue<Runnable> queueOf(int capacity) {
        return capacity == 0 ? new SynchronousQueue<>() : new ArrayBlockingQueue<>(capacity);
    }

    private int sizeAfterOverfilling(PoolBuilder settings, BlockingQueue<Runnable> queue) {
        ThreadPoolExecutor pool = withPatientBacklog(settings, queue);
        startHeldUpWorkers(pool);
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
}
