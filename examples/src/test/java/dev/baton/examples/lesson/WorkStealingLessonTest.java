package dev.baton.examples.lesson;

import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.examples.lab.Implementation;
import dev.baton.testing.Eventually;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

class WorkStealingLessonTest {
    private static List<String> observe(Implementation implementation) throws Exception {
        return List.copyOf(WorkStealingLesson.LESSON
                .run(implementation, Duration.ofSeconds(Eventually.PATIENCE_SECONDS))
                .values());
    }

    @Test
    void forkJoinPoolMakesATaskForEveryFork() throws Exception {
        String interrupts = String.valueOf(Runtime.version().feature() >= 22);
        assertThat(observe(Implementation.JDK)).containsExactly("deadlock", "counts 8 leaves", interrupts, "65536");
    }

    @Test
    void oursInterruptsAndMakesFewerTasks() throws Exception {
        List<String> seen = observe(Implementation.BATON);
        assertThat(seen).startsWith("deadlock", "counts 8 leaves", "true");
        assertThat(Integer.parseInt(seen.get(3))).isBetween(2, 65_535);
    }
}
