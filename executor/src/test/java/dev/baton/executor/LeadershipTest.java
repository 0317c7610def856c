package dev.baton.executor;

import static dev.baton.testing.Eventually.eventually;
import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.Future;
import java.util.concurrent.RunnableScheduledFuture;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A scheduled pool wakes a follower whenever a timer needs a leader. Otherwise only workers that may time out do. */
class LeadershipTest extends FeatureScenario {
    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void tasksThatComeOneAtATimeWakeNoFollower(boolean ordersByTasks) throws Exception {
        ScheduledThreadPoolExecutor pool = sleepingPool(ordersByTasks);
        Set<Thread> used = new HashSet<>();
        for (int task = 0; task < 10; task++) {
            used.add(pool.submit(Thread::currentThread).get());
            awaitSleep(pool);
        }
        assertThat(used).hasSize(1);
    }

    /** The task blocks, since a leader that is soon back may retake its post before the woken follower runs. */
    @Test
    void aFollowerThatMayTimeOutTakesOverThoughNoTimerIsLeft() throws Exception {
        ScheduledThreadPoolExecutor pool = new ScheduledThreadPoolExecutor(3);
        manage(pool).setKeepAliveTime(1, HOURS);
        pool.allowCoreThreadTimeOut(true);
        pool.prestartAllCoreThreads();
        awaitSleep(pool);
        occupy(pool);
        eventually("a follower leads", () -> blockers(pool).contains("TimerBacklog"));
    }

    @ParameterizedTest
    @CsvSource({"false, 0", "false, 1", "true, 0", "true, 1"})
    void aTimerSetWhileThePostIsVacantGetsALeader(boolean ordersByTasks, long delay) throws Exception {
        ScheduledThreadPoolExecutor pool = sleepingPool(ordersByTasks);
        occupy(pool);
        assertThat(pool.schedule(() -> 1, delay, MILLISECONDS).get()).isOne();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void soDoesOneThatTheLeaderLeavesBehind(boolean ordersByTasks) throws Exception {
        ScheduledThreadPoolExecutor pool = sleepingPool(ordersByTasks);
        Future<Integer> later = pool.schedule(() -> 1, 50, MILLISECONDS);
        occupy(pool);
        assertThat(later.get()).isOne();
    }

    private ScheduledThreadPoolExecutor sleepingPool(boolean ordersByTasks) {
        ScheduledThreadPoolExecutor pool = !ordersByTasks
                ? new ScheduledThreadPoolExecutor(3)
                : new ScheduledThreadPoolExecutor(3) {
                    @Override
                    protected <V> RunnableScheduledFuture<V> decorateTask(
                            Callable<V> callable, RunnableScheduledFuture<V> task) {
                        return task;
                    }
                };
        manage(pool).prestartAllCoreThreads();
        awaitSleep(pool);
        return pool;
    }

    private static void awaitSleep(ThreadPoolExecutor pool) {
        eventually(
                "one leader and two followers sleep",
                () -> blockers(pool).equals(List.of("Leadership", "Leadership", "TimerBacklog")));
    }

    private static List<String> blockers(ThreadPoolExecutor pool) {
        return pool.workers().threads().stream()
                .map(LockSupport::getBlocker)
                .map(blocker -> blocker == null ? "" : blocker.getClass().getSimpleName())
                .sorted()
                .toList();
    }
}
