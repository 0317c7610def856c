package dev.baton.examples.trace;

import static dev.baton.examples.trace.Traces.fixedPool;
import static dev.baton.examples.trace.Traces.record;
import static dev.baton.examples.trace.Traces.recordSilentPool;
import static dev.baton.examples.trace.Traces.recordStuckPool;
import static dev.baton.examples.trace.Traces.recordTasksThatOutlast;
import static dev.baton.examples.trace.Traces.runPool;
import static dev.baton.examples.trace.Traces.trace;
import static dev.baton.testing.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import com.google.gson.Gson;
import dev.baton.examples.EarlierPools;
import dev.baton.examples.trace.PoolTrace.Row;
import dev.baton.examples.trace.Traces.Blocked;
import dev.baton.examples.trace.Traces.Result;
import dev.baton.executor.ThreadPoolExecutor;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.zip.GZIPInputStream;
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
    void keepOtherPoolsOutOfTheRecording() {
        EarlierPools.awaitGone();
    }

    @BeforeEach
    void nameFiles() {
        page = directory.resolve("trace.html");
        file = directory.resolve("application.jfr");
    }

    @Test
    void theDefaultShowsAllFourStagesThenShrinkingAndShutdown() throws IOException {
        Result result = trace(page, "--steps");
        PoolTrace pool = poolsOf(result).get(0);

        assertThat(pool.rows).containsExactly(Row.CORE, Row.QUEUE, Row.EXTRA, Row.REJECT);
        assertThat(pool.tasksRun + pool.rejected).isEqualTo(30 + 4);
        assertThat(pool.workers).extracting(PoolTrace.Worker::reason).contains("not needed", "shutdown");
        assertThat(pool.states)
                .extracting(PoolTrace.State::name)
                .containsExactly("RUNNING", "SHUTDOWN", "TIDYING", "TERMINATED");
        assertThat(result.out())
                .containsSubsequence(
                        "Stage 1 starts core worker worker-1 for task 1: the pool is below its core size of 2.",
                        "Stage 2 queues task 3: the pool has reached its core size of 2, and the queue has room.",
                        "Stage 3 starts extra worker worker-3 for task ",
                        ": the queue is full, and the pool is below its maximum of 4.",
                        ": the queue is full, and the pool is at its maximum of 4. It goes to AbortPolicy.",
                        "TERMINATED");
        for (int task = 1; task <= 30 + 4; task++) {
            assertThat(Pattern.compile("Stage \\d .* task " + task + ":")
                            .matcher(result.out())
                            .results())
                    .as("the one stage that took task " + task)
                    .hasSize(1);
        }
    }

    @Test
    void runsThePoolThatTheOptionsDescribe() throws IOException {
        String options = "--core 0 --maximum 1 --capacity 0 --keep-alive 1 --policy caller-runs"
                + " --tasks 20 --interval 0 --task-time 5 --last-tasks 0 --shutdown-now";

        PoolTrace pool = poolsOf(trace(page, options.split(" "))).get(0);

        assertThat(pool.workers).isNotEmpty().noneMatch(PoolTrace.Worker::core);
        assertThat(pool.tasksRun + pool.rejected).isEqualTo(20);
        assertThat(pool.phrases).anyMatch(phrase -> phrase.text().endsWith("CallerRunsPolicy."));
        assertThat(pool.states).extracting(PoolTrace.State::name).contains("STOP");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            STEALING    | OWN_DEQUE | Stage 2 pushes task 3 on the deque of worker-
            SCHEDULED   | TIMER     | task 4, which is due
            KEYED       | IN_LANE   | begins key 1 #4, the oldest in its key's lane
            EVENT_LOOPS | DUE_NOW   | key 1 #4 is queued on the loop of worker-1
            """)
    void runsEachKindOfPool(Kind kind, Row row, String step) throws IOException {
        String options = "--steps --workers 2 --tasks 4 --interval 0 --task-time 10 --last-tasks 0 --kind " + kind;

        Result result = trace(page, options.split(" "));

        PoolTrace pool = poolsOf(result).get(0);
        assertThat(pool.kind).isEqualTo(kind);
        assertThat(pool.rows).contains(row);
        assertThat(pool.workers).hasSizeBetween(1, 2);
        assertThat(pool.states).last().extracting(PoolTrace.State::name).isEqualTo("TERMINATED");
        assertThat(result.out()).contains(step);
    }

    @Test
    void drawsTheWorkersOfAStuckPoolAndKeepsLabelsAsText() throws IOException {
        Result result = trace(page, "--steps", "--recording", recordStuckPool(file, "<b>$1{task}\n"));

        assertThat(result.out())
                .contains("Pool stuck: workers 4, tasks run 0, still running 4, rejected 400")
                .containsPattern("4 +8  Stage 4 rejects order")
                .contains("stuck-4 is still running <b>$1{task}?, after at least");
        PoolTrace pool = poolsOf(result).get(0);
        assertThat(pool.states).containsExactly(new PoolTrace.State(0, "RUNNING"));
        assertThat(pool.untimed).allMatch(untimed -> untimed.task()[0] < 0);
        assertThat(Files.readString(page)).doesNotContain("<b>$1");
    }

    @Test
    void drawsIdleWorkersAndTasksThatOutlastEitherEnd() throws IOException {
        Result result = trace(page, "--steps", "--recording", recordTasksThatOutlast(file));
        PoolTrace pool = poolsOf(result).get(0);

        assertThat(pool.workers).hasSize(4).allMatch(worker -> worker.tasks().isEmpty());
        assertThat(pool.untimed)
                .extracting(
                        untimed -> pool.names.get((int) untimed.task()[3]),
                        untimed -> untimed.task()[0] < 0,
                        untimed -> untimed.endedBy() == null)
                .containsExactlyInAnyOrder(
                        tuple("both", true, true), tuple("before", true, false), tuple("after", false, true));
        assertThat(result.out()).containsPattern("0  outlasting-. takes after");
    }

    @Test
    void findsASilentPoolInTheThreadDumps() throws IOException {
        Result result = trace(page, "--steps", "--recording", recordSilentPool(file));

        assertThat(result.out())
                .contains("silent-1 is still running " + Blocked.class.getName() + ".run,")
                .contains("silent-2 is older than the recording")
                .doesNotContain("silent-2 is running");
    }

    @Test
    void worksOutTheWaitOfATaskWithNoEnvelope() throws IOException {
        Semaphore gate = new Semaphore(0);
        Runnable same = new Blocked("same", gate);
        String recording = record(file, () -> {
            try (ThreadPoolExecutor pool =
                    fixedPool("own queue", 1).queue(new LinkedBlockingQueue<>()).build()) {
                IntStream.range(0, 3).forEach(task -> pool.execute(same));
                eventually("the first task runs", gate::hasQueuedThreads);
                gate.release(3);
            }
        });

        List<long[]> tasks = poolsOf(trace(page, "--recording", recording))
                .get(0)
                .workers
                .get(0)
                .tasks();

        // The first was never queued. The third was queued before the second began, and waited while that ran.
        assertThat(tasks.get(0)[2]).isEqualTo(Run.UNKNOWN);
        assertThat(tasks.get(1)[2]).isPositive();
        assertThat(tasks.get(2)[2]).isGreaterThan(tasks.get(2)[0] - tasks.get(1)[0]);
    }

    @Test
    void opensARecordingOfTheFirstRelease() throws IOException {
        try (InputStream stored = new GZIPInputStream(getClass().getResourceAsStream("first-release.jfr.gz"))) {
            Files.copy(stored, file);
        }

        Result result = trace(page, "--steps", "--recording", file.toString());

        assertThat(result.out())
                .contains("Pool orders: workers 2, tasks run 3, still running 0, rejected 1")
                .contains("Stage 1 starts", "Stage 2 queues a task", "Stage 3 starts", "Stage 4 rejects");
        assertThat(poolsOf(result).get(0).workers)
                .flatMap(PoolTrace.Worker::tasks)
                .allMatch(task -> task[2] >= 0);
    }

    @Test
    void drawsEveryPoolOfARecordingAndKeepsNamesAsText() throws IOException {
        String recording = record(file, () -> {
            runPool(SHORT_MARKUP, 1, 2);
            runPool(SHORT_MARKUP, 3, 5);
        });

        List<PoolTrace> pools = poolsOf(trace(page, "--recording", recording));

        assertThat(pools).extracting(pool -> pool.name).containsExactly(SHORT_MARKUP, SHORT_MARKUP);
        assertThat(pools).extracting(pool -> pool.tasksRun).containsExactly(5, 2);
        assertThat(Files.readString(page)).doesNotContain(SHORT_MARKUP);
    }

    @Test
    void keepsAllOfAHundredThousandTasksInASmallPage() throws IOException {
        String recording = record(file, () -> runPool("large", 2, 100_000));

        Result result = trace(page, "--recording", recording);

        assertThat(result.out()).contains("tasks run 100,000");
        assertThat(poolsOf(result).get(0).tasksRun).isEqualTo(100_000);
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
            --kind keyed --workers 0             | --workers must be at least 1, but is 0
            --kind keyed --keys 0                | --keys must be at least 1, but is 0
            --kind stealing --core 3             | --core does not apply to --kind stealing
            --workers 3                          | --workers does not apply to --kind plain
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
