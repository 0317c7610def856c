package dev.baton.examples.trace;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.baton.examples.lab.Sizes;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import jdk.jfr.consumer.RecordedEvent;
import jdk.jfr.consumer.RecordingFile;
import org.jspecify.annotations.Nullable;

/** Sorts the events of a recording by pool. Times are nanoseconds from the first event read, so some are negative. */
final class TraceReader {
    /** The name of an event loop: its group's and a number. A pool that nobody named is "baton" and a number. */
    private static final Pattern LOOP_NAME = Pattern.compile("(?!baton-\\d+$)(.+)-(\\d{1,9})");

    /** Pools that are drawn as one. The loops of a group are made in a row, so their ids follow their numbers. */
    private record Group(String name, long firstId) {}

    private final Map<Long, PoolHistory> poolsById = new TreeMap<>();
    private final ThreadDumps threadDumps = new ThreadDumps();
    private @Nullable Instant origin;
    private long begin = Long.MAX_VALUE;
    private long end = Long.MIN_VALUE;
    private boolean eventsLost;

    private TraceReader() {}

    /** Reads a file, in which the pool has the given sizes if they are known. */
    static TraceCommand.Page read(Path file, String source, @Nullable Sizes sizes) throws IOException {
        TraceReader reader = new TraceReader();
        try (RecordingFile recording = new RecordingFile(file)) {
            while (recording.hasMoreEvents()) {
                reader.add(recording.readEvent());
            }
        }
        return new TraceCommand.Page(source, reader.eventsLost, reader.pools(sizes));
    }

    private void add(RecordedEvent event) {
        String type = event.getEventType().getName();
        switch (type) {
            case "jdk.DataLoss" -> eventsLost = true;
            // The recorder's stock settings write these two as a recording begins and ends.
            case "jdk.PhysicalMemory" -> note(event);
            case "jdk.ThreadDump" ->
                threadDumps.add(Objects.requireNonNullElse(event.getString("result"), ""), note(event));
            default -> {
                if (type.startsWith("dev.baton.") && event.hasField("poolId")) {
                    poolsById
                            .computeIfAbsent(event.getLong("poolId"), id -> new PoolHistory(id, "pool " + id))
                            .add(event, note(event));
                }
            }
        }
    }

    /** Stretches the recording's span over the event, and returns its time. */
    @CanIgnoreReturnValue
    private long note(RecordedEvent event) {
        if (origin == null) {
            origin = event.getStartTime();
        }
        long time = Duration.between(origin, event.getStartTime()).toNanos();
        // By the event's end: a task may have begun under an earlier recording.
        long written = time + event.getDuration().toNanos();
        begin = Math.min(begin, written);
        end = Math.max(end, written);
        return time;
    }

    /** The pools, busiest first, and last any workers that only thread dumps show. */
    private List<PoolTrace> pools(@Nullable Sizes sizes) {
        Map<Group, List<PoolHistory>> groups = new LinkedHashMap<>();
        Set<Long> threadsWithEvents = new HashSet<>();
        for (PoolHistory pool : poolsById.values()) {
            pool.complete(begin, end);
            threadsWithEvents.addAll(pool.workersByThread.keySet());
            groups.computeIfAbsent(groupOf(pool), unused -> new ArrayList<>()).add(pool);
        }

        List<PoolTrace> traces = new ArrayList<>();
        groups.forEach((group, pools) ->
                traces.add(Narrator.tell(pools.size() > 1 ? group.name() : pools.get(0).name, pools, sizes)));
        traces.sort(Comparator.comparingInt((PoolTrace trace) -> trace.tasksRun + trace.untimed.size() + trace.rejected)
                .reversed());

        PoolHistory silent = threadDumps.silentWorkers(threadsWithEvents);
        if (silent != null) {
            silent.complete(silent.begin, end);
            traces.add(Narrator.tell(silent.name, List.of(silent), null));
        }
        return traces;
    }

    /** To the recorder, an event loop is a scheduled pool of one thread. */
    private static Group groupOf(PoolHistory pool) {
        Matcher loop = LOOP_NAME.matcher(pool.name);
        return pool.kind == Kind.SCHEDULED && pool.workersByThread.size() <= 1 && loop.matches()
                ? new Group(loop.group(1), pool.id - Long.parseLong(loop.group(2)) + 1)
                : new Group(pool.name, pool.id);
    }
}
