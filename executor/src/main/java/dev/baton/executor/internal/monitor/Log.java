package dev.baton.executor.internal.monitor;

import dev.baton.executor.ShutdownReport.StuckThread;
import java.util.Collection;
import java.util.List;
import java.util.stream.Collectors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Everything that the pool ever logs. A healthy pool never loads this class, and so never starts SLF4J. */
public final class Log {
    private static final Logger LOGGER = LoggerFactory.getLogger("dev.baton.executor.ThreadPoolExecutor");

    private Log() {}

    public static void workerNotStarted(String pool, Throwable failure) {
        LOGGER.error("Pool '{}' could not start a worker; queued tasks wait for the next one", pool, failure);
    }

    public static void unreadFailure(String pool, Throwable failure) {
        LOGGER.error("A task of pool '{}' failed, and nobody read its future: {}", pool, failure.toString(), failure);
    }

    public static void listenerFailed(String pool, Throwable failure) {
        LOGGER.error("A listener of pool '{}' threw", pool, failure);
    }

    public static void cancelFailed(String pool, Throwable failure) {
        LOGGER.error("A future that pool '{}' dropped threw from cancel", pool, failure);
    }

    public static void mbeanNotUnregistered(String pool, Throwable failure) {
        LOGGER.warn("Pool '{}' could not unregister from JMX", pool, failure);
    }

    public static void deadlock(String pool, Collection<Thread> workers) {
        LOGGER.error(
                "Pool '{}' is deadlocked: all {} workers wait without a time limit for futures of the same pool."
                        + " Run subtasks on another pool, or build this one with runAwaitedTasksInline().\n{}",
                pool,
                workers.size(),
                workers.stream()
                        .map(thread -> new StuckThread(thread, List.of(thread.getStackTrace())).toString())
                        .collect(Collectors.joining("\n")));
    }
}
