package dev.baton.examples.course;

import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ExecutionException;

/** What {@code mvn -q -Pcourse} runs: checks the reader's files, up to the first step that fails. */
public final class Course {
    static final List<Step> STEPS = List.of(
            GateChecks.STEP,
            LockChecks.STEP,
            ConditionChecks.STEP,
            QueueChecks.ONE_LOCK,
            QueueChecks.TWO_LOCKS,
            FixedPoolChecks.STEP,
            PoolChecks.EXECUTE,
            PoolChecks.KEEP_ALIVE,
            PoolChecks.SHUTDOWN,
            PoolChecks.WORKER_LOCK,
            FutureChecks.STEP);

    static final Path SKELETONS = Path.of("examples", "course", "skeletons");
    static final Path SOLUTIONS = Path.of("examples", "course", "solutions");
    static final Path PAGES = Path.of("docs", "course");

    private Course() {}

    /** Takes the project's root, and the directory of the reader's files relative to it. */
    public static void main(String[] arguments) throws Exception {
        Path root = Path.of(arguments[0]);
        try (AnswerCompiler compiler = new AnswerCompiler(root.resolve("target").resolve("answers"))) {
            if (run(root, Path.of(arguments[1]), compiler, System.out)) {
                return;
            }
        }
        // Ends Maven too, which would follow an exception with a screenful about a failed build.
        System.exit(1);
    }

    /** Says whether every step passes. */
    static boolean run(Path root, Path work, AnswerCompiler compiler, PrintStream out)
            throws IOException, InterruptedException, ExecutionException {
        Path directory = root.resolve(work);
        copyMissingSkeletons(root.resolve(SKELETONS), directory);
        Report report = new Report(out, root, work);
        Set<String> compiled = new HashSet<>();
        for (Step step : STEPS) {
            Optional<String> errors = compiled.add(step.fileName())
                    ? compiler.compile(directory.resolve(step.fileName()))
                    : Optional.empty();
            Optional<Failure> failure = errors.isPresent()
                    ? Optional.of(Failure.of(step.fileName() + " does not compile.\n" + errors.get()))
                    : step.check(compiler.classes());
            if (failure.isPresent()) {
                report.failed(step, failure.get());
                return false;
            }
            report.passed(step);
        }
        report.finished();
        return true;
    }

    private static void copyMissingSkeletons(Path skeletons, Path directory) throws IOException {
        Files.createDirectories(directory);
        for (Step step : STEPS) {
            Path file = directory.resolve(step.fileName());
            if (Files.notExists(file)) {
                Files.copy(skeletons.resolve(step.fileName()), file);
            }
        }
    }
}
