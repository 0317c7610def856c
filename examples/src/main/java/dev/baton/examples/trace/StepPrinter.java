package dev.baton.examples.trace;

import static dev.baton.examples.trace.Run.UNKNOWN;

import java.io.PrintWriter;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Prints a pool's steps, one to a line, with the number of workers and of waiting tasks after each. */
final class StepPrinter {
    private static final Pattern BLANK = Pattern.compile("\\{(worker|task|duration)}");
    private static final Pattern CONTROL = Pattern.compile("\\p{Cc}");
    private static final String COLUMNS = "%12s  %7s  %6s  %s%n";

    private StepPrinter() {}

    static void print(PoolTrace pool, PrintWriter terminal) {
        // The terminal's writer flushes on every printf, and a run can have millions of steps.
        terminal.write(COLUMNS.formatted("ms", "workers", "queued", printable(pool.name) + ": " + pool.kindTitle));
        long time = 0;
        int workers = 0;
        long depth = UNKNOWN;
        for (long[] step : pool.steps) {
            PoolTrace.Phrase phrase = pool.phrases.get((int) step[PoolTrace.PHRASE]);
            time += step[PoolTrace.SINCE_LAST_STEP];
            workers += phrase.workers();
            depth = column(step, PoolTrace.QUEUE_DEPTH) == UNKNOWN ? depth : step[PoolTrace.QUEUE_DEPTH];
            String text = BLANK.matcher(phrase.text())
                    .replaceAll(blank -> Matcher.quoteReplacement(fill(blank.group(1), step, pool)));
            String millis = String.format(Locale.ROOT, "%.3f", time / 1e6);
            terminal.write(COLUMNS.formatted(millis, workers, depth == UNKNOWN ? "?" : depth, printable(text)));
        }
        terminal.println();
    }

    private static String fill(String blank, long[] step, PoolTrace pool) {
        int worker = (int) column(step, PoolTrace.WORKER);
        int task = (int) column(step, PoolTrace.TASK_NAME);
        return switch (blank) {
            case "worker" ->
                worker == UNKNOWN ? "a worker" : pool.workers.get(worker).name();
            case "task" -> task == UNKNOWN ? "a task" : pool.names.get(task);
            default ->
                BigDecimal.valueOf(step[PoolTrace.DURATION], 6)
                                .round(new MathContext(3))
                                .toPlainString() + " ms";
        };
    }

    private static long column(long[] step, int column) {
        return column < step.length ? step[column] : UNKNOWN;
    }

    /** A name from a recording must not break a line or command the terminal. */
    static String printable(String text) {
        return CONTROL.matcher(text).replaceAll("?");
    }
}
