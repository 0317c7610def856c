package dev.baton.executor.internal.admission;

import com.google.errorprone.annotations.CanIgnoreReturnValue;

/** What admission may know of a pool's workers, and ask of them. */
public interface WorkerSupply {
    /** Includes workers whose thread is still being made. */
    int workerCount();

    Limits limits();

    boolean isRunning();

    /** Whether the latest attempt to make a thread gave none. */
    boolean factoryRefused();

    boolean isCallerAWorker();

    /** Starts a worker unless there are {@code bound} already. A failure is logged, not thrown. */
    @CanIgnoreReturnValue
    boolean addWorkerOrLog(int bound);
}
