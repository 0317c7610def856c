package dev.baton.executor;

import static dev.baton.testing.Eventually.eventually;
import static java.util.Comparator.comparing;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.baton.queues.ArrayBlockingQueue;
import dev.baton.queues.LinkedBlockingQueue;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.PriorityBlockingQueue;
import java.util.concurrent.RejectedExecutionException;
import javax.management.JMException;
import javax.management.JMX;
import javax.management.MBeanParameterInfo;
import javax.management.MBeanServer;
import javax.management.ObjectName;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ManagementTest {
    private final MBeanServer server = ManagementFactory.getPlatformMBeanServer();
    private final CompletableFuture<Void> gate = new CompletableFuture<>();
    private final List<ThreadPoolExecutor> pools = new ArrayList<>();
    private final ThreadPoolExecutor pool = newPool("managed", new LinkedBlockingQueue<>(2));

    @AfterEach
    void closePools() {
        gate.complete(null);
        pools.forEach(ThreadPoolExecutor::close);
    }

    @Test
    void isRegisteredFromTheCallUntilTermination() throws Exception {
        assertThat(server.isRegistered(nameOf(pool))).isFalse();
        PoolMXBean bean = register(pool);
        pool.registerMBean();
        pool.execute(gate::join);
        assertThat(bean.isShutdown()).isFalse();

        pool.shutdown();
        assertThat(bean.isShutdown()).isTrue();

        gate.complete(null);
        assertThat(pool.awaitTermination(20, SECONDS)).isTrue();
        assertThat(server.isRegistered(nameOf(pool))).isFalse();
        assertThatIllegalStateException().isThrownBy(pool::registerMBean);
        assertThat(server.isRegistered(nameOf(pool))).isFalse();
    }

    @Test
    void isUnregisteredEvenIfTheTerminatedHookThrows() throws Exception {
        ThreadPoolExecutor failing = new ThreadPoolExecutor(1, 1, 0, SECONDS, new LinkedBlockingQueue<>()) {
            @Override
            protected void terminated() {
                throw new ArithmeticException();
            }
        };
        failing.registerMBean();

        assertThatThrownBy(failing::shutdown).isInstanceOf(ArithmeticException.class);
        assertThat(server.isRegistered(nameOf(failing))).isFalse();
    }

    @Test
    void showsTheStatsLive() throws Exception {
        PoolMXBean bean = register(pool);
        for (int failures = 0; failures < 2; failures++) {
            Future<?> failing = pool.submit(() -> Integer.parseInt("not a number"));
            assertThatThrownBy(failing::get).isInstanceOf(ExecutionException.class);
        }
        CompletableFuture<Void> started = new CompletableFuture<>();
        pool.execute(() -> {
            started.complete(null);
            gate.join();
        });
        started.join();
        pool.execute(() -> {});
        Future<?> doomed = pool.submit(() -> {});
        for (int rejections = 0; rejections < 3; rejections++) {
            assertThatThrownBy(() -> pool.execute(() -> {})).isInstanceOf(RejectedExecutionException.class);
        }
        assertThat(bean.getQueueDepth()).isEqualTo(2);
        assertThat(bean.getActiveCount()).isEqualTo(1);
        assertThat(bean.getPoolSize()).isEqualTo(1);

        doomed.cancel(false);
        gate.complete(null);
        eventually(
                "the pool is idle",
                () -> bean.getCancelledCount() == 1 && bean.getQueueDepth() == 0 && bean.getActiveCount() == 0);

        assertThat(bean.getFailedCount()).isEqualTo(2);
        assertThat(bean.getRejectedCount()).isEqualTo(3);
        assertThat(bean.getSubmittedCount()).isPositive().isEqualTo(pool.stats().submitted());
        assertThat(bean.getCompletedCount()).isPositive().isEqualTo(pool.stats().completed());
    }

    @Test
    void resizesTheRunningPool() throws Exception {
        PoolMXBean bean = register(pool);
        for (int tasks = 0; tasks < 3; tasks++) {
            pool.execute(gate::join);
        }

        bean.resize(3, 4);
        eventually("the queued tasks run", () -> bean.getActiveCount() == 3);
        assertThatIllegalArgumentException().isThrownBy(() -> bean.resize(5, 2));
        assertThat(bean.getCorePoolSize()).isEqualTo(3);
        assertThat(bean.getMaximumPoolSize()).isEqualTo(4);

        bean.setCorePoolSize(1);
        bean.setMaximumPoolSize(1);
        gate.complete(null);
        eventually("the surplus workers retire", () -> bean.getPoolSize() == 1);
        assertThat(bean.getLargestPoolSize()).isEqualTo(3);
        assertThat(server.getMBeanInfo(nameOf(pool)).getOperations())
                .flatExtracting(operation -> List.of(operation.getSignature()))
                .extracting(MBeanParameterInfo::getName)
                .containsExactly("corePoolSize", "maximumPoolSize");
    }

    @Test
    void showsWhatAStuckPoolIsDoing() throws Exception {
        PoolMXBean bean = register(pool);
        assertThat(bean.getOldestTaskAgeMillis()).isZero();
        pool.execute(Labelled.of("import", (Runnable) gate::join));
        pool.execute(() -> {});
        pool.execute(() -> {});
        eventually("the task blocks", () -> gate.getNumberOfDependents() == 1);
        eventually("the task ages", () -> bean.getOldestTaskAgeMillis() >= 20);
        assertThat(bean.getRunningTasks())
                .extracting(task -> task.getName() + " on " + task.getThreadName())
                .containsExactly("import on managed-1");
        assertThat(bean.runningTaskStacks()).contains("import", "CompletableFuture.join");
        gate.complete(null);
        eventually("the queue empties", () -> bean.getQueueDepth() == 0);
        assertThat(bean.getPeakQueueDepth()).isEqualTo(2);
        bean.setKeepAliveMillis(1_500);
        assertThat(bean.getKeepAliveMillis()).isEqualTo(1_500);
        assertThatIllegalStateException().isThrownBy(() -> pool.setName("other"));
    }

    @Test
    void resizesTheLinkedQueueWithoutDroppingTasks() throws Exception {
        PoolMXBean bean = register(pool);
        bean.setQueueCapacity(4);
        for (int tasks = 0; tasks < 5; tasks++) {
            pool.execute(gate::join);
        }
        assertThatThrownBy(() -> pool.execute(() -> {})).isInstanceOf(RejectedExecutionException.class);

        bean.setQueueCapacity(1);
        assertThatIllegalArgumentException().isThrownBy(() -> bean.setQueueCapacity(0));

        assertThat(bean.getQueueCapacity()).isEqualTo(1);
        assertThat(bean.getQueueDepth()).isEqualTo(4);
    }

    @Test
    void readsButDoesNotResizeOtherQueues() throws Exception {
        PoolMXBean array = register(newPool("array", new ArrayBlockingQueue<>(3)));
        ThreadPoolExecutor priority = newPool("priority", new PriorityBlockingQueue<>(1, comparing(Object::hashCode)));
        priority.execute(gate::join);
        priority.execute(gate::join);

        assertThatThrownBy(() -> array.setQueueCapacity(9))
                .isInstanceOf(UnsupportedOperationException.class)
                .hasMessageContainingAll("9", "ArrayBlockingQueue");
        assertThat(array.getQueueCapacity()).isEqualTo(3);
        assertThat(register(priority).getQueueCapacity()).isEqualTo(Integer.MAX_VALUE);
    }

    @ParameterizedTest
    @ValueSource(strings = {"a,type=b", "*", "why?", "\"quoted\"", "a:b\\c\nd", "bâton 100%"})
    void aNameStaysText(String name) throws Exception {
        assertThat(register(newPool(name, new LinkedBlockingQueue<>())).getName())
                .isEqualTo(name);
    }

    @Test
    void aTakenNameIsRefusedAndStaysWithItsOwner() throws Exception {
        PoolMXBean bean = register(pool);
        ThreadPoolExecutor namesake = newPool("managed", new LinkedBlockingQueue<>(9));

        assertThatIllegalStateException().isThrownBy(namesake::registerMBean).withMessageContaining("managed");
        namesake.close();

        assertThat(bean.getQueueCapacity()).isEqualTo(2);
    }

    @Test
    void terminationLeavesASuccessorsBeanAlone() throws Exception {
        pool.registerMBean();
        server.unregisterMBean(nameOf(pool));
        PoolMXBean successor = register(newPool("managed", new LinkedBlockingQueue<>(9)));

        pool.close();

        assertThat(successor.getQueueCapacity()).isEqualTo(9);
    }

    private ThreadPoolExecutor newPool(String name, BlockingQueue<Runnable> queue) {
        ThreadPoolExecutor created = ThreadPoolExecutor.builder()
                .name(name)
                .corePoolSize(1)
                .maximumPoolSize(1)
                .queue(queue)
                .build();
        pools.add(created);
        return created;
    }

    private PoolMXBean register(ThreadPoolExecutor managed) throws JMException {
        managed.registerMBean();
        return JMX.newMXBeanProxy(server, nameOf(managed), PoolMXBean.class);
    }

    private static ObjectName nameOf(ThreadPoolExecutor managed) throws JMException {
        return new ObjectName("dev.baton:type=ThreadPoolExecutor,name=" + ObjectName.quote(managed.getName()));
    }
}
