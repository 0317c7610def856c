package dev.baton.examples.course;

import dev.baton.examples.course.Failure.Place;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Tells the reader how far they have come, and what to do next. */
final class Report {
    private static final int MARGIN = 12;
    private static final int WIDTH = 88;
    private static final int MAXIMUM_FRAMES = 12;

    private final PrintStream out;
    private final Path root;
    private final Path work;

    Report(PrintStream out, Path root, Path work) {
        this.out = out;
        this.root = root;
        this.work = work;
    }

    void passed(Step step) {
        out.printf("Step %d passes: %s%n", step.number(), step.title());
    }

    void finished() {
        out.printf("%nAll %d steps pass. You have built a thread pool from park up.%n", Course.STEPS.size());
        out.printf("Next, read the real one: %s%n", Path.of("docs", "guide", "README.md"));
    }

    void failed(Step step, Failure failure) throws IOException {
        out.printf("%nStep %d of %d does not pass yet: %s%n%n", step.number(), Course.STEPS.size(), step.title());
        Check check = failure.check();
        if (check != null) {
            row("Expected", wrap(check.promise()));
        }
        row("Problem", wrap(failure.problem()));
        for (Place pause : failure.pauses()) {
            row("Paused", describePause(pause));
        }
        for (Place stack : failure.stacks()) {
            row("Stack", describeStack(stack));
        }
        row("Hint", wrap(check == null ? step.hint() : check.hint()));
        out.println();
        row("Read", Course.PAGES.resolve(step.page()).toString());
        row("Edit", work.resolve(step.fileName()).toString());
        row("Then run", "mvn -q -Pcourse");
        out.println();
    }

    private String describePause(Place pause) throws IOException {
        String who = "\"" + pause.thread() + "\", while the others ran";
        if (pause.frames().isEmpty()) {
            return who;
        }
        StackTraceElement frame = pause.frames().get(0);
        List<String> source = Files.readAllLines(root.resolve(work).resolve(frame.getFileName()));
        return who + ", at " + describe(frame) + "\n  "
                + source.get(frame.getLineNumber() - 1).strip();
    }

    private static String describeStack(Place stack) {
        StringBuilder text = new StringBuilder("\"" + stack.thread() + "\"");
        stack.frames().stream().limit(MAXIMUM_FRAMES).forEach(frame -> text.append("\n  at " + describe(frame)));
        return text.toString();
    }

    private static String describe(StackTraceElement frame) {
        return "%s.%s(%s:%d)"
                .formatted(frame.getClassName(), frame.getMethodName(), frame.getFileName(), frame.getLineNumber());
    }

    /** Text of several lines is the compiler's, whose columns matter. */
    private static String wrap(String text) {
        return text.contains("\n") ? text : text.replaceAll("(.{1," + WIDTH + "})(?: |$)", "$1\n");
    }

    private void row(String label, String text) {
        String margin = "  " + label;
        for (String line : text.lines().toList()) {
            out.println(margin + " ".repeat(MARGIN - margin.length()) + line);
            margin = "";
        }
    }
}
