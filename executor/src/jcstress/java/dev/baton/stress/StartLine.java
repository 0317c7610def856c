package dev.baton.stress;

import java.util.concurrent.atomic.AtomicInteger;

/** Lines two actors up. Otherwise the one that never blocks runs ahead through the samples, and nothing races. */
final class StartLine {
    private final AtomicInteger arrived = new AtomicInteger();

    void meet() {
        arrived.incrementAndGet();
        while (arrived.get() < 2) {
            Thread.onSpinWait();
        }
    }
}
