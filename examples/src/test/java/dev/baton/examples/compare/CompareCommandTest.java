package dev.baton.examples.compare;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.baton.examples.Main;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CompareCommandTest {
    private final StringWriter out = new StringWriter();
    private final StringWriter err = new StringWriter();

    /** These tests assert no speed, so they need not be the only JMH run on the machine. */
    @BeforeAll
    static void shareTheMachine() {
        System.setProperty("jmh.ignoreLock", "true");
    }

    private int compare(String options, String... more) {
        return Main.commandLine()
                .setOut(new PrintWriter(out, true))
                .setErr(new PrintWriter(err, true))
                .execute(Stream.concat(Stream.of(("compare " + options).split(" ", -1)), Stream.of(more))
                        .toArray(String[]::new));
    }

    @ParameterizedTest
    @CsvSource({
        "--threads, 0",
        "--threads, many",
        "--capacity, -1",
        "--capacity, 99999999999",
        "--layer, disk",
        "--only, [",
        "--only, nothing-has-this-name",
        "--contenders, nobody",
        "--merge, no-such-report",
        "--rounds, 0",
        "--round-millis, 0",
        "--busy, -1"
    })
    void badOptionIsOneLineNamingItAndItsValue(String option, String value) {
        assertThat(compare(option, value)).isEqualTo(2);
        assertThat(err.toString()).hasLineCount(1).contains(option, value);
        assertThat(out.toString()).isEmpty();
    }

    @Test
    void unusableReportDirectoryIsRefusedBeforeAnythingRuns(@TempDir Path directory) throws IOException {
        Path file = Files.createFile(directory.resolve("file"));
        assertThat(compare("--report", file.toString())).isEqualTo(2);
        assertThat(err.toString()).hasLineCount(1).contains("--report", file.toString());
    }

    @Test
    void threadsAndCapacityReshapeRowsAndMergeThoseThatBecomeEqual() {
        assertThat(compare("--list --layer queues --threads 3 --capacity 5")).isZero();
        assertThat(out.toString().lines())
                .containsExactly(
                        "linked put-take 3:3 cap=5: baton, jdk",
                        "array put-take 3:3 cap=5: baton, jdk",
                        "linked round-trip 1:1 cap=5: baton, jdk",
                        "array round-trip 1:1 cap=5: baton, jdk");
    }

    @Test
    void contendersRunOnlyTheRowsThatTheyCan() {
        assertThat(compare("--list --full --contenders jctools --only ^array")).isZero();
        assertThat(out.toString().lines()).containsExactly("array offer-poll 1:1 cap=1024: jctools");
    }

    @Test
    void coldRowCountsAllOfItsTimeFromTheStart(@TempDir Path directory) throws IOException {
        String options = "--full --only ^linked.*cold --contenders jdk --rounds 5 --round-millis 1 --report";
        assertThat(compare(options, directory.toString())).as("%s", err).isZero();

        JsonObject run = JsonParser.parseString(Files.readString(directory.resolve("jmh.json")))
                .getAsJsonArray()
                .get(0)
                .getAsJsonObject();
        assertThat(run.get("warmupIterations").getAsInt()).isZero();
        assertThat(run.get("measurementIterations").getAsInt()).isOne();
    }

    @Test
    void measuresInForksAndWritesTheReport(@TempDir Path directory) throws IOException {
        String options = "--only ^lock.acquire.x2 --forks 1 --rounds 2 --round-millis 5 --warm-up-millis 1 --report";
        assertThat(compare(options, directory.toString())).as("%s", err).isZero();

        assertThat(out.toString())
                .contains("JDK " + Runtime.version())
                .containsPattern("lock acquire x2 .*(\\d\\.\\d\\dx|noisy)");
        assertThat(directory.resolve("results.md"))
                .content()
                .contains("lock acquire x2")
                .doesNotContain("Incomplete");
        assertThat(directory.resolve("index.html")).content().contains("<td>lock acquire x2</td>");
        JsonArray runs = JsonParser.parseString(Files.readString(directory.resolve("jmh.json")))
                .getAsJsonArray();
        assertThat(runs)
                .hasSize(2)
                .allSatisfy(run -> assertThat(run.getAsJsonObject()
                                .getAsJsonObject("secondaryMetrics")
                                .keySet())
                        .containsExactlyInAnyOrder("time", "cpu", "bytes"));

        out.getBuffer().setLength(0);
        assertThat(compare("--merge", directory.toString())).isZero();
        assertThat(Files.readString(directory.resolve("results.md"))).startsWith(out.toString());
        assertThat(out.toString()).contains("lock acquire x2");

        assertThat(compare("--merge", directory.toString(), directory.toString()))
                .isEqualTo(2);
        assertThat(err.toString()).contains("also named");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "{}", "[1", "{'conditions': '', 'failures': [], 'rows': [{}]}"})
    void reportThatCompareDidNotWriteIsRefused(String json, @TempDir Path directory) throws IOException {
        Files.writeString(directory.resolve("results.json"), json);
        assertThat(compare("--merge", directory.toString())).isEqualTo(2);
        assertThat(err.toString()).hasLineCount(1).contains("--merge", directory.toString());
    }

    @Test
    void failedForkIsReportedAndFailsTheCommand() {
        assertThat(compare("--only ^lock.acquire.x1 --contenders baton --jvm-arg=-XX:+NoSuchOption"))
                .isEqualTo(1);
        assertThat(out.toString()).contains("Failed runs", "lock acquire x1");
    }
}
