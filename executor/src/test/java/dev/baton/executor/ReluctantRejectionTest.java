package dev.baton.executor;

import static dev.baton.testing.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.baton.executor.ThreadPoolExecutor.CallerRunsPolicy;
import dev.baton.executor.ThreadPoolExecutor.DiscardPolicy;
import dev.baton.executor.internal.backlog.QueueBacklog;
import dev.baton.queues.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A full pool gives an idle worker a moment to make room before it rejects a task. */
class ReluctantRejectionTest extends FeatureScenario {
    private final AtomicInteger refusals = new AtomicInteger();

    @Test
    void aTaskIsAcceptedIfTheIdleWorkerComes() {
        ThreadPoolExecutor pool = fullWithAnIdleWorker(threads(1), new ArrayBlockingQueue<>(1));
        pool.execute(NOTHING);
        pool.close();
        assertThat(pool.getCompletedTaskCount()).isEqualTo(2);
        assertThat(pool.stats().rejected()).isZero();
    }

    @Test
    void andIsRejectedIfItDoesNot() {
        ThreadPoolExecutor pool = start(threads(1).queueCapacity(1));
        fillBehindHeldUpWorker(pool);
        assertRejects(pool);
        assertThat(pool.getQueue()).hasSize(1);
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1})
    void theWaitLeavesTheSubmitterItsPermit(int capacity) {
        ThreadPoolExecutor pool = start(threads(1).queueCapacity(capacity).rejectionHandler(new DiscardPolicy()));
        startHeldUpWorkers(pool);
        LockSupport.unpark(Thread.currentThread());
        for (int task = 0; task <= capacity; task++) {
            pool.execute(NOTHING);
        }
        assertThat(pool.stats().rejected()).isOne();
        // Without the permit, the test times out here.
        LockSupport.park();
    }

    @Test
    void nobodyWaitsForBusyWorkers() {
        ThreadPoolExecutor pool = withWatchedBacklog(threads(1), new ArrayBlockingQueue<>(1));
        occupy(pool);
        pool.execute(NOTHING);
        assertRejects(pool);
        assertThat(refusals).hasValue(1);
    }

    @Test
    void underCallerRunsTheSubmitterWorksInstead() {
        ThreadPoolExecutor pool =
                fullWithAnIdleWorker(threads(1).rejectionHandler(new CallerRunsPolicy()), new ArrayBlockingQueue<>(1));
        assertThat(pool.supplyAsync(Thread::currentThread)).isCompletedWithValue(Thread.currentThread());
        assertThat(refusals).hasValue(1);
    }

    @Test
    void aSubclassedQueueGetsOneOffer() {
        assertRejects(fullWithAnIdleWorker(threads(1), new ArrayBlockingQueue<>(1) {}));
        assertThat(refusals).hasValue(1);
    }

    @Test
    void anInterruptedSubmitterDoesNotWait() {
        ThreadPoolExecutor pool = fullWithAnIdleWorker(threads(1), new ArrayBlockingQueue<>(1));
        Thread.currentThread().interrupt();
        assertRejects(pool);
        assertThat(Thread.interrupted()).isTrue();
        assertThat(refusals).hasValue(1);
    }

    @Test
    void aFactoryThatGaveNoThreadIsAskedOnce() {
        ThreadPoolExecutor pool = fullWithAnIdleWorker(threads(1).maximumPoolSize(2), new ArrayBlockingQueue<>(1));
        AtomicInteger requests = new AtomicInteger();
        pool.setThreadFactory(worker -> {
            requests.incrementAndGet();
            return null;
        });
        assertRejects(pool);
        assertThat(requests).hasValue(1);
    }

    private static void assertRejects(ThreadPoolExecutor pool) {
        assertThatThrownBy(() -> pool.execute(NOTHING)).isInstanceOf(RejectedExecutionException.class);
    }

    private ThreadPoolExecutor fullWithAnIdleWorker(PoolBuilder settings, BlockingQueue<Runnable> queue) {
        ThreadPoolExecutor pool = withWatchedBacklog(settings, queue);
        fillBehindHeldUpWorker(pool);
        return pool;
    }

    /** An offer after a refusal opens the gate and waits for room, so that its outcome does not depend on the scheduler. */
    private ThreadPoolExecutor withWatchedBacklog(PoolBuilder settings, BlockingQueue<Runnable> queue) {
        QueueBacklog backlog = new QueueBacklog(queue, /* holdsEnvelopes= */ false) {
            @Override
            public boolean offer(Runnable job) {
                if (refusals.get() > 0) {
                    gate.countDown();
                    eventually("the worker has made room", queue::isEmpty);
                }
                boolean queued = super.offer(job);
                refusals.addAndGet(queued ? 0 : 1);
                return queued;
            }
        };
        return manage(new ThreadPoolExecutor(settings, backlog, ThreadPoolExecutor.class));
    }

    private void fillBehindHeldUpWorker(ThreadPoolExecutor pool) {
        startHeldUpWorkers(pool);
        pool.execute(NOTHING);
    }
}
