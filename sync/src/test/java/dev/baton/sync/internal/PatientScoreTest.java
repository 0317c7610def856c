package dev.baton.sync.internal;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class PatientScoreTest {
    private final Score score = new PatientScore();

    @BeforeEach
    void passTheFirstWaits() {
        for (int wait = 0; wait < Score.FIRST_WAITS_SKIPPED; wait++) {
            assertThat(score.isWorthTrying()).isFalse();
        }
    }

    @Test
    void oneSuccessInThreeKeepsEveryWaitTrying() {
        for (int wait = 0; wait < 1_000; wait++) {
            assertThat(score.isWorthTrying()).isTrue();
            score.record(wait % 3 == 0);
        }
    }

    @Test
    void noRunOfSuccessesBuysMoreThanALimitedRunOfFailures() {
        for (int wait = 0; wait < 1_000; wait++) {
            score.record(true);
        }
        assertThat(triesInVain(PatientScore.MOST_GOODWILL)).isEqualTo(PatientScore.MOST_GOODWILL);
        assertThat(triesInVain(1_000)).isLessThan(12);
    }

    private int triesInVain(int waits) {
        int tries = 0;
        for (int wait = 0; wait < waits; wait++) {
            if (score.isWorthTrying()) {
                score.record(false);
                tries++;
            }
        }
        return tries;
    }
}
