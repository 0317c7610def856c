package dev.baton.sync.internal;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

/** The estimate is shared, so the bounds leave room for a stray sample from another thread. */
class WakeUpTimeTest {
    @Test
    void theSpinFollowsTypicalWakeUpsWithinItsBounds() {
        assertThat(spinAfterWakeUpsOf(30_000)).isBetween(50_000L, 70_000L);
        assertThat(spinAfterWakeUpsOf(90_000)).isBetween(85_000L, 100_000L);
        assertThat(spinAfterWakeUpsOf(3_000)).isBetween(20_000L, 24_000L);
        assertThat(spinAfterWakeUpsOf(2_000_000))
                .as("after waits for a busy processor")
                .isBetween(20_000L, 24_000L);
    }

    private static long spinAfterWakeUpsOf(long nanos) {
        for (int sample = 0; sample < 100; sample++) {
            WakeUpTime.record(nanos);
        }
        return WakeUpTime.spinNanos();
    }
}
