package dev.baton.executor;

import static dev.baton.testing.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.queues.LinkedBlockingQueue;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;

class EagerGrowthTest extends FeatureScenario {
    private final PoolBuilder oneToFour = threads(4).corePoolSize(1).growBeforeQueueing();

    @Test
    void fourOfFiveBlockingTasksRunAndOneWaits() {
        for (int round = 0; round < 200; round++) {
            ThreadPoolExecutor pool = start(oneToFour.queueCapacity(round % 4 < 2 ? 1 : 10));
            if (round % 2 == 0) {
                pool.prestartCoreThread();
            }
            for (int task = 0; task < 5; task++) {
                pool.execute(this::waitAtGate);
            }
            eventually("four run", () -> pool.getActiveCount() == 4);
            assertThat(pool.getPoolSize()).isEqualTo(4);
            assertThat(pool.getQueue()).hasSize(1);
            pool.shutdownNow();
        }
    }

    @Test
    void anIdleWorkerComesBeforeANewOne() throws Exception {
        ThreadPoolExecutor pool = start(oneToFour);
        for (int round = 0; round < 50; round++) {
            Thread worker = pool.submit(Thread::currentThread).get();
            eventually("it is idle", () -> pool.getActiveCount() == 0 && worker.getState() == Thread.State.WAITING);
        }
        assertThat(pool.getLargestPoolSize()).isEqualTo(1);
    }

    @Test
    void aTrickleLetsTheSurplusRetire() {
        ThreadPoolExecutor pool = start(oneToFour.keepAlive(Duration.ofMillis(200)));
        for (int task = 0; task < 4; task++) {
            occupy(pool);
        }
        assertShrinksUnderATrickle(pool);
    }

    @Test
    void alsoInAPoolMadeByAConstructor() {
        ThreadPoolExecutor pool =
                manage(new ThreadPoolExecutor(1, 8, 200, TimeUnit.MILLISECONDS, new LinkedBlockingQueue<>(1)));
        for (int task = 0; task < 9; task++) {
            pool.execute(this::waitAtGate);
        }
        assertThat(pool.getPoolSize()).isEqualTo(8);
        pool.setRejectedExecutionHandler(new ThreadPoolExecutor.DiscardPolicy());
        assertShrinksUnderATrickle(pool);
    }

    /** Few enough tasks that no worker backs off, after which it would line up at the back. */
    @Test
    void aTaskGoesToTheWorkerThatWentIdleLast() throws Exception {
        ThreadPoolExecutor pool =
                manage(new ThreadPoolExecutor(3, 3, 0, TimeUnit.SECONDS, new LinkedBlockingQueue<>()));
        List<Thread> workers = new ArrayList<>();
        for (int task = 0; task < 6; task++) {
            Thread worker = pool.submit(Thread::currentThread).get();
            eventually("it is idle", () -> pool.getActiveCount() == 0 && worker.getState() == Thread.State.WAITING);
            workers.add(worker);
        }
        assertThat(workers.subList(3, 6)).containsOnly(workers.get(2));
    }

    private void assertShrinksUnderATrickle(ThreadPoolExecutor pool) {
        gate.countDown();
        eventually("the pool shrinks under a trickle", () -> {
            pool.execute(NOTHING);
            LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(5));
            return pool.getPoolSize() == 1;
        });
    }

    @Test
    void raisingTheMaximumStartsQueuedTasks() {
        ThreadPoolExecutor pool = start(threads(1).growBeforeQueueing());
        for (int task = 0; task < 3; task++) {
            pool.execute(this::waitAtGate);
        }
        pool.resize(1, 3);
        eventually("all three run", () -> pool.getActiveCount() == 3);
    }
}
