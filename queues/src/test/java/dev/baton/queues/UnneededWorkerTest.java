package dev.baton.queues;

import static dev.baton.testing.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.testing.Background;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

/** The test's thread plays a pool's busy workers, and says whether their pace is enough. */
class UnneededWorkerTest {
    private final LinkedBlockingQueue<Integer> queue = new LinkedBlockingQueue<>();
    private final Storage storage = Storage.chain(Integer.MAX_VALUE);
    private final UnfairCondition notEmpty = (UnfairCondition) storage.takeEnd.condition;
    private final AtomicInteger looks = new AtomicInteger();
    private volatile boolean paceIsEnough = true;
    private volatile int heldFromLook = Integer.MAX_VALUE;

    UnneededWorkerTest() {
        queue.initialize(storage);
        storage.takeEnd.poolPace = new Pace() {
            @Override
            boolean isEnough(End end) {
                int look = looks.incrementAndGet();
                eventually("the look may end", () -> look < heldFromLook);
                return paceIsEnough;
            }
        };
    }

    @Test
    void anUnneededWorkerStandsInForTheSleepersUntilThePaceDrops() {
        Background<Integer> sleeper = Background.call(queue::take).awaitBlocked();
        Background<Integer> napper = startNapper();
        queue.addAll(List.of(1, 2));
        int seen = looks.get();
        eventually("it naps on", () -> looks.get() > seen + 2);
        assertThat(queue).containsExactly(1, 2);
        paceIsEnough = false;
        assertThat(napper.result()).isEqualTo(1);
        assertThat(sleeper.result()).isEqualTo(2);
    }

    @Test
    void aWorkerThatParksIsWokenAheadOfANappingOneEvenIfItBackedOffInVain() {
        Background<Integer> napper = startNapper();
        eventually("the next wait backs off", notEmpty::shouldBackOff);
        Background<Integer> worker = Background.call(queue::take).awaitBlocked();
        assertThat(notEmpty.threads(waiter -> true)).containsExactly(worker.thread(), napper.thread());
        queue.add(1);
        assertThat(worker.result()).isEqualTo(1);
        paceIsEnough = false;
        queue.add(2);
        assertThat(napper.result()).isEqualTo(2);
    }

    @Test
    void anUnneededWorkerThatIsNoLongerFirstSleepsUntilTheFirstRelays() {
        Background<Integer> napper = startNapper();
        int nextLook = looks.get() + 1;
        heldFromLook = nextLook;
        eventually("it is held", () -> looks.get() >= nextLook);
        Background<Integer> worker = Background.call(queue::take).awaitBlocked();
        Storage.enqueue(storage.putEnd, 1);
        heldFromLook = Integer.MAX_VALUE;
        eventually("it sleeps", () -> napper.thread().getState() == Thread.State.WAITING);
        paceIsEnough = false;
        queue.add(2);
        assertThat(worker.result()).isEqualTo(1);
        assertThat(napper.result()).isEqualTo(2);
    }

    @Test
    void anInterruptEndsTheNaps() {
        Background<Integer> napper = startNapper();
        napper.thread().interrupt();
        assertThat(napper.failure()).isInstanceOf(InterruptedException.class);
    }

    @Test
    void soDoesTheDeadline() {
        Background<Integer> napper = Background.call(() -> queue.poll(100, TimeUnit.MILLISECONDS));
        eventually("it waits", () -> notEmpty.size() == 1 || napper.isDone());
        passAStream();
        queue.add(1);
        Integer polled = napper.result();
        assertThat(polled == null ? queue.poll() : polled).isEqualTo(1);
    }

    @Test
    void aWorkerThatHadNoCompanyIsAlwaysNeeded() {
        passAStream();
        Background<Integer> worker = Background.call(queue::take).awaitBlocked();
        queue.add(1);
        assertThat(worker.result()).isEqualTo(1);
        assertThat(looks).hasValue(0);
    }

    @Test
    void aBacklogCallsForAFasterPace() {
        Pace pace = new Pace();
        boolean unused = pace.isEnough(0, 0, false);
        assertThat(pace.isEnough(100, 10_000, /* hasBacklog= */ true)).isTrue();
        assertThat(pace.isEnough(200, 30_000, /* hasBacklog= */ true)).isFalse();
        assertThat(pace.isEnough(300, 50_000, /* hasBacklog= */ false)).isTrue();
        assertThat(pace.isEnough(400, 150_000, /* hasBacklog= */ false)).isFalse();
        assertThat(pace.isEnough(401, 150_001, /* hasBacklog= */ false)).isFalse();
        assertThat(pace.isEnough(401, 200_000, /* hasBacklog= */ false)).isFalse();
    }

    /** Leaves a consumer napping at the front of the line, and the queue empty. */
    private Background<Integer> startNapper() {
        Background<Integer> napper = Background.call(queue::take).awaitBlocked();
        passAStream();
        queue.add(0);
        eventually("it has napped", () -> looks.get() > 1);
        queue.clear();
        return napper;
    }

    /** Wakes nobody. */
    private void passAStream() {
        storage.takeEnd.acquire(1);
        for (int element = 0; element < Pace.FEWEST_ELEMENTS; element++) {
            Storage.enqueue(storage.putEnd, element);
            storage.dequeue();
        }
        storage.takeEnd.release(1);
    }
}
