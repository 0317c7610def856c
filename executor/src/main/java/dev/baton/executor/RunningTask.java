package dev.baton.executor;

import java.time.Duration;
import java.util.List;

/**
 * A task that a worker was running when {@link ThreadPoolExecutor#runningTasks()} was called.
 *
 * @param name its {@linkplain Labelled label}, or else the name of its class
 * @param thread the worker's thread
 * @param age how long it had been running, at least. Amid a stream of very short tasks a worker does not read the clock
 *     for each, and the age then counts from when somebody first asked.
 */
public record RunningTask(String name, Thread thread, Duration age) {
    /** {@return where the thread stands now, innermost frame first} It may have gone on to another task. */
    public List<StackTraceElement> stack() {
        return List.of(thread.getStackTrace());
    }

    /** The name, the age and the thread, on one line. */
    @Override
    public String toString() {
        return name + " for " + age.toMillis() + " ms on \"" + thread.getName() + '"';
    }
}
