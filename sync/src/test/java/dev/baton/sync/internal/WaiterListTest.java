package dev.baton.sync.internal;

import static dev.baton.testing.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.testing.Background;
import dev.baton.testing.ChildJvm;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledForJreRange;
import org.junit.jupiter.api.condition.JRE;

class WaiterListTest {
    /** A dead waiter in the old generation would keep whatever it links to alive through young collections. */
    @Test
    void keepsItsOrderAndLeavesNoLinkInAWaiterThatHasLeft() {
        Random random = new Random(1);
        WaiterList<Waiter> list = new WaiterList<>();
        List<Waiter> model = new ArrayList<>();
        for (int step = 0; step < 5_000; step++) {
            if (model.isEmpty() || random.nextBoolean()) {
                Waiter waiter = new Idle();
                boolean atFront = random.nextBoolean();
                list.add(waiter, atFront);
                model.add(atFront ? 0 : model.size(), waiter);
            } else {
                Waiter waiter = model.remove(random.nextInt(model.size()));
                assertThat(list.remove(waiter)).isTrue();
                assertThat(list.remove(waiter)).isFalse();
                assertThat(new Object[] {waiter.previous, waiter.next, waiter.list})
                        .containsOnlyNulls();
            }
            List<Waiter> linked = new ArrayList<>();
            for (Waiter waiter = list.first(); waiter != null; waiter = waiter.next) {
                linked.add(waiter);
            }
            assertThat(linked).isEqualTo(model).hasSize(list.size());
        }
    }

    /** The count sets the length of each nap, so one that stayed up would slow every later collision. */
    @Test
    void threadsThatFindItLockedAreCountedOnlyWhileTheyNap() {
        WaiterList<Waiter> list = new WaiterList<>();
        list.lock();
        List<Background<Void>> joiners = Stream.generate(() -> Background.run(() -> list.add(new Idle(), false)))
                .limit(50)
                .toList();
        try {
            eventually("all nap", () -> Parker.nappers() == joiners.size());
        } finally {
            list.locked = 0;
        }
        joiners.forEach(Background::result);
        assertThat(list.size()).isEqualTo(joiners.size());
        assertThat(Parker.nappers()).isZero();
    }

    @Test
    @EnabledForJreRange(min = JRE.JAVA_21)
    void anInterruptedThreadThatFindsItLockedLetsTheHolderRun() throws Exception {
        assertThat(ChildJvm.run(OneCarrier.class, List.of("-Djdk.virtualThreadScheduler.parallelism=1")))
                .contains("joined, interrupted: true");
    }

    /** Virtual threads have no time slices, so a joiner that kept the only carrier would keep it for good. */
    static final class OneCarrier {
        public static void main(String[] arguments) throws Exception {
            WaiterList<Waiter> list = new WaiterList<>();
            list.lock();
            Thread joiner = startVirtual(() -> {
                Thread.currentThread().interrupt();
                list.add(new Idle(), false);
                System.out.println("joined, interrupted: " + Thread.interrupted());
            });
            eventually("it sleeps", () -> joiner.getState() == Thread.State.TIMED_WAITING);
            startVirtual(() -> list.locked = 0).join();
            joiner.join();
        }

        private static Thread startVirtual(Runnable task) throws ReflectiveOperationException {
            return (Thread)
                    Thread.class.getMethod("startVirtualThread", Runnable.class).invoke(null, task);
        }
    }

    private static final class Idle extends Waiter {
        @Override
        protected boolean tryFinish() {
            return false;
        }

        @Override
        protected boolean backOff(long limitNanos) {
            return false;
        }

        @Override
        protected Object blocker() {
            return this;
        }
    }
}
