package dev.baton.executor;

import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.testing.ChildJvm;
import java.util.List;
import org.junit.jupiter.api.Test;

class FullHeapTest {
    @Test
    void theFirstCancelledRunnerWaitsForItsInterrupt() throws Exception {
        assertThat(ChildJvm.run(FirstCancellation.class, List.of("-Xmx16m", "-XX:+UseSerialGC")))
                .contains("waited: true, returned: true");
    }

    /** Runs a task that ends while its canceller is inside {@code interrupt}, with the heap full. */
    static final class FirstCancellation extends Thread {
        private volatile boolean started;
        private volatile boolean mayEnd;
        private volatile boolean returned;
        private boolean waited;
        private Object[] ballast;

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
            for (int length = 1 << 16; length > 0; length /= 2) {
                try {
                    while (true) {
                        Object[] more = new Object[length];
                        more[0] = ballast;
                        ballast = more;
                    }
                } catch (OutOfMemoryError full) {
                    // A shorter array may still fit.
                }
            }
            mayEnd = true;
            while (isAlive() && getState() != State.TIMED_WAITING) {
                Thread.onSpinWait();
            }
            ballast = null;
            waited = isAlive();
            super.interrupt();
        }

        /** Also loads {@code State}, while there is memory. */
        private boolean isRunnable() {
            return getState() == State.RUNNABLE;
        }
    }
}
