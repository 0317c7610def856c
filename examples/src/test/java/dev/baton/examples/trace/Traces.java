package dev.baton.examples.trace;

import static dev.baton.testing.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThatCode;

import dev.baton.examples.Main;
import dev.baton.executor.Labelled;
import dev.baton.executor.PoolBuilder;
import dev.baton.executor.ThreadPoolExecutor;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.concurrent.Future;
import java.util.concurrent.Semaphore;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import jdk.jfr.Recording;

/** Runs the command, and makes the recordings of an imaginary application. */
final class Traces {
    record Result(int exitCode, String out, String error) {}

    private Traces() {}

    static Result trace(Path page, String... options) {
        StringWriter out = new StringWriter();
        StringWriter error = new StringWriter();
        String[] arguments = Stream.concat(Stream.of("trace", "--output", page.toString()), Stream.of(options))
                .toArray(String[]::new);
        int exitCode = Main.commandLine()
                .setOut(new PrintWriter(out))
                .setErr(new PrintWriter(error))
                .execute(arguments);
        return new Result(exitCode, out.toString(), error.toString());
    }

    static String record(Path file, Runnable application) throws IOException {
        return record(file, /* threadDumps= */ false, application);
    }

    static String record(Path file, boolean threadDumps, Runnable application) throws IOException {
        try (Recording recording = new Recording()) {
            recording.enable("jdk.PhysicalMemory").with("period", "everyChunk");
            if (threadDumps) {
                recording.enable("jdk.ThreadDump").with("period", "everyChunk");
            }
            recording.start();
            application.run();
            recording.stop();
            recording.dump(file);
        }
        return file.toString();
    }

    /** Blocks until the gate opens, under a name that a thread dump shows too. */
    record Blocked(String label, Semaphore gate) implements Runnable, Labelled {
        @Override
        public void run() {
            gate.acquireUninterruptibly();
        }
    }

    /** Records 400 rejections by a pool whose four workers were blocked, and whose queue was full, beforehand. */
    static String recordStuckPool(Path file, String label) throws IOException {
        Semaphore gate = new Semaphore(0);
        try (ThreadPoolExecutor pool = fixedPool("stuck", 4)
                .queueCapacity(8)
                .rejectionHandler(new ThreadPoolExecutor.DiscardPolicy())
                .build()) {
            try {
                IntStream.range(0, 4 + 8).forEach(task -> pool.execute(new Blocked(label, gate)));
                eventually("the workers block", () -> gate.getQueueLength() == 4);
                return record(
                        file,
                        () -> IntStream.range(0, 400).forEach(task -> pool.execute(Labelled.of("order", () -> {}))));
            } finally {
                gate.release(4 + 8);
            }
        }
    }

    /** Four workers older than the recording: one blocked throughout, one at first, one at last, and one idle. */
    static String recordTasksThatOutlast(Path file) throws IOException {
        Semaphore early = new Semaphore(0);
        Semaphore late = new Semaphore(0);
        try (ThreadPoolExecutor pool = fixedPool("outlasting", 4).build()) {
            try {
                pool.execute(new Blocked("both", late));
                pool.execute(new Blocked("before", early));
                // A worker that has run a task cannot report its start during the recording.
                pool.execute(() -> {});
                pool.execute(() -> {});
                eventually(
                        "two workers block and two are idle",
                        () -> early.hasQueuedThreads() && late.hasQueuedThreads() && pool.getCompletedTaskCount() == 2);
                return record(file, () -> {
                    pool.execute(new Blocked("after", late));
                    eventually("a third blocks", () -> late.getQueueLength() == 2);
                    early.release();
                    eventually("the second is idle", () -> pool.getActiveCount() == 2);
                });
            } finally {
                early.release();
                late.release(2);
            }
        }
    }

    /** Records a pool that does nothing: one worker is blocked, and the other idle. */
    static String recordSilentPool(Path file) throws IOException {
        Semaphore gate = new Semaphore(0);
        try (ThreadPoolExecutor pool = fixedPool("silent", 2).build()) {
            try {
                Future<?> unused = pool.submit(new Blocked("import", gate));
                pool.execute(() -> {});
                eventually(
                        "one blocks and one is idle",
                        () -> gate.hasQueuedThreads()
                                && pool.getCompletedTaskCount() == 1
                                && pool.getActiveCount() == 1);
                return record(file, /* threadDumps= */ true, () -> {});
            } finally {
                gate.release();
            }
        }
    }

    static PoolBuilder fixedPool(String name, int workers) {
        return ThreadPoolExecutor.builder().name(name).corePoolSize(workers);
    }

    static void runPool(String name, int workers, int tasks) {
        WorkerThreads threads = new WorkerThreads(name);
        try (ThreadPoolExecutor pool = ThreadPoolExecutor.builder()
                .name(name)
                .threadFactory(threads)
                .corePoolSize(workers)
                .maximumPoolSize(workers)
                .unboundedQueue()
                .build()) {
            for (int task = 0; task < tasks; task++) {
                pool.execute(() -> {});
            }
        }
        assertThatCode(threads::joinAll).doesNotThrowAnyException();
    }
}
