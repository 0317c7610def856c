package dev.baton.sync.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledForJreRange;
import org.junit.jupiter.api.condition.JRE;

/** Runs on a clock of its own, which each yield advances by a given length. */
@Timeout(30)
class YielderTest {
    private static final long NOBODY_WAITING = 200;
    private static final long SWITCH = 2_000;
    private static final long TIME_SLICE = 10_000_000;
    private static final long UNTIMED = Long.MAX_VALUE;

    private final LossBudget budget = new LossBudget(0);
    private final Queue<Runnable> clockReadings = new ArrayDeque<>();
    private final Yielder yielder = newYielder();
    private long time;

    @Test
    void aYieldThatReturnsAtOnceIsTheLast() {
        yieldsWillTake(SWITCH, NOBODY_WAITING, SWITCH);
        assertThat(looksInVain(UNTIMED)).isEqualTo(2);
        assertThat(yielder.isCrowded()).isFalse();
    }

    @Test
    void onACrowdedProcessorItYieldsFourTimes() {
        yieldsWillTake(SWITCH, SWITCH, SWITCH, SWITCH, SWITCH);
        assertThat(looksInVain(UNTIMED)).isEqualTo(4);
        assertThat(yielder.isCrowded()).isTrue();
    }

    @Test
    void aWaitThatMayNotYieldGoesBackToSpinning() {
        yieldsWillTake(SWITCH, SWITCH);
        yieldOnce(yielder);
        assertThat(yielder.isCrowded()).isTrue();
        assertThat(looksInVain(1_000_000)).isOne();
        assertThat(time).isEqualTo(SWITCH);
        assertThat(yielder.isCrowded()).isFalse();
    }

    @Test
    void theYieldsTogetherKeepToTheTimeLimit() {
        yieldsWillTake(3 * SWITCH, SWITCH, SWITCH);
        assertThat(looksInVain(TIME_SLICE + SWITCH)).isEqualTo(2);
        assertThat(time).isEqualTo(3 * SWITCH);
    }

    @Test
    @EnabledForJreRange(min = JRE.JAVA_21)
    void aVirtualThreadNeverYields() throws Exception {
        yieldsWillTake(SWITCH, SWITCH);
        FutureTask<Integer> looks = new FutureTask<>(() -> looksInVain(UNTIMED));
        Thread.class.getMethod("startVirtualThread", Runnable.class).invoke(null, looks);
        assertThat(looks.get()).isOne();
        assertThat(time).isZero();
    }

    @Test
    void aLostTimeSliceStopsTheYields() {
        yieldsWillTake(TIME_SLICE, SWITCH);
        assertThat(looksInVain(UNTIMED)).isEqualTo(2);
        assertThat(time).isEqualTo(TIME_SLICE);
    }

    @Test
    void timeInWhichAnotherWaiterHereRanIsNotLost() {
        yieldForATimeSliceThatEndsWithAYieldOf(yielder);
        assertThat(budget.allows(time, UNTIMED)).isTrue();
    }

    @Test
    void yieldsElsewhereHideNoLoss() {
        yieldForATimeSliceThatEndsWithAYieldOf(newYielder());
        assertThat(budget.allows(time, UNTIMED)).isFalse();
    }

    private void yieldForATimeSliceThatEndsWithAYieldOf(Yielder other) {
        clockReadings.add(() -> {});
        clockReadings.add(() -> {
            time += TIME_SLICE;
            yieldOnce(other);
        });
        yieldsWillTake(SWITCH);
        yieldOnce(yielder);
    }

    private void yieldsWillTake(long... lengths) {
        LongStream.of(lengths).forEach(length -> {
            clockReadings.add(() -> {});
            clockReadings.add(() -> time += length);
        });
    }

    private static void yieldOnce(Yielder yielder) {
        assertThat(yielder.yieldUntil(true, done -> done, UNTIMED)).isTrue();
    }

    private int looksInVain(long limitNanos) {
        AtomicInteger looks = new AtomicInteger();
        assertThat(yielder.yieldUntil(looks, counter -> counter.incrementAndGet() < 0, limitNanos))
                .isFalse();
        return looks.get();
    }

    private Yielder newYielder() {
        return new Yielder(budget) {
            @Override
            long now() {
                clockReadings.remove().run();
                return time;
            }
        };
    }
}
