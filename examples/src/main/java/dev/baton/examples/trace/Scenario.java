package dev.baton.examples.trace;

import dev.baton.examples.lab.LogCapture;
import dev.baton.examples.lab.Sizes;
import dev.baton.executor.RejectedExecutionHandler;
import dev.baton.executor.ThreadPoolExecutor;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import jdk.jfr.Recording;
import picocli.CommandLine.Option;

/**
 * The options of a run, and its recording; {@link Demo} has the pools and their loads. By default a burst arrives twice
 * as fast as the largest plain pool can serve it, so it meets every stage of {@code execute}.
 */
final class Scenario {
    private static final double DAY_MILLIS = 86_400_000;
    private static final Set<String> PLAIN_OPTIONS =
            Set.of("--core", "--maximum", "--capacity", "--keep-alive", "--policy", "--idle");

    enum Policy {
        ABORT,
        CALLER_RUNS,
        DISCARD,
        DISCARD_OLDEST;

        RejectedExecutionHandler handler() {
            return switch (this) {
                case ABORT -> new ThreadPoolExecutor.AbortPolicy();
                case CALLER_RUNS -> new ThreadPoolExecutor.CallerRunsPolicy();
                case DISCARD -> new ThreadPoolExecutor.DiscardPolicy();
                case DISCARD_OLDEST -> new ThreadPoolExecutor.DiscardOldestPolicy();
            };
        }

        /** The spelling on the command line. */
        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT).replace('_', '-');
        }
    }

    @Option(names = "--kind", paramLabel = "NAME", description = "Kind of pool: ${COMPLETION-CANDIDATES}.")
    Kind kind = Kind.PLAIN;

    @Option(names = "--workers", paramLabel = "N", description = "Workers or loops, for every kind but plain.")
    int workers = 4;

    @Option(names = "--keys", paramLabel = "N", description = "Keys, for keyed and event-loops.")
    int keys = 3;

    @Option(names = "--core", paramLabel = "N", description = "Core pool size.")
    int core = 2;

    @Option(names = "--maximum", paramLabel = "N", description = "Maximum pool size.")
    int maximum = 4;

    @Option(names = "--capacity", paramLabel = "N", description = "Queue capacity; 0 hands tasks over directly.")
    int capacity = 4;

    @Option(names = "--keep-alive", paramLabel = "MS", description = "How long a surplus worker waits for a task.")
    double keepAlive = 150;

    @Option(names = "--policy", paramLabel = "NAME", description = "Rejection policy: ${COMPLETION-CANDIDATES}.")
    Policy policy = Policy.ABORT;

    @Option(names = "--tasks", paramLabel = "N", description = "Tasks in the burst.")
    int tasks = 30;

    @Option(names = "--interval", paramLabel = "MS", description = "Time between two arrivals.")
    double interval = 15;

    @Option(names = "--task-time", paramLabel = "MS", description = "Mean time of a task; each is within 25%% of it.")
    double taskTime = 120;

    @Option(names = "--idle", paramLabel = "MS", description = "The longest to wait for the pool to shrink.")
    double idle = 5000;

    @Option(names = "--last-tasks", paramLabel = "N", description = "Tasks submitted just before the shutdown.")
    int lastTasks = 4;

    @Option(names = "--shutdown-now", description = "End with shutdownNow instead of shutdown.")
    boolean shutdownNow;

    /** Throws {@link IllegalArgumentException} for the first option that makes no sense. */
    void validate(List<String> given) {
        for (String option : given) {
            if (!applies(option)) {
                throw new IllegalArgumentException(option + " does not apply to --kind " + kind);
            }
        }
        requireAtLeast("--workers", workers, 1);
        requireAtLeast("--keys", keys, 1);
        requireAtLeast("--core", core, 0);
        requireAtLeast("--maximum", maximum, 1);
        if (maximum < core) {
            throw new IllegalArgumentException("--maximum " + maximum + " is less than --core " + core);
        }
        requireAtLeast("--capacity", capacity, 0);
        requireAtLeast("--tasks", tasks, 0);
        requireAtLeast("--last-tasks", lastTasks, 0);
        requireTime("--keep-alive", keepAlive);
        requireTime("--interval", interval);
        requireTime("--task-time", taskTime);
        requireTime("--idle", idle);
        if (capacity == 0 && policy == Policy.DISCARD_OLDEST) {
            throw new IllegalArgumentException("--policy discard-oldest has nothing to discard with --capacity 0");
        }
    }

    private boolean applies(String option) {
        return switch (option) {
            case "--workers" -> kind != Kind.PLAIN;
            case "--keys" -> kind == Kind.KEYED || kind == Kind.EVENT_LOOPS;
            default -> kind == Kind.PLAIN || !PLAIN_OPTIONS.contains(option);
        };
    }

    private static void requireAtLeast(String option, int value, int least) {
        if (value < least) {
            throw new IllegalArgumentException(option + " must be at least " + least + ", but is " + value);
        }
    }

    private static void requireTime(String option, double millis) {
        if (!(millis >= 0 && millis <= DAY_MILLIS)) {
            throw new IllegalArgumentException(option + " must be between 0 ms and a day, but is " + millis);
        }
    }

    Sizes sizes() {
        return kind == Kind.PLAIN ? new Sizes(core, maximum, capacity) : new Sizes(workers, workers, Integer.MAX_VALUE);
    }

    String description() {
        String pool = kind == Kind.PLAIN
                ? "Core %s, maximum %s, capacity %s, keep-alive %s ms, %s"
                        .formatted(core, maximum, capacity, plain(keepAlive), policy)
                : "Workers " + workers + (applies("--keys") ? ", keys " + keys : "");
        return "%s. %s tasks of about %s ms, %s ms apart.".formatted(pool, tasks, plain(taskTime), plain(interval));
    }

    private static String plain(double number) {
        return BigDecimal.valueOf(number).stripTrailingZeros().toPlainString();
    }

    @SuppressWarnings("try")
    void recordTo(Path file) throws IOException, InterruptedException {
        // The pool's warning about rejections would only repeat the picture.
        try (LogCapture muted = new LogCapture()) {
            // Flight Recorder rewrites each event class on first use, which would stall the first tasks of the picture.
            try (Recording discarded = new Recording()) {
                discarded.setToDisk(false);
                discarded.start();
                new Demo(rehearsal()).run();
            }
            try (Recording recording = new Recording()) {
                recording.enable("jdk.DataLoss");
                recording.start();
                new Demo(this).run();
                recording.stop();
                recording.dump(file);
            }
        }
    }

    /** A short run with every kind of event. */
    private Scenario rehearsal() {
        Scenario rehearsal = new Scenario();
        rehearsal.kind = kind;
        rehearsal.tasks = 12;
        rehearsal.interval = 0;
        rehearsal.taskTime = kind == Kind.PLAIN ? 20 : 2;
        rehearsal.keepAlive = 0;
        rehearsal.shutdownNow = true;
        return rehearsal;
    }
}
