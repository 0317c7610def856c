package dev.baton.executor;

import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.executor.internal.backlog.Backlog;
import dev.baton.executor.internal.backlog.JdkLinkedBacklog;
import dev.baton.testing.ChildJvm;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import org.junit.jupiter.api.Test;

class FullHeapTest {
    @Test
    void theFirstCancelledRunnerWaitsForItsInterrupt() throws Exception {
        assertThat(ChildJvm.run(FirstCancellation.class, List.of("-Xmx16m", "-XX:+UseSerialGC")))
                .contains("waited: true, returned: true");
    }

    @Test
    void aWorkerOnTheJdksQueueSurvivesItsFirstBackOff() throws Exception {
        assertThat(ChildJvm.run(FirstBackOff.class, List.of("-Xmx16m", "-XX:+UseSerialGC")))
                .contains("left: 0");
    }

    static final class Ballast {
        static Object[] held;

        static void fillHeap() {
            for (int length = 1 << 16; length > 0; length /= 2) {
                try {
                    while (true) {
                        Object[] more = new Object[length];
                        more[0] = held;
                        held = more;
                    }
                } catch (OutOfMemoryError full) {
                    // A shorter array may still fit.
                }
            }
        }
    }

    static final class FirstBackOff {
        public static void main(String[] arguments) throws InterruptedException {
            // Jobs are there throughout, since the JDK's own wait needs memory.
            BlockingQueue<Runnable> queue = new LinkedBlockingQueue<>(Collections.nCopies(40, () -> {}));
            Backlog backlog = new JdkLinkedBacklog(queue, /* holdsEnvelopes= */ false);
            Runnable unused = backlog.take();
            Ballast.fillHeap();
            for (int job = 1; job < 40; job++) {
                unused = backlog.take();
            }
            Ballast.held = null;
            System.out.println("left: " + queue.size());
        }
    }

    /** Runs a task that ends while its canceller is inside {@code interrupt}, with the heap full. */
    static final class FirstCancellation extends Thread {
        private volatile boolean started;
        private volatile boolean mayEnd;
        private volatile boolean returned;
        private boolean waited;

        private final FutureTask<Object> future = new FutureTask<>(() -> {
            started = true;
            while (!mayEnd) {
                Thread.onSpinWait();
            }
            return null;
        });

        public static void main(String[] arguments) throws InterruptedException {
            FirstCancellation runner = new FirstCancellation();
            runner.start();
            while (!runner.started || !runner.isRunnable()) {
                Thread.onSpinWait();
            }
            runner.future.cancel(true);
            runner.join();
            System.out.println("waited: " + runner.waited + ", returned: " + runner.returned);
        }

        @Override
        public void run() {
            future.run();
            returned = true;
        }

        @Override
        public void interrupt() {
            Ballast.fillHeap();
            mayEnd = true;
            while (isAlive() && getState() != State.TIMED_WAITING) {
                Thread.onSpinWait();
            }
            Ballast.held = null;
            waited = isAlive();
            super.interrupt();
        }

        /** Also loads {@code State}, while there is memory. */
        private boolean isRunnable() {
            return getState() == State.RUNNABLE;
        }
    }
}
