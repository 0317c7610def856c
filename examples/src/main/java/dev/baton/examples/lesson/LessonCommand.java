package dev.baton.examples.lesson;

import dev.baton.examples.lab.Experiment;
import java.io.PrintWriter;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** Lists the lessons, or runs one. */
@Command(name = "lesson", description = "Lists the lessons, or runs one on the JDK's classes and on Baton's.")
public final class LessonCommand implements Callable<Integer> {
    /** In reading order: locks, queues, the pool. */
    static final List<Experiment> LESSONS = List.of(
            ParkLesson.LESSON,
            AwaitLesson.LESSON,
            FairnessLesson.LESSON,
            SynchronizerLesson.LESSON,
            TwoLocksLesson.LESSON,
            PipelineLesson.LESSON,
            ExecuteLesson.LESSON,
            RecheckLesson.LESSON,
            GetTaskLesson.LESSON,
            WorkerLesson.LESSON,
            CtlLesson.LESSON,
            ShutdownLesson.LESSON,
            FailureLesson.LESSON,
            SizingLesson.LESSON,
            HandOffLesson.LESSON);

    @Spec
    @SuppressWarnings("NullAway.Init") // Set by picocli.
    private CommandSpec spec;

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            description = "Show this help and exit.")
    boolean help;

    @Parameters(arity = "0..1", paramLabel = "NAME", description = "The lesson to run. Without it, lists them.")
    private @Nullable String name;

    @Override
    public Integer call() throws Exception {
        PrintWriter out = spec.commandLine().getOut();
        if (name == null) {
            LESSONS.forEach(lesson -> out.printf("%-13s %s%n", lesson.name(), lesson.title()));
            out.printf("%nRun one with: lesson NAME%n").flush();
        } else {
            find(name).narrate(out);
        }
        return 0;
    }

    private Experiment find(String wanted) {
        List<String> names = LESSONS.stream().map(Experiment::name).toList();
        if (!names.contains(wanted)) {
            throw new ParameterException(
                    spec.commandLine(),
                    "NAME must be one of " + String.join(", ", names) + ", but was '" + wanted + "'");
        }
        return LESSONS.get(names.indexOf(wanted));
    }
}
