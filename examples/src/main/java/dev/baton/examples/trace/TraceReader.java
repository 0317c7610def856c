package dev.baton.examples.trace;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import jdk.jfr.consumer.RecordedEvent;
import jdk.jfr.consumer.RecordingFile;

/** Sorts the events of a recording by pool, and ignores those that are not Baton's. */
final class TraceReader {
    private final Map<Long, PoolTrace> poolsById = new TreeMap<>();
    private boolean eventsLost;

    private TraceReader() {}

    static TraceReader read(Path file) throws IOException {
        TraceReader reader = new TraceReader();
        try (RecordingFile recording = new RecordingFile(file)) {
            while (recording.hasMoreEvents()) {
                reader.add(recording.readEvent());
            }
        }
        reader.poolsById.values().forEach(PoolTrace::sort);
        return reader;
    }

    private void add(RecordedEvent event) {
        String type = event.getEventType().getName();
        if (type.equals("jdk.DataLoss")) {
            eventsLost = true;
        } else if (type.startsWith("dev.baton.") && event.hasField("poolId")) {
            poolsById
                    .computeIfAbsent(event.getLong("poolId"), id -> new PoolTrace(id, event.getStartTime()))
                    .add(event);
        }
    }

    /** The pools, busiest first. */
    List<PoolTrace> pools() {
        return poolsById.values().stream()
                .sorted(Comparator.comparingInt(PoolTrace::taskCount).reversed())
                .toList();
    }

    /** Whether Flight Recorder says that it dropped events. */
    boolean eventsLost() {
        return eventsLost;
    }
}
