package dev.baton.executor.internal.monitor;

import dev.baton.executor.RunningTask;
import dev.baton.executor.ShutdownReport.StuckThread;
import dev.baton.sync.internal.StackGuard;
import java.util.Collection;
import java.util.List;
import java.util.stream.Collectors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.helpers.NOPLogger;

/** Everything that the pool ever logs. A healthy pool never loads this class, and so never starts SLF4J. */
public final class Log {
    private static final String LOGGER_NAME = "dev.baton.executor.ThreadPoolExecutor";
    private static final int MOST_TASKS_LISTED = 16;

    /** Logback takes up to 39 kB to start. Much more would silence a thread with a stack of 256 kB. */
    private static final int STACK_BYTES_NEEDED = 41_000;

    private Log() {}

    /** A stack overflow while SLF4J starts would break it for the whole process, so on a full stack nothing is logged. */
    static Logger logger() {
        return hasStackRoom() ? LoggerFactory.getLogger(LOGGER_NAME) : NOPLogger.NOP_LOGGER;
    }

    static boolean hasStackRoom() {
        return StackGuard.hasRoom(STACK_BYTES_NEEDED);
    }

    public static void workerNotStarted(String pool, Throwable failure) {
        logger().error("Pool '{}' could not start a worker; queued tasks wait for the next one", pool, failure);
    }

    public static void unreadFailure(String pool, String task, Throwable failure, long notFollowed) {
        logger().error(
                        "Task {} of pool '{}' failed, and nobody read its future: {}",
                        task,
                        pool,
                        failure.toString(),
                        failure);
        if (notFollowed > 0) {
            logger().error(
                            "Pool '{}' had too many unread failures to follow: {} more will not be logged",
                            pool,
                            notFollowed);
        }
    }

    static void slowTask(String pool, RunningTask task) {
        logger().warn("Pool '{}' has been running {}\n{}", pool, task, new StuckThread(task.thread(), task.stack()));
    }

    /** The caller has checked for room. A second check, a little deeper, could fail and waste the minute's warning. */
    static void rejecting(String pool, long rejected, Throwable rejection, List<RunningTask> running) {
        LoggerFactory.getLogger(LOGGER_NAME)
                .warn(
                        "Pool '{}' is rejecting tasks, {} so far, and will not say so again for a minute. {}."
                                + " Its workers are running {} tasks, oldest first:{}",
                        pool,
                        rejected,
                        rejection.getMessage(),
                        running.size(),
                        running.stream()
                                .limit(MOST_TASKS_LISTED)
                                .map(task -> "\n\t" + task + placeOf(task))
                                .collect(Collectors.joining()));
    }

    /** The innermost frame outside the JDK and our locks, which says more than that the thread is parked. */
    private static String placeOf(RunningTask task) {
        return task.stack().stream()
                .filter(frame -> !frame.getClassName().matches("(java|jdk|sun|dev\\.baton\\.(sync|queues))\\..*"))
                .findFirst()
                .map(frame -> ", at " + frame)
                .orElse("");
    }

    public static void loopTaskFailed(String pool, String task, Throwable failure) {
        logger().error("Task {} of event loop '{}' failed", task, pool, failure);
    }

    public static void decoratorFailed(String pool, Throwable failure) {
        logger().error("The task decorator of event loop '{}' threw", pool, failure);
    }

    public static void periodicTaskFailed(String pool, String task, Throwable failure, boolean runsAgain) {
        logger().error(
                        "Periodic task {} of pool '{}' failed, and {}",
                        task,
                        pool,
                        runsAgain ? "stays scheduled" : "will not run again",
                        failure);
    }

    public static void listenerFailed(String pool, Throwable failure) {
        logger().error("A listener of pool '{}' threw", pool, failure);
    }

    public static void cancelFailed(String pool, Throwable failure) {
        logger().error("A future that pool '{}' dropped threw from cancel", pool, failure);
    }

    static void checkFailed(String watchdog, Throwable failure) {
        logger().error("A check by '{}' threw, and will be made again", watchdog, failure);
    }

    public static void mbeanNotUnregistered(String pool, Throwable failure) {
        logger().warn("Pool '{}' could not unregister from JMX", pool, failure);
    }

    public static void deadlock(String pool, Collection<Thread> workers) {
        logger().error(
                        "Pool '{}' is deadlocked: all {} workers wait without a time limit for futures of the same pool."
                                + " Run subtasks on another pool, or build this one with runAwaitedTasksInline().\n{}",
                        pool,
                        workers.size(),
                        workers.stream()
                                .map(thread -> new StuckThread(thread, List.of(thread.getStackTrace())).toString())
                                .collect(Collectors.joining("\n")));
    }
}
