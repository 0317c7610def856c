package dev.baton.examples.trace;

import static dev.baton.examples.trace.Traces.record;
import static dev.baton.examples.trace.Traces.runPool;
import static dev.baton.testing.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.baton.examples.EarlierPools;
import dev.baton.executor.ThreadPoolExecutor;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.OutputType;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.interactions.Actions;
import org.openqa.selenium.interactions.WheelInput.ScrollOrigin;

/** Uses the page in headless Chromium, with the mouse. Leaves screenshots in {@code target/screenshots}. */
class TraceBrowserTest {
    private static final String MARKUP = "</script><i id='markup'>&amp;";

    private static ChromeDriver browser;

    @TempDir
    Path directory;

    @BeforeAll
    static void startBrowser() {
        // Given both programs, Selenium downloads nothing. Chromium's sandbox does not start as root, as in CI.
        browser = new ChromeDriver(
                new ChromeDriverService.Builder()
                        .usingDriverExecutable(onPath("chromedriver"))
                        .build(),
                new ChromeOptions()
                        .setBinary(onPath("chromium"))
                        .addArguments(
                                "--headless", "--no-sandbox", "--disable-dev-shm-usage", "--window-size=1280,1100"));
    }

    @AfterAll
    static void stopBrowser() {
        browser.quit();
    }

    @BeforeEach
    void keepOtherPoolsOutOfTheRecording() {
        EarlierPools.awaitGone();
    }

    @AfterEach
    void thePageLoggedNothingAndFetchedNothing() {
        assertThat(browser.manage().logs().get("browser").getAll()).isEmpty();
        assertThat(number("performance.getEntriesByType('resource').length")).isZero();
    }

    @Test
    void theDefaultRunExplainsItselfOnHover() throws IOException {
        open();

        assertThat(number("pool.rejected")).isPositive().hasToString(text("rejected"));
        hover(1, "pool.workers[0].retired", "0", "retired at");
        hover(2, "pool.stepsByRow.REJECT[0][0]", "1", "Queue depth");
        hover(1, "pool.workers[1].tasks[1][0] + 4e7", "1", "from the queue");
        hover(
                1,
                "pool.workers[3].tasks.findLast(task => task[0] < pool.stepsByRow.QUEUE.at(-4)[0])[0] + 3e7",
                "3",
                "waited");
        screenshot("default");

        hoverBetween(0, "pool.states[1].time", "pool.states[2].time", "0", "SHUTDOWN");
        hoverOnStep("CORE", 0, "Stage 1 starts core worker worker-1 for task 1");
        hoverOnStep("QUEUE", 0, "Stage 2 queues task 3");
        hoverOnStep("EXTRA", 0, "Stage 3 starts extra worker");
        hoverOnStep("REJECT", 0, "Stage 4 rejects");
    }

    @Test
    void buttonsAndKeysStepThroughWhatTheTerminalPrints() throws IOException {
        List<String> lines = open("--steps")
                .out()
                .lines()
                .skip(1)
                .takeWhile(line -> !line.isEmpty())
                .toList();

        browser.findElement(By.id("next")).click();
        for (String line : lines.subList(0, 16)) {
            assertThat(text("sentence")).isEqualTo(line.substring(line.lastIndexOf("  ") + 2));
            press(Keys.ARROW_RIGHT);
        }
        browser.findElement(By.id("previous")).click();
        assertThat(text("place")).startsWith("Step 16 of " + lines.size());

        point(0, "pool.stepsByRow.REJECT[1][0]", "2").doubleClick().perform();
        assertThat(Math.abs(number("pool.steps[stepIndex][0] - pool.stepsByRow.REJECT[1][0]")))
                .isLessThan(3 * number("view.nanosPerPixel"));
        actions().moveToLocation(1, 1).perform();
        eventually(
                "the tooltip goes",
                () -> !browser.findElement(By.className("tooltip")).isDisplayed());
        screenshot("step");

        press(Keys.END);
        press(Keys.ARROW_RIGHT);
        assertThat(text("sentence")).startsWith("TERMINATED");
        press(Keys.HOME);
        press(Keys.ARROW_LEFT);
        assertThat(text("place")).startsWith("Step 1 of");
        press(Keys.ESCAPE);
        assertThat(browser.findElement(By.id("future")).isDisplayed()).isFalse();
    }

    @ParameterizedTest
    @CsvSource({
        "stealing, STEAL, steal",
        "scheduled, TIMER, A timer is set for",
        "keyed, IN_LANE, key's lane",
        "event-loops, DUE_NOW, is queued on the loop of"
    })
    void eachKindHasItsOwnRows(String kind, String row, String tooltip) throws IOException {
        open("--kind", kind);
        screenshot(kind);

        hoverOnStep(row, 3, tooltip);
        hoverBetween(1, "pool.workers[1].tasks[1][0]", "taskEnd(pool.workers[1].tasks[1])", "1", "on worker-");
    }

    @Test
    void aStuckPoolShowsItsTasksByLabelsThatStayText() throws IOException {
        open("--recording", Traces.recordStuckPool(directory.resolve("stuck.jfr"), "<i id='markup'>"));
        screenshot("stuck");

        assertThat(List.of(text("workers"), text("running"), text("rejected"))).containsExactly("4", "4", "400");
        hover(1, "pool.end / 2", "3", "<i id='markup'>");
        hover(1, "pool.end / 2", "2", "still running at the end of the recording");
        press(Keys.END);
        press(Keys.ARROW_LEFT);
        assertThat(text("sentence")).contains("is still running <i id='markup'>");
        assertThat(browser.findElements(By.id("markup"))).isEmpty();
    }

    @Test
    void tasksThatOutlastTheRecordingSayWhatIsKnownOfThem() throws IOException {
        open("--recording", Traces.recordTasksThatOutlast(directory.resolve("outlast.jfr")));
        screenshot("outlast");

        // The worker's own bar first, which must not then cover its task.
        hover(1, "(pool.end + pool.axisEnd) / 2", "1", "alive at the end of the recording");
        awaitNextFrames();
        hover(1, "pool.untimed[1].endedBy * 0.9", "1", "ended between");
    }

    @Test
    void drawsASilentPoolFromThreadDumps() throws IOException {
        open("--recording", Traces.recordSilentPool(directory.resolve("silent.jfr")));
        screenshot("silent");

        hover(1, "pool.end / 2", "0", "Blocked.run");
        hover(1, "pool.end / 2", "1", "alive at the end of the recording");
    }

    @Test
    void aHundredThousandTasksAreMergedUntilTheUserZoomsIn() throws IOException {
        open("--recording", record(directory.resolve("large.jfr"), () -> runPool("large", 1, 100_000)));

        assertThat(text("tasks")).isEqualTo("100,000");
        assertThat(number("chart.getOption().series.flatMap(series => series.data).length"))
                .isBetween(10L, 5000L);
        String middleOfTheWidestMergedMark = """
                workerMarks(pool.workers[0], 0)
                    .filter(mark => mark.shape === 'block')
                    .filter(mark => mark.end < pool.workers[0].retired - 8 * view.nanosPerPixel)
                    .sort((one, other) => (other.end - other.begin) - (one.end - one.begin))
                    .map(mark => (mark.begin + mark.end) / 2)[0]""";
        hover(1, middleOfTheWidestMergedMark, "0", "Zoom in to see each");
        screenshot("large");

        long span = number("view.end - view.begin");
        actions().scrollFromOrigin(ScrollOrigin.fromViewport(600, 200), 0, -500).perform();
        eventually("the wheel zooms in", () -> number("view.end - view.begin") < span);

        String task = "pool.workers[0].tasks.find((task, index) => index >= 50000 && task[1] >= 20)";
        hoverBetween(1, task + "[0]", "taskEnd(" + task + ")", "0", "waited");
        screenshot("zoomed");

        press(Keys.END);
        assertThat(text("sentence")).startsWith("TERMINATED");
        assertThat(number("pool.steps.at(-1)[0]")).isBetween(number("view.begin"), number("view.end"));
    }

    @Test
    void eachPoolCanBeChosenAndItsNamesStayText() throws IOException {
        open("--recording", record(directory.resolve("two.jfr"), () -> {
            runPool("wide", 60, 200);
            runPool(MARKUP, 1, 3);
        }));
        assertThat(text("workers")).isEqualTo("60");
        screenshot("wide");
        browser.executeScript(
                "chart.dispatchAction({type: 'dataZoom', dataZoomIndex: 2, startValue: 36, endValue: 59})");
        hover(1, "pool.workers[59].retired", "59", "retired at");

        browser.findElements(By.tagName("option")).get(1).click();

        assertThat(text("tasks")).isEqualTo("3");
        hover(1, "pool.workers[0].retired", "0", MARKUP);
        assertThat(browser.findElements(By.id("markup"))).isEmpty();
    }

    @Test
    void drawsAPoolThatIsOlderThanTheRecordingAndOutlivesIt() throws IOException {
        try (ThreadPoolExecutor pool = ThreadPoolExecutor.builder()
                .name("old")
                .corePoolSize(1)
                .maximumPoolSize(1)
                .queueCapacity(2)
                .build()) {
            runOneTask(pool);
            open("--recording", record(directory.resolve("slice.jfr"), () -> runOneTask(pool)));
        }

        hover(0, "pool.end", "0", "RUNNING");
        hover(1, "(pool.end + pool.axisEnd) / 2", "0", "alive at the end of the recording");
    }

    /** A future is done while its worker is still in the task, so this waits for the pool's own count. */
    private static void runOneTask(ThreadPoolExecutor pool) {
        long before = pool.getCompletedTaskCount();
        pool.execute(() -> {});
        eventually("the worker has left the task", () -> pool.getCompletedTaskCount() > before);
    }

    @CanIgnoreReturnValue
    private Traces.Result open(String... options) {
        Path page = directory.resolve("trace.html");
        Traces.Result result = Traces.trace(page, options);
        assertThat(result.exitCode()).as(result.error()).isZero();
        browser.get(page.toUri().toString());
        return result;
    }

    /** By default, each move of the mouse takes a quarter of a second. */
    private static Actions actions() {
        return new Actions(browser, Duration.ZERO);
    }

    /** The chart restyles a hovered mark in one frame, and reorders its marks by the next. */
    private static void awaitNextFrames() {
        browser.executeAsyncScript("requestAnimationFrame(() => requestAnimationFrame(arguments[0]))");
    }

    private static void press(Keys key) {
        actions().sendKeys(key).perform();
    }

    /** Points at a time and a row of a panel, both given in JavaScript. */
    private static Actions point(int panel, String time, String row) {
        List<?> point = (List<?>) browser.executeScript("""
                const [x, y] = chart.convertToPixel({gridIndex: %d}, [onAxis(%s), %s]);
                const box = chart.getDom().getBoundingClientRect();
                return [Math.round(box.x + x), Math.round(box.y + y)];
                """.formatted(panel, time, row));
        return actions().moveToLocation(((Number) point.get(0)).intValue(), ((Number) point.get(1)).intValue());
    }

    private static void hover(int panel, String time, String row, String expected) {
        point(panel, time, row).perform();
        eventually(
                "a tooltip says " + expected,
                () -> browser.findElements(By.className("tooltip")).stream()
                        .anyMatch(tooltip -> tooltip.getText().contains(expected)));
    }

    /** Zooms in on a bar first, since its width in the whole picture depends on how the run was scheduled. */
    private static void hoverBetween(int panel, String begin, String end, String row, String expected) {
        zoom(begin + " - 1000", end + " + 1000");
        hover(panel, "(%s + %s) / 2".formatted(begin, end), row, expected);
    }

    /** Zooms in on a step until its neighbours are at the edges: steps that a delay has bunched overlap or merge. */
    private static void hoverOnStep(String row, int index, String expected) {
        String steps = "pool.stepsByRow." + row;
        long time = number("%s[%d][0]".formatted(steps, index));
        long gap = number(
                "Math.min(pool.end, ...%s.map(step => Math.abs(step[0] - %d)).filter(Boolean))".formatted(steps, time));
        zoom(String.valueOf(time - gap), String.valueOf(time + gap));
        hover(0, String.valueOf(time), "pool.rows.indexOf('%s') + 1".formatted(row), expected);
    }

    private static void zoom(String begin, String end) {
        browser.executeScript("""
                chart.dispatchAction({
                    type: 'dataZoom', dataZoomIndex: 0,
                    startValue: onAxis(Math.max(0, %s)), endValue: onAxis(Math.min(pool.axisEnd, %s))});
                """.formatted(begin, end));
    }

    private static long number(String expression) {
        return ((Number) browser.executeScript("return " + expression)).longValue();
    }

    private static String text(String id) {
        return browser.findElement(By.id(id)).getText();
    }

    private static void screenshot(String name) throws IOException {
        Path file = Files.createDirectories(Path.of("target", "screenshots")).resolve(name + ".png");
        Files.write(file, browser.findElement(By.tagName("body")).getScreenshotAs(OutputType.BYTES));
    }

    private static File onPath(String program) {
        return Stream.of(System.getenv("PATH").split(File.pathSeparator))
                .map(directory -> new File(directory, program))
                .filter(File::canExecute)
                .findFirst()
                .orElseThrow(() -> new IllegalStateException(program + " is not on the PATH"));
    }
}
