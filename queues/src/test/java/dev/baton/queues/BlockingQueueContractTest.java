package dev.baton.queues;

import static dev.baton.queues.Queues.blockedConsumers;
import static dev.baton.queues.Queues.blockedProducers;
import static dev.baton.queues.Queues.range;
import static dev.baton.queues.Queues.results;
import static dev.baton.testing.Eventually.eventually;
import static java.util.concurrent.TimeUnit.DAYS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatNullPointerException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.baton.testing.Background;
import java.util.ArrayList;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.Random;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Callable;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What every {@link BlockingQueue} promises, with or without a buffer or a bound. */
@ParameterizedClass
@EnumSource(QueueKind.class)
class BlockingQueueContractTest {
    private final QueueKind kind;
    private final BlockingQueue<Integer> empty;
    private final BlockingQueue<Integer> full;

    BlockingQueueContractTest(QueueKind kind) {
        this.kind = kind;
        empty = kind.create(2);
        full = kind.full(2);
    }

    private void assumeBounded() {
        assumeTrue(kind.isBounded(), "an unbounded queue is never full");
    }

    /** Returns the calls that wait in this kind of queue. */
    private List<Background.Action> waits(Background.Action forElement, Background.Action forRoom) {
        return kind.isBounded() ? List.of(forElement, forRoom) : List.of(forElement);
    }

    @Test
    void nullIsRejectedAndNeverFound() {
        for (BlockingQueue<Integer> queue : List.of(empty, full)) {
            assertThatNullPointerException().isThrownBy(() -> queue.add(null));
            assertThatNullPointerException().isThrownBy(() -> queue.offer(null));
            assertThatNullPointerException().isThrownBy(() -> queue.offer(null, 1, DAYS));
            assertThatNullPointerException().isThrownBy(() -> queue.put(null));
            assertThatNullPointerException().isThrownBy(() -> queue.addAll(null));
            assertThatNullPointerException().isThrownBy(() -> queue.drainTo(null));
            assertThatNullPointerException().isThrownBy(() -> queue.drainTo(null, 0));
            assertThatNullPointerException().isThrownBy(() -> queue.poll(1, null));
            assertThatNullPointerException().isThrownBy(() -> queue.toArray((Object[]) null));
            assertThatNullPointerException().isThrownBy(() -> queue.forEach(null));
            assertThatNullPointerException().isThrownBy(() -> queue.removeIf(null));
            assertThat(queue.contains(null)).isFalse();
            assertThat(queue.remove(null)).isFalse();
        }
        assertThat(empty).isEmpty();
        assertThat(full).containsExactlyElementsOf(kind.full(2));
    }

    @Test
    @SuppressWarnings("ModifyingCollectionWithItself")
    void aQueueIsNotItsOwnSourceOrTarget() {
        assertThatIllegalArgumentException().isThrownBy(() -> full.addAll(full));
        assertThatIllegalArgumentException().isThrownBy(() -> full.drainTo(full));
        assertThatIllegalArgumentException().isThrownBy(() -> full.drainTo(full, 0));
    }

    @Test
    void anEmptyQueueGivesNothing() {
        assertThat(empty.poll()).isNull();
        assertThat(empty.peek()).isNull();
        assertThat(empty.drainTo(new ArrayList<>())).isZero();
        assertThat(empty.toString()).isEqualTo("[]");
        assertThat(empty.toArray(new Integer[] {1, 2})).containsExactly(null, 2);
        assertThatThrownBy(empty::remove).isInstanceOf(NoSuchElementException.class);
        assertThatThrownBy(empty::element).isInstanceOf(NoSuchElementException.class);
        assertThatThrownBy(empty.iterator()::next).isInstanceOf(NoSuchElementException.class);
        assertThatIllegalStateException().isThrownBy(empty.iterator()::remove);
    }

    @Test
    void aFullQueueAcceptsNothing() {
        assumeBounded();
        assertThat(full.remainingCapacity()).isZero();
        assertThatNullPointerException().isThrownBy(() -> empty.offer(1, 1, null));
        assertThatNullPointerException().isThrownBy(() -> full.offer(1, 1, null));
        assertThat(full.offer(9)).isFalse();
        assertThatIllegalStateException().isThrownBy(() -> full.add(9));
        assertThat(full).doesNotContain(9);
    }

    @ParameterizedTest
    @ValueSource(longs = {Long.MIN_VALUE, -1, 0, 1, 5_000_000})
    void timedCallsFailNoEarlierThanAsked(long nanos) throws InterruptedException {
        long start = System.nanoTime();
        assertThat(empty.poll(nanos, NANOSECONDS)).isNull();
        assertThat(System.nanoTime() - start).isGreaterThanOrEqualTo(nanos);
        if (kind.isBounded()) {
            long middle = System.nanoTime();
            assertThat(full.offer(9, nanos, NANOSECONDS)).isFalse();
            assertThat(System.nanoTime() - middle).isGreaterThanOrEqualTo(nanos);
        }
        assertThat(full.poll()).isIn(0, null);
    }

    @Test
    void everyInsertionWakesEveryKindOfConsumer() throws Exception {
        List<Callable<Integer>> removals = List.of(empty::take, () -> empty.poll(Long.MAX_VALUE, DAYS));
        List<Background.Action> insertions = List.of(
                () -> empty.put(7),
                () -> empty.add(7),
                () -> empty.addAll(List.of(7)),
                () -> assertThat(empty.offer(7)).isTrue(),
                () -> assertThat(empty.offer(7, 0, DAYS)).isTrue());
        for (Callable<Integer> removal : removals) {
            for (Background.Action insertion : insertions) {
                Background<Integer> consumer = Background.call(removal).awaitBlocked();
                insertion.run();
                assertThat(consumer.result()).isEqualTo(7);
            }
        }
    }

    @Test
    void everyRemovalWakesEveryKindOfProducer() throws Exception {
        assumeBounded();
        List<Background.Action> insertions = List.of(
                () -> full.put(7),
                () -> assertThat(full.offer(7, Long.MAX_VALUE, DAYS)).isTrue());
        List<Callable<Integer>> removals = List.of(
                full::take,
                full::poll,
                full::remove,
                () -> full.poll(0, DAYS),
                () -> full.drainTo(new ArrayList<>(), 1));
        for (Background.Action insertion : insertions) {
            for (Callable<Integer> removal : removals) {
                Background<Void> producer = Background.run(insertion).awaitBlocked();
                assertThat(removal.call()).isNotNull();
                producer.result();
                assertThat(full.remainingCapacity()).isZero();
            }
        }
    }

    @Test
    void blockedThreadsShowAsWaitingOrTimedWaiting() {
        for (Background.Action call : waits(empty::take, () -> full.put(9))) {
            assertParksAs(Thread.State.WAITING, call);
        }
        for (Background.Action call : waits(() -> empty.poll(1, DAYS), () -> full.offer(9, 1, DAYS))) {
            assertParksAs(Thread.State.TIMED_WAITING, call);
        }
    }

    private static void assertParksAs(Thread.State state, Background.Action call) {
        Background<Void> blocked = Background.run(call);
        Thread thread = blocked.thread();
        eventually("it is " + state, () -> thread.getState() == state && LockSupport.getBlocker(thread) != null);
        thread.interrupt();
        assertThat(blocked.failure()).isInstanceOf(InterruptedException.class);
    }

    @Test
    void anInterruptBeforeOrDuringAWaitThrowsAndClearsTheStatus() {
        List<Background.Action> waits = new ArrayList<>(waits(empty::take, () -> full.put(9)));
        waits.addAll(waits(() -> empty.poll(1, DAYS), () -> full.offer(9, 1, DAYS)));
        for (Background.Action wait : waits) {
            Thread.currentThread().interrupt();
            assertInterrupted(wait);
            Background<Void> blocked = Background.run(() -> assertInterrupted(wait));
            blocked.awaitBlocked().thread().interrupt();
            blocked.result();
        }
        assertThat(full).doesNotContain(9);
        assertThat(full.poll()).isIn(0, null);
    }

    @Test
    void aZeroTimeOutStillNoticesAnInterrupt() {
        for (Background.Action wait : waits(() -> empty.poll(0, DAYS), () -> full.offer(9, 0, DAYS))) {
            Thread.currentThread().interrupt();
            assertInterrupted(wait);
        }
    }

    private static void assertInterrupted(Background.Action wait) {
        assertThatThrownBy(wait::run).isInstanceOf(InterruptedException.class);
        assertThat(Thread.interrupted()).isFalse();
    }

    @Test
    void callsThatCannotBlockKeepTheInterruptStatus() {
        Thread.currentThread().interrupt();
        assertThat(empty.poll()).isNull();
        assertThat(full.offer(9)).isEqualTo(!kind.isBounded());
        assertThat(Thread.interrupted()).isTrue();
    }

    @Test
    void aStrayUnparkDoesNotEndAWait() throws InterruptedException {
        for (Callable<Integer> removal : List.<Callable<Integer>>of(empty::take, () -> empty.poll(1, DAYS))) {
            Background<Integer> consumer = Background.call(() -> {
                LockSupport.unpark(Thread.currentThread());
                return removal.call();
            });
            consumer.awaitBlocked();
            empty.put(7);
            assertThat(consumer.result()).isEqualTo(7);
        }
    }

    @Test
    void aBurstOfElementsWakesEveryConsumer() {
        BlockingQueue<Integer> queue = kind.create(6);
        List<Background<Integer>> consumers = blockedConsumers(queue, 6);
        queue.addAll(range(0, 6));
        assertThat(results(consumers)).containsExactlyInAnyOrderElementsOf(range(0, 6));
    }

    @Test
    void aTrickleOfElementsWakesEveryConsumer() {
        List<Background<Integer>> consumers = blockedConsumers(empty, 3);
        for (int served : range(1, 4)) {
            empty.add(served);
            eventually(
                    served + " are served",
                    () -> consumers.stream().filter(Background::isDone).count() == served);
        }
    }

    @Test
    void aBurstOfRemovalsWakesEveryProducer() throws InterruptedException {
        assumeBounded();
        BlockingQueue<Integer> queue = kind.full(6);
        int held = queue.size();
        List<Background<Void>> producers = blockedProducers(queue, range(held, held + 6));
        List<Integer> taken = Queues.take(queue, 6);
        producers.forEach(Background::result);
        queue.drainTo(taken);
        assertThat(taken).containsExactlyInAnyOrderElementsOf(range(0, held + 6));
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 2})
    void anInterruptedConsumerLeavesTheOthersWaiting(int position) {
        List<Background<Integer>> consumers = new ArrayList<>(blockedConsumers(empty, 3));
        Background<Integer> leaver = consumers.remove(position);
        leaver.thread().interrupt();
        assertThat(leaver.failure()).isInstanceOf(InterruptedException.class);
        empty.addAll(List.of(1, 2));
        assertThat(results(consumers)).containsExactlyInAnyOrder(1, 2);
    }

    @Test
    void anInterruptRacingAnElementLosesNeither() throws InterruptedException {
        for (int round = 0; round < 100; round++) {
            List<Background<Integer>> consumers = new ArrayList<>();
            for (int index = 0; index < 2; index++) {
                consumers.add(Background.call(() -> takeOrMinusOne(empty)).awaitBlocked());
            }
            consumers.get(round % 2).thread().interrupt();
            empty.put(7);
            if (consumers.get(round % 2).result() == 7) {
                empty.put(7);
            }
            assertThat(consumers.get(1 - round % 2).result()).isEqualTo(7);
            assertThat(empty).isEmpty();
        }
    }

    private static int takeOrMinusOne(BlockingQueue<Integer> queue) {
        try {
            return queue.take();
        } catch (InterruptedException expected) {
            return -1;
        }
    }

    @Test
    void aForkJoinTaskBlockedInTakeOrPutDoesNotStarveItsPool() throws Exception {
        ForkJoinPool pool = new ForkJoinPool(1);
        try {
            Future<Integer> consumer = Queues.blockOn(pool, empty::take);
            Callable<Integer> put = () -> {
                full.put(9);
                return 9;
            };
            Future<Integer> producer = kind.isBounded() ? Queues.blockOn(pool, put) : pool.submit(put);
            pool.submit(() -> empty.add(7) && full.remove() != null).get(20, SECONDS);
            assertThat(consumer.get(20, SECONDS)).isEqualTo(7);
            assertThat(producer.get(20, SECONDS)).isEqualTo(9);
        } finally {
            pool.shutdownNow();
        }
    }

    @ParameterizedTest
    @CsvSource({"1, 1, 1", "4, 1, 2", "1, 4, 2", "3, 3, 100"})
    void everyElementArrivesOnceAndInItsProducersOrder(int producers, int consumers, int capacity) {
        int total = 2_400;
        BlockingQueue<Integer> queue = kind.create(capacity);
        for (int first : range(0, producers)) {
            Background.run(() -> {
                for (int element = first; element < total; element += producers) {
                    queue.put(element);
                }
            });
        }
        List<List<Integer>> received = results(range(0, consumers).stream()
                .map(index -> Background.call(() -> Queues.take(queue, total / consumers)))
                .toList());
        for (List<Integer> ofConsumer : received) {
            for (int producer : range(0, producers)) {
                assertThat(ofConsumer.stream().filter(element -> element % producers == producer))
                        .isSorted();
            }
        }
        assertThat(received.stream().flatMap(List::stream).sorted()).isEqualTo(range(0, total));
    }

    @Test
    void timeOutsAndInterruptsNeitherLoseNorDuplicateAnElement() {
        BlockingQueue<Integer> queue = kind.create(1);
        AtomicInteger nextElement = new AtomicInteger();
        AtomicInteger handOffsLeft = new AtomicInteger(2_000);
        List<Background<List<Integer>>> producers = new ArrayList<>();
        List<Background<List<Integer>>> consumers = new ArrayList<>();
        for (int seed : range(0, 3)) {
            Random producerRandom = new Random(seed);
            Random consumerRandom = new Random(~seed);
            producers.add(collectSuccesses(handOffsLeft, () -> {
                int element = nextElement.getAndIncrement();
                return queue.offer(element, producerRandom.nextInt(20_000), NANOSECONDS) ? element : null;
            }));
            consumers.add(
                    collectSuccesses(handOffsLeft, () -> queue.poll(consumerRandom.nextInt(20_000), NANOSECONDS)));
        }
        eventually("enough elements change hands", () -> {
            producers.get(0).thread().interrupt();
            consumers.get(0).thread().interrupt();
            return handOffsLeft.get() <= 0;
        });
        List<Integer> sent =
                results(producers).stream().flatMap(List::stream).sorted().toList();
        Stream<Integer> received = results(consumers).stream().flatMap(List::stream);
        assertThat(Stream.concat(received, queue.stream()).sorted()).isEqualTo(sent);
    }

    private static Background<List<Integer>> collectSuccesses(AtomicInteger left, Callable<Integer> attempt) {
        return Background.call(() -> {
            List<Integer> successes = new ArrayList<>();
            while (left.get() > 0) {
                try {
                    Integer element = attempt.call();
                    if (element != null) {
                        successes.add(element);
                        left.decrementAndGet();
                    }
                } catch (InterruptedException expected) {
                    // An interrupted call must have had no effect.
                }
            }
            return successes;
        });
    }
}
