package dev.baton.queues;

import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.testing.Background;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** When a producer naps, and that a nap strands nobody. */
class PaceTest {
    private static final int CAPACITY = 32;
    private static final long UNTIMED = Long.MAX_VALUE;

    private static LinkedBlockingQueue<Integer> full() {
        LinkedBlockingQueue<Integer> queue = new LinkedBlockingQueue<>(CAPACITY);
        queue.addAll(Queues.range(0, CAPACITY));
        return queue;
    }

    /** Returns a full queue whose next waiting producer will nap, since one has just waited. */
    static LinkedBlockingQueue<Integer> trickling() {
        LinkedBlockingQueue<Integer> queue = full();
        try {
            assertThat(queue.offer(-1, 0, NANOSECONDS)).isFalse();
        } catch (InterruptedException unexpected) {
            throw new AssertionError(unexpected);
        }
        return queue;
    }

    @Test
    void aProducerNapsOnlyAfterAShortAndSlowRun() {
        End putEnd = Storage.chain(CAPACITY).putEnd;
        Pace pace = new Pace(putEnd);
        putEnd.raiseCount(16);
        assertThat(pace.wantsNap(() -> 1_000_000, UNTIMED)).isFalse();
        putEnd.raiseCount(15);
        assertThat(pace.wantsNap(() -> 1_001_000, UNTIMED)).isFalse();
        putEnd.raiseCount(15);
        assertThat(pace.wantsNap(() -> 1_016_000, UNTIMED)).isTrue();
        assertThat(pace.wantsNap(() -> 2_000_000, 0)).isFalse();
    }

    @Test
    void consumersAndTheProducersOfASmallQueueNeverNap() {
        for (End end : List.of(Storage.chain(1024).takeEnd, Storage.chain(CAPACITY - 1).putEnd)) {
            Pace pace = new Pace(end);
            assertThat(IntStream.range(0, 10)).noneMatch(wait -> pace.wantsNap(() -> 0, UNTIMED));
        }
    }

    @Test
    void napsBecomeRareUnlessTheyFindRoomAndLeaveTheConsumersSomething() {
        assertThat(napsInSixteenWaits(CAPACITY / 2)).isEqualTo(15);
        assertThat(napsInSixteenWaits(CAPACITY)).isEqualTo(4);
        assertThat(napsInSixteenWaits(0)).isEqualTo(4);
    }

    private static int napsInSixteenWaits(int size) {
        End putEnd = Storage.chain(CAPACITY).putEnd;
        putEnd.raiseCount(size);
        Pace pace = new Pace(putEnd);
        int naps = 0;
        for (int wait = 0; wait < 16; wait++) {
            if (pace.wantsNap(() -> 0, UNTIMED)) {
                pace.nap(pace, 1);
                naps++;
            }
        }
        return naps;
    }

    @Test
    void aNapperWakesAParkedProducerForTheRoomThatItLeaves() {
        for (int round = 0; round < 200; round++) {
            LinkedBlockingQueue<Integer> queue = full();
            Background<Void> parked = Background.run(() -> queue.put(-1)).awaitBlocked();
            Background<Void> napper = Background.run(() -> queue.put(-2));
            spinUntilBlocked(napper);
            queue.drainTo(new ArrayList<>(), 2);
            parked.result();
            napper.result();
            assertThat(List.copyOf(queue)).hasSize(CAPACITY).contains(-1, -2);
        }
    }

    @Test
    void anInterruptedNapperWakesAParkedProducerInItsPlace() {
        for (int round = 0; round < 200; round++) {
            LinkedBlockingQueue<Integer> queue = full();
            Background<Void> parked = Background.run(() -> queue.put(-1)).awaitBlocked();
            Background<Boolean> napper = Background.call(() -> {
                try {
                    queue.put(-2);
                    return true;
                } catch (InterruptedException expected) {
                    return false;
                }
            });
            spinUntilBlocked(napper);
            queue.poll();
            napper.thread().interrupt();
            if (napper.result()) {
                queue.poll();
            }
            parked.result();
            assertThat(List.copyOf(queue)).hasSize(CAPACITY).endsWith(-1);
        }
    }

    /** A wait that slept between its looks would miss the nap. */
    private static void spinUntilBlocked(Background<?> producer) {
        while (producer.thread().getState() == Thread.State.RUNNABLE) {
            Thread.onSpinWait();
        }
    }
}
