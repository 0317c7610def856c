package dev.baton.executor.internal.monitor;

import dev.baton.executor.RunningTask;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Predicate;

/** Says what the workers are doing: on request, when a task runs too long, and when the pool starts to reject. */
public final class RunningTasks {
    private static final long WARNING_INTERVAL_NANOS = TimeUnit.MINUTES.toNanos(1);
    private static final int LOOKS_PER_THRESHOLD = 4;

    private final Monitor monitor;
    private final AtomicLong nextWarning = new AtomicLong(System.nanoTime());

    RunningTasks(Monitor monitor) {
        this.monitor = monitor;
    }

    /** Oldest first. */
    public List<RunningTask> list() {
        return list(start -> true);
    }

    private List<RunningTask> list(Predicate<WorkerRecord.Start> chosen) {
        List<RunningTask> tasks = new ArrayList<>();
        monitor.records.forEachWorker((thread, run) -> {
            if (run != null && chosen.test(run.start())) {
                Duration age = Duration.ofNanos(System.nanoTime() - run.start().nanos);
                tasks.add(new RunningTask(monitor.nameOf(run.task()), thread, age));
            }
        });
        tasks.sort(Comparator.comparing(RunningTask::age).reversed());
        return List.copyOf(tasks);
    }

    /** A {@link Watchdog.Check} that logs each task that has run for this long, once. */
    public long reportSlow(long thresholdNanos) {
        list(start -> {
                    boolean newlySlow = !start.reportedAsSlow && System.nanoTime() - start.nanos >= thresholdNanos;
                    start.reportedAsSlow |= newlySlow;
                    return newlySlow;
                })
                .forEach(task -> Log.slowTask(monitor.poolName, task));
        return thresholdNanos / LOOKS_PER_THRESHOLD;
    }

    /** Logs at most one warning a minute. */
    public void warnOfRejection(Throwable rejection) {
        long due = nextWarning.get();
        long now = System.nanoTime();
        if (now - due >= 0 && Log.hasStackRoom() && nextWarning.compareAndSet(due, now + WARNING_INTERVAL_NANOS)) {
            Log.rejecting(monitor.poolName, monitor.rejectedCount(), rejection, list());
        }
    }
}
