package dev.baton.executor.soak;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import ch.qos.logback.classic.Level;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Keeps the soak working between its long runs. */
class SoakTest {
    @BeforeAll
    static void silence() {
        Soak.LOG.setLevel(Level.OFF);
    }

    @AfterAll
    static void restore() {
        Soak.LOG.setLevel(null);
    }

    @Test
    void aFewRoundsOfEveryScenarioBalance() throws InterruptedException {
        Map<String, Long> totals = new HashMap<>();
        for (long seed = 0; seed < 64; seed++) {
            Soak.runRound(seed, totals);
        }
        assertThat(totals)
                .containsKeys(
                        "lock holds",
                        "read-write holds",
                        "semaphore holds",
                        "latches",
                        "elements under one lock",
                        "elements",
                        "keyed tasks",
                        "tasks on work-stealing pools",
                        "timers",
                        "hand-offs between loops",
                        "tasks");
    }

    @Test
    void aFailureOnAnyThreadIsReportedWithTheSeed() {
        Round round = new Round(42);
        assertThatThrownBy(() -> round.run(() -> round.start(1, "checker", dice -> round.check(false, "the claim"))))
                .isInstanceOf(AssertionError.class)
                .hasMessageContainingAll("Seed 42", "the claim");
    }
}
