package dev.baton.queues;

import static dev.baton.testing.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.testing.Background;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.Test;

/** The test's thread plays a brief hold that has found nobody to wake, and then lost its processor. */
class BriefHoldTest {
    private final ArrayBlockingQueue<Integer> queue = new ArrayBlockingQueue<>(2);
    private final Storage storage = Storage.ring(2, false);
    private final End putEnd = storage.putEnd;
    private final End takeEnd = storage.takeEnd;

    BriefHoldTest() {
        queue.initialize(storage);
    }

    @Test
    void aConsumerThatAHoldOverlookedGetsItsElement() {
        beginHold(putEnd);
        Background<Integer> consumer = Background.call(queue::take).awaitBlocked();
        finishPut(7);
        assertThat(consumer.result()).isEqualTo(7);
    }

    @Test
    void aProducerThatAHoldOverlookedGetsItsRoom() {
        queue.addAll(List.of(1, 2));
        beginHold(takeEnd);
        Background<Void> producer = Background.run(() -> queue.put(3)).awaitBlocked();
        storage.dequeue();
        takeEnd.owner = null;
        producer.result();
        assertThat(queue).containsExactly(2, 3);
    }

    @Test
    void aWaiterParksForGoodOnceTheHoldHasEndedWithNothing() {
        beginHold(putEnd);
        Background<Integer> consumer = Background.call(queue::take).awaitBlocked();
        putEnd.owner = null;
        eventually("it stops napping", () -> consumer.thread().getState() == Thread.State.WAITING);
        queue.add(7);
        assertThat(consumer.result()).isEqualTo(7);
    }

    @Test
    void aNapEndsAtTheDeadlineOrAnInterrupt() {
        beginHold(putEnd);
        assertThat(Background.call(() -> queue.poll(1, TimeUnit.MILLISECONDS)).result())
                .isNull();
        Background<Integer> consumer = Background.call(queue::take).awaitBlocked();
        consumer.thread().interrupt();
        assertThat(consumer.failure()).isInstanceOf(InterruptedException.class);
    }

    @Test
    void aWokenConsumerRelaysForAHoldThatCountedOnIt() {
        Background<Integer> first = Background.call(queue::take).awaitBlocked();
        Background<Integer> second = Background.call(queue::take).awaitBlocked();
        wakeFirstAndBeginHold();
        takeEnd.release(1);
        assertThat(first.result()).isEqualTo(1);
        finishPut(2);
        assertThat(second.result()).isEqualTo(2);
    }

    @Test
    void soDoesOneThatIsBeatenToItsElementAndInterrupted() {
        Background<Integer> first = Background.call(queue::take).awaitBlocked();
        Background<Integer> second = Background.call(queue::take).awaitBlocked();
        wakeFirstAndBeginHold();
        assertThat(queue.poll()).isEqualTo(1);
        first.thread().interrupt();
        takeEnd.release(1);
        assertThat(first.failure()).isInstanceOf(InterruptedException.class);
        finishPut(2);
        assertThat(second.result()).isEqualTo(2);
    }

    /** The hold must end between two looks, so a thread that waits for the lock makes the unlock between them slow. */
    @RepeatedTest(value = 50, failureThreshold = 1)
    void soDoesOneThatIsInterruptedAndSeesTheElementOnlyAtItsNextLook() {
        Background<Integer> first = Background.call(queue::take).awaitBlocked();
        Background<Integer> second = Background.call(queue::take).awaitBlocked();
        wakeFirstAndBeginHold();
        assertThat(queue.poll()).isEqualTo(1);
        first.thread().interrupt();
        Background.call(() -> queue.contains(0)).awaitBlocked();
        takeEnd.release(1);
        while (takeEnd.getFirstQueuedThread() == first.thread() || takeEnd.owner == first.thread()) {
            Thread.onSpinWait();
        }
        finishPut(2);
        assertThat(first.failure()).isInstanceOf(InterruptedException.class);
        assertThat(second.result()).isEqualTo(2);
    }

    @Test
    void threadsThatQueueBehindAHoldNeedNoWakeUpFromIt() {
        beginHold(putEnd);
        List<Background<Boolean>> producers = new ArrayList<>();
        for (int element : List.of(1, 2)) {
            producers.add(Background.call(() -> queue.offer(element)).awaitBlocked());
        }
        eventually("only the first naps", () -> producers.get(1).thread().getState() == Thread.State.WAITING);
        putEnd.owner = null;
        assertThat(producers).allMatch(Background::result);
        assertThat(queue).containsExactly(1, 2);
    }

    @Test
    void aThreadThatQueuesBehindAHoldCanBeInterrupted() {
        beginHold(putEnd);
        Background<Void> producer = Background.run(() -> queue.put(1)).awaitBlocked();
        producer.thread().interrupt();
        assertThat(producer.failure()).isInstanceOf(InterruptedException.class);
    }

    @Test
    void aThreadThatIgnoresInterruptsPutsItsStatusAsideToNap() {
        beginHold(putEnd);
        Background<Boolean> producer = Background.call(() -> queue.offer(1) && Thread.interrupted());
        producer.awaitBlocked().thread().interrupt();
        eventually("it has cleared the status", () -> !producer.thread().isInterrupted());
        putEnd.owner = null;
        assertThat(producer.result()).isTrue();
    }

    @Test
    void aConsumerThatIsWokenDuringAHoldKeepsItsPlace() throws InterruptedException {
        Background<Integer> first = Background.call(queue::take).awaitBlocked();
        Background<Integer> second = Background.call(queue::take).awaitBlocked();
        beginHold(putEnd);
        assertThat(queue.poll(0, TimeUnit.SECONDS)).isNull();
        eventually("the first naps", () -> first.thread().getState() == Thread.State.TIMED_WAITING);
        assertThat(((UnfairCondition) takeEnd.condition).threads(waiter -> true))
                .containsExactly(first.thread(), second.thread());
        finishPut(1);
        assertThat(first.result()).isEqualTo(1);
        queue.add(2);
        assertThat(second.result()).isEqualTo(2);
    }

    @Test
    void aConsumerThatJoinsDuringAHoldLeavesTheNapsAndTheElementToTheFirst() {
        Background<Integer> first = Background.call(queue::take).awaitBlocked();
        beginHold(putEnd);
        Background<Integer> second = Background.call(queue::take).awaitBlocked();
        eventually("the first naps", () -> first.thread().getState() == Thread.State.TIMED_WAITING);
        eventually("the second parks", () -> second.thread().getState() == Thread.State.WAITING);
        finishPut(1);
        assertThat(first.result()).isEqualTo(1);
        queue.add(2);
        assertThat(second.result()).isEqualTo(2);
    }

    @Test
    void aConsumerThatGivesUpPassesTheNapsOn() {
        beginHold(putEnd);
        Background<Integer> first = Background.call(queue::take).awaitBlocked();
        Background<Integer> second = Background.call(queue::take).awaitBlocked();
        first.thread().interrupt();
        assertThat(first.failure()).isInstanceOf(InterruptedException.class);
        finishPut(1);
        assertThat(second.result()).isEqualTo(1);
    }

    @Test
    void aHoldPromisesRoomOnlyIfOneElementLessWouldMakeIt() {
        queue.addAll(List.of(1, 2));
        beginHold(takeEnd);
        assertThat(putEnd.maySoonPass()).isTrue();
        queue.changeCapacity(1);
        assertThat(putEnd.maySoonPass()).isFalse();
    }

    @Test
    void theNextHolderMakesUpForAWakeUpThatOverflowedTheStack() {
        putEnd.lock();
        Background<Boolean> producer = Background.call(() -> queue.offer(1)).awaitBlocked();
        putEnd.owner = null;
        queue.add(2);
        assertThat(producer.result()).isTrue();
    }

    /** Leaves a woken consumer waiting for the take lock, which the caller then holds. */
    private void wakeFirstAndBeginHold() {
        takeEnd.acquire(1);
        queue.add(1);
        eventually("the first wants the lock", takeEnd::hasQueuedThreads);
        beginHold(putEnd);
    }

    private static void beginHold(End end) {
        assertThat(end.tryLockBriefly()).isTrue();
    }

    private void finishPut(int element) {
        Storage.enqueue(putEnd, element);
        putEnd.owner = null;
    }
}
