package dev.baton.testing;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** Runs a class's {@code main} in a JVM of its own, for tests that need a small heap or leave threads stuck. */
public final class ChildJvm {
    /** Less than a test's own time-out, so that a failure shows what the child printed. */
    private static final long PATIENCE_SECONDS = 50;

    private ChildJvm() {}

    /** Runs on the tests' JDK and class path, fails unless the exit status is 0, and returns all that was printed. */
    @CanIgnoreReturnValue
    public static String run(Class<?> mainClass, List<String> jvmOptions, String... arguments)
            throws IOException, InterruptedException {
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(jvmOptions);
        command.addAll(List.of("-cp", System.getProperty("java.class.path"), mainClass.getName()));
        command.addAll(List.of(arguments));
        Path log = Files.createTempFile("baton-child", ".log");
        Process child = new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        try {
            boolean ended = child.waitFor(PATIENCE_SECONDS, TimeUnit.SECONDS);
            String output = Files.readString(log);
            assertThat(ended)
                    .as("%s ends; it printed:%n%s", mainClass.getName(), output)
                    .isTrue();
            assertThat(child.exitValue())
                    .as("exit status of %s; it printed:%n%s", mainClass.getName(), output)
                    .isZero();
            return output;
        } finally {
            child.destroyForcibly();
            Files.delete(log);
        }
    }
}
