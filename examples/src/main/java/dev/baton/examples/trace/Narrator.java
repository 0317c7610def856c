package dev.baton.examples.trace;

import static dev.baton.examples.trace.Run.UNKNOWN;
import static java.util.Comparator.comparingLong;

import dev.baton.examples.lab.Sizes;
import dev.baton.examples.trace.PoolHistory.Change;
import dev.baton.examples.trace.PoolHistory.Queueing;
import dev.baton.examples.trace.PoolTrace.Origin;
import dev.baton.examples.trace.PoolTrace.Phrase;
import dev.baton.examples.trace.PoolTrace.Row;
import dev.baton.examples.trace.WorkerHistory.Retirement;
import dev.baton.examples.trace.WorkerHistory.Snapshot;
import dev.baton.examples.trace.WorkerHistory.Start;
import dev.baton.executor.RunState;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Tells the history of a pool, or of a group of event loops, as lanes of tasks and one list of steps. */
final class Narrator {
    /** A step whose queue depth is still that of its own pool, and not the group's. */
    private record Step(
            long time,
            Phrase phrase,
            PoolHistory pool,
            @Nullable WorkerHistory worker,
            @Nullable Task task,
            int queueDepth,
            long duration) {}

    /** In place of a queue depth, where a task left the queue without an event. */
    private static final int ONE_FEWER = -2;

    private final long begin;
    private final long end;
    private final PoolTrace trace;
    private final Phrases phrases;
    private final List<Step> steps = new ArrayList<>();
    private final Map<WorkerHistory, Integer> laneIndexes = new HashMap<>();
    private final Map<String, Integer> nameIndexes = new HashMap<>();
    private final Map<Phrase, Integer> phraseIndexes = new HashMap<>();

    private Narrator(String name, List<PoolHistory> pools, @Nullable Sizes sizes) {
        begin = pools.stream().mapToLong(pool -> pool.begin).min().orElseThrow();
        end = pools.stream().mapToLong(pool -> pool.end).max().orElseThrow();
        Kind kind = pools.size() > 1 ? Kind.EVENT_LOOPS : pools.get(0).kind;
        trace = new PoolTrace(name, pools.get(0).id, kind, end - begin);
        phrases = new Phrases(kind, sizes);
    }

    static PoolTrace tell(String name, List<PoolHistory> pools, @Nullable Sizes sizes) {
        Narrator narrator = new Narrator(name, pools, sizes);
        // Steps of the same moment stay in this order, which puts a cause before its effect.
        narrator.tellStates(pools);
        for (PoolHistory pool : pools) {
            narrator.tellArrivals(pool);
            pool.workersByThread.values().forEach(worker -> narrator.tellWorker(pool, worker));
        }
        pools.forEach(narrator::tellEnd);
        narrator.writeSteps();
        return narrator.trace;
    }

    /** A group is in the state of its least advanced loop. */
    private void tellStates(List<PoolHistory> pools) {
        Map<PoolHistory, RunState> current = new HashMap<>();
        List<Map.Entry<PoolHistory, Change>> changes = new ArrayList<>();
        for (PoolHistory pool : pools) {
            current.put(pool, Objects.requireNonNullElse(pool.stateAtFirst(), RunState.RUNNING));
            pool.changes.forEach(change -> changes.add(Map.entry(pool, change)));
        }
        RunState shown = null;
        if (pools.stream().anyMatch(pool -> pool.stateAtFirst() != null)) {
            shown = Collections.min(current.values());
            trace.states.add(new PoolTrace.State(0, shown.name()));
        }
        changes.sort(comparingLong(entry -> entry.getValue().time()));
        for (Map.Entry<PoolHistory, Change> entry : changes) {
            Change change = entry.getValue();
            current.put(entry.getKey(), change.state());
            RunState least = Collections.min(current.values());
            if (least != shown) {
                shown = least;
                trace.states.add(new PoolTrace.State(change.time() - begin, least.name()));
                add(change.time(), phrases.state(least), entry.getKey(), null, null, change.queueDepth());
            }
        }
    }

    private void tellArrivals(PoolHistory pool) {
        WorkerHistory loop = trace.kind == Kind.EVENT_LOOPS
                ? pool.workersByThread.values().stream().findAny().orElse(null)
                : null;
        for (Queueing queueing : pool.queueings) {
            WorkerHistory submitter = pool.workersByThread.get(queueing.threadId);
            boolean delayed = queueing.delay > 0;
            steps.add(new Step(
                    queueing.time,
                    phrases.queued(submitter != null, delayed),
                    pool,
                    trace.kind == Kind.STEALING ? submitter : loop,
                    queueing.task,
                    queueing.queueDepth,
                    delayed ? queueing.delay : UNKNOWN));
        }
        pool.rejections.forEach(rejection -> add(
                rejection.time(), phrases.rejected(rejection), pool, null, rejection.task(), rejection.queueDepth()));
        pool.removals.forEach(removal -> add(removal.time(), Phrases.REMOVED, pool, null, null, removal.queueDepth()));
        trace.rejected += pool.rejections.size();
    }

    private void tellWorker(PoolHistory pool, WorkerHistory worker) {
        laneIndexes.put(worker, trace.workers.size());
        Long started = tellStart(pool, worker);
        List<long[]> tasks = new ArrayList<>();
        for (Run run : worker.runs) {
            long[] row = tellRun(pool, run);
            if (run.timed) {
                tasks.add(row);
            } else {
                Long endedBy = run.endedBy == null ? null : Long.valueOf(run.endedBy - begin);
                trace.untimed.add(new PoolTrace.Untimed(trace.workers.size(), row, endedBy));
            }
            if (!run.task.turn() && (run.timed || run.endedBy != null)) {
                trace.tasksRun++;
            }
        }
        Retirement retirement = worker.retirement;
        if (retirement != null) {
            add(retirement.time(), phrases.retired(retirement.reason()), pool, worker, null, retirement.queueDepth());
        }
        trace.workers.add(new PoolTrace.Worker(
                worker.name,
                started,
                worker.start != null && worker.start.core(),
                retirement == null ? null : Long.valueOf(retirement.time() - begin),
                retirement == null ? null : retirement.reason(),
                tasks));
    }

    /** Returns when the worker was started, or null if that was before the recording. */
    private @Nullable Long tellStart(PoolHistory pool, WorkerHistory worker) {
        Start start = worker.start;
        if (start == null) {
            add(begin, Phrases.OLDER_WORKER, pool, worker, null, pool.depthAtFirst());
            return null;
        }
        Run first = start.hasFirstTask() && !worker.runs.isEmpty() ? worker.runs.get(0) : null;
        // The event comes from the new thread, which can be several submissions late. The task's wait dates the call.
        long time = first == null ? start.time() : Math.min(start.time(), first.begin - Math.max(0, first.wait));
        time = Math.max(time, pool.begin);
        add(time, phrases.started(start), pool, worker, first == null ? null : first.task, UNKNOWN);
        return time - begin;
    }

    @SuppressWarnings("EnumOrdinal")
    private long[] tellRun(PoolHistory pool, Run run) {
        Origin origin = originOf(pool, run);
        Phrase begins = run.begin < begin ? Phrases.OLDER_TASK : phrases.begins(origin, run.outer != null);
        add(
                run.begin,
                begins,
                pool,
                run.worker,
                run.task,
                !run.timed && run.queueing != null ? ONE_FEWER : run.queueDepth);
        if (run.timed) {
            add(run.end, phrases.ends(run), pool, run.worker, run.task, UNKNOWN);
        } else if (run.endedBy != null) {
            add(run.endedBy, Phrases.OVER_BY_NOW, pool, run.worker, run.task, UNKNOWN);
        } else {
            steps.add(
                    new Step(run.end, Phrases.STILL_RUNNING, pool, run.worker, run.task, UNKNOWN, run.end - run.begin));
        }
        return new long[] {
            run.begin - begin,
            run.end - run.begin,
            run.wait,
            indexOf(run.task.title()),
            run.failure == null ? UNKNOWN : indexOf(run.failure),
            (run.task.turn() ? Origin.TURN : origin).ordinal(),
            run.nesting
        };
    }

    private static Origin originOf(PoolHistory pool, Run run) {
        if (run.first) {
            return Objects.requireNonNull(run.worker.start).core() ? Origin.CORE : Origin.EXTRA;
        }
        Queueing queueing = run.queueing;
        if (queueing == null && run.outer != null && run.outer.task.turn()) {
            return Origin.LANE;
        }
        if (pool.kind == Kind.SCHEDULED) {
            return queueing != null && queueing.delay > 0 ? Origin.TIMER : Origin.QUEUE;
        }
        if (pool.kind == Kind.STEALING && queueing != null && pool.workersByThread.containsKey(queueing.threadId)) {
            return queueing.threadId == run.worker.threadId ? Origin.OWN_DEQUE : Origin.STOLEN;
        }
        return run.task.isFork() ? Origin.STOLEN : Origin.QUEUE;
    }

    /** The last snapshot has the only queue depth of a pool that has gone quiet. */
    private void tellEnd(PoolHistory pool) {
        pool.workersByThread.values().stream()
                .filter(worker -> worker.retirement == null)
                .flatMap(worker -> worker.snapshots.stream())
                .max(comparingLong(Snapshot::time))
                .ifPresent(last -> add(end, Phrases.RECORDING_ENDS, pool, null, null, last.queueDepth()));
    }

    private void add(
            long time,
            Phrase phrase,
            PoolHistory pool,
            @Nullable WorkerHistory worker,
            @Nullable Task task,
            int depth) {
        steps.add(new Step(Math.max(time, begin), phrase, pool, worker, task, depth, UNKNOWN));
    }

    private void writeSteps() {
        steps.sort(comparingLong(Step::time));
        Set<Row> rows = trace.id == ThreadDumps.POOL_ID ? EnumSet.noneOf(Row.class) : EnumSet.copyOf(phrases.rows());
        Map<PoolHistory, Integer> depths = new HashMap<>();
        long totalDepth = 0;
        long lastTime = begin;
        for (Step step : steps) {
            if (step.queueDepth() != UNKNOWN) {
                int before = depths.getOrDefault(step.pool(), 0);
                int after = step.queueDepth() == ONE_FEWER ? Math.max(0, before - 1) : step.queueDepth();
                depths.put(step.pool(), after);
                totalDepth += after - before;
            }
            if (step.phrase().row() != null) {
                rows.add(step.phrase().row());
            }
            long[] row = {
                step.time() - lastTime,
                indexOf(step.phrase(), phraseIndexes, trace.phrases),
                laneIndexes.getOrDefault(step.worker(), UNKNOWN),
                step.task() == null ? UNKNOWN : indexOf(step.task().title()),
                step.queueDepth() == UNKNOWN ? UNKNOWN : totalDepth,
                step.duration()
            };
            int length = row.length;
            while (row[length - 1] == UNKNOWN) {
                length--;
            }
            trace.steps.add(Arrays.copyOf(row, length));
            lastTime = step.time();
        }
        trace.rows.addAll(rows);
    }

    private int indexOf(String name) {
        return indexOf(name, nameIndexes, trace.names);
    }

    private static <T> int indexOf(T value, Map<T, Integer> indexes, List<T> values) {
        return indexes.computeIfAbsent(value, added -> {
            values.add(added);
            return values.size() - 1;
        });
    }
}
