package dev.baton.queues;

import static dev.baton.queues.Queues.blockedConsumers;
import static dev.baton.queues.Queues.results;
import static dev.baton.testing.Eventually.eventually;
import static java.util.concurrent.TimeUnit.DAYS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.baton.testing.Background;
import java.io.Serializable;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Delayed;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;

/** What delays add to {@link BlockingQueueContractTest}. */
@ParameterizedClass
@ValueSource(classes = {DelayQueue.class, java.util.concurrent.DelayQueue.class})
class DelayQueueContractTest {
    private final BlockingQueue<Timer> queue;

    @SuppressWarnings("unchecked")
    DelayQueueContractTest(Class<?> type) throws ReflectiveOperationException {
        queue = (BlockingQueue<Timer>) type.getConstructor().newInstance();
    }

    private record Timer(long deadline) implements Delayed {
        static Timer after(long delay, TimeUnit unit) {
            return new Timer(System.nanoTime() + unit.toNanos(delay));
        }

        @Override
        public long getDelay(TimeUnit unit) {
            return unit.convert(deadline - System.nanoTime(), NANOSECONDS);
        }

        @Override
        public int compareTo(Delayed other) {
            return Long.signum(deadline - ((Timer) other).deadline);
        }
    }

    @Test
    void anUnexpiredElementIsSeenButNotTaken() throws InterruptedException {
        Timer later = Timer.after(1, DAYS);
        queue.add(later);
        assertThat(queue.poll()).isNull();
        assertThat(queue.poll(1, MILLISECONDS)).isNull();
        assertThat(queue.drainTo(new ArrayList<>())).isZero();
        assertThatThrownBy(queue::remove).isInstanceOf(NoSuchElementException.class);
        assertThat(queue.peek()).isSameAs(later);
        assertThat(queue).containsExactly(later).isNotInstanceOf(Serializable.class);
        queue.clear();
        assertThat(queue).isEmpty();
    }

    @Test
    void drainToTakesOnlyTheExpiredInOrder() {
        List<Timer> timers = List.of(Timer.after(-1, DAYS), Timer.after(1, DAYS), Timer.after(-2, DAYS));
        queue.addAll(timers);
        List<Timer> drained = new ArrayList<>();
        assertThat(queue.drainTo(drained)).isEqualTo(2);
        assertThat(drained).containsExactly(timers.get(2), timers.get(0));
    }

    @Test
    void everyConsumerGetsAnElementAndNoneEarly() {
        List<Background<Long>> consumers = new ArrayList<>();
        for (int index = 0; index < 6; index++) {
            boolean timed = index % 2 == 0;
            consumers.add(Background.call(() -> (timed ? queue.poll(1, DAYS) : queue.take()).getDelay(NANOSECONDS))
                    .awaitBlocked());
        }
        List.of(9, 3, 3, 12, 0, 6).forEach(millis -> queue.add(Timer.after(millis, MILLISECONDS)));
        assertThat(results(consumers)).allMatch(delay -> delay <= 0);
    }

    @Test
    void anEarlierHeadCutsTheWaitShort() {
        queue.add(Timer.after(1, DAYS));
        List<Background<Timer>> consumers = blockedConsumers(queue, 2);
        List<Timer> sooner = List.of(Timer.after(2, MILLISECONDS), Timer.after(4, MILLISECONDS));
        queue.addAll(sooner);
        assertThat(results(consumers)).hasSameElementsAs(sooner);
    }

    @Test
    void oneConsumerWaitsForTheHeadAndAnotherTakesOverWhenItLeaves() {
        queue.add(Timer.after(1, DAYS));
        List<Background<Timer>> consumers = blockedConsumers(queue, 2);
        Thread leader = consumers.get(0).thread();
        Thread follower = consumers.get(1).thread();
        eventually(
                "only the first has a time limit",
                () -> leader.getState() == Thread.State.TIMED_WAITING && follower.getState() == Thread.State.WAITING);
        leader.interrupt();
        eventually("the second takes over", () -> follower.getState() == Thread.State.TIMED_WAITING);
        follower.interrupt();
        assertThat(consumers).allMatch(consumer -> consumer.failure() instanceof InterruptedException);
    }

    @Test
    void aWaitingConsumerDoesNotKeepARemovedHead() {
        queue.add(Timer.after(1, DAYS));
        WeakReference<Timer> head = new WeakReference<>(queue.peek());
        Background<Timer> consumer = Background.call(queue::take).awaitBlocked();
        queue.clear();
        eventually("the head is collected", () -> {
            System.gc();
            return head.get() == null;
        });
        queue.add(Timer.after(0, DAYS));
        assertThat(consumer.result()).isNotNull();
    }
}
