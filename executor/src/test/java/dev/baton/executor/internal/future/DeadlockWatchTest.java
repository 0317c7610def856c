package dev.baton.executor.internal.future;

import static org.assertj.core.api.Assertions.assertThatCode;

import dev.baton.executor.ThreadPoolExecutor;
import dev.baton.executor.internal.backlog.QueueBacklog;
import dev.baton.executor.internal.monitor.Monitor;
import dev.baton.queues.LinkedBlockingQueue;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Test;

class DeadlockWatchTest {
    private static final int WORKERS = 8;
    private static final int WAITS = 30_000;

    /** A walk over the waiters can meet such a worker twice. */
    @Test
    void aCheckSurvivesWorkersThatEndOneWaitAndBeginTheNext() {
        QueueBacklog backlog = new QueueBacklog(new LinkedBlockingQueue<>(), false);
        Monitor monitor = new Monitor("watched", ThreadPoolExecutor.class, backlog, task -> task, null, null);
        DeadlockWatch watch = new DeadlockWatch(monitor, () -> 0);
        List<FutureTask<Void>> workers = new ArrayList<>();
        for (int worker = 0; worker < WORKERS; worker++) {
            FutureTask<Void> waits = new FutureTask<>(() -> {
                for (int wait = 0; wait < WAITS; wait++) {
                    watch.enter(threads -> true);
                    watch.leave();
                }
                return null;
            });
            workers.add(waits);
            new CollidingThread(waits).start();
        }
        for (FutureTask<Void> waits : workers) {
            assertThatCode(waits::get).doesNotThrowAnyException();
        }
    }

    /** In one bucket, a thread that comes back is put ahead of a walk that has passed it. */
    private static final class CollidingThread extends Thread {
        CollidingThread(Runnable body) {
            super(body);
        }

        @Override
        public int hashCode() {
            return 0;
        }
    }
}
