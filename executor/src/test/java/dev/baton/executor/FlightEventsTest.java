package dev.baton.executor;

import static dev.baton.testing.Eventually.PATIENCE_SECONDS;
import static dev.baton.testing.Eventually.eventually;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.Semaphore;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import jdk.jfr.Recording;
import jdk.jfr.RecordingState;
import jdk.jfr.consumer.RecordedClass;
import jdk.jfr.consumer.RecordedEvent;
import jdk.jfr.consumer.RecordingFile;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FlightEventsTest {
    private static final String NAME = "recorded";

    @TempDir
    Path directory;

    private final Recording recording = new Recording();
    private final Semaphore gate = new Semaphore(0);
    private final Runnable blocked = new Blocked(gate);
    private final List<Thread> threads = new CopyOnWriteArrayList<>();
    private List<RecordedEvent> recorded;

    private record Blocked(Semaphore gate) implements Runnable {
        @Override
        public void run() {
            gate.acquireUninterruptibly();
        }
    }

    @AfterEach
    void closeRecording() {
        recording.close();
    }

    @Test
    void recordsEveryStageOfExecuteThenShrinkingAndShutdown() throws Exception {
        recording.start();
        ThreadPoolExecutor pool = oneWorker()
                .maximumPoolSize(2)
                .queueCapacity(1)
                .keepAlive(Duration.ofMillis(1))
                .build();
        pool.execute(blocked);
        pool.execute(blocked);
        pool.execute(blocked);
        assertThatThrownBy(() -> pool.execute(blocked)).isInstanceOf(RejectedExecutionException.class);
        gate.release(3);
        eventually(
                "the pool shrinks",
                () -> threads.stream().filter(Thread::isAlive).count() == 1);
        awaitParkedWorkers();
        finish(pool);

        assertThat(values("WorkerStarted", "core")).containsExactlyInAnyOrder(true, false);
        assertThat(values("WorkerStarted", "hasFirstTask")).containsExactly(true, true);
        assertThat(values("TaskQueued", "queueDepth")).containsExactly(1);
        assertThat(values("TaskRejected", "handlerClass"))
                .containsExactly(ThreadPoolExecutor.AbortPolicy.class.getName());
        assertThat(values("TaskRejected", "shutDown")).containsExactly(false);
        assertThat(values("Task", "taskClass"))
                .hasSize(3)
                .containsOnly(blocked.getClass().getName());
        assertThat(values("WorkerRetired", "reason")).containsExactlyInAnyOrder("not needed", "shutdown");
        assertThat(values("StateChanged", "state")).containsExactly("RUNNING", "SHUTDOWN", "TIDYING", "TERMINATED");
    }

    @Test
    void aTaskWaitsForAsLongAsTheOneBeforeItRuns() throws Exception {
        recording.start();
        ThreadPoolExecutor pool = oneWorker().build();
        pool.execute(blocked);
        eventually("the first task runs", gate::hasQueuedThreads);
        long before = System.nanoTime();
        pool.execute(blocked);
        long queued = System.nanoTime();
        eventually("20 ms pass", () -> System.nanoTime() - queued > 20_000_000);
        gate.release(2);
        finish(pool);

        Duration atLeast = Duration.ofMillis(19);
        assertThat(events("Task").get(0).getDuration()).isGreaterThan(atLeast);
        assertThat(events("Task").get(1).getDuration("queueWait"))
                .isBetween(atLeast, Duration.ofNanos(System.nanoTime() - before));
    }

    @Test
    void aRemovedTaskLeavesNoWaitBehindForItsNextSubmission() throws Exception {
        recording.start();
        ThreadPoolExecutor pool = oneWorker().build();
        Runnable again = () -> {};
        pool.execute(blocked);
        pool.execute(again);
        assertThat(pool.remove(again)).isTrue();
        long removed = System.nanoTime();
        eventually("50 ms pass", () -> System.nanoTime() - removed > 50_000_000);
        long resubmitted = System.nanoTime();
        pool.execute(again);
        gate.release();
        pool.close();
        Duration atMost = Duration.ofNanos(System.nanoTime() - resubmitted);
        finish(pool);

        assertThat(values("TaskRemoved", "queueDepth")).containsExactly(0);
        assertThat(events("Task").get(1).getDuration("queueWait")).isBetween(Duration.ZERO, atMost);
    }

    @Test
    void aRecordingCanStartUnderLoadAndLeavesTheQueuedTasksAsTheyAre() throws Exception {
        ThreadPoolExecutor pool = oneWorker().build();
        pool.execute(blocked);
        eventually("the first task runs", gate::hasQueuedThreads);
        Runnable early = () -> {};
        Runnable late = () -> {};
        pool.execute(early);
        recording.start();
        pool.execute(late);
        assertThat(pool.getQueue()).containsExactly(early, late);
        gate.release();
        finish(pool);

        assertThat(events("Task")).hasSize(2);
        assertThat(events("Task").get(0).getLong("queueWait")).isEqualTo(Long.MIN_VALUE);
        assertThat(events("Task").get(1).getLong("queueWait")).isPositive();
    }

    @Test
    void recordsATaskThatThrowsAndAnAbruptStop() throws Exception {
        recording.start();
        ThreadPoolExecutor pool = oneWorker()
                .threadFactory(worker -> {
                    Thread thread = newThread(worker);
                    thread.setUncaughtExceptionHandler((ended, failure) -> gate.release());
                    return thread;
                })
                .build();
        pool.execute(() -> {
            throw new ArithmeticException("on purpose");
        });
        gate.acquire(); // The handler runs after the worker has been replaced.
        awaitParkedWorkers();
        pool.shutdownNow();
        assertThatThrownBy(() -> pool.execute(blocked)).isInstanceOf(RejectedExecutionException.class);
        finish(pool);

        assertThat(values("Task", "failureClass")).containsExactly("java.lang.ArithmeticException");
        assertThat(values("WorkerRetired", "reason")).containsExactly("exception", "shutdown");
        assertThat(values("TaskRejected", "shutDown")).containsExactly(true);
        assertThat(values("StateChanged", "state")).containsExactly("RUNNING", "STOP", "TIDYING", "TERMINATED");
    }

    @Test
    void aRecordingOfAStuckPoolShowsEachWorker() throws Exception {
        ThreadPoolExecutor pool = oneWorker().corePoolSize(2).maximumPoolSize(2).build();
        Future<?> stuck = pool.submit(Labelled.of("import", blocked));
        pool.prestartCoreThread();
        eventually("the task runs", gate::hasQueuedThreads);
        recording.start();
        pool.submit(() -> {}).get();
        eventually("the other worker is idle", () -> pool.getActiveCount() == 1);
        recording.stop();
        gate.release();
        stuck.get();
        finish(pool);

        assertThat(values("WorkerState", "taskLabel")).contains("import", (Object) null);
        assertThat(events("WorkerState"))
                .extracting(event -> event.getThread("worker").getJavaName())
                .contains(threads.get(0).getName(), threads.get(1).getName());
        assertThat(values("Task", "taskClass")).singleElement().asString().startsWith(FlightEventsTest.class.getName());
    }

    @Test
    void disabledEventsAreLeftOut() throws Exception {
        recording.disable("dev.baton.Task");
        recording.start();
        ThreadPoolExecutor pool = oneWorker().build();
        pool.execute(() -> {});
        finish(pool);

        assertThat(events("Task")).isEmpty();
        assertThat(events("WorkerStarted")).hasSize(1);
    }

    @Test
    void thePoolRunsOnJavaBaseAlone() throws Exception {
        assertThat(runInNewProcess("--limit-modules=java.base")).contains("ran 42");
    }

    @Test
    void aProcessThatNeverRecordsDoesNotStartTheRecorder() throws Exception {
        assertThat(runInNewProcess("-verbose:class"))
                .contains("ran 42", "monitor.Monitor ")
                .doesNotContain("monitor.PoolEvent", "jdk.jfr.internal.PlatformRecorder ");
    }

    static final class Unrecorded {
        public static void main(String[] arguments) throws Exception {
            try (ThreadPoolExecutor pool = ThreadPoolExecutor.builder()
                    .name(NAME)
                    .corePoolSize(1)
                    .maximumPoolSize(1)
                    .queueCapacity(10)
                    .build()) {
                pool.execute(() -> {});
                System.out.println("ran " + pool.submit(() -> 42).get());
            }
        }
    }

    private static String runInNewProcess(String option) throws Exception {
        // Logback needs more than java.base.
        String classPath = Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
                .filter(entry -> !entry.contains("logback"))
                .collect(Collectors.joining(File.pathSeparator));
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        Process process = new ProcessBuilder(java, option, "-cp", classPath, Unrecorded.class.getName())
                .redirectErrorStream(true)
                .start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.waitFor()).as(output).isZero();
        return output;
    }

    private Thread newThread(Runnable worker) {
        Thread thread = new Thread(worker);
        threads.add(thread);
        return thread;
    }

    private PoolBuilder oneWorker() {
        return ThreadPoolExecutor.builder()
                .threadFactory(this::newThread)
                .name(NAME)
                .corePoolSize(1)
                .maximumPoolSize(1)
                .queueCapacity(10);
    }

    /** A worker that is awake can see a shutdown, and report the states that follow, before the caller reports it. */
    private void awaitParkedWorkers() {
        eventually(
                "the workers park",
                () -> threads.stream()
                        .allMatch(thread -> !thread.isAlive() || thread.getState() == Thread.State.WAITING));
    }

    private void finish(ThreadPoolExecutor pool) throws IOException, InterruptedException {
        pool.shutdown();
        assertThat(pool.awaitTermination(PATIENCE_SECONDS, SECONDS)).isTrue();
        for (Thread thread : threads) {
            thread.join(); // A worker may still be on its way out.
        }
        Path file = directory.resolve("pool.jfr");
        if (recording.getState() == RecordingState.RUNNING) {
            recording.stop();
        }
        recording.dump(file);
        recorded = RecordingFile.readAllEvents(file);
    }

    private List<RecordedEvent> events(String type) {
        return recorded.stream()
                .filter(event -> event.getEventType().getName().equals("dev.baton." + type))
                .filter(event -> event.getString("pool").equals(NAME))
                .sorted(Comparator.comparing(RecordedEvent::getStartTime))
                .toList();
    }

    private List<Object> values(String type, String field) {
        return events(type).stream()
                .map(event -> event.<Object>getValue(field))
                .map(value -> value instanceof RecordedClass recordedClass ? recordedClass.getName() : value)
                .toList();
    }
}
