package dev.baton.queues;

import static dev.baton.testing.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.testing.Background;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;

/** The test's thread plays a pool's busy workers, says whether their pace is enough, and times the looks at it. */
class UnneededWorkerTest {
    private static final int PLENTY = Integer.MAX_VALUE;

    private final LinkedBlockingQueue<Integer> queue = new LinkedBlockingQueue<>();
    private final Storage storage = Storage.chain(Integer.MAX_VALUE);
    private final UnfairCondition notEmpty = (UnfairCondition) storage.takeEnd.condition;
    private final AtomicInteger looks = new AtomicInteger();
    private volatile boolean paceIsEnough = true;
    private volatile int looksAllowed = 1;

    UnneededWorkerTest() {
        queue.initialize(storage);
        storage.takeEnd.poolPace = new Pace() {
            @Override
            boolean isEnough(End end) {
                int look = looks.incrementAndGet();
                eventually("the look may end", () -> look <= looksAllowed);
                return paceIsEnough;
            }
        };
    }

    @Test
    void anUnneededWorkerStandsInForTheSleepersUntilThePaceDrops() {
        Background<Integer> sleeper = Background.call(queue::take).awaitBlocked();
        Background<Integer> napper = startNapper();
        queue.addAll(List.of(1, 2));
        looksAllowed = 4;
        eventually("it naps on", () -> looks.get() == 5);
        assertThat(queue).containsExactly(1, 2);
        dropThePace();
        assertThat(napper.result()).isEqualTo(1);
        assertThat(sleeper.result()).isEqualTo(2);
    }

    @Test
    void aWorkerThatParksIsWokenAheadOfANappingOneEvenIfItBackedOffInVain() {
        Background<Integer> napper = startNapper();
        Background<Integer> worker = startWorkerThatBacksOffInVain();
        assertThat(notEmpty.threads(waiter -> true)).containsExactly(worker.thread(), napper.thread());
        queue.add(1);
        assertThat(worker.result()).isEqualTo(1);
        dropThePace();
        queue.add(2);
        assertThat(napper.result()).isEqualTo(2);
    }

    @Test
    void anUnneededWorkerThatIsNoLongerFirstSleepsUntilTheFirstRelays() {
        Background<Integer> napper = startNapper();
        Background<Integer> worker = Background.call(queue::take).awaitBlocked();
        Storage.enqueue(storage.putEnd, 1);
        looksAllowed = 2;
        eventually("it sleeps", () -> napper.thread().getState() == Thread.State.WAITING);
        dropThePace();
        queue.add(2);
        assertThat(worker.result()).isEqualTo(1);
        assertThat(napper.result()).isEqualTo(2);
    }

    /** As a stand-in, it may have kept the first from being woken for that element. */
    @Test
    void aWorkerThatSeesAnElementFromTheBackOfTheLineTakesIt() {
        Background<Integer> sleeper = Background.call(queue::take).awaitBlocked();
        Background<Integer> worker = startWorkerThatBacksOffInVain();
        passAStream();
        Storage.enqueue(storage.putEnd, 1);
        LockSupport.unpark(worker.thread());
        assertThat(worker.result()).isEqualTo(1);
        dropThePace();
        queue.add(2);
        assertThat(sleeper.result()).isEqualTo(2);
    }

    @Test
    void theNapsEndHoweverGoodThePace() {
        Background<Integer> napper = startNapper();
        queue.add(1);
        looksAllowed = PLENTY;
        assertThat(napper.result()).isEqualTo(1);
    }

    @Test
    void anInterruptEndsTheNaps() {
        Background<Integer> napper = startNapper();
        napper.thread().interrupt();
        looksAllowed = 2;
        assertThat(napper.failure()).isInstanceOf(InterruptedException.class);
        assertThat(looks).hasValue(2);
    }

    @Test
    void soDoesTheDeadline() {
        long patience = TimeUnit.MILLISECONDS.toNanos(100);
        looksAllowed = 0;
        Background<Integer> worker = Background.call(() -> queue.poll(patience, TimeUnit.NANOSECONDS));
        eventually("it waits", () -> worker.thread().getState() == Thread.State.TIMED_WAITING || worker.isDone());
        long over = System.nanoTime() + patience;
        passAStream();
        queue.add(1);
        eventually("its time is up", () -> System.nanoTime() - over > 0);
        looksAllowed = 1;
        Integer polled = worker.result();
        assertThat(polled == null ? queue.poll() : polled).isEqualTo(1);
        assertThat(looks).hasValueLessThan(2);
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
        assertThat(isEnough(100, 10_000, 1, PLENTY)).isTrue();
        assertThat(isEnough(100, 20_000, 1, PLENTY)).isFalse();
        assertThat(isEnough(100, 20_000, 0, PLENTY)).isTrue();
        assertThat(isEnough(100, 100_000, 0, PLENTY)).isFalse();
    }

    @Test
    void aFewElementsAreNoStream() {
        assertThat(isEnough(2, 100, 0, PLENTY)).isFalse();
        assertThat(isEnough(0, 0, 0, PLENTY)).isFalse();
    }

    @Test
    void noPaceIsEnoughIfTheQueueCouldFillUpDuringANap() {
        assertThat(isEnough(100, 10_000, 0, 4_000)).isTrue();
        assertThat(isEnough(100, 10_000, 0, 1_000)).isFalse();
    }

    private static boolean isEnough(long passed, long nanos, long backlog, long room) {
        Pace pace = new Pace();
        boolean unused = pace.isEnough(7, 7, 0, 0);
        return pace.isEnough(7 + passed, 7 + nanos, backlog, room);
    }

    /** Leaves the queue empty, and a consumer at the front of the line, held in the look after its first nap. */
    private Background<Integer> startNapper() {
        Background<Integer> napper = Background.call(queue::take).awaitBlocked();
        passAStream();
        queue.add(0);
        eventually("it has napped", () -> looks.get() == 2);
        queue.clear();
        return napper;
    }

    private Background<Integer> startWorkerThatBacksOffInVain() {
        eventually("the next wait backs off", notEmpty::shouldBackOff);
        return Background.call(queue::take).awaitBlocked();
    }

    private void dropThePace() {
        paceIsEnough = false;
        looksAllowed = PLENTY;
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
