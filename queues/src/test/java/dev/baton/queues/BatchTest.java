package dev.baton.queues;

import static dev.baton.queues.Queues.blockedConsumers;
import static dev.baton.queues.Queues.blockedProducers;
import static dev.baton.queues.Queues.drainTo;
import static dev.baton.queues.Queues.putAll;
import static dev.baton.queues.Queues.range;
import static dev.baton.queues.Queues.results;
import static java.util.concurrent.TimeUnit.DAYS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatNullPointerException;

import dev.baton.testing.Background;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;

/** The operations that pass many elements under one hold of a lock. */
@ParameterizedClass
@MethodSource(QueueKind.OUR_BUFFERED)
class BatchTest {
    private final QueueKind kind;
    private final BlockingQueue<Integer> queue;
    private final List<Integer> drained = new ArrayList<>();

    BatchTest(QueueKind kind) {
        this.kind = kind;
        queue = kind.create(4);
    }

    @Test
    void badArgumentsChangeNothing() {
        queue.add(1);
        assertThatNullPointerException().isThrownBy(() -> putAll(queue, null));
        assertThatNullPointerException().isThrownBy(() -> putAll(queue, Arrays.asList(2, null)));
        assertThatIllegalArgumentException().isThrownBy(() -> putAll(queue, queue));
        assertThatNullPointerException().isThrownBy(() -> drainTo(queue, null, 1, 1, DAYS));
        assertThatNullPointerException().isThrownBy(() -> drainTo(queue, drained, 1, 1, null));
        assertThatIllegalArgumentException().isThrownBy(() -> drainTo(queue, queue, 1, 1, DAYS));
        assertThat(queue).containsExactly(1);
    }

    @Test
    void addAllKeepsWhatCameBeforeItsFailure() {
        assertThat(queue.addAll(List.of())).isFalse();
        assertThatNullPointerException().isThrownBy(() -> queue.addAll(Arrays.asList(0, null, 9)));
        assertThat(queue.addAll(List.of(1, 2))).isTrue();
        assertThatIllegalStateException().isThrownBy(() -> queue.addAll(List.of(3, 4)));
        assertThat(queue).containsExactly(0, 1, 2, 3);
    }

    @Test
    void emptyBatchesDoNotWait() throws InterruptedException {
        assertThat(drainTo(queue, drained, 0, 1, DAYS)).isZero();
        BlockingQueue<Integer> full = kind.full(1);
        putAll(full, List.of());
        assertThat(full).containsExactly(0);
    }

    @Test
    void drainToTakesWhatIsThereUpToItsLimit() throws InterruptedException {
        putAll(queue, range(0, 4));
        assertThat(drainTo(queue, drained, 3, 1, DAYS)).isEqualTo(3);
        assertThat(drainTo(queue, drained, 3, 1, DAYS)).isOne();
        assertThat(drained).isEqualTo(range(0, 4));
    }

    @Test
    void drainToWaitsForTheFirstElementOnly() {
        Background<Integer> consumer =
                Background.call(() -> drainTo(queue, drained, 3, 1, DAYS)).awaitBlocked();
        queue.add(7);
        assertThat(consumer.result()).isOne();
        assertThat(drained).containsExactly(7);
    }

    @Test
    void drainToTimesOutNoEarlierThanAsked() throws InterruptedException {
        long start = System.nanoTime();
        assertThat(drainTo(queue, drained, 3, 5, MILLISECONDS)).isZero();
        assertThat(System.nanoTime() - start).isGreaterThanOrEqualTo(MILLISECONDS.toNanos(5));
    }

    @Test
    void drainToIsInterruptible() {
        Background<Integer> consumer = Background.call(() -> drainTo(queue, drained, 3, 1, DAYS));
        consumer.awaitBlocked().thread().interrupt();
        assertThat(consumer.failure()).isInstanceOf(InterruptedException.class);
    }

    @Test
    void drainToWakesEveryProducerThatFits() throws InterruptedException {
        putAll(queue, range(0, 4));
        List<Background<Void>> producers = blockedProducers(queue, range(4, 7));
        assertThat(drainTo(queue, drained, 3, 1, DAYS)).isEqualTo(3);
        producers.forEach(Background::result);
        assertThat(queue).containsExactlyInAnyOrder(3, 4, 5, 6);
    }

    @Test
    void drainToPassesTheWakeUpOnWhenItLeavesElements() throws InterruptedException {
        List<Background<Integer>> consumers = range(0, 3).stream()
                .map(index -> Background.call(() -> drainTo(queue, new ArrayList<>(), 1, 1, DAYS))
                        .awaitBlocked())
                .toList();
        putAll(queue, range(0, 3));
        assertThat(results(consumers)).containsExactly(1, 1, 1);
    }

    @Test
    void drainToPassesTheWakeUpOnWhenItsTargetThrows() {
        Background<Integer> failing =
                Background.call(() -> drainTo(queue, List.of(), 1, 1, DAYS)).awaitBlocked();
        Background<Integer> next = Background.call(queue::take).awaitBlocked();
        queue.add(7);
        assertThat(next.result()).isEqualTo(7);
        failing.thread().interrupt();
        assertThat(failing.failure()).isInstanceOfAny(UnsupportedOperationException.class, InterruptedException.class);
    }

    @Test
    void putAllWakesAConsumerForEachElement() throws InterruptedException {
        List<Background<Integer>> consumers = blockedConsumers(queue, 4);
        putAll(queue, range(0, 4));
        assertThat(results(consumers)).containsExactlyInAnyOrder(0, 1, 2, 3);
    }

    @Test
    void putAllLargerThanTheCapacityWakesConsumersBeforeItWaits() throws InterruptedException {
        Background<List<Integer>> consumer =
                Background.call(() -> Queues.take(queue, 500)).awaitBlocked();
        putAll(queue, range(0, 500));
        assertThat(consumer.result()).isEqualTo(range(0, 500));
    }

    @Test
    void putAllPassesTheWakeUpOnWhenItLeavesRoom() throws InterruptedException {
        putAll(queue, range(0, 4));
        List<Background<Void>> producers = Stream.of(List.of(4, 5), List.of(6), List.of(7))
                .map(batch -> Background.run(() -> putAll(queue, batch)).awaitBlocked())
                .toList();
        queue.clear();
        producers.forEach(Background::result);
        assertThat(queue).containsExactlyInAnyOrder(4, 5, 6, 7);
    }

    @Test
    void anInterruptedPutAllLeavesTheElementsThatFitted() {
        Background<Void> producer = Background.run(() -> putAll(queue, range(0, 6)));
        producer.awaitBlocked().thread().interrupt();
        assertThat(producer.failure()).isInstanceOf(InterruptedException.class);
        assertThat(queue).containsExactly(0, 1, 2, 3);
    }

    @Test
    void batchesThatFitAreNotInterleaved() {
        BlockingQueue<Integer> roomy = kind.create(4_000);
        results(range(0, 4).stream()
                .map(producer -> Background.run(() -> {
                    for (int batch = 0; batch < 100; batch++) {
                        putAll(roomy, range(0, 10));
                    }
                }))
                .toList());
        assertThat(List.copyOf(roomy))
                .isEqualTo(range(0, 4_000).stream().map(index -> index % 10).toList());
    }
}
