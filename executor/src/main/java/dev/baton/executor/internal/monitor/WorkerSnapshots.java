package dev.baton.executor.internal.monitor;

import java.lang.ref.WeakReference;
import java.util.concurrent.atomic.AtomicBoolean;
import jdk.jfr.FlightRecorder;

/**
 * Tells a recording, as it begins and ends, what each worker is doing. Otherwise one that is stuck or idle throughout
 * would leave no trace. Flight Recorder keeps this hook, so it holds the pool weakly.
 */
final class WorkerSnapshots implements Runnable {
    private final WeakReference<Monitor> source;
    private final AtomicBoolean settled = new AtomicBoolean();

    WorkerSnapshots(Monitor source) {
        this.source = new WeakReference<>(source);
    }

    /** Called for every event. To listen for the recorder's start instead would load much of it in every process. */
    void start() {
        if (!settled.get() && settled.compareAndSet(false, true)) {
            FlightRecorder.addPeriodicEvent(PoolEvent.WorkerState.class, this);
            // The recording has begun without us, and a task that it found running will have no event of its own.
            run();
        }
    }

    /** Also keeps them from starting. */
    void stop() {
        if (settled.getAndSet(true)) {
            FlightRecorder.removePeriodicEvent(this);
        }
    }

    @Override
    public void run() {
        Monitor monitor = source.get();
        if (monitor == null) {
            stop();
        } else {
            monitor.records.forEachWorker((thread, run) -> PoolEvent.WorkerState.emit(monitor, thread, run));
        }
    }
}
