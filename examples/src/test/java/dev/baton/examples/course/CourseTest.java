package dev.baton.examples.course;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Never reads the reader's own directory. */
class CourseTest {
    /** Tests run in the module's directory. */
    private static final Path ROOT = Path.of("..");

    @TempDir
    Path classes;

    @TempDir
    Path work;

    private AnswerCompiler compiler;

    @BeforeEach
    void openCompiler() throws IOException {
        compiler = new AnswerCompiler(classes);
    }

    @AfterEach
    void closeCompiler() throws IOException {
        compiler.close();
    }

    private String run(Path directory, boolean passes) throws Exception {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        boolean passed = Course.run(ROOT, directory, compiler, new PrintStream(bytes, true, UTF_8));
        String output = bytes.toString(UTF_8);
        assertThat(passed).as(output).isEqualTo(passes);
        return output;
    }

    private String runWithGate(String members) throws Exception {
        Files.writeString(work.resolve("Gate.java"), "class Gate {\n" + members + "\n}\n");
        return run(work, false);
    }

    @Test
    void theSolutionsPass() throws Exception {
        assertThat(run(Course.SOLUTIONS, true)).contains("Step 1 passes", "All 11 steps pass");
    }

    @Test
    void aNewReaderGetsTheSkeletonsAndIsSentToStepOne() throws Exception {
        assertThat(run(work, false))
                .contains("Step 1 of 11", "await is not written yet", "Hint", "01-park.md", "Gate.java")
                .doesNotContain("passes");
        assertThat(work.resolve("Future.java")).exists();
    }

    @Test
    void everyStepHasItsPageAndASkeletonThatCompiles() throws Exception {
        for (Step step : Course.STEPS) {
            assertThat(ROOT.resolve(Course.PAGES).resolve(step.page()))
                    .content()
                    .contains(step.fileName());
        }
        for (String file : Course.STEPS.stream().map(Step::fileName).distinct().toList()) {
            assertThat(compiler.compile(ROOT.resolve(Course.SKELETONS).resolve(file)))
                    .isEmpty();
        }
    }

    @Test
    void aCompilerErrorIsShownAndTheFileIsKept() throws Exception {
        assertThat(runWithGate("half written")).contains("Gate.java does not compile", "Gate.java:2: error");
        assertThat(work.resolve("Gate.java")).content().contains("half written");
    }

    @Test
    void otherWaysToWaitAreRefused() throws Exception {
        assertThat(runWithGate("synchronized void await() throws Exception { Thread.sleep(1); }"))
                .contains("uses Thread.sleep, synchronized");
    }

    @Test
    void aHangEndsWithTheStacks() throws Exception {
        String parks = "() { java.util.concurrent.locks.LockSupport.park(); }\n";
        assertThat(runWithGate("void await" + parks + "void open" + parks))
                .containsSubsequence(
                        "Hang", "\"main\"", "Gate.open(Gate.java:3)", "\"waiter\"", "Gate.await(Gate.java:2)");
    }

    @Test
    void aRaceIsShownWithTheLineAtWhichAThreadWasPaused() throws Exception {
        assertThat(runWithGate("""
                        volatile boolean open; volatile Thread waiter;
                        void await() { while (!open) {
                            waiter = Thread.currentThread();
                            java.util.concurrent.locks.LockSupport.park(); } }
                        void open() { open = true;
                            java.util.stream.Stream.of(waiter).forEach(java.util.concurrent.locks.LockSupport::unpark); }
                        """))
                .containsSubsequence("Lost wake-up", "Paused", "Gate.java:4", "waiter = Thread.currentThread();");
    }
}
