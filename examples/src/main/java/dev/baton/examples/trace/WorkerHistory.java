package dev.baton.examples.trace;

import static java.util.Comparator.comparingLong;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a recording says of one worker. It has no start if it is older, and no retirement if it outlived it. */
final class WorkerHistory {
    record Start(long time, boolean core, boolean hasFirstTask, int queueDepth) {}

    record Retirement(long time, String reason, int queueDepth) {}

    /** A look at the worker: it had been running the task {@code since} at the latest, or had none. */
    record Snapshot(long time, @Nullable Task task, long since, int queueDepth) {}

    /** Of two runs that begin together, the longer holds the shorter. */
    private static final Comparator<Run> OUTER_FIRST =
            Comparator.<Run>comparingLong(run -> run.begin).thenComparingLong(run -> -run.end);

    final long threadId;
    final String name;
    final List<Run> runs = new ArrayList<>();
    final List<Snapshot> snapshots = new ArrayList<>();

    @Nullable
    Start start;

    @Nullable
    Retirement retirement;

    WorkerHistory(long threadId, @Nullable String name) {
        this.threadId = threadId;
        this.name = name == null || name.isEmpty() ? "thread " + threadId : name;
    }

    void retireBefore(long time) {
        if (retirement != null && retirement.time() >= time) {
            retirement = new Retirement(time - 1, retirement.reason(), retirement.queueDepth());
        }
    }

    /** Once every event is in: adds the runs that only snapshots show, and puts all in order. */
    void complete() {
        runs.sort(OUTER_FIRST);
        snapshots.sort(comparingLong(Snapshot::time));
        runs.addAll(untimedRuns());
        runs.sort(OUTER_FIRST);

        Run previous = null;
        for (Run run : runs) {
            Run outer = previous;
            while (outer != null && outer.end <= run.begin) {
                outer = outer.outer;
            }
            run.outer = outer;
            run.nesting = outer == null ? 0 : outer.nesting + 1;
            run.first = previous == null && start != null && start.hasFirstTask();
            previous = run;
        }
    }

    private List<Run> untimedRuns() {
        List<Run> found = new ArrayList<>();
        // Not only the latest: a snapshot shows the innermost task, and the one around it may be seen again.
        Map<Integer, Run> foundById = new HashMap<>();
        Run previous = null;
        for (Snapshot snapshot : snapshots) {
            if (previous != null) {
                endBy(previous, snapshot.since());
            }
            Task task = snapshot.task();
            if (task == null || wasTimed(task, snapshot)) {
                previous = null;
                continue;
            }
            Run run = foundById.get(task.id());
            if (run == null || snapshot.since() > run.end + Run.SLACK) {
                run = new Run(this, task, snapshot.since(), snapshot.time(), /* timed= */ false);
                foundById.put(task.id(), run);
                found.add(run);
            }
            run.end = snapshot.time();
            run.endedBy = null;
            previous = run;
        }
        found.forEach(this::narrowEnd);
        return found;
    }

    /** A snapshot also sees a task just before and after its event, in the pool's hooks. */
    private boolean wasTimed(Task task, Snapshot snapshot) {
        for (int index = firstRunFrom(snapshot.since() - Run.SLACK); index < runs.size(); index++) {
            Run run = runs.get(index);
            if (run.begin > Math.max(snapshot.time(), snapshot.since() + Run.SLACK)) {
                break;
            }
            if (run.task.id() == task.id()) {
                return true;
            }
        }
        // The age in a snapshot may be too low, so the run can also be much older.
        int latest = firstRunFrom(snapshot.time()) - 1;
        return latest >= 0 && runs.get(latest).task.id() == task.id() && runs.get(latest).end >= snapshot.since();
    }

    /** The worker's next task or its retirement may come before its next snapshot. */
    private void narrowEnd(Run run) {
        int next = firstRunFrom(run.end);
        if (next < runs.size()) {
            endBy(run, runs.get(next).begin);
        }
        if (retirement != null) {
            endBy(run, retirement.time());
        }
    }

    private static void endBy(Run run, long time) {
        run.endedBy = Math.max(run.end, run.endedBy == null ? time : Math.min(run.endedBy, time));
    }

    private int firstRunFrom(long time) {
        int low = 0;
        int high = runs.size();
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (runs.get(middle).begin < time) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }
}
