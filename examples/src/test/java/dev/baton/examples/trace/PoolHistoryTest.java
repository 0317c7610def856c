package dev.baton.examples.trace;

import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.examples.trace.PoolHistory.Change;
import dev.baton.examples.trace.WorkerHistory.Retirement;
import dev.baton.executor.RunState;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Orders of events that a real recording gives only now and then. */
class PoolHistoryTest {
    private final PoolHistory pool = new PoolHistory(1, "pool");

    @Test
    void aShutdownThatIsReportedLateStillComesBeforeTheTermination() {
        changed(RunState.RUNNING, 0);
        changed(RunState.TIDYING, 20);
        changed(RunState.TERMINATED, 30);
        changed(RunState.SHUTDOWN, 40);

        assertThat(tell().states)
                .containsExactly(
                        new PoolTrace.State(0, "RUNNING"),
                        new PoolTrace.State(20, "SHUTDOWN"),
                        new PoolTrace.State(20, "TIDYING"),
                        new PoolTrace.State(30, "TERMINATED"));
    }

    @Test
    void aRetirementThatIsReportedLateStillComesBeforeTidying() {
        changed(RunState.SHUTDOWN, 10);
        changed(RunState.TIDYING, 20);
        changed(RunState.TERMINATED, 30);
        WorkerHistory worker = new WorkerHistory(1, "worker");
        worker.retirement = new Retirement(40, "shutdown", 0);
        pool.workersByThread.put(worker.threadId, worker);

        PoolTrace trace = tell();

        assertThat(trace.steps)
                .map(step ->
                        trace.phrases.get((int) step[PoolTrace.PHRASE]).text().replaceFirst(":.*", ""))
                .endsWith("{worker} retires", "TIDYING", "TERMINATED");
    }

    private void changed(RunState state, long time) {
        pool.changes.add(new Change(time, state, 0));
    }

    private PoolTrace tell() {
        pool.cover(0, 40);
        pool.complete(0, 40);
        return Narrator.tell(pool.name, List.of(pool), null);
    }
}
