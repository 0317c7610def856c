package dev.baton.examples.trace;

import dev.baton.examples.lab.Sizes;
import dev.baton.examples.trace.PoolHistory.Rejection;
import dev.baton.examples.trace.PoolTrace.Origin;
import dev.baton.examples.trace.PoolTrace.Phrase;
import dev.baton.examples.trace.PoolTrace.Row;
import dev.baton.examples.trace.WorkerHistory.Start;
import dev.baton.executor.RunState;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What each event means, and why it happened, for one kind of pool. A recording does not hold the pool's settings, so
 * without {@code sizes} a reason names every cause that it could have had.
 */
final class Phrases {
    static final Phrase OLDER_WORKER = new Phrase("{worker} is older than the recording.", null, 1);
    static final Phrase OLDER_TASK = plain("{worker} is running {task}, which began before the recording.");
    static final Phrase STILL_RUNNING = plain("{worker} is still running {task}, after at least {duration}.");
    static final Phrase OVER_BY_NOW = plain("{worker} has finished {task} by now. Its end was not recorded.");
    static final Phrase RECORDING_ENDS = plain("The recording ends.");
    static final Phrase REMOVED = new Phrase(
            "A task leaves without running: it was cancelled, removed, discarded or too old, or the pool stopped.",
            Row.REMOVE,
            0);

    private static final Phrase FINISHED = plain("{worker} finishes {task}.");
    private static final Phrase TURN_ENDS = plain("{worker} ends its turn: the lane is empty, or has had its share.");

    private final Kind kind;
    private final boolean staged;
    private final @Nullable Sizes sizes;
    private final String coreSize;
    private final String maximum;
    private final String queueRefuses;
    private final Phrase queued;

    Phrases(Kind kind, @Nullable Sizes sizes) {
        this.kind = kind;
        this.sizes = sizes;
        staged = kind == Kind.PLAIN || kind == Kind.KEYED;
        coreSize = sizes == null ? "its core size" : "its core size of " + sizes.core();
        maximum = sizes == null ? "its maximum" : "its maximum of " + sizes.maximum();
        boolean handsOver = sizes != null && sizes.queue() == 0;
        queueRefuses = handsOver ? "no worker is waiting for a task" : "the queue is full";
        String queueAccepts = handsOver ? "an idle worker is waiting for a task" : "the queue has room";
        queued = new Phrase(
                "Stage 2 queues {task}: the pool has reached " + coreSize + ", and " + queueAccepts + ".",
                Row.QUEUE,
                0);
    }

    private static Phrase plain(String text) {
        return new Phrase(text, null, 0);
    }

    /** The rows that this kind of pool has even if they stay empty. */
    List<Row> rows() {
        return switch (kind) {
            case PLAIN -> List.of(Row.CORE, Row.QUEUE, Row.EXTRA, Row.REJECT);
            case KEYED -> List.of(Row.CORE, Row.QUEUE, Row.EXTRA, Row.REJECT, Row.IN_LANE);
            case STEALING -> List.of(Row.START, Row.SHARED_QUEUE, Row.OWN_DEQUE, Row.STEAL);
            case SCHEDULED, EVENT_LOOPS -> List.of(Row.START, Row.DUE_NOW, Row.TIMER);
        };
    }

    Phrase state(RunState state) {
        return plain(
                switch (state) {
                    case RUNNING -> "The pool is created, with no workers.";
                    case SHUTDOWN -> "SHUTDOWN: the pool accepts no more tasks, and finishes those that it has.";
                    case STOP -> "STOP: the pool interrupts its workers, and empties its queue.";
                    case TIDYING -> "TIDYING: no worker or task is left, so the terminated hook runs.";
                    case TERMINATED -> "TERMINATED: awaitTermination returns.";
                });
    }

    Phrase started(Start start) {
        if (!start.hasFirstTask()) {
            String why = switch (kind) {
                case EVENT_LOOPS -> "a loop starts its thread with its first task";
                case SCHEDULED, STEALING -> "the pool is below " + coreSize;
                case PLAIN, KEYED -> "it was prestarted, replaces another, or queued tasks need a worker";
            };
            return new Phrase("{worker} starts without a task: " + why + ".", staged ? null : Row.START, 1);
        }
        if (start.core()) {
            return new Phrase(
                    "Stage 1 starts core worker {worker} for {task}: the pool is below " + coreSize + ".",
                    staged ? Row.CORE : Row.START,
                    1);
        }
        return new Phrase(
                "Stage 3 starts extra worker {worker} for {task}: " + queueRefuses + ", and the pool is below "
                        + maximum + (sizes == null ? " (or it grows before queueing, and no worker is idle)." : "."),
                staged ? Row.EXTRA : Row.START,
                1);
    }

    Phrase queued(boolean byWorker, boolean delayed) {
        return switch (kind) {
            case PLAIN, KEYED -> queued;
            case STEALING ->
                byWorker
                        ? new Phrase(
                                "Stage 2 pushes {task} on the deque of {worker}, which submitted it.", Row.OWN_DEQUE, 0)
                        : new Phrase(
                                "Stage 2 puts {task} in the shared queue: it comes from outside the pool.",
                                Row.SHARED_QUEUE,
                                0);
            case SCHEDULED ->
                delayed
                        ? new Phrase("A timer is set for {task}, due in {duration}.", Row.TIMER, 0)
                        : new Phrase("{task} is queued, and is due at once.", Row.DUE_NOW, 0);
            case EVENT_LOOPS ->
                delayed
                        ? new Phrase(
                                "A timer is set for {task} on the loop of {worker}, due in {duration}.", Row.TIMER, 0)
                        : new Phrase(
                                "{task} is queued on the loop of {worker}, and can run nowhere else.", Row.DUE_NOW, 0);
        };
    }

    Phrase rejected(Rejection rejection) {
        String why;
        if (rejection.shutDown()) {
            why = "the pool is shut down";
        } else {
            why = queueRefuses + ", and the pool is at " + maximum + (sizes == null ? " (or over a rate limit)" : "");
        }
        String handler = rejection.handler().replace("dev.baton.executor.ThreadPoolExecutor$", "");
        String who = staged || kind == Kind.STEALING ? "Stage 4" : "The pool";
        return new Phrase(
                who + " rejects {task}: " + why + ". It goes to " + handler + ".", staged ? Row.REJECT : Row.REFUSE, 0);
    }

    Phrase begins(Origin origin, boolean nested) {
        return switch (origin) {
            case CORE, EXTRA -> plain("{worker} begins {task}, which it was started for.");
            case QUEUE, TURN, TIMER -> {
                if (kind == Kind.SCHEDULED || kind == Kind.EVENT_LOOPS) {
                    yield plain("{worker} takes {task}, which is due.");
                }
                yield nested
                        ? plain("{worker} takes {task} from the queue, since its own task waits for it.")
                        : plain("{worker} takes {task} from the queue.");
            }
            case OWN_DEQUE -> plain("{worker} takes {task} from its own deque.");
            case STOLEN -> new Phrase("{worker} steals {task} from another worker's deque.", Row.STEAL, 0);
            case LANE -> new Phrase("{worker} begins {task}, the oldest in its key's lane.", Row.IN_LANE, 0);
        };
    }

    Phrase ends(Run run) {
        if (run.failure != null) {
            return plain("{task} throws " + run.failure + " on {worker}.");
        }
        return run.task.turn() ? TURN_ENDS : FINISHED;
    }

    Phrase retired(String reason) {
        String why = switch (reason) {
            case "shutdown" -> "the pool is shut down, and has no task for it";
            case "exception" -> "an exception ended its thread";
            default -> "it was not needed for the keep-alive time, or the pool was made smaller";
        };
        return new Phrase("{worker} retires: " + why + ".", null, -1);
    }
}
