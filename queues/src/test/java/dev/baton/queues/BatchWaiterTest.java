package dev.baton.queues;

import static dev.baton.testing.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.sync.internal.Backoff;
import dev.baton.sync.internal.WaitMode;
import dev.baton.sync.internal.WaitResult;
import dev.baton.sync.internal.Waiter;
import dev.baton.testing.Background;
import java.lang.invoke.MethodHandles;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** The queue starts full, and a batch is 4 slots. */
class BatchWaiterTest {
    private static final int CAPACITY = 64;

    private final ArrayBlockingQueue<Integer> queue = new ArrayBlockingQueue<>(CAPACITY);
    private final Storage storage = Storage.ring(CAPACITY, false);
    private final End putEnd = storage.putEnd;
    private final UnfairCondition notFull = (UnfairCondition) putEnd.condition;

    BatchWaiterTest() {
        queue.initialize(storage);
        queue.addAll(Collections.nCopies(CAPACITY, -1));
    }

    @Test
    void theTakeThatCompletesItsBatchWakesItAndNoEarlierOne() throws Exception {
        BatchWaiter napper = joinAsIfNapping();
        queue.drainTo(new ArrayList<>(), 2);
        queue.take();
        assertThat(napper.wantsWakeUp()).isTrue();
        assertThat(napper.tryFinish()).isFalse();
        queue.take();
        assertThat(napper.wantsWakeUp()).isFalse();
        assertThat(napper.tryFinish()).isTrue();
    }

    @Test
    void aConsumerThatMayCompleteItsBatchPreparesToSignal() throws Exception {
        joinAsIfNapping();
        assertThat(notFull.prepareToSignal(3)).isFalse();
        assertThat(notFull.prepareToSignal(4)).isTrue();
        assertThat(notFull.prepareToSignal(Integer.MAX_VALUE)).isTrue();
    }

    @Test
    void aNapEndsByItselfWithLessThanABatchAndTheNextAsksForLess() {
        queue.drainTo(new ArrayList<>(), 3);
        assertThat(startNapper().result()).isEqualTo(WaitResult.FINISHED);
        assertThat(new BatchWaiter(notFull, putEnd).ignoresSignalsAfter(0)).isFalse();
    }

    @Test
    void afterANapInVainItKeepsItsPlaceAndOneSlotWakesIt() {
        Background<WaitResult> napper = startNapper();
        eventually("it parks for good", () -> napper.thread().getState() == Thread.State.WAITING);
        Background<Void> second = Background.run(() -> queue.put(1)).awaitBlocked();
        assertThat(notFull.threads(waiter -> true)).containsExactly(napper.thread(), second.thread());
        queue.remove();
        assertThat(napper.result()).isEqualTo(WaitResult.FINISHED);
        notFull.signal();
        second.result();
    }

    @Test
    void itSuitsOnlyAProducerWithTimeToSpareOnALargeQueue() {
        assertThat(BatchWaiter.suits(putEnd, Long.MAX_VALUE)).isTrue();
        assertThat(BatchWaiter.suits(putEnd, 500_000)).isFalse();
        assertThat(BatchWaiter.suits(storage.takeEnd, Long.MAX_VALUE)).isFalse();
        assertThat(BatchWaiter.suits(Storage.ring(31, false).putEnd, Long.MAX_VALUE))
                .isFalse();
    }

    @Test
    void producersBehindABusyConsumerAllFinishInOrder() throws Exception {
        int each = 2_000;
        List<Background<Void>> producers = IntStream.range(0, 2)
                .mapToObj(producer -> Background.run(() -> {
                    for (int index = 0; index < each; index++) {
                        queue.put(producer * each + index);
                    }
                }))
                .toList();
        List<Integer> taken = new ArrayList<>();
        while (taken.size() < CAPACITY + 2 * each) {
            taken.add(queue.take());
            Backoff.spinBriefly(false, done -> done, 10_000);
        }
        producers.forEach(Background::result);
        assertThat(taken.stream().filter(element -> element >= 0 && element < each))
                .containsExactlyElementsOf(IntStream.range(0, each).boxed().toList());
        assertThat(taken.stream().filter(element -> element >= each))
                .containsExactlyElementsOf(
                        IntStream.range(each, 2 * each).boxed().toList());
    }

    /** A real nap would end by itself, before the test could look. */
    private BatchWaiter joinAsIfNapping() throws ReflectiveOperationException {
        BatchWaiter napper = new BatchWaiter(notFull, putEnd);
        notFull.add(napper, /* atFront= */ false);
        MethodHandles.privateLookupIn(Waiter.class, MethodHandles.lookup())
                .findVarHandle(Waiter.class, "wantsWakeUp", int.class)
                .setVolatile(napper, 1);
        return napper;
    }

    private Background<WaitResult> startNapper() {
        return Background.call(() -> {
            BatchWaiter napper = new BatchWaiter(notFull, putEnd);
            notFull.add(napper, /* atFront= */ false);
            WaitResult result = napper.await(WaitMode.INTERRUPTIBLE, 0);
            notFull.remove(napper);
            return result;
        });
    }
}
