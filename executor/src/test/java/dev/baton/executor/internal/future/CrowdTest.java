package dev.baton.executor.internal.future;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class CrowdTest {
    @Test
    void eachWaiterNeedsTwoProcessors() {
        Crowd crowd = new Crowd(7);
        assertThat(LongStream.of(1, 1, 2, 3, 2, 4, 1).mapToObj(crowd::join))
                .containsExactly(false, false, false, false, false, true, true);
    }

    @Test
    void aWaiterIsRememberedForBetweenOneAndTwoPeriods() {
        Crowd crowd = new Crowd(2);
        assertThat(crowd.join(1)).isFalse();
        assertThat(IntStream.range(0, 3 * Crowd.WAITS_PER_PERIOD)
                        .filter(wait -> crowd.join(2))
                        .count())
                .isBetween((long) Crowd.WAITS_PER_PERIOD, 2L * Crowd.WAITS_PER_PERIOD);
    }
}
