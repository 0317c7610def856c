package dev.baton.examples.trace;

import static dev.baton.examples.trace.Traces.record;
import static dev.baton.examples.trace.Traces.runPool;
import static dev.baton.examples.trace.Traces.trace;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.Gson;
import dev.baton.examples.trace.Traces.Result;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TraceCommandTest {
    /** Short enough that JDK 17's recorder never loses it. */
    private static final String SHORT_MARKUP = "</script><i>";

    @TempDir
    Path directory;

    private Path page;
    private Path file;

    @BeforeEach
    void nameFiles() {
        page = directory.resolve("trace.html");
        file = directory.resolve("application.jfr");
    }

    @Test
    void theDefaultShowsAllFourStagesThenShrinkingAndShutdown() throws IOException {
        PoolTrace pool = poolsOf(trace(page)).get(0);

        assertThat(pool.workers).extracting(worker -> worker.start.core()).contains(true, false);
        assertThat(pool.queued).isNotEmpty();
        assertThat(pool.rejections).isNotEmpty();
        assertThat(pool.taskCount() + pool.rejections.size()).isEqualTo(30 + 4);
        assertThat(pool.depths).extracting(row -> row[1]).contains(0L, 4L);
        assertThat(pool.workers)
                .extracting(worker -> worker.retirement.reason())
                .contains("not needed", "shutdown");
        assertThat(pool.states)
                .extracting(PoolTrace.State::name)
                .containsExactly("RUNNING", "SHUTDOWN", "TIDYING", "TERMINATED");
    }

    @Test
    void runsThePoolThatTheOptionsDescribe() throws IOException {
        String options = "--core 0 --maximum 1 --capacity 0 --keep-alive 1 --policy caller-runs"
                + " --tasks 20 --interval 0 --task-time 5 --last-tasks 0 --shutdown-now";

        PoolTrace pool = poolsOf(trace(page, options.split(" "))).get(0);

        assertThat(pool.workers).isNotEmpty().noneMatch(worker -> worker.start.core());
        assertThat(pool.taskCount() + pool.rejections.size()).isEqualTo(20);
        assertThat(pool.classes).anyMatch(name -> name.endsWith("CallerRunsPolicy"));
        assertThat(pool.states).extracting(PoolTrace.State::name).contains("STOP");
    }

    @Test
    void drawsEveryPoolOfARecordingAndKeepsNamesAsText() throws IOException {
        String recording = record(file, () -> {
            runPool(SHORT_MARKUP, 1, 2);
            runPool(SHORT_MARKUP, 3, 5);
        });

        List<PoolTrace> pools = poolsOf(trace(page, "--recording", recording));

        assertThat(pools).extracting(pool -> pool.name).containsExactly(SHORT_MARKUP, SHORT_MARKUP);
        assertThat(pools).extracting(PoolTrace::taskCount).containsExactly(5, 2);
        assertThat(Files.readString(page)).doesNotContain(SHORT_MARKUP);
    }

    @Test
    void keepsAllOfAHundredThousandTasksInASmallPage() throws IOException {
        String recording = record(file, () -> runPool("large", 2, 100_000));

        Result result = trace(page, "--recording", recording);

        assertThat(result.out()).contains("tasks run 100,000");
        assertThat(poolsOf(result).get(0).taskCount()).isEqualTo(100_000);
        assertThat(Files.size(page)).isLessThan(12_000_000);
    }

    @Test
    void saysWhatIsWrongWithARecording() throws IOException {
        assertRefused(trace(page, "--recording", file.toString()), file + " does not exist");
        assertRefused(trace(page, "--recording", directory.toString()), "is not a file");
        assertRefused(trace(page, "--recording", record(file, () -> {})), "has no Baton events");
        assertRefused(trace(file, "--recording", file.toString()), "would overwrite the recording");

        byte[] whole = Files.readAllBytes(file);
        for (byte[] damaged : List.of(new byte[0], new byte[100], Arrays.copyOf(whole, whole.length / 2))) {
            Files.write(file, damaged);
            assertRefused(trace(page, "--recording", file.toString()), "is not a readable Flight Recorder file");
        }
    }

    @Test
    void saysWhatIsWrongWithTheOutput() throws IOException {
        assertRefused(trace(directory), "is a directory");
        String recording = record(file, () -> runPool("small", 1, 1));
        assertRefused(trace(file.resolve("page.html"), "--recording", recording), "cannot write --output");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            --core -1                            | --core must be at least 0, but is -1
            --core 5                             | --maximum 4 is less than --core 5
            --core 0 --maximum 0                 | --maximum must be at least 1, but is 0
            --capacity -1                        | --capacity must be at least 0, but is -1
            --tasks -3                           | --tasks must be at least 0, but is -3
            --keep-alive -1                      | --keep-alive must be between 0 ms and a day, but is -1
            --task-time NaN                      | --task-time must be between 0 ms and a day, but is NaN
            --policy ignore                      | --policy
            --capacity 0 --policy discard-oldest | nothing to discard
            --recording any.jfr --core 2         | --core describes a pool to run
            """)
    void refusesBadOptions(String options, String message) {
        assertRefused(trace(page, options.split(" ")), message);
    }

    private void assertRefused(Result result, String message) {
        assertThat(result.exitCode()).as(result.error()).isEqualTo(2);
        assertThat(result.error()).contains(message).hasLineCount(1);
        assertThat(page).doesNotExist();
    }

    /** Reads back the data that the page was given. */
    private List<PoolTrace> poolsOf(Result result) throws IOException {
        assertThat(result.exitCode()).as(result.error()).isZero();
        String html = Files.readString(page);
        String declaration = "<script>const data = ";
        int start = html.indexOf(declaration) + declaration.length();
        String json = html.substring(start, html.indexOf(";</script>", start));
        return new Gson().fromJson(json, TraceCommand.Page.class).pools();
    }
}
