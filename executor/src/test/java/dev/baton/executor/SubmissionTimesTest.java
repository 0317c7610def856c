package dev.baton.executor;

import static dev.baton.testing.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import java.lang.ref.Reference;
import java.lang.ref.WeakReference;
import org.junit.jupiter.api.Test;

class SubmissionTimesTest {
    /** All instances are equal. */
    private record Task() implements Runnable {
        @Override
        public void run() {}
    }

    private final SubmissionTimes times = new SubmissionTimes();

    @Test
    void keepsOneTimeForEachSubmissionOfTheSameObject() {
        Runnable task = new Task();
        times.add(task);
        times.add(task);
        times.add(task);
        times.removeNewest(task);

        assertThat(times.removeOldest(new Task())).isEqualTo(SubmissionTimes.UNKNOWN);
        assertThat(times.removeOldest(task)).isNotNegative();
        assertThat(times.removeOldest(task)).isNotNegative();
        assertThat(times.removeOldest(task)).isEqualTo(SubmissionTimes.UNKNOWN);
    }

    @Test
    void clearForgetsEverything() {
        Runnable task = new Task();
        times.add(task);
        times.clear();

        assertThat(times.removeOldest(task)).isEqualTo(SubmissionTimes.UNKNOWN);
    }

    @Test
    void doesNotKeepATaskAlive() {
        Reference<Runnable> task = addAndForget();

        eventually("the task is collected", () -> {
            System.gc();
            return task.refersTo(null);
        });
    }

    private Reference<Runnable> addAndForget() {
        Runnable task = new Task();
        times.add(task);
        return new WeakReference<>(task);
    }
}
