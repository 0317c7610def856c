package dev.baton.examples.lesson;

import dev.baton.examples.lab.Experiment;
import dev.baton.examples.lab.Sizes;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintWriter;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** Lists the lessons, or runs them. */
@Command(name = "lesson", description = "Lists the lessons, or runs them on the JDK's classes and on Baton's.")
public final class LessonCommand implements Callable<Integer> {
    /** In reading order: locks, queues, the pool. A new lesson is one class and one line here. */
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
            FixedPoolLesson.LESSON,
            CachedPoolLesson.LESSON,
            ThreadLocalLesson.LESSON,
            VirtualThreadsLesson.LESSON,
            HandOffLesson.LESSON,
            SchedulingLesson.LESSON,
            EventLoopLesson.LESSON,
            WorkStealingLesson.LESSON,
            KeyedLesson.LESSON);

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

    @Option(names = "--all", description = "Run every lesson, in reading order.")
    private boolean all;

    @Option(names = "--predict", description = "Ask for your prediction before showing each result.")
    private boolean predict;

    @Mixin
    private final SizeOptions sizes = new SizeOptions();

    private final List<Experiment> lessons;
    private final BufferedReader in;

    public LessonCommand() {
        this(LESSONS, new InputStreamReader(System.in, Charset.defaultCharset()));
    }

    LessonCommand(List<Experiment> lessons, Reader in) {
        this.lessons = lessons;
        this.in = new BufferedReader(in);
    }

    @Override
    public Integer call() throws Exception {
        PrintWriter out = spec.commandLine().getOut();
        if (name == null && !all && !predict && !sizes.given()) {
            list(out);
            return 0;
        }
        sizes.validate(spec.commandLine());
        for (Experiment lesson : chosen()) {
            Sizes usual = lesson.sizes();
            Experiment sized = usual == null ? lesson : lesson.withSizes(sizes.over(usual));
            sized.narrate(out, predict ? () -> askForPrediction(out) : () -> {});
        }
        return 0;
    }

    private void list(PrintWriter out) {
        lessons.forEach(lesson -> out.printf("%-16s %s%n", lesson.name(), lesson.title()));
        out.printf("%nRun one with: lesson NAME, or all with: lesson --all%n");
        out.printf("Add --predict to guess each result before you see it.%n");
        out.printf("These take --core, --maximum and --queue: %s%n", namesOf(lesson -> lesson.sizes() != null))
                .flush();
    }

    private List<Experiment> chosen() {
        if (all == (name != null)) {
            throw problem(all ? "--all takes no NAME, but got '" + name + "'" : "Give a lesson's NAME, or --all");
        }
        if (all) {
            return lessons;
        }
        Experiment named = lessons.stream()
                .filter(lesson -> lesson.name().equals(name))
                .findFirst()
                .orElseThrow(() -> problem("NAME must be one of " + namesOf(any -> true) + ", but was '" + name + "'"));
        if (sizes.given() && named.sizes() == null) {
            throw problem("--core, --maximum and --queue are for " + namesOf(lesson -> lesson.sizes() != null)
                    + ", but NAME was '" + name + "'");
        }
        return List.of(named);
    }

    private void askForPrediction(PrintWriter out) {
        out.printf("      you?   ").flush();
        try {
            if (in.readLine() == null) {
                out.println();
            }
        } catch (IOException unreadable) {
            throw new UncheckedIOException(unreadable);
        }
    }

    private String namesOf(Predicate<Experiment> wanted) {
        return lessons.stream().filter(wanted).map(Experiment::name).collect(Collectors.joining(", "));
    }

    private ParameterException problem(String message) {
        return new ParameterException(spec.commandLine(), message);
    }
}
