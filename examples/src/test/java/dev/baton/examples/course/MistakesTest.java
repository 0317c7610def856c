package dev.baton.examples.course;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.FieldSource;

class MistakesTest {
    private static final Path SOLUTIONS = Path.of("..").resolve(Course.SOLUTIONS);

    @TempDir
    static Path directory;

    private static AnswerCompiler compiler;
    private static Map<String, byte[]> solutions;

    @BeforeAll
    static void compileSolutions() throws IOException {
        compiler = new AnswerCompiler(directory);
        for (String file : Course.STEPS.stream().map(Step::fileName).distinct().toList()) {
            assertThat(compiler.compile(SOLUTIONS.resolve(file))).isEmpty();
        }
        solutions = compiler.classes();
    }

    @AfterAll
    static void closeCompiler() throws IOException {
        compiler.close();
    }

    @ParameterizedTest(name = "{0}")
    @FieldSource("dev.baton.examples.course.Mistake#ALL")
    void failsWithItsOwnMessage(Mistake mistake) throws Exception {
        Step step = Course.STEPS.get(mistake.step() - 1);
        String source = mistake.applyTo(Files.readString(SOLUTIONS.resolve(step.fileName())));
        assertThat(compiler.compile(Files.writeString(directory.resolve(step.fileName()), source)))
                .isEmpty();
        Map<String, byte[]> classes = new HashMap<>(solutions);
        compiler.classes().forEach((name, classFile) -> {
            if (name.startsWith(step.className())) {
                classes.put(name, classFile);
            }
        });
        assertThat(step.check(classes).map(Failure::problem).orElse("passes")).contains(mistake.message());
    }
}
