package dev.baton.sync.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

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
    void passTheFirstWaits() {
        assumeTrue(Runtime.getRuntime().availableProcessors() > 1);
        for (int wait = 0; wait < Score.FIRST_WAITS_SKIPPED; wait++) {
            assertThat(backoff.spinUntil(true, done -> done, Long.MAX_VALUE))
                    .as("a spin on a new object")
                    .isFalse();
            assertThat(readings(BackoffTest::busy, Long.MAX_VALUE)).isZero();
        }
    }

    @Test
    void failedSpinsBecomeRareButNeverStop() {
        assertThat(waitsThatSpinInVain(1024)).containsExactly(0, 32, 96, 224, 480, 736, 992);
    }

    @Test
    void afterSuccessesOneFailureSkipsNothing() {
        for (int wait = 0; wait < 5; wait++) {
            assertThat(backoff.spinUntil(true, done -> done, Long.MAX_VALUE)).isTrue();
        }
        assertThat(waitsThatSpinInVain(16)).containsExactly(0, 1, 3, 7, 15);
    }

    @Test
    void aSpinThatOutlastsItsWorthGoesOnButCountsAsAFailure() {
        AtomicInteger looks = new AtomicInteger();
        assertThat(backoff.spinUntil(looks, counter -> counter.incrementAndGet() == 2, Long.MAX_VALUE, 0))
                .isTrue();
        assertThat(waitsThatSpinInVain(32)).containsExactly(31);
    }

    private List<Integer> waitsThatSpinInVain(int waits) {
        List<Integer> spun = new ArrayList<>();
        for (int wait = 0; wait < waits; wait++) {
            AtomicInteger looks = new AtomicInteger();
            assertThat(backoff.spinUntil(looks, counter -> counter.incrementAndGet() < 0, Long.MAX_VALUE))
                    .isFalse();
            if (looks.get() > 0) {
                spun.add(wait);
            }
        }
        return spun;
    }

    @Test
    void onlyOneThreadSpinsUnlessALineOrdersThem() {
        boolean spun = backoff.spinUntil(
                backoff,
                same -> {
                    assertThat(same.spinUntil(true, done -> done, Long.MAX_VALUE))
                            .isFalse();
                    return same.spinInLineUntil(true, done -> done, Long.MAX_VALUE);
                },
                Long.MAX_VALUE);
        assertThat(spun).isTrue();
        assertThat(backoff.spinUntil(true, done -> done, Long.MAX_VALUE)).isTrue();
    }

    @Test
    void standingBackEndsEvenIfTheOtherThreadNeverSlows() {
        // One reading to start from, and one after each pause: of 1 and 2 microseconds, and then 15 of 4.
        assertThat(readings(BackoffTest::busy, Long.MAX_VALUE)).isEqualTo(18);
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
