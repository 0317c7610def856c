package dev.baton.sync.internal;

import static dev.baton.testing.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;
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
            assertThat(pauses(BackoffTest::busy, Long.MAX_VALUE)).isZero();
        }
    }

    @Test
    void failedSpinsBecomeRare() {
        assertThat(waitsThatSpinInVain(224)).containsExactly(0, 32, 96);
    }

    @Test
    void afterSuccessesOneFailureSkipsNothing() {
        for (int wait = 0; wait < 5; wait++) {
            assertThat(backoff.spinUntil(true, done -> done, Long.MAX_VALUE)).isTrue();
        }
        assertThat(waitsThatSpinInVain(16)).containsExactly(0, 1, 3, 7, 15);
    }

    @Test
    void whereWakeUpsAreSlowAndWaitsFrequentSomeSpinIsLong() {
        eventually("a spin is long", () -> spinsLongAfterWakeUpsOf(30_000, Long.MAX_VALUE));
        assertThat(spinsLongAfterWakeUpsOf(30_000, 5_000_000))
                .as("with a short time limit")
                .isFalse();
        assertThat(spinsLongAfterWakeUpsOf(3_000, Long.MAX_VALUE))
                .as("with quick wake-ups")
                .isFalse();
    }

    private boolean spinsLongAfterWakeUpsOf(long wakeUpNanos, long limitNanos) {
        for (int wait = 0; wait < 2_000; wait++) {
            // Again and again, since the estimate is shared with any other thread that wakes.
            IntStream.range(0, 30).forEach(sample -> WakeUpTime.record(wakeUpNanos));
            if (backoff.spinInLineUntil(new Stopwatch(), watch -> watch.nanosSpun() > 500_000, limitNanos)) {
                return true;
            }
        }
        return false;
    }

    /** Leaves out long gaps between looks, in which the thread has lost its processor. */
    private static final class Stopwatch {
        private long lastLook = System.nanoTime();
        private long spun;

        long nanosSpun() {
            long now = System.nanoTime();
            spun += Math.min(now - lastLook, 20_000);
            lastLook = now;
            return spun;
        }
    }

    private List<Integer> waitsThatSpinInVain(int waits) {
        List<Integer> spun = new ArrayList<>();
        for (int wait = 0; wait < waits; wait++) {
            if (looksInVain() > 0) {
                spun.add(wait);
            }
        }
        return spun;
    }

    private int looksInVain() {
        AtomicInteger looks = new AtomicInteger();
        assertThat(backoff.spinUntil(looks, counter -> counter.incrementAndGet() < 0, Long.MAX_VALUE))
                .isFalse();
        return looks.get();
    }

    @Test
    void onlyOneThreadSpinsUnlessALineOrdersThem() {
        boolean spun = backoff.spinUntil(
                backoff,
                same -> {
                    assertThat(looksInVain()).as("in a quiet place").isZero();
                    return same.spinInLineUntil(true, done -> done, Long.MAX_VALUE);
                },
                Long.MAX_VALUE);
        assertThat(spun).isTrue();
        assertThat(backoff.spinUntil(true, done -> done, Long.MAX_VALUE)).isTrue();
    }

    @Test
    void whereWaitsAreFrequentASecondThreadYields() {
        AtomicInteger looks = new AtomicInteger();
        eventually("a wait looks beside a spin", () -> {
            // Too short to yield, so that the processor does not count as crowded and the next try is a spin.
            IntStream.range(0, 1_000).forEach(wait -> backoff.spinUntil(false, done -> done, 10_000));
            while (!backoff.spinUntil(looks, sum -> sum.addAndGet(looksInVain()) >= 0, 10_000)) {
                Thread.onSpinWait();
            }
            return looks.get() > 0;
        });
        assertThat(looks).as("one look after each yield").hasValueBetween(1, 4);
    }

    @Test
    void standingBackEndsEvenIfTheOtherThreadNeverSlows() {
        // Of 1 and 2 microseconds, and then 15 of 4.
        assertThat(pauses(BackoffTest::busy, Long.MAX_VALUE)).isEqualTo(17);
    }

    @Test
    void standingBackEndsAtTheFirstPauseWithoutProgress() {
        assertThat(pauses(look -> busy(Math.min(look, 4)), Long.MAX_VALUE)).isEqualTo(3);
    }

    @Test
    void standingBackKeepsToTheCallersLimit() {
        assertThat(pauses(BackoffTest::busy, 2_500)).isEqualTo(2);
        assertThat(pauses(BackoffTest::busy, 0)).isZero();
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
        assertThat(pauses(slow, Long.MAX_VALUE)).isEqualTo(1);
        assertThat(pauses(slow, Long.MAX_VALUE)).isZero();
    }

    @Test
    void onePauseTellsAQuickThreadFromASlowOne() {
        AtomicInteger looks = new AtomicInteger();
        assertThat(backoff.isAdvancing(looks, counter -> busy(counter.getAndIncrement())))
                .isTrue();
        assertThat(backoff.isAdvancing(looks, AtomicInteger::getAndIncrement)).isFalse();
        assertThat(looks).hasValue(4);
        assertThat(backoff.isAdvancing(looks, counter -> busy(counter.getAndIncrement())))
                .as("just after a pause in vain")
                .isFalse();
        assertThat(looks).hasValue(4);
    }

    private static long busy(int look) {
        return 1_000_000L * look;
    }

    /** Each pause lies between two looks. */
    private int pauses(IntToLongFunction progress, long limitNanos) {
        AtomicInteger looks = new AtomicInteger();
        backoff.letAdvance(looks, counter -> progress.applyAsLong(counter.getAndIncrement()), limitNanos);
        return looks.get() / 2;
    }
}
