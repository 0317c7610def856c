package dev.baton.examples.compare;

import dev.baton.examples.compare.driver.Work;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** CPU-bound processes that compete with the benchmarks. */
final class BusyProcesses implements AutoCloseable {
    private final List<Process> processes = new ArrayList<>();

    BusyProcesses(int count) throws IOException {
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        for (int i = 0; i < count; i++) {
            processes.add(new ProcessBuilder(
                            java, "-cp", System.getProperty("java.class.path"), BusyProcesses.class.getName())
                    .start());
        }
    }

    @Override
    public void close() {
        processes.forEach(Process::destroy);
    }

    /** Computes until standard input closes, which it does however the parent ends. */
    public static void main(String[] arguments) throws IOException {
        Thread computing = new Thread(new Work(Long.MAX_VALUE)::perform);
        computing.setDaemon(true);
        computing.start();
        System.in.readAllBytes();
    }
}
