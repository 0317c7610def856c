package dev.baton.executor.internal.backlog;

/**
 * Keeps what a {@link TimerWheel} writes for every timer off the cache lines of other wheels, which the collector tends
 * to move side by side. The JVM lays out a superclass's fields first. None of this bears on correctness.
 */
@SuppressWarnings("unused")
final class WheelLayout {
    /** A cache line, in {@code long}s. */
    static final int PADDING = 8;

    private WheelLayout() {}

    abstract static class Front {
        int gapAfterHeader;
        long pad0, pad1, pad2, pad3, pad4, pad5;
    }

    static final class PaddedWheel extends TimerWheel {
        long pad6, pad7, pad8, pad9, pad10, pad11, pad12;
    }
}
