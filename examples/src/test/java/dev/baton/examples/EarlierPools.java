package dev.baton.examples;

import static dev.baton.testing.Eventually.eventually;

import java.util.Arrays;

/** For tests that look at the whole JVM. A pool that an earlier test ended may still have threads on their way out. */
public final class EarlierPools {
    private EarlierPools() {}

    public static void awaitGone() {
        eventually(
                "no thread of an earlier pool is left",
                () -> Thread.getAllStackTraces().values().stream()
                        .flatMap(Arrays::stream)
                        .noneMatch(frame -> frame.getClassName().startsWith("dev.baton.executor.")));
    }
}
