package dev.baton.executor.contract;

import static dev.baton.testing.Eventually.eventually;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.baton.executor.ThreadPoolExecutor;
import dev.baton.executor.contract.ScriptedQueue.Moment;
import java.time.Duration;
import java.util.concurrent.RejectedExecutionException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;

/** Forces the narrow interleavings in which only one line of the pool keeps a task from being stranded. */
class PoolWakeUpTest extends PoolFixture {
    private final ScriptedQueue queue = new ScriptedQueue();
    private final Probe probe = new Probe();

    PoolWakeUpTest() {
        super(Implementation.BATON);
    }

    @Test
    void aWakeUpThatComesJustAfterTheTakeDoesNotReachTheTask() throws Exception {
        Pool pool = pool(0, 1, queue);
        queue.at(Moment.AFTER_TAKE, () -> Thread.currentThread().interrupt());
        assertThat(pool.submit(Thread::interrupted).get()).isFalse();
    }

    @Test
    void aTaskQueuedAsTheLastWorkerLeavesGetsANewOne() {
        Pool pool = pool(0, 1, queue);
        pool.setKeepAliveTime(1, MILLISECONDS);
        queue.at(Moment.AFTER_TIME_OUT, () -> queue.at(Moment.AFTER_FOUND_EMPTY, () -> pool.execute(probe)));
        pool.execute(new Probe());
        probe.awaitRun();
    }

    @Test
    void aTaskQueuedJustAfterShutdownIsTakenBackAndRejected() {
        Pool pool = pool(0, 1, queue);
        queue.at(Moment.BEFORE_OFFER, pool::shutdown);
        assertThatThrownBy(() -> pool.execute(probe)).isInstanceOf(RejectedExecutionException.class);
        assertThat(pool.getQueue()).isEmpty();
    }

    @Test
    void takingBackTheTaskThatHeldUpAShutdownTerminatesThePool() {
        Pool pool = pool(0, 1, queue);
        pool.setThreadFactory(worker -> null);
        queue.at(Moment.AFTER_OFFER, pool::shutdown);
        assertThatThrownBy(() -> pool.execute(probe)).isInstanceOf(RejectedExecutionException.class);
        assertThat(pool.isTerminated()).isTrue();
    }

    @Nested
    class GrowingBeforeQueueing {
        private final Blocker blocker = new Blocker();
        private final ThreadPoolExecutor pool = ThreadPoolExecutor.builder()
                .corePoolSize(1)
                .maximumPoolSize(2)
                .keepAlive(Duration.ofDays(1))
                .queue(queue)
                .threadFactory(PoolWakeUpTest.this::newThread)
                .growBeforeQueueing()
                .build();

        @AfterEach
        void stop() {
            pool.shutdownNow();
        }

        private void startBlocker() {
            pool.execute(blocker);
            blocker.awaitStarted();
        }

        @Test
        void growsIfAnotherTaskGetsTheIdleWorkerFirst() {
            pool.prestartCoreThread();
            queue.at(Moment.BEFORE_OFFER, this::startBlocker);
            pool.execute(probe);
            probe.awaitRun();
        }

        @Test
        void growsIfTheWorkerThatSeemedIdleHadJustTakenATask() {
            pool.prestartCoreThread();
            Blocker submitterDone = new Blocker();
            queue.at(Moment.AFTER_TAKE, () -> {
                submitterDone.run();
                pool.execute(probe);
            });
            pool.execute(blocker);
            submitterDone.release();
            probe.awaitRun();
        }

        @Test
        void growsIfTheWorkerThatSeemedIdleWasRetiring() {
            startBlocker();
            pool.execute(new Probe());
            eventually("the extra worker is idle", () -> pool.getCompletedTaskCount() == 1);
            awaitParkedWorkers();
            queue.at(Moment.AFTER_TIME_OUT, () -> pool.execute(probe));
            pool.setKeepAliveTime(1, MILLISECONDS);
            probe.awaitRun();
        }

        @Test
        void growsWhenTheMaximumIsRaised() {
            pool.setMaximumPoolSize(1);
            startBlocker();
            pool.execute(probe);
            pool.setMaximumPoolSize(2);
            probe.awaitRun();
        }
    }
}
