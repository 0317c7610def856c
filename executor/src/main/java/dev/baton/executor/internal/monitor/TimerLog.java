package dev.baton.executor.internal.monitor;

import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** What a scheduled pool logs beyond {@link Log}. A healthy pool never loads this class. */
public final class TimerLog {
    private static final Logger LOGGER = LoggerFactory.getLogger("dev.baton.executor.ThreadPoolExecutor");

    private TimerLog() {}

    public static void periodicTaskFailed(String pool, String task, Throwable failure, boolean runsAgain) {
        LOGGER.error(
                "Periodic task {} of pool '{}' failed, and {}",
                task,
                pool,
                runsAgain ? "stays scheduled" : "will not run again",
                failure);
    }
}
