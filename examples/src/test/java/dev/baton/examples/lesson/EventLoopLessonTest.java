package dev.baton.examples.lesson;

import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.examples.lab.Implementation;
import dev.baton.testing.Eventually;
import java.time.Duration;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class EventLoopLessonTest {
    @ParameterizedTest
    @EnumSource(Implementation.class)
    void observesWhatItsExplanationClaims(Implementation implementation) throws Exception {
        assertThat(EventLoopLesson.LESSON
                        .run(implementation, Duration.ofSeconds(Eventually.PATIENCE_SECONDS))
                        .values())
                .containsExactly(
                        "20000",
                        implementation == Implementation.JDK ? "null" : "open",
                        implementation == Implementation.JDK ? "TimeoutException" : "IllegalStateException");
    }
}
