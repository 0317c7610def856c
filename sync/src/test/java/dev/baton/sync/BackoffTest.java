package dev.baton.sync;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.baton.sync.internal.Backoff;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntToLongFunction;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** The policy is tested by counting looks, which do not depend on how fast the machine is. */
@Timeout(30)
class BackoffTest {
    private final Backoff backoff = new Backoff();

    @BeforeEach
    void needsTwoProcessors() {
        assumeTrue(Runtime.getRuntime().availableProcessors() > 1);
    }

    @Test
    void failedSpinsBecomeRareButNeverStop() {
        List<Integer> spun = new ArrayList<>();
        for (int wait = 0; wait < 1024; wait++) {
            AtomicInteger looks = new AtomicInteger();
            assertThat(backoff.spinAloneUntil(looks, counter -> counter.incrementAndGet() < 0, Long.MAX_VALUE))
                    .isFalse();
            if (looks.get() > 0) {
                spun.add(wait);
            }
        }
        assertThat(spun).containsExactly(0, 1, 3, 7, 15, 31, 63, 127, 255, 511, 767, 1023);
    }

    @Test
    void onlyOneThreadSpinsUnlessALineOrdersThem() {
        boolean spun = backoff.spinAloneUntil(
                backoff,
                same -> {
                    assertThat(same.hasSpinner()).isTrue();
                    assertThat(same.spinAloneUntil(true, done -> done, Long.MAX_VALUE))
                            .isFalse();
                    return same.spinInLineUntil(true, done -> done, Long.MAX_VALUE);
                },
                Long.MAX_VALUE);
        assertThat(spun).isTrue();
        assertThat(backoff.hasSpinner()).isFalse();
    }

    @Test
    void standingBackEndsEvenIfTheOtherThreadNeverSlows() {
        // One reading to start from, and one after each of the pauses of 1, 2, 4, 8, 16 and 32 microseconds.
        assertThat(readings(BackoffTest::busy, Long.MAX_VALUE)).isEqualTo(7);
    }

    @Test
    void standingBackEndsAtTheFirstPauseWithoutProgress() {
        assertThat(readings(look -> busy(Math.min(look, 2)), Long.MAX_VALUE)).isEqualTo(4);
    }

    @Test
    void standingBackKeepsToTheCallersLimit() {
        assertThat(readings(BackoffTest::busy, 2_500)).isEqualTo(3);
        assertThat(readings(BackoffTest::busy, 0)).isZero();
    }

    @Test
    void standingBackReportsItsPauses() {
        AtomicInteger looks = new AtomicInteger();
        assertThat(backoff.letAdvance(looks, counter -> busy(counter.getAndIncrement()), 2_500))
                .isEqualTo(2_500);
        assertThat(backoff.letAdvance(looks, counter -> 0, Long.MAX_VALUE)).isEqualTo(1_000);
    }

    @Test
    void standingBackForASlowThreadIsSoonSkipped() {
        IntToLongFunction slow = look -> look;
        assertThat(readings(slow, Long.MAX_VALUE)).isEqualTo(2);
        assertThat(readings(slow, Long.MAX_VALUE)).isEqualTo(2);
        assertThat(readings(slow, Long.MAX_VALUE)).isZero();
    }

    private static long busy(int look) {
        return 1_000_000L * look;
    }

    private int readings(IntToLongFunction progress, long limitNanos) {
        AtomicInteger readings = new AtomicInteger();
        backoff.letAdvance(readings, counter -> progress.applyAsLong(counter.getAndIncrement()), limitNanos);
        return readings.get();
    }
}
