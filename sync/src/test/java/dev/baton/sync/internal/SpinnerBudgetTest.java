package dev.baton.sync.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** The budget runs on a clock of its own, which the spinner first reads when the free part of a spin is over. */
@Timeout(30)
class SpinnerBudgetTest {
    private static final long SPIN = 20_000;
    private static final long TIME_SLICE = 10_000_000;

    private long time;
    private boolean freePartIsOver;

    private final Spinner spinner = new Spinner(new LossBudget(0)) {
        @Override
        long now() {
            freePartIsOver = true;
            return time;
        }
    };

    @BeforeEach
    void needsTwoProcessors() {
        assumeTrue(Backoff.MULTIPROCESSOR);
    }

    @Test
    void aPreemptedSpinShortensTheNextUntilItIsPaidOff() {
        assertThat(seesALatePartner(SPIN, SPIN + TIME_SLICE)).isTrue();
        assertThat(seesALatePartner(SPIN, SPIN)).isFalse();
        assertThat(spinner.spinUntil(true, done -> done, SPIN))
                .as("a prompt partner")
                .isTrue();
        time += 32 * TIME_SLICE;
        assertThat(seesALatePartner(SPIN, SPIN)).isTrue();
    }

    @Test
    void timeThatASpinWasMeantToTakeIsNoLoss() {
        assertThat(seesALatePartner(TIME_SLICE, TIME_SLICE)).isTrue();
        assertThat(seesALatePartner(SPIN, SPIN)).isTrue();
    }

    @Test
    void aPreemptionInTheFreePartIsNoLoss() {
        assertThat(spinner.spinUntil(this, test -> test.pass(2 * TIME_SLICE), SPIN))
                .isTrue();
        assertThat(seesALatePartner(SPIN, SPIN)).isTrue();
    }

    @Test
    void aShortSpinIsFreeThroughout() {
        assertThat(seesALatePartner(5_000, 0)).isFalse();
        assertThat(freePartIsOver).isFalse();
    }

    private boolean seesALatePartner(long spinNanos, long elapsedNanos) {
        freePartIsOver = false;
        return spinner.spinUntil(this, test -> test.freePartIsOver && test.pass(elapsedNanos), spinNanos);
    }

    private boolean pass(long nanos) {
        time += nanos;
        return true;
    }
}
