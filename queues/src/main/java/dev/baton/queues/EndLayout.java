package dev.baton.queues;

import java.util.concurrent.atomic.AtomicIntegerFieldUpdater;
import org.jspecify.annotations.Nullable;

/**
 * Keeps an {@link End}'s busy fields on cache lines of their own. The padding has no bearing on correctness.
 *
 * <p>The JVM lays out a superclass's fields first, so an end is: its flag, which the opposite end reads on every
 * operation; padding; its own fields, written on every operation; padding.
 */
@SuppressWarnings("unused")
final class EndLayout {
    private EndLayout() {}

    abstract static class Flag {
        static final AtomicIntegerFieldUpdater<Flag> SIGNAL_WANTED =
                AtomicIntegerFieldUpdater.newUpdater(Flag.class, "signalWanted");

        /** 1 while the opposite end must signal after it moves. */
        volatile int signalWanted;
    }

    abstract static class PaddedFlag extends Flag {
        long pad0, pad1, pad2, pad3, pad4, pad5, pad6, pad7, pad8, pad9, pad10;
    }

    static final class PaddedEnd extends End {
        long pad11, pad12, pad13, pad14, pad15, pad16, pad17, pad18, pad19;

        PaddedEnd(int lead, boolean fair, @Nullable Object[] segment) {
            super(lead, fair, segment);
        }
    }
}
