package dev.baton.executor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.baton.queues.LinkedBlockingQueue;
import dev.baton.testing.Background;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class PriorityTest extends FeatureScenario {
    private final List<String> order = new CopyOnWriteArrayList<>();
    private final PoolBuilder byRank = threads(1).priority(Comparator.comparingInt(Ranked::rank));

    private record Ranked(int rank, String name, List<String> order) implements Runnable, Callable<String> {
        @Override
        public void run() {
            order.add(name);
        }

        @Override
        public String call() {
            run();
            return name;
        }
    }

    @Test
    void theComparatorSeesTheUsersTasksHoweverTheyCome() throws Exception {
        ThreadPoolExecutor pool = occupied(byRank);
        pool.execute(task(4, "execute"));
        Future<?> runnable = pool.submit((Runnable) task(3, "runnable"));
        Future<?> callable = pool.submit((Callable<String>) task(2, "callable"));
        Background<String> any =
                Background.call(() -> pool.invokeAny(List.of(task(1, "any")))).awaitBlocked();
        gate.countDown();
        assertThat(any.result()).isEqualTo("any");
        pool.close();
        assertThat(order).containsExactly("any", "callable", "runnable", "execute");
        assertThat(List.of(runnable, callable)).allMatch(Future::isDone);
    }

    @Test
    void equalTasksStartInTheOrderTheyCame() {
        ThreadPoolExecutor pool = occupied(byRank);
        IntStream.range(0, 500).forEach(index -> pool.execute(task(index % 2, "" + index)));
        gate.countDown();
        pool.close();
        assertThat(order)
                .isEqualTo(IntStream.range(0, 500)
                        .mapToObj(index -> "" + (index % 250 * 2 + index / 250))
                        .toList());
    }

    @Test
    void theCapacityHoldsAndCancelledTasksGiveUpTheirRoom() {
        ThreadPoolExecutor pool = occupied(byRank.queueCapacity(2));
        Runnable kept = task(2, "kept");
        pool.execute(kept);
        Future<?> cancelled = pool.submit((Runnable) task(1, "cancelled"));
        Runnable next = task(3, "next");
        assertThatThrownBy(() -> pool.execute(next)).isInstanceOf(RejectedExecutionException.class);
        cancelled.cancel(false);
        pool.execute(next);
        assertThat(pool.shutdownNow()).containsExactly(kept, next);
    }

    @Test
    void aTaskOfAnotherTypeFailsItsSubmitterAlone() {
        ThreadPoolExecutor pool = occupied(byRank);
        assertThatThrownBy(() -> pool.execute(NOTHING)).isInstanceOf(ClassCastException.class);
        pool.execute(task(1, "ranked"));
        assertThatThrownBy(() -> pool.execute(NOTHING)).isInstanceOf(ClassCastException.class);
        gate.countDown();
        pool.close();
        assertThat(order).containsExactly("ranked");
    }

    @Test
    void itNeedsAQueueOfTheBuildersMaking() {
        assertThatThrownBy(byRank.queueCapacity(0)::build).hasMessageContainingAll("queueCapacity", "0");
        assertThatThrownBy(byRank.queue(new LinkedBlockingQueue<>())::build)
                .hasMessageContainingAll("priority", "LinkedBlockingQueue");
    }

    private ThreadPoolExecutor occupied(PoolBuilder builder) {
        ThreadPoolExecutor pool = start(builder);
        occupy(pool);
        return pool;
    }

    private Ranked task(int rank, String name) {
        return new Ranked(rank, name, order);
    }
}
