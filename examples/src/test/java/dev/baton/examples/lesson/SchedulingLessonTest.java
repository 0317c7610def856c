package dev.baton.examples.lesson;

import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.examples.lab.Implementation;
import dev.baton.testing.Eventually;
import java.time.Duration;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class SchedulingLessonTest {
    @ParameterizedTest
    @EnumSource(Implementation.class)
    void observesWhatItsExplanationClaims(Implementation implementation) throws Exception {
        assertThat(SchedulingLesson.LESSON
                        .run(implementation, Duration.ofSeconds(Eventually.PATIENCE_SECONDS))
                        .values())
                .containsExactly("true", "3", implementation == Implementation.JDK ? "10000" : "0");
    }
}
