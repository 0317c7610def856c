package dev.baton.queues;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.baton.sync.internal.Backoff;
import dev.baton.sync.internal.WaitMode;
import dev.baton.sync.internal.WaitResult;
import dev.baton.testing.Background;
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
    void signalsPassItOverUntilItsBatchIsThere() {
        Background<WaitResult> napper = Background.call(() -> {
                    BatchWaiter waiter = new BatchWaiter(notFull, putEnd);
                    notFull.add(waiter, false);
                    return waiter.await(WaitMode.INTERRUPTIBLE, 0);
                })
                .awaitBlocked();
        queue.drainTo(new ArrayList<>(), 3);
        assertThat(notFull.prepareToSignal()).isFalse();
        assertThat(notFull.first().wantsWakeUp()).isTrue();
        queue.drainTo(new ArrayList<>(), 1);
        assertThat(napper.result()).isEqualTo(WaitResult.FINISHED);
    }

    @Test
    void aNapEndsByItselfAndFindsLessThanABatch() throws Exception {
        assertThat(someNapFindsRoom(putEnd, Long.MAX_VALUE)).isFalse();
        queue.remove();
        assertThat(someNapFindsRoom(putEnd, Long.MAX_VALUE)).isTrue();
        assertThat(notFull.first()).isNull();
    }

    @Test
    void anInterruptEndsANap() {
        Thread.currentThread().interrupt();
        assertThatThrownBy(() -> someNapFindsRoom(putEnd, Long.MAX_VALUE)).isInstanceOf(InterruptedException.class);
        assertThat(Thread.interrupted()).isFalse();
        assertThat(notFull.first()).isNull();
    }

    @Test
    void aConsumerOrAProducerWithLittleTimeOrOthersInLineDoesNotNap() throws Exception {
        queue.remove();
        assertThat(someNapFindsRoom(storage.takeEnd, Long.MAX_VALUE)).isFalse();
        assertThat(someNapFindsRoom(putEnd, 500_000)).isFalse();
        notFull.add(new EndWaiter(notFull, putEnd), false);
        assertThat(someNapFindsRoom(putEnd, Long.MAX_VALUE)).isFalse();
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

    /** Waits more often than a new back-off skips. */
    private static boolean someNapFindsRoom(End end, long limitNanos) throws InterruptedException {
        Backoff backoff = new Backoff();
        for (int wait = 0; wait < 20; wait++) {
            if (BatchWaiter.tryNap((UnfairCondition) end.condition, end, backoff, limitNanos)) {
                return true;
            }
        }
        return false;
    }
}
