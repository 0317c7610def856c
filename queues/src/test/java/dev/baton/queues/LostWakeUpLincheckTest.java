package dev.baton.queues;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.baton.testing.ModelChecking;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.BlockingQueue;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Lincheck explores scenarios in which every thread must finish, so a lost wake-up shows as a hang. */
@Tag("lincheck")
class LostWakeUpLincheckTest {
    private static final int INTERLEAVINGS = 200;

    /** The two buffered queues share their waiting protocol, so one stands for both. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "put take",
                "putThrice takeThrice",
                "putTwice take take",
                "putAll take take",
                "putThrice put takeTwice",
                "putAll putAll takeThrice"
            })
    void startingEmpty(String threads) {
        ModelChecking.explore(Empty.class, INTERLEAVINGS, threads.split(" "));
    }

    @ParameterizedTest
    @ValueSource(strings = {"put take", "put put takeTwice", "put put drainTwo", "put put grow", "put removeInside"})
    void startingFull(String threads) {
        ModelChecking.explore(Full.class, INTERLEAVINGS, threads.split(" "));
    }

    /** One consumer may be asleep when the other stands in for it, so that producers wake nobody. */
    @Test
    void backingOff() {
        // It takes several hundred to put both elements within that moment.
        ModelChecking.explore(BackingOff.class, 4 * INTERLEAVINGS, "take", "take", "putTwice");
    }

    /** A batch is two slots, so the first signal passes the napping producer over. */
    @ParameterizedTest
    @ValueSource(strings = {"put take", "put put takeTwice"})
    void napping(String threads) {
        ModelChecking.explore(Napping.class, INTERLEAVINGS, threads.split(" "));
    }

    @ParameterizedTest
    @ValueSource(strings = {"putTwice take take", "putThrice put takeTwice", "putAll take take"})
    void inOrder(String threads) {
        ModelChecking.explore(FairArray.class, INTERLEAVINGS, threads.split(" "));
    }

    @ParameterizedTest
    @ValueSource(strings = {"put take", "putTwice take take", "put put takeTwice"})
    void handingOver(String threads) {
        ModelChecking.explore(Unfair.class, INTERLEAVINGS, threads.split(" "));
        ModelChecking.explore(Fair.class, INTERLEAVINGS, threads.split(" "));
    }

    @Test
    void theCheckerSeesAHang() {
        assertThatThrownBy(() -> ModelChecking.explore(Empty.class, INTERLEAVINGS, "put", "takeTwice"))
                .hasMessageContaining("hung");
    }

    public abstract static class Calls {
        final BlockingQueue<Integer> queue;

        Calls(BlockingQueue<Integer> queue) {
            this.queue = queue;
        }

        public void put() throws InterruptedException {
            queue.put(7);
        }

        public void putTwice() throws InterruptedException {
            put();
            put();
        }

        public void putThrice() throws InterruptedException {
            putTwice();
            put();
        }

        public void putAll() throws InterruptedException {
            Queues.putAll(queue, List.of(7, 7));
        }

        public void take() throws InterruptedException {
            Objects.requireNonNull(queue.take());
        }

        public void takeTwice() throws InterruptedException {
            take();
            take();
        }

        public void takeThrice() throws InterruptedException {
            takeTwice();
            take();
        }

        public void drainTwo() {
            queue.drainTo(new ArrayList<>(), 2);
        }

        public void grow() {
            ((LinkedBlockingQueue<Integer>) queue).setCapacity(4);
        }

        public void removeInside() {
            queue.remove(1);
        }
    }

    public static final class Empty extends Calls {
        public Empty() {
            super(QueueKind.ARRAY.create(2));
        }
    }

    public static final class Full extends Calls {
        public Full() {
            super(QueueKind.LINKED.full(2));
        }
    }

    /** A new queue's first waits skip the back-off, so this one has them behind it. */
    public static final class BackingOff extends Calls {
        public BackingOff() {
            super(QueueKind.ARRAY.create(2));
            Storage storage = Storage.ring(2, false);
            ((TwoLockQueue<Integer>) queue).initialize(storage);
            UnfairCondition notEmpty = (UnfairCondition) storage.takeEnd.condition;
            for (int waits = 0; waits < 32; waits++) {
                boolean unused = notEmpty.shouldBackOff();
            }
        }
    }

    public static final class Napping extends Calls {
        public Napping() {
            super(QueueKind.ARRAY.create(32));
            Storage storage = Storage.ring(32, false);
            ((TwoLockQueue<Integer>) queue).initialize(storage);
            queue.addAll(Collections.nCopies(32, 0));
            UnfairCondition notFull = (UnfairCondition) storage.putEnd.condition;
            for (int waits = 0; waits < 32; waits++) {
                boolean unused = notFull.shouldBackOff() && notFull.backoff().isWorthNapping();
            }
        }
    }

    public static final class FairArray extends Calls {
        public FairArray() {
            super(QueueKind.FAIR_ARRAY.create(2));
        }
    }

    public static final class Unfair extends Calls {
        public Unfair() {
            super(new SynchronousQueue<>());
        }
    }

    public static final class Fair extends Calls {
        public Fair() {
            super(new SynchronousQueue<>(true));
        }
    }
}
