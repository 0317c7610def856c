package dev.baton.examples.trace;

import dev.baton.examples.trace.WorkerHistory.Snapshot;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Finds workers in the recorder's own thread dumps. A pool that does nothing during a late recording has no events, and
 * this is all that shows it. A stack does not say which pool it serves, so all such workers are drawn together.
 */
final class ThreadDumps {
    /** No real pool has this id. */
    static final long POOL_ID = 0;

    private static final Pattern HEADING = Pattern.compile("^\"(.*)\" #(\\d+) ");
    private static final String FRAME = "\tat ";
    private static final String LIBRARY = "dev.baton.executor.";
    private static final String WORKER_LOOP = LIBRARY + "Workers.runWorker";
    private static final String TASK_CALL = LIBRARY + "TaskRunner.run";

    private final PoolHistory found = new PoolHistory(POOL_ID, "silent workers");

    void add(String dump, long time) {
        for (String thread : dump.split("\\R\\R", -1)) {
            Matcher heading = HEADING.matcher(thread);
            if (!thread.contains(FRAME + WORKER_LOOP) || !heading.find()) {
                continue;
            }
            String name = heading.group(1);
            found.cover(time, time);
            found.workersByThread
                    .computeIfAbsent(Long.parseLong(heading.group(2)), id -> new WorkerHistory(id, name))
                    .snapshots
                    .add(new Snapshot(time, taskIn(thread), time, Run.UNKNOWN));
        }
    }

    /** Names a task by the outermost method above the pool's own, or gives null for an idle worker. */
    private static @Nullable Task taskIn(String thread) {
        List<String> methods = thread.lines()
                .filter(line -> line.startsWith(FRAME) && line.contains("("))
                .map(line -> line.substring(FRAME.length(), line.indexOf('(')))
                .toList();
        int call = methods.lastIndexOf(TASK_CALL);
        if (call < 0) {
            return null;
        }
        String name = methods.subList(0, call).stream()
                .filter(method -> !method.startsWith(LIBRARY)
                        && !method.startsWith("java.util.concurrent.")
                        && !method.contains("$$Lambda"))
                .reduce((inner, outer) -> outer)
                .orElse("a task");
        return new Task(name, name.hashCode(), /* turn= */ false);
    }

    /** The workers that no event mentions, or null if there are none. Call once. */
    @Nullable
    PoolHistory silentWorkers(Set<Long> threadsWithEvents) {
        found.workersByThread.keySet().removeAll(threadsWithEvents);
        // To begin a task would have been an event, so whatever they run is older than the recording.
        for (WorkerHistory worker : found.workersByThread.values()) {
            worker.snapshots.replaceAll(seen ->
                    seen.task() == null ? seen : new Snapshot(seen.time(), seen.task(), found.begin - 1, Run.UNKNOWN));
        }
        return found.workersByThread.isEmpty() ? null : found;
    }
}
