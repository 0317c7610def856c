package dev.baton.examples.trace;

import static java.util.Comparator.comparing;
import static java.util.Comparator.comparingLong;

import dev.baton.examples.trace.WorkerHistory.Retirement;
import dev.baton.examples.trace.WorkerHistory.Snapshot;
import dev.baton.examples.trace.WorkerHistory.Start;
import dev.baton.executor.RunState;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.TreeMap;
import jdk.jfr.consumer.RecordedClass;
import jdk.jfr.consumer.RecordedEvent;
import jdk.jfr.consumer.RecordedThread;
import org.jspecify.annotations.Nullable;

/** What a recording says of one pool. Its events come in any order, and {@link #complete} relates them. */
final class PoolHistory {
    record Change(long time, RunState state, int queueDepth) {}

    record Rejection(long time, Task task, String handler, boolean shutDown, int queueDepth) {}

    record Removal(long time, int queueDepth) {}

    static final class Queueing {
        long time;
        final Task task;
        final long threadId;
        final long delay;
        final int queueDepth;

        Queueing(long time, RecordedEvent event) {
            this.time = time;
            task = Task.of(event);
            threadId = idOf(event.getThread());
            delay = event.hasField("delay") ? Math.max(Run.UNKNOWN, event.getLong("delay")) : Run.UNKNOWN;
            queueDepth = event.getInt("queueDepth");
        }
    }

    final long id;
    String name;
    Kind kind = Kind.PLAIN;
    long begin = Long.MAX_VALUE;
    long end = Long.MIN_VALUE;
    final Map<Long, WorkerHistory> workersByThread = new TreeMap<>();
    final List<Change> changes = new ArrayList<>();
    final List<Queueing> queueings = new ArrayList<>();
    final List<Rejection> rejections = new ArrayList<>();
    final List<Removal> removals = new ArrayList<>();

    /** The run state and queue depth in the earliest snapshot. */
    private @Nullable Change firstSeen;

    PoolHistory(long id, String name) {
        this.id = id;
        this.name = name;
    }

    void add(RecordedEvent event, long time) {
        // JDK 17's recorder can lose a long string, so any event that has the name will do.
        name = Objects.requireNonNullElse(event.getString("pool"), name);
        if (begin > end && event.hasField("poolKind")) {
            kind = kindOf(event.getClass("poolKind"));
        }
        long endTime = time + event.getDuration().toNanos();
        cover(time, endTime);
        int depth = event.getInt("queueDepth");

        switch (event.getEventType().getName()) {
            case "dev.baton.StateChanged" -> changes.add(new Change(time, stateOf(event), depth));
            case "dev.baton.WorkerStarted" ->
                worker(event.getThread()).start =
                        new Start(time, event.getBoolean("core"), event.getBoolean("hasFirstTask"), depth);
            case "dev.baton.WorkerRetired" ->
                worker(event.getThread()).retirement = new Retirement(time, event.getString("reason"), depth);
            case "dev.baton.WorkerState" -> addSnapshot(event, time, depth);
            case "dev.baton.TaskQueued" -> queueings.add(new Queueing(time, event));
            case "dev.baton.TaskRemoved" -> removals.add(new Removal(time, depth));
            case "dev.baton.TaskRejected" -> {
                String handler = Task.nameOf(event.getClass("handlerClass"));
                rejections.add(new Rejection(time, Task.of(event), handler, event.getBoolean("shutDown"), depth));
            }
            case "dev.baton.Task" -> {
                Run run = new Run(worker(event.getThread()), Task.of(event), time, endTime, /* timed= */ true);
                RecordedClass failure = event.getClass("failureClass");
                run.failure = failure == null ? null : failure.getName();
                run.queueDepth = depth;
                // A timer's time in the queue is mostly its delay, and a periodic one's counts from its first turn.
                run.wait = kind == Kind.SCHEDULED ? Run.UNKNOWN : Math.max(Run.UNKNOWN, event.getLong("queueWait"));
                run.worker.runs.add(run);
            }
            default -> {} // From a later version.
        }
    }

    private void addSnapshot(RecordedEvent event, long time, int depth) {
        Task task = event.getClass("taskClass") == null ? null : Task.of(event);
        worker(event.getThread("worker"))
                .snapshots
                .add(new Snapshot(time, task, time - event.getLong("taskAge"), depth));
        if (firstSeen == null || time < firstSeen.time()) {
            firstSeen = new Change(time, stateOf(event), depth);
        }
    }

    private static RunState stateOf(RecordedEvent event) {
        return RunState.valueOf(event.getString("state"));
    }

    private static Kind kindOf(@Nullable RecordedClass type) {
        return switch (type == null ? "" : type.getName()) {
            case "dev.baton.executor.WorkStealingPool" -> Kind.STEALING;
            case "dev.baton.executor.ScheduledThreadPoolExecutor" -> Kind.SCHEDULED;
            default -> Kind.PLAIN;
        };
    }

    private WorkerHistory worker(@Nullable RecordedThread thread) {
        return workersByThread.computeIfAbsent(
                idOf(thread), threadId -> new WorkerHistory(threadId, thread == null ? null : thread.getJavaName()));
    }

    private static long idOf(@Nullable RecordedThread thread) {
        return thread == null ? Run.UNKNOWN : thread.getJavaThreadId();
    }

    void cover(long from, long to) {
        begin = Math.min(begin, from);
        end = Math.max(end, to);
    }

    /** Call once, with the span of the whole recording. */
    void complete(long recordingBegin, long recordingEnd) {
        putCausesFirst();
        if (isOlderThanRecording()) {
            begin = Math.min(begin, recordingBegin);
        }
        if (changes.stream().noneMatch(change -> change.state() == RunState.TERMINATED)) {
            end = Math.max(end, recordingEnd);
        }
        workersByThread.values().forEach(WorkerHistory::complete);
        List<Run> runs = workersByThread.values().stream()
                .flatMap(worker -> worker.runs.stream())
                .sorted(comparingLong(run -> run.begin))
                .toList();
        matchQueueings(runs);
        if (kind == Kind.PLAIN && runs.stream().anyMatch(run -> run.task.turn())) {
            kind = Kind.KEYED;
        }
    }

    /**
     * A thread can lose the processor between a change and its event, while another goes on to terminate the pool. But
     * the states have only one order, and every worker has left before TIDYING.
     */
    private void putCausesFirst() {
        changes.sort(comparing(Change::state));
        long latest = Long.MAX_VALUE;
        for (int index = changes.size() - 1; index >= 0; index--) {
            Change change = changes.get(index);
            latest = Math.min(latest, change.time());
            changes.set(index, new Change(latest, change.state(), change.queueDepth()));
            if (change.state() == RunState.TIDYING) {
                for (WorkerHistory worker : workersByThread.values()) {
                    worker.retireBefore(latest);
                }
            }
        }
    }

    boolean isOlderThanRecording() {
        return changes.isEmpty() || changes.get(0).state() != RunState.RUNNING;
    }

    /** The state that a pool older than the recording began it in, if a snapshot tells. */
    @Nullable
    RunState stateAtFirst() {
        RunState seen = firstSeen == null ? null : firstSeen.state();
        return seen != null
                        && (changes.isEmpty() || seen.compareTo(changes.get(0).state()) < 0)
                ? seen
                : null;
    }

    /** A late recording's first snapshot is prompted by the pool's first event, and so already counts its task. */
    int depthAtFirst() {
        if (firstSeen == null) {
            return Run.UNKNOWN;
        }
        int depth = firstSeen.queueDepth();
        boolean promptedByQueueing = !queueings.isEmpty()
                && queueings.get(0).queueDepth == depth
                && queueings.get(0).time <= firstSeen.time() + Run.SLACK;
        return promptedByQueueing ? Math.max(0, depth - 1) : depth;
    }

    /** Gives each run the oldest unclaimed queueing of the same object, and from that its wait if it has none. */
    private void matchQueueings(List<Run> runs) {
        queueings.sort(comparingLong(queueing -> queueing.time));
        Map<Integer, Queue<Queueing>> unclaimed = new HashMap<>();
        for (Queueing queueing : queueings) {
            unclaimed
                    .computeIfAbsent(queueing.task.id(), unused -> new ArrayDeque<>(1))
                    .add(queueing);
        }
        for (Run run : runs) {
            Queue<Queueing> same = run.first || run.task.id() == 0 ? null : unclaimed.get(run.task.id());
            if (same == null || same.isEmpty() || !couldLeadTo(same.element(), run)) {
                continue;
            }
            Queueing queueing = same.remove();
            queueing.time = Math.min(queueing.time, run.begin);
            run.queueing = queueing;
            if (run.wait == Run.UNKNOWN) {
                run.wait = Math.max(0, run.begin - queueing.time - Math.max(0, queueing.delay));
            }
        }
    }

    /** A worker may start a task before its submitter reports it. A periodic task, though, sets its own next turn. */
    private boolean couldLeadTo(Queueing queueing, Run run) {
        return run.begin >= begin
                && queueing.time <= run.begin + (queueing.threadId == run.worker.threadId ? 0 : Run.SLACK);
    }
}
