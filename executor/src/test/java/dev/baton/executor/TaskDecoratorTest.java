package dev.baton.executor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.baton.executor.ThreadPoolExecutor.CallerRunsPolicy;
import dev.baton.executor.ThreadPoolExecutor.DiscardOldestPolicy;
import dev.baton.queues.LinkedBlockingQueue;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Future;
import java.util.concurrent.PriorityBlockingQueue;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.slf4j.MDC;

class TaskDecoratorTest extends FeatureScenario {
    private static final ThreadLocal<String> TENANT = new ThreadLocal<>();

    private final PoolBuilder withMdc = threads(1).taskDecorator(TaskDecorator.mdc());
    private final List<String> seen = new CopyOnWriteArrayList<>();

    @Test
    void aTaskSeesItsSubmittersContextAndLeavesNoneBehind() throws Exception {
        ThreadPoolExecutor pool = start(withMdc);
        MDC.put("user", "ann");
        Future<String> first = pool.submit(() -> {
            MDC.put("leak", "yes");
            return MDC.get("user");
        });
        MDC.clear();
        assertThat(first.get()).isEqualTo("ann");
        assertThat(pool.submit(MDC::getCopyOfContextMap).get()).isNullOrEmpty();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void oneTaskSubmittedSeveralTimesGetsEachContext(boolean usersQueue) {
        ThreadPoolExecutor pool = start(holdingThree(usersQueue).rejectionHandler(new DiscardOldestPolicy()));
        occupy(pool);
        Runnable task = () -> seen.add(MDC.get("user"));
        List.of("dropped", "a", "b", "c").forEach(user -> executeAs(user, pool, task));
        gate.countDown();
        pool.close();
        assertThat(seen).containsExactly("a", "b", "c");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aTaskClearedFromTheQueueDoesNotPassItsContextOn(boolean usersQueue) {
        ThreadPoolExecutor pool = start(holdingThree(usersQueue));
        occupy(pool);
        Runnable task = () -> seen.add(MDC.get("user"));
        executeAs("cleared", pool, task);
        pool.getQueue().clear();
        executeAs("current", pool, task);
        gate.countDown();
        pool.close();
        assertThat(seen).containsExactly("current");
    }

    @Test
    void aTaskTakenFromTheBuildersQueueTakesItsContextAlong() {
        ThreadPoolExecutor pool = start(withMdc);
        occupy(pool);
        Runnable task = () -> seen.add(MDC.get("user"));
        executeAs("removed", pool, task);
        executeAs("kept", pool, task);
        pool.execute(NOTHING);
        assertThat(pool.getQueue().poll()).isSameAs(task);
        gate.countDown();
        pool.close();
        assertThat(seen).containsExactly("kept");
    }

    @Test
    void callerRunsLeavesTheCallersContextIntact() {
        ThreadPoolExecutor pool = start(withMdc.queueCapacity(0).rejectionHandler(new CallerRunsPolicy()));
        occupy(pool);
        MDC.put("user", "ann");
        pool.execute(() -> {
            seen.add(MDC.get("user"));
            MDC.clear();
        });
        assertThat(seen).containsExactly("ann");
        assertThat(MDC.get("user")).isEqualTo("ann");
        MDC.clear();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void priorityOrderAndRemoveSeeTheUsersTask(boolean usersQueue) {
        ThreadPoolExecutor pool = start(
                usersQueue
                        ? withMdc.queue(new PriorityBlockingQueue<>())
                        : withMdc.priority(Comparator.comparingInt(Ranked::rank)));
        occupy(pool);
        List.of(3, 1, 4, 2).forEach(rank -> executeAs("user" + rank, pool, new Ranked(rank, seen)));
        assertThat(pool.remove(new Ranked(2, seen))).isTrue();
        gate.countDown();
        pool.close();
        assertThat(seen).containsExactly("1 user1", "3 user3", "4 user4");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void shutdownNowReturnsTheUsersTask(boolean usersQueue) {
        ThreadPoolExecutor pool = start(holdingThree(usersQueue));
        occupy(pool);
        pool.execute(NOTHING);
        assertThat(pool.shutdownNow()).containsExactly(NOTHING);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void removeAsksItsArgumentWhatIsEqual(boolean usersQueue) {
        ThreadPoolExecutor pool = start(holdingThree(usersQueue));
        occupy(pool);
        pool.execute(NOTHING);
        Runnable lookalike = new Runnable() {
            @Override
            public void run() {}

            @Override
            public boolean equals(Object other) {
                return other == NOTHING;
            }

            @Override
            public int hashCode() {
                return NOTHING.hashCode();
            }
        };
        assertThat(pool.remove(lookalike)).isTrue();
        assertThat(pool.getQueue()).isEmpty();
    }

    @Test
    void aDecoratorCanClearTheUsersThreadLocals() throws Exception {
        TaskDecorator clearing = task -> () -> {
            try {
                task.run();
            } finally {
                TENANT.remove();
            }
        };
        ThreadPoolExecutor pool =
                start(threads(1).taskDecorator(TaskDecorator.mdc().around(clearing)));
        pool.execute(() -> TENANT.set("left over"));
        assertThat(pool.submit(TENANT::get).get()).isNull();
    }

    @Test
    void aWrapperThatThrowsDoesNotLeaveTheFutureHanging() {
        ThreadPoolExecutor pool = start(threads(1).taskDecorator(task -> () -> {
            Thread.currentThread().setUncaughtExceptionHandler((thread, thrown) -> {});
            throw new IllegalStateException("wrapper");
        }));
        assertThatThrownBy(() -> pool.submit(NOTHING).get()).isInstanceOf(CancellationException.class);
    }

    @Test
    void aReusedTaskKeepsEachContextAfterTheUsersQueueIsCleared() {
        ThreadPoolExecutor pool = start(withMdc.queue(new java.util.concurrent.LinkedBlockingQueue<>()));
        occupy(pool);
        Runnable task = () -> seen.add(MDC.get("user"));
        executeAs("cleared", pool, task);
        pool.getQueue().clear();
        List<String> users =
                IntStream.range(0, 1_000).mapToObj(Integer::toString).toList();
        users.forEach(user -> executeAs(user, pool, task));
        gate.countDown();
        pool.close();
        assertThat(seen).isEqualTo(users);
    }

    @Test
    @SuppressWarnings("serial")
    void aQueueWhoseOfferBlocksDoesNotDeadlockThePool() {
        ThreadPoolExecutor pool = start(withMdc.queue(new LinkedBlockingQueue<>(1) {
            @Override
            public boolean offer(Runnable task) {
                try {
                    put(task);
                    return true;
                } catch (InterruptedException interrupt) {
                    throw new AssertionError(interrupt);
                }
            }
        }));
        IntStream.range(0, 1_000).forEach(user -> executeAs("user", pool, () -> seen.add(MDC.get("user"))));
        pool.close();
        assertThat(seen).hasSize(1_000).containsOnly("user");
    }

    @Test
    void aQueueWithAComparatorIsRefusedAndTheReplacementNamed() {
        withMdc.queue(new PriorityBlockingQueue<>(4, Comparator.comparing(Object::hashCode)));
        assertThatThrownBy(withMdc::build)
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContainingAll("priority(comparator)", "PriorityBlockingQueue");
    }

    private PoolBuilder holdingThree(boolean usersQueue) {
        return usersQueue ? withMdc.queue(new LinkedBlockingQueue<>(3)) : withMdc.queueCapacity(3);
    }

    private static void executeAs(String user, ThreadPoolExecutor pool, Runnable task) {
        MDC.put("user", user);
        pool.execute(task);
        MDC.clear();
    }

    private record Ranked(int rank, List<String> seen) implements Runnable, Comparable<Ranked> {
        @Override
        public int compareTo(Ranked other) {
            return Integer.compare(rank, other.rank);
        }

        @Override
        public void run() {
            seen.add(rank + " " + MDC.get("user"));
        }
    }
}
