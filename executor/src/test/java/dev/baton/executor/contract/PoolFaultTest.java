package dev.baton.executor.contract;

import static dev.baton.testing.Eventually.eventually;
import static java.util.concurrent.TimeUnit.DAYS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.baton.testing.Background;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Thread factories, hooks and handlers that fail. Baton promises more here than the JDK, so only Baton is run. */
@ParameterizedClass
@EnumSource(value = Implementation.class, names = "JDK", mode = EnumSource.Mode.EXCLUDE)
class PoolFaultTest extends PoolFixture {
    /** The ways in which a pool can fail to get a thread. */
    enum Fault implements ThreadFactory {
        RETURNS_NULL,
        FACTORY_THROWS,
        START_THROWS;

        @Override
        public Thread newThread(Runnable worker) {
            return switch (this) {
                case RETURNS_NULL -> null;
                case FACTORY_THROWS -> throw new IllegalStateException("planned");
                case START_THROWS ->
                    new Thread(worker) {
                        @Override
                        public synchronized void start() {
                            throw new OutOfMemoryError("planned");
                        }
                    };
            };
        }

        Class<? extends Throwable> seenByExecute() {
            return switch (this) {
                case RETURNS_NULL -> RejectedExecutionException.class;
                case FACTORY_THROWS -> IllegalStateException.class;
                case START_THROWS -> OutOfMemoryError.class;
            };
        }
    }

    private final RuntimeException failure = new IllegalStateException("planned");

    PoolFaultTest(Implementation implementation) {
        super(implementation);
    }

    @Test
    void aWorkerThatRefusesInterruptsDoesNotStopShutdownNow() throws InterruptedException {
        Pool pool = pool(2, 2, UNBOUNDED);
        pool.setThreadFactory(worker -> new Thread(worker) {
            @Override
            public void interrupt() {
                throw new SecurityException("planned");
            }
        });
        Blocker stubborn = occupyWorker(pool);
        pool.setThreadFactory(this::newThread);
        Blocker willing = occupyWorker(pool);
        Probe queued = new Probe();
        pool.execute(queued);
        try {
            assertThat(pool.shutdownNow()).containsExactly(queued);
            eventually("the other worker is interrupted", willing::wasInterrupted);
        } finally {
            stubborn.release();
        }
        awaitTerminated(pool);
    }

    @ParameterizedTest
    @EnumSource
    void aTaskRefusedForWantOfACoreThreadNeverRuns(Fault fault) throws Exception {
        refusesThenRecovers(pool(1, 1, UNBOUNDED), fault);
    }

    @ParameterizedTest
    @EnumSource
    void aTaskQueuedBeforeItsThreadFailedIsTakenBack(Fault fault) throws Exception {
        refusesThenRecovers(pool(0, 1, UNBOUNDED), fault);
    }

    @ParameterizedTest
    @EnumSource
    void aTaskRefusedForWantOfAnExtraThreadNeverRuns(Fault fault) throws Exception {
        refusesThenRecovers(pool(0, 1, 0), fault);
    }

    private void refusesThenRecovers(Pool pool, Fault fault) throws InterruptedException {
        pool.setThreadFactory(fault);
        Probe refused = new Probe();
        assertThatThrownBy(() -> pool.execute(refused)).isInstanceOf(fault.seenByExecute());
        assertThat(pool.getPoolSize()).isZero();
        assertThat(pool.getTaskCount()).isZero();

        pool.setThreadFactory(this::newThread);
        occupyWorker(pool).release();
        shutDownAndAwait(pool);
        assertThat(refused.runners()).isEmpty();
        assertThat(pool.getCompletedTaskCount()).isEqualTo(1);
    }

    @Test
    void afterANullThreadTheTaskIsQueuedForAnExistingWorker() {
        Pool pool = pool(2, 2, UNBOUNDED);
        Blocker blocker = occupyWorker(pool);
        pool.setThreadFactory(Fault.RETURNS_NULL);
        Probe probe = new Probe();
        pool.execute(probe);
        assertThat(pool.getQueue()).containsExactly(probe);
        blocker.release();
        probe.awaitRun();
    }

    @ParameterizedTest
    @EnumSource
    void strandedTasksWaitForTheNextWorker(Fault fault) {
        Pool pool = pool(1, 1, UNBOUNDED);
        Probe stranded = strandTask(pool, fault);
        pool.setThreadFactory(this::newThread);
        pool.execute(new Probe());
        stranded.awaitRun();
        assertThat(pool.getPoolSize()).isEqualTo(1);
    }

    @ParameterizedTest
    @EnumSource
    void strandedTasksAreReturnedByShutdownNow(Fault fault) {
        Pool pool = pool(1, 1, UNBOUNDED);
        Probe stranded = strandTask(pool, fault);
        assertThat(pool.shutdownNow()).containsExactly(stranded);
        assertThat(pool.isTerminated()).isTrue();
    }

    @ParameterizedTest
    @CsvSource({"0, false", "1, false", "1, true"})
    void aTaskQueuedForAWorkerThatNeverStartsStillRuns(int core, boolean becauseOfShutdown) {
        Pool pool = pool(core, 1, UNBOUNDED);
        Probe queued = new Probe();
        pool.setThreadFactory(worker -> {
            // What other threads could do while this worker is counted but has no thread yet.
            pool.setThreadFactory(this::newThread);
            pool.execute(queued);
            if (!becauseOfShutdown) {
                return null;
            }
            pool.shutdown();
            return newThread(worker);
        });
        pool.usePolicy(Pool.Policy.DISCARD);
        pool.execute(new Probe());
        queued.awaitRun();
    }

    @Test
    void shutdownBringsAWorkerForStrandedTasks() throws Exception {
        Pool pool = pool(1, 1, UNBOUNDED);
        Probe stranded = strandTask(pool, Fault.RETURNS_NULL);
        pool.setThreadFactory(this::newThread);
        shutDownAndAwait(pool);
        assertThat(stranded.runners()).hasSize(1);
    }

    /** Kills the only worker, with a task in the queue, while no replacement can be made. */
    private Probe strandTask(Pool pool, Fault fault) {
        Blocker blocker = occupyWorker(pool);
        pool.execute(() -> {
            throw failure;
        });
        Probe stranded = new Probe();
        pool.execute(stranded);
        pool.setThreadFactory(fault);
        blocker.release();
        eventually("the worker dies", () -> !threads.get(0).isAlive());
        assertThat(pool.getPoolSize()).isZero();
        assertThat(pool.getQueue()).containsExactly(stranded);
        return stranded;
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aHookThatThrowsCostsOneThreadAndNothingElse(boolean before) throws Exception {
        Pool pool = pool(1, 1, UNBOUNDED);
        Probe victim = new Probe();
        AtomicInteger afterVictim = new AtomicInteger();
        pool.useHooks(new Pool.Hooks() {
            @Override
            public void beforeExecute(Thread thread, Runnable task) {
                if (before && task.equals(victim)) {
                    throw failure;
                }
            }

            @Override
            public void afterExecute(Runnable task, Throwable thrown) {
                if (task.equals(victim)) {
                    afterVictim.incrementAndGet();
                    throw failure;
                }
            }
        });
        pool.execute(victim);
        eventually("the worker dies", () -> !uncaught.isEmpty());
        occupyWorker(pool).release();
        assertThat(pool.getPoolSize()).isEqualTo(1);
        shutDownAndAwait(pool);
        assertThat(uncaught).containsExactly(failure);
        assertThat(victim.runners()).hasSize(before ? 0 : 1);
        assertThat(afterVictim).hasValue(before ? 0 : 1);
        assertThat(pool.getActiveCount()).isZero();
        assertThat(pool.getCompletedTaskCount()).isEqualTo(2);
    }

    @Test
    void thePoolTerminatesThoughTerminatedThrows() {
        Pool pool = pool(1, 1, 1);
        pool.useHooks(new Pool.Hooks() {
            @Override
            public void terminated() {
                throw failure;
            }
        });
        Background<Boolean> waiter =
                Background.call(() -> pool.awaitTermination(1, DAYS)).awaitBlocked();
        assertThatThrownBy(pool::shutdown).isSameAs(failure);
        assertThat(waiter.result()).isTrue();
    }

    @Test
    void aHandlerThatThrowsLeavesTheCountsRight() throws Exception {
        Pool pool = pool(1, 1, 1);
        pool.useHandler((task, source) -> {
            throw failure;
        });
        Blocker blocker = occupyWorker(pool);
        pool.execute(new Probe());
        Probe refused = new Probe();
        assertThatThrownBy(() -> pool.execute(refused)).isSameAs(failure);
        assertThat(pool.getTaskCount()).isEqualTo(2);
        assertThat(pool.getPoolSize()).isEqualTo(1);
        blocker.release();
        shutDownAndAwait(pool);
        assertThat(refused.runners()).isEmpty();
        assertThat(pool.getCompletedTaskCount()).isEqualTo(2);
    }
}
