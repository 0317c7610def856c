package dev.baton.examples.trace;

import static org.assertj.core.api.Assertions.assertThatCode;

import dev.baton.examples.Main;
import dev.baton.executor.ThreadPoolExecutor;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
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
        try (Recording recording = new Recording()) {
            recording.start();
            application.run();
            recording.stop();
            recording.dump(file);
        }
        return file.toString();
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
