package dev.baton.executor.internal.future;

import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/** Reads how somebody else's future ended. The JDK's pool makes no such calls, so they never wait and never throw. */
public final class ForeignFutures {
    private ForeignFutures() {}

    public static boolean isCancelled(Future<?> future) {
        try {
            return future.isCancelled();
        } catch (RuntimeException unsupported) {
            return false;
        }
    }

    public static @Nullable Throwable failureOf(Future<?> future) {
        // Some futures refuse an interrupted caller even when they are done.
        boolean interrupted = Thread.interrupted();
        try {
            Object unused = future.isDone() ? future.get(0, TimeUnit.NANOSECONDS) : null;
            return null;
        } catch (ExecutionException failed) {
            return failed.getCause() == null ? failed : failed.getCause();
        } catch (InterruptedException interrupt) {
            interrupted = true;
            return null;
        } catch (TimeoutException | RuntimeException noOutcome) {
            return null;
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }
}
