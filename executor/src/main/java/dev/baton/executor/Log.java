package dev.baton.executor;

import java.util.List;
import java.util.stream.Collectors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Everything that the pool ever logs. A healthy pool never loads this class, and so never starts SLF4J. */
final class Log {
    private static final Logger LOGGER = LoggerFactory.getLogger(ThreadPoolExecutor.class);

    private Log() {}

    static void workerNotStarted(String pool, Throwable failure) {
        LOGGER.error("Pool '{}' could not start a worker; queued tasks wait for the next one", pool, failure);
    }

    static void unreadFailure(String pool, Throwable failure) {
        LOGGER.error("A task of pool '{}' failed, and nobody read its future", pool, failure);
    }

    static void listenerFailed(String pool, Throwable failure) {
        LOGGER.error("A listener of pool '{}' threw", pool, failure);
    }

    static void mbeanNotUnregistered(String pool, Throwable failure) {
        LOGGER.warn("Pool '{}' could not unregister from JMX", pool, failure);
    }

    static void deadlock(String pool, List<ShutdownReport.StuckThread> workers) {
        LOGGER.error(
                "Pool '{}' is deadlocked: all {} workers wait without a time limit for futures of the same pool."
                        + " Run subtasks on another pool, or build this one with runAwaitedTasksInline().\n{}",
                pool,
                workers.size(),
                workers.stream().map(Object::toString).collect(Collectors.joining("\n")));
    }
}
