package dev.baton.examples.lesson;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import org.junit.jupiter.api.Test;
import picocli.CommandLine;

class LessonCommandTest {
    private final StringWriter out = new StringWriter();
    private final StringWriter err = new StringWriter();

    private int lesson(String... arguments) {
        return new CommandLine(new LessonCommand())
                .setOut(new PrintWriter(out))
                .setErr(new PrintWriter(err))
                .execute(arguments);
    }

    @Test
    void listsEveryLesson() {
        assertThat(lesson()).isZero();
        assertThat(LessonCommand.LESSONS)
                .allSatisfy(lesson -> assertThat(out.toString()).contains(lesson.name(), lesson.title()));
    }

    @Test
    void showsWhereTheImplementationsAgreeAndWhereTheyDiffer() {
        assertThat(lesson("two-locks")).isZero();
        assertThat(out.toString().lines().map(String::strip))
                .containsSubsequence("both   goes through", "JDK    waits for the consumer", "Baton  goes through");
    }

    @Test
    void refusesAnUnknownName() {
        assertThat(lesson("juggling")).isEqualTo(CommandLine.ExitCode.USAGE);
        assertThat(err.toString()).contains("NAME", "'juggling'", "get-task");
        assertThat(out.toString()).isEmpty();
    }
}
