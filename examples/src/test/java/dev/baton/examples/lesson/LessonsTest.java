package dev.baton.examples.lesson;

import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.examples.lab.Experiment;
import dev.baton.examples.lab.Implementation;
import dev.baton.testing.Eventually;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** Each lesson observes what its explanation claims, on both implementations. */
@ParameterizedClass
@EnumSource(Implementation.class)
class LessonsTest {
    @Parameter
    Implementation implementation;

    private List<String> observe(Experiment lesson) throws Exception {
        assertThat(LessonCommand.LESSONS).contains(lesson);
        return List.copyOf(lesson.run(implementation, Duration.ofSeconds(Eventually.PATIENCE_SECONDS))
                .values());
    }

    @Test
    void park() throws Exception {
        List<String> seen = observe(ParkLesson.LESSON);
        assertThat(seen).startsWith("true", "WAITING").endsWith("NonfairSync", "[first, second, third]");
        assertThat(seen.get(2)).matches("lock > .*acquire.* > park");
    }

    @Test
    void await() throws Exception {
        assertThat(observe(AwaitLesson.LESSON)).containsExactly("ConditionObject", "true", "false", "2");
    }

    @Test
    void fairness() throws Exception {
        assertThat(observe(FairnessLesson.LESSON)).hasSize(2).allSatisfy(seen -> {
            String[] words = seen.replace(",", "").split(" ", -1);
            long acquisitions = Long.parseLong(words[0]);
            assertThat(Long.parseLong(words[2]))
                    .as("each of four threads owned the lock")
                    .isBetween(4L, acquisitions);
        });
    }

    @Test
    void synchronizer() throws Exception {
        assertThat(observe(SynchronizerLesson.LESSON)).containsExactly("0", "java.lang.InterruptedException", "3", "4");
    }

    @Test
    void twoLocks() throws Exception {
        String array = implementation == Implementation.JDK ? "waits for the consumer" : "goes through";
        assertThat(observe(TwoLocksLesson.LESSON)).containsExactly("goes through", array, "50000");
    }

    @Test
    void pipeline() throws Exception {
        assertThat(observe(PipelineLesson.LESSON)).containsExactly("9", "[6, 7, 8, 9] and [1, 4, 9, 16]", "333833500");
    }

    @Test
    void execute() throws Exception {
        assertThat(observe(ExecuteLesson.LESSON))
                .containsExactly(
                        "0",
                        "accepted: threads 1, queued 0",
                        "accepted: threads 2, queued 0",
                        "accepted: threads 2, queued 1",
                        "accepted: threads 2, queued 2",
                        "accepted: threads 3, queued 2",
                        "rejected: threads 3, queued 2",
                        "[1, 2, 5]");
    }

    @Test
    void recheck() throws Exception {
        assertThat(observe(RecheckLesson.LESSON)).containsExactly("rejected", "0", "worker-1");
    }

    @Test
    void getTask() throws Exception {
        List<String> seen = observe(GetTaskLesson.LESSON);
        assertThat(seen).startsWith("[worker-1, worker-1, worker-1]").endsWith("3", "1", "0");
        assertThat(seen.get(1)).matches("WAITING: runWorker > getTask > .*take > .*park");
        assertThat(seen.get(2)).matches("TIMED_WAITING: runWorker > getTask > .*poll > .*park");
    }

    @Test
    void worker() throws Exception {
        assertThat(observe(WorkerLesson.LESSON)).containsExactly("true", "false", "false", "true");
    }

    @Test
    void ctl() throws Exception {
        assertThat(observe(CtlLesson.LESSON))
                .containsExactly("3", "RUNNING, 3 workers", "SHUTDOWN, 3 workers", "TERMINATED, 0 workers");
    }

    @Test
    void shutdown() throws Exception {
        assertThat(observe(ShutdownLesson.LESSON))
                .containsExactly(
                        "running task finished, 3 ran, 0 handed back, new task rejected",
                        "running task interrupted, 0 ran, 3 handed back, new task rejected",
                        "false",
                        "true");
    }

    @Test
    void failure() throws Exception {
        assertThat(observe(FailureLesson.LESSON))
                .containsExactly(
                        "true",
                        "[java.lang.IllegalStateException: boom]",
                        "worker-2",
                        "ExecutionException caused by java.lang.IllegalStateException: boom",
                        "[]",
                        "worker-1");
    }

    @Test
    void sizing() throws Exception {
        assertThat(observe(SizingLesson.LESSON))
                .containsExactly(
                        "2 threads, 8 queued, 0 rejected",
                        "4 threads, 3 queued, 3 rejected",
                        "4 threads, 0 queued, 6 rejected",
                        "new was refused with an exception, old ran on the worker",
                        "new ran on the caller, old ran on the worker",
                        "old ran on the worker",
                        "new ran on the worker");
    }

    @Test
    void fixedPool() throws Exception {
        assertThat(observe(FixedPoolLesson.LESSON))
                .containsExactly("2 threads, 9998 queued, 0 rejected", "2 threads, 100 queued, 9898 rejected");
    }

    @Test
    void cachedPool() throws Exception {
        assertThat(observe(CachedPoolLesson.LESSON))
                .containsExactly("200 threads, 0 rejected", "8 threads, 192 rejected");
    }

    @Test
    void threadLocal() throws Exception {
        assertThat(observe(ThreadLocalLesson.LESSON)).containsExactly("alice", "true", "nobody", "false");
    }

    @Test
    void virtualThreads() throws Exception {
        int tasks = Runtime.version().feature() >= 21 ? 10_000 : 100;
        assertThat(observe(VirtualThreadsLesson.LESSON))
                .containsExactly(
                        "4 started, 4 in the call",
                        tasks + " started, " + tasks + " in the call",
                        tasks + " started, 4 in the call");
    }

    @Test
    void handOff() throws Exception {
        assertThat(observe(HandOffLesson.LESSON)).hasSize(2).allMatch(seen -> seen.matches("[1-9][\\d,]* ns"));
    }
}
