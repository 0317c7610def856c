package dev.baton.queues;

import dev.baton.sync.AbstractQueuedSynchronizer;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the fields that an {@link End} writes on every operation off the cache lines of other objects. The JVM lays out
 * a superclass's fields first, so an end is padding, its own fields, padding. None of this bears on correctness.
 */
@SuppressWarnings({"unused", "serial"})
final class EndLayout {
    private EndLayout() {}

    abstract static class Front extends AbstractQueuedSynchronizer {
        /** Not longs, which would leave a gap up here for the JVM to fill with one of the end's own ints. */
        int pad0, pad1, pad2, pad3, pad4, pad5, pad6;
    }

    static final class PaddedEnd extends End {
        long pad7, pad8, pad9;

        PaddedEnd(int offset, boolean fair, @Nullable Object[] segment) {
            super(offset, fair, segment);
        }
    }
}
