package dev.baton.sync.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class ScoreTest {
    private static final long CLOSE_NANOS = 200_000;
    private static final long FAR_NANOS = 1_000_000;

    private long clock;

    private final Score score = new Score() {
        @Override
        long now() {
            return clock;
        }
    };

    @Test
    void failedTriesBecomeRareButNeverStop() {
        assertThat(waitsThatTryInVain(1_024, CLOSE_NANOS)).containsExactly(15, 47, 111, 239, 495, 751, 1_007);
    }

    @Test
    void inAnIdlePlaceTheyAreRarerStill() {
        assertThat(waitsThatTryInVain(9_000, FAR_NANOS)).containsExactly(15, 47, 111, 4_064, 8_145);
    }

    @Test
    void aBurstInAnIdlePlaceIsTriedWithinTwoRunsOfSkips() {
        assertThat(waitsThatTryInVain(500, FAR_NANOS)).endsWith(111);
        for (int idleWaits = 0; idleWaits < 300; idleWaits++) {
            assertThat(waitsThatTryInVain(2 * Score.MOST_WAITS_SKIPPED + 1, CLOSE_NANOS))
                    .isNotEmpty();
            assertThat(waitsThatTryInVain(300 + idleWaits, FAR_NANOS)).hasSizeLessThan(2);
        }
    }

    @Test
    void anIdlePlaceWhereTriesPayOffKeepsTrying() {
        assertThat(waitsThatTryInVain(15, FAR_NANOS)).isEmpty();
        for (int wait = 0; wait < 5; wait++) {
            assertThat(score.isWorthTrying()).isTrue();
            score.record(true);
        }
        assertThat(waitsThatTryInVain(64, FAR_NANOS)).containsExactly(0, 1, 3, 7, 15, 31, 63);
    }

    private List<Integer> waitsThatTryInVain(int waits, long nanosApart) {
        List<Integer> tried = new ArrayList<>();
        for (int wait = 0; wait < waits; wait++) {
            clock += nanosApart;
            if (score.isWorthTrying()) {
                score.record(false);
                tried.add(wait);
            }
        }
        return tried;
    }
}
