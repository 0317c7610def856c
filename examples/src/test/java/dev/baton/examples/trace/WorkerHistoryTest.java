package dev.baton.examples.trace;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.baton.examples.trace.WorkerHistory.Snapshot;
import org.junit.jupiter.api.Test;

/** Orders of events that a real recording gives only now and then. Times are in seconds. */
class WorkerHistoryTest {
    private static final long SECOND = 1_000_000_000;
    private static final Task OUTER = new Task("outer", 1, false);
    private static final Task INNER = new Task("inner", 2, false);

    private final WorkerHistory worker = new WorkerHistory(1, "worker");

    @Test
    void aTaskWithAnEventIsNotDrawnAgainFromItsSnapshots() {
        ran(OUTER, 1, 5);
        seen(OUTER, 3, 1);
        seen(OUTER, 4, 4); // Its age was first asked for here.
        seen(OUTER, 6, 1); // In afterExecute.

        worker.complete();

        assertThat(worker.runs).singleElement().matches(run -> run.timed);
    }

    @Test
    void aTaskSeenAgainAfterItsSubtaskIsOneRun() {
        seen(OUTER, 0, -9);
        ran(INNER, 1, 3);
        seen(INNER, 2, 1);
        seen(OUTER, 4, -9);

        worker.complete();

        assertThat(worker.runs)
                .extracting(run -> run.task, run -> run.end / SECOND, run -> run.endedBy, run -> run.nesting)
                .containsExactly(tuple(OUTER, 4L, null, 0), tuple(INNER, 3L, null, 1));
    }

    @Test
    void anOlderRunEndsByTheNextEvenIfThatIsOfTheSameObject() {
        seen(OUTER, 0, -9);
        ran(OUTER, 2, 3);
        seen(OUTER, 5, 4);

        worker.complete();

        assertThat(worker.runs)
                .extracting(run -> run.begin / SECOND, run -> run.timed, run -> run.endedBy)
                .containsExactly(tuple(-9L, false, 2 * SECOND), tuple(2L, true, null), tuple(4L, false, null));
    }

    private void ran(Task task, long begin, long end) {
        worker.runs.add(new Run(worker, task, begin * SECOND, end * SECOND, /* timed= */ true));
    }

    private void seen(Task task, long time, long since) {
        worker.snapshots.add(new Snapshot(time * SECOND, task, since * SECOND, 0));
    }
}
