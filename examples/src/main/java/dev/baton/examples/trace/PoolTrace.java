package dev.baton.examples.trace;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * One pool, or one group of event loops, ready to be shown. Its fields are the JSON that {@code trace.js} reads.
 *
 * <p>Times are nanoseconds from the left edge of the picture. What occurs once for each task is a row of numbers, with
 * texts as indexes: that keeps a page of 100,000 tasks to about ten megabytes.
 */
final class PoolTrace {
    // The columns of a step. Those after the phrase are -1 where they do not apply, and left out if all the rest are.
    static final int SINCE_LAST_STEP = 0;
    static final int PHRASE = 1;
    static final int WORKER = 2;
    static final int TASK_NAME = 3;
    static final int QUEUE_DEPTH = 4;
    static final int DURATION = 5;

    /** The rows above the workers, in their order on the page. */
    enum Row {
        CORE,
        START,
        QUEUE,
        SHARED_QUEUE,
        OWN_DEQUE,
        DUE_NOW,
        TIMER,
        EXTRA,
        STEAL,
        REJECT,
        REFUSE,
        IN_LANE,
        REMOVE
    }

    /** How a task came to its worker. A row of numbers holds the ordinal, which {@code trace.js} relies on. */
    enum Origin {
        CORE,
        EXTRA,
        QUEUE,
        OWN_DEQUE,
        STOLEN,
        TIMER,
        TURN,
        LANE
    }

    /**
     * What a step says, with blanks for its {@code {worker}}, {@code {task}} and {@code {duration}}.
     *
     * @param row where the step gets a mark, if anywhere
     * @param workers by how much it changes the number of workers
     */
    record Phrase(String text, @Nullable Row row, int workers) {}

    /** A run state, from its time to the next one's. */
    record State(long time, String name) {}

    /**
     * A worker's lane.
     *
     * @param started null if it is older than the recording
     * @param retired null if it outlived the recording
     * @param tasks rows of time, run time, wait or -1, name, failure's name or -1, origin and nesting
     */
    record Worker(
            String name,
            @Nullable Long started,
            boolean core,
            @Nullable Long retired,
            @Nullable String reason,
            List<long[]> tasks) {}

    /**
     * A task that outlasts the recording at one end or both.
     *
     * @param task a row like the others, whose time may be negative and whose run time is a lower bound
     * @param endedBy when it was known to be over, or null if it was still running at the end
     */
    @SuppressWarnings("ArrayRecordComponent") // Only ever written out, never compared.
    record Untimed(int worker, long[] task, @Nullable Long endedBy) {}

    final String name;
    final long id;
    final Kind kind;
    final String kindTitle;
    final String depthTitle;
    final long end;
    int tasksRun;
    int rejected;
    final List<Row> rows = new ArrayList<>();
    final List<String> names = new ArrayList<>();
    final List<Phrase> phrases = new ArrayList<>();
    final List<State> states = new ArrayList<>();
    final List<Worker> workers = new ArrayList<>();
    final List<Untimed> untimed = new ArrayList<>();
    final List<long[]> steps = new ArrayList<>();

    PoolTrace(String name, long id, Kind kind, long end) {
        this.name = name;
        this.id = id;
        this.kind = kind;
        this.end = end;
        kindTitle = id == ThreadDumps.POOL_ID
                ? "Workers of pools that wrote no events, from the recording's thread dumps"
                : kind.title;
        depthTitle = kind.depthTitle;
    }

    String summary() {
        long running = untimed.stream().filter(task -> task.endedBy() == null).count();
        return String.format(
                Locale.ROOT,
                "Pool %s: workers %,d, tasks run %,d, still running %,d, rejected %,d",
                name,
                workers.size(),
                tasksRun,
                running,
                rejected);
    }
}
