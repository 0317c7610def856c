package dev.baton.executor.contract;

import static dev.baton.testing.Eventually.eventually;
import static java.util.concurrent.TimeUnit.DAYS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatNullPointerException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** When workers start and retire. */
@ParameterizedClass
@EnumSource(Implementation.class)
class PoolSizingContractTest extends PoolFixture {
    PoolSizingContractTest(Implementation implementation) {
        super(implementation);
    }

    @Test
    void constructorRejectsBadArguments() {
        BlockingQueue<Runnable> queue = implementation.queue(1);
        assertThatIllegalArgumentException().isThrownBy(() -> implementation.pool(-1, 1, 0, SECONDS, queue));
        assertThatIllegalArgumentException().isThrownBy(() -> implementation.pool(0, 0, 0, SECONDS, queue));
        assertThatIllegalArgumentException().isThrownBy(() -> implementation.pool(2, 1, 0, SECONDS, queue));
        assertThatIllegalArgumentException().isThrownBy(() -> implementation.pool(1, 1, -1, SECONDS, queue));
        assertThatNullPointerException().isThrownBy(() -> implementation.pool(1, 1, 0, SECONDS, null));
        assertThatNullPointerException().isThrownBy(() -> implementation.pool(1, 1, 0, null, queue));
    }

    @Test
    void badSettingsChangeNothing() {
        Pool pool = pool(2, 3, 1);
        ThreadFactory factory = pool.getThreadFactory();
        assertThatIllegalArgumentException().isThrownBy(() -> pool.setCorePoolSize(-1));
        assertThatIllegalArgumentException().isThrownBy(() -> pool.setCorePoolSize(4));
        assertThatIllegalArgumentException().isThrownBy(() -> pool.setMaximumPoolSize(0));
        assertThatIllegalArgumentException().isThrownBy(() -> pool.setMaximumPoolSize(1));
        assertThatIllegalArgumentException().isThrownBy(() -> pool.setKeepAliveTime(-1, SECONDS));
        assertThatNullPointerException().isThrownBy(() -> pool.setThreadFactory(null));
        assertThat(pool.getCorePoolSize()).isEqualTo(2);
        assertThat(pool.getMaximumPoolSize()).isEqualTo(3);
        assertThat(pool.getKeepAliveTime(DAYS)).isEqualTo(1);
        assertThat(pool.getThreadFactory()).isSameAs(factory);
    }

    @Test
    void coreTimeOutNeedsAKeepAliveTime() {
        Pool pool = pool(1, 1, 1);
        pool.setKeepAliveTime(0, SECONDS);
        assertThatIllegalArgumentException().isThrownBy(() -> pool.allowCoreThreadTimeOut(true));
        assertThat(pool.allowsCoreThreadTimeOut()).isFalse();
        pool.setKeepAliveTime(1, SECONDS);
        pool.allowCoreThreadTimeOut(true);
        assertThatIllegalArgumentException().isThrownBy(() -> pool.setKeepAliveTime(0, SECONDS));
        assertThat(pool.allowsCoreThreadTimeOut()).isTrue();
    }

    @Test
    void fillsTheCoreThenTheQueueThenTheMaximumThenRejects() {
        Pool pool = pool(1, 2, 1);
        assertThat(threads).isEmpty();
        occupyWorker(pool);
        Probe queued = new Probe();
        pool.execute(queued);
        assertThat(pool.getPoolSize()).isEqualTo(1);
        occupyWorker(pool);
        assertThatThrownBy(() -> pool.execute(new Probe())).isInstanceOf(RejectedExecutionException.class);

        assertThat(pool.getQueue()).containsExactly(queued);
        assertThat(pool.getPoolSize()).isEqualTo(2);
        assertThat(pool.getActiveCount()).isEqualTo(2);
        assertThat(pool.getTaskCount()).isEqualTo(3);
        assertThat(pool.getCompletedTaskCount()).isZero();
        assertThat(pool.toString()).contains("Running", "pool size = 2", "active threads = 2", "queued tasks = 1");
    }

    @Test
    void startsACoreWorkerEvenWhenAnotherIsIdle() {
        Pool pool = pool(2, 2, UNBOUNDED);
        growIdleWorkers(pool, 1);
        pool.execute(new Probe());
        assertThat(pool.getPoolSize()).isEqualTo(2);
    }

    @Test
    void aPoolWithNoCoreStartsAWorkerForQueuedWork() {
        Pool pool = pool(0, 4, UNBOUNDED);
        occupyWorker(pool);
        pool.execute(new Probe());
        assertThat(pool.getPoolSize()).isEqualTo(1);
    }

    @Test
    void aWorkerThatRetiresAtOnceNeverStrandsTheNextTask() {
        Pool pool = pool(0, 1, UNBOUNDED);
        pool.setThreadFactory(Thread::new);
        pool.setKeepAliveTime(0, SECONDS);
        for (int round = 0; round < 200; round++) {
            Probe probe = new Probe();
            pool.execute(probe);
            probe.awaitRun();
            assertThat(probe.runners()).hasSize(1);
        }
    }

    @Test
    void prestartsCoreWorkersOnly() {
        Pool pool = pool(3, 5, 1);
        assertThat(pool.prestartCoreThread()).isTrue();
        assertThat(pool.prestartAllCoreThreads()).isEqualTo(2);
        assertThat(pool.prestartCoreThread()).isFalse();
        assertThat(pool.getPoolSize()).isEqualTo(3);
        awaitParkedWorkers();
        assertThat(pool.getActiveCount()).isZero();
        occupyWorker(pool);
        assertThat(threads).hasSize(3);
    }

    @Test
    void aShorterKeepAliveRetiresWorkersThatAreAlreadyWaiting() {
        Pool pool = pool(1, 3, 0);
        growIdleWorkers(pool, 3);
        pool.setKeepAliveTime(1, MILLISECONDS);
        awaitPoolSize(pool, 1);
        awaitParkedWorkers();
        assertThat(pool.getPoolSize()).isEqualTo(1);
        assertThat(pool.getLargestPoolSize()).isEqualTo(3);
        assertThat(pool.getCompletedTaskCount()).isEqualTo(3);
    }

    @Test
    void coreTimeOutRetiresWorkersThatAreAlreadyWaiting() {
        Pool pool = pool(2, 2, UNBOUNDED);
        pool.setKeepAliveTime(1, MILLISECONDS);
        growIdleWorkers(pool, 2);
        pool.allowCoreThreadTimeOut(true);
        awaitPoolSize(pool, 0);
        occupyWorker(pool);
    }

    @Test
    void aSmallerCoreRetiresIdleWorkers() {
        Pool pool = pool(3, 3, UNBOUNDED);
        pool.setKeepAliveTime(1, MILLISECONDS);
        growIdleWorkers(pool, 3);
        pool.setCorePoolSize(1);
        awaitPoolSize(pool, 1);
    }

    @Test
    void aSmallerMaximumRetiresIdleWorkersWithoutWaitingForTheKeepAlive() {
        Pool pool = pool(1, 3, 0);
        growIdleWorkers(pool, 3);
        pool.setMaximumPoolSize(1);
        awaitPoolSize(pool, 1);
    }

    @Test
    void aLargerCoreStartsWorkersForQueuedTasks() {
        Pool pool = pool(1, 3, UNBOUNDED);
        occupyWorker(pool);
        List<Blocker> queued = List.of(new Blocker(), new Blocker());
        queued.forEach(pool::execute);
        pool.setCorePoolSize(3);
        queued.forEach(Blocker::awaitStarted);
        assertThat(pool.getPoolSize()).isEqualTo(3);
    }

    @Test
    void aTaskThatReconfiguresItsPoolDoesNotInterruptItself() throws Exception {
        Pool pool = pool(1, 1, UNBOUNDED);
        Future<Boolean> interrupted = pool.submit(() -> {
            pool.setCorePoolSize(0);
            pool.setKeepAliveTime(1, SECONDS);
            pool.allowCoreThreadTimeOut(true);
            pool.shutdown();
            return Thread.interrupted();
        });
        assertThat(interrupted.get()).isFalse();
    }

    @Test
    void theLastWorkerStaysWhileTheQueueHoldsATaskThatIsNotDue() {
        HeldBackQueue queue = new HeldBackQueue();
        Pool pool = pool(0, 1, queue);
        pool.setKeepAliveTime(1, MILLISECONDS);
        Probe probe = new Probe();
        pool.execute(probe);
        eventually("the worker times out repeatedly", () -> queue.refusals() > 3);
        queue.release();
        probe.awaitRun();
        assertThat(threads).hasSize(1);
    }
}
