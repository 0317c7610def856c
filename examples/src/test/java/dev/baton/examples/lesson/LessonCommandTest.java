package dev.baton.examples.lesson;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.Reader;
import java.io.StringReader;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import picocli.CommandLine;

class LessonCommandTest {
    private final StringWriter out = new StringWriter();
    private final StringWriter err = new StringWriter();

    private int lesson(String... arguments) {
        return run(new LessonCommand(), arguments);
    }

    private int run(LessonCommand command, String... arguments) {
        return new CommandLine(command)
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

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            execute --core 1 --maximum 2 --queue 1 | both   [1, 3]
            execute --core 0 --queue 1             | both   [1, 3, 4]
            execute --core 4                       | Core 4, maximum 4, room for 2
            execute --maximum 1 --queue 0          | both   rejected: threads 1, queued 0
            sizing --core 0 --maximum 5 --queue 2  | both   1 threads, 9 queued, 0 rejected
            """)
    void takesPoolSizes(String arguments, String expected) {
        assertThat(lesson(arguments.split(" ", -1))).isZero();
        assertThat(out.toString()).contains(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            execute --core -1            | --core must be from 0 to 100, but was -1
            execute --core 3 --maximum 2 | --maximum must be from 3 to 100, but was 2
            execute --maximum 0          | --maximum must be from 1 to 100, but was 0
            execute --queue 101          | --queue must be from 0 to 100, but was 101
            park --core 1                | but NAME was 'park'
            park --all                   | --all takes no NAME
            --predict                    | NAME, or --all
            """)
    void refusesOptionsThatMakeNoSense(String arguments, String expected) {
        assertThat(lesson(arguments.split(" ", -1))).isEqualTo(CommandLine.ExitCode.USAGE);
        assertThat(err.toString()).contains(expected);
        assertThat(out.toString()).isEmpty();
    }

    @Test
    void runsThemAllAndGivesTheSizesToThoseThatTakeThem() {
        LessonCommand two = new LessonCommand(List.of(RecheckLesson.LESSON, ExecuteLesson.LESSON), Reader.nullReader());
        assertThat(run(two, "--all", "--core", "1")).isZero();
        assertThat(out.toString()).containsSubsequence("recheck: ", "execute: ", "Core 1, maximum 3");
    }

    @Test
    void asksForAPredictionBeforeEachResultAndGoesOnAtTheEndOfInput() {
        List<String> shownWhenAsked = new ArrayList<>();
        Reader in = new StringReader("rejected\n") {
            @Override
            public int read(char[] buffer, int offset, int length) throws IOException {
                shownWhenAsked.add(out.toString());
                return super.read(buffer, offset, length);
            }
        };
        assertThat(run(new LessonCommand(LessonCommand.LESSONS, in), "recheck", "--predict"))
                .isZero();
        assertThat(shownWhenAsked).hasSize(3).allMatch(shown -> shown.endsWith("you?   "));
        assertThat(shownWhenAsked.get(0)).contains("The task is").doesNotContain("both");
        assertThat(out.toString()).contains("both   worker-1");
    }

    @Test
    void refusesAnUnknownName() {
        assertThat(lesson("juggling")).isEqualTo(CommandLine.ExitCode.USAGE);
        assertThat(err.toString()).contains("NAME", "'juggling'", "get-task");
        assertThat(out.toString()).isEmpty();
    }
}
