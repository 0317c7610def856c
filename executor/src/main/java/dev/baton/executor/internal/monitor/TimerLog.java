package dev.baton.executor.internal.monitor;

import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** What scheduled pools and event loops log beyond {@link Log}. A healthy pool never loads this class. */
public final class TimerLog {
    private static final Logger LOGGER = LoggerFactory.getLogger("dev.baton.executor.ThreadPoolExecutor");

    private TimerLog() {}

    public static void taskFailed(String pool, String task, Throwable failure) {
        LOGGER.error("Task {} of event loop '{}' failed", task, pool, failure);
    }

    public static void decoratorFailed(String pool, Throwable failure) {
        LOGGER.error("The task decorator of event loop '{}' threw", pool, failure);
    }

    public static void periodicTaskFailed(String pool, String task, Throwable failure, boolean runsAgain) {
        LOGGER.error(
                "Periodic task {} of pool '{}' failed, and {}",
                task,
                pool,
                runsAgain ? "stays scheduled" : "will not run again",
                failure);
    }
}
