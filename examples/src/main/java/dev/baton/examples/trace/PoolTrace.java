package dev.baton.examples.trace;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import jdk.jfr.consumer.RecordedClass;
import jdk.jfr.consumer.RecordedEvent;
import jdk.jfr.consumer.RecordedThread;
import org.jspecify.annotations.Nullable;

/**
 * The history of one pool. Its fields, less the transient ones, are the JSON that {@code trace.js} reads.
 *
 * <p>Times are nanoseconds from the first event read; a recording is not in order, so some are negative. What occurs
 * once for each task is a row of numbers, with class names as indexes into {@link #classes}: that keeps a page of
 * 100,000 tasks to a few megabytes.
 */
final class PoolTrace {
    private static final long NONE = -1;

    record State(long time, String name) {}

    record Start(long time, boolean core, boolean hasFirstTask) {}

    record Retirement(long time, String reason) {}

    /** A worker has no start if it is older than the recording, and no retirement if it outlived it. */
    static final class Worker {
        final long threadId;
        final String name;

        @Nullable
        Start start;

        @Nullable
        Retirement retirement;

        /** Rows of time, run time, queue wait or -1, task class, failure class or -1. */
        final List<long[]> tasks = new ArrayList<>();

        Worker(long threadId, String name) {
            this.threadId = threadId;
            this.name = name;
        }
    }

    String name;
    final long id;
    long begin = Long.MAX_VALUE;
    long end = Long.MIN_VALUE;
    final List<String> classes = new ArrayList<>();
    final List<State> states = new ArrayList<>();
    final List<Worker> workers = new ArrayList<>();

    /** Rows of time alone. */
    final List<long[]> queued = new ArrayList<>();

    /** Rows of time, task class, handler class, and 1 if the pool was shut down. */
    final List<long[]> rejections = new ArrayList<>();

    /** Rows of time and queue depth. */
    final List<long[]> depths = new ArrayList<>();

    private final transient Instant origin;
    private final transient Map<String, Integer> classIndexes = new HashMap<>();
    private final transient Map<Long, Worker> workersByThread = new HashMap<>();

    PoolTrace(long id, Instant origin) {
        this.name = "pool " + id;
        this.id = id;
        this.origin = origin;
    }

    void add(RecordedEvent event) {
        // JDK 17's recorder can lose a long string, so any event that has the name will do.
        name = Objects.requireNonNullElse(event.getString("pool"), name);
        long time = Duration.between(origin, event.getStartTime()).toNanos();
        long duration = event.getDuration().toNanos();
        begin = Math.min(begin, time);
        end = Math.max(end, time + duration);
        depths.add(new long[] {time, event.getInt("queueDepth")});

        switch (event.getEventType().getName()) {
            case "dev.baton.StateChanged" -> states.add(new State(time, event.getString("state")));
            case "dev.baton.WorkerStarted" ->
                worker(event).start = new Start(time, event.getBoolean("core"), event.getBoolean("hasFirstTask"));
            case "dev.baton.WorkerRetired" ->
                worker(event).retirement = new Retirement(time, event.getString("reason"));
            case "dev.baton.TaskQueued" -> queued.add(new long[] {time});
            case "dev.baton.TaskRejected" -> {
                long shutDown = event.getBoolean("shutDown") ? 1 : 0;
                rejections.add(new long[] {time, index(event, "taskClass"), index(event, "handlerClass"), shutDown});
            }
            case "dev.baton.Task" -> {
                long wait = Math.max(NONE, event.getLong("queueWait"));
                long[] task = {time, duration, wait, index(event, "taskClass"), index(event, "failureClass")};
                worker(event).tasks.add(task);
            }
            default -> {} // TaskRemoved matters only for its queue depth.
        }
    }

    private Worker worker(RecordedEvent event) {
        RecordedThread thread = event.getThread();
        return workersByThread.computeIfAbsent(thread == null ? NONE : thread.getJavaThreadId(), threadId -> {
            String threadName = thread == null ? null : thread.getJavaName();
            Worker worker = new Worker(
                    threadId, threadName == null || threadName.isEmpty() ? "thread " + threadId : threadName);
            workers.add(worker);
            return worker;
        });
    }

    private long index(RecordedEvent event, String classField) {
        RecordedClass type = event.getClass(classField);
        if (type == null) {
            return NONE;
        }
        return classIndexes.computeIfAbsent(type.getName(), added -> {
            classes.add(added);
            return classes.size() - 1;
        });
    }

    /** Puts every list in order of time, which the page's binary search needs. */
    void sort() {
        Comparator<long[]> byTime = Comparator.comparingLong(row -> row[0]);
        states.sort(Comparator.comparingLong(State::time));
        workers.sort(Comparator.comparingLong(worker -> worker.threadId));
        workers.forEach(worker -> worker.tasks.sort(byTime));
        queued.sort(byTime);
        rejections.sort(byTime);
        depths.sort(byTime);
    }

    int taskCount() {
        return workers.stream().mapToInt(worker -> worker.tasks.size()).sum();
    }

    String summary() {
        return String.format(
                Locale.ROOT,
                "Pool %s: workers %,d, tasks run %,d, rejected %,d",
                name,
                workers.size(),
                taskCount(),
                rejections.size());
    }
}
