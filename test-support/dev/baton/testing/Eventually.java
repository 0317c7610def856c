package dev.baton.testing;

import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;

/** Waits for a condition that another thread will bring about. */
public final class Eventually {
    /** How long any single wait in a test may take before the test fails. */
    public static final long PATIENCE_SECONDS = 20;

    private Eventually() {}

    /** Returns once {@code condition} holds, or fails with {@code description}. Leaves the interrupt status alone. */
    public static void eventually(String description, BooleanSupplier condition) {
        long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(PATIENCE_SECONDS);
        while (!condition.getAsBoolean()) {
            if (System.nanoTime() - deadline > 0) {
                throw new AssertionError("Timed out waiting until " + description);
            }
            LockSupport.parkNanos(100_000);
        }
    }
}
