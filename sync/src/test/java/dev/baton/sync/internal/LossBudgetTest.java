package dev.baton.sync.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.function.IntToLongFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs on a clock of its own. */
class LossBudgetTest {
    private static final long PARK = 10_000;
    private static final long TIME_SLICE = 3_000_000;
    private static final long MINUTE = 60_000_000_000L;
    private static final long UNTIMED = Long.MAX_VALUE;

    @ParameterizedTest
    @ValueSource(longs = {0, -MINUTE / 2, Long.MAX_VALUE - MINUTE / 2})
    void besideABusyThreadAboutThreePercentIsLost(long start) {
        assertThat(shareSpentYielding(start, count -> TIME_SLICE)).isBetween(0.03, 0.033);
    }

    @Test
    void aStraySlowYieldStopsNothing() {
        assertThat(shareSpentYielding(0, count -> count % 100_000 == 0 ? TIME_SLICE : PARK))
                .isOne();
    }

    @Test
    void aWaitThatAYieldCouldOverrunDoesNotYield() {
        LossBudget budget = new LossBudget(0);
        assertThat(budget.allows(0, TIME_SLICE)).isFalse();
        assertThat(budget.allows(0, MINUTE)).isTrue();
    }

    @Test
    void aLongPauseIsSoonForgiven() {
        LossBudget budget = new LossBudget(0);
        assertThat(budget.allows(0, UNTIMED)).isTrue();
        budget.charge(MINUTE, MINUTE);
        assertThat(budget.allows(MINUTE, UNTIMED)).isFalse();
        assertThat(budget.allows(MINUTE + 320_000_000, UNTIMED)).isTrue();
    }

    @Test
    void aPauseThatManyThreadsSawIsChargedOnce() {
        LossBudget budget = new LossBudget(0);
        for (int thread = 0; thread < 100; thread++) {
            budget.charge(TIME_SLICE, TIME_SLICE + thread);
        }
        assertThat(budget.allows(TIME_SLICE + 100, UNTIMED)).isTrue();
    }

    @Test
    void manyThreadsThatLoseInTurnOweAtMostASecond() {
        LossBudget budget = new LossBudget(0);
        for (int thread = 1; thread <= 200; thread++) {
            budget.charge(TIME_SLICE, thread * TIME_SLICE);
        }
        assertThat(budget.allows(200 * TIME_SLICE, UNTIMED)).isFalse();
        assertThat(budget.allows(200 * TIME_SLICE + 1_000_000_000, UNTIMED)).isTrue();
    }

    @Test
    void aShortLossDoesNotExcuseALongOneAroundIt() {
        LossBudget budget = new LossBudget(0);
        budget.charge(600_000, 4 * TIME_SLICE - 1);
        assertThat(budget.allows(4 * TIME_SLICE, UNTIMED)).isTrue();
        budget.charge(4 * TIME_SLICE, 4 * TIME_SLICE);
        assertThat(budget.allows(4 * TIME_SLICE, UNTIMED)).isFalse();
    }

    private static double shareSpentYielding(long start, IntToLongFunction lengthOfYield) {
        LossBudget budget = new LossBudget(start);
        long now = start;
        long yielding = 0;
        for (int count = 0; now - start < MINUTE; ) {
            if (budget.allows(now, UNTIMED)) {
                long length = lengthOfYield.applyAsLong(count++);
                yielding += length;
                now += length;
                budget.charge(length, now);
            } else {
                now += PARK;
            }
        }
        return (double) yielding / (now - start);
    }
}
