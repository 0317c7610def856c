package dev.baton.executor.internal.monitor;

import java.util.concurrent.atomic.AtomicLongArray;
import org.jspecify.annotations.Nullable;

/** One worker's counts. Only that worker writes them. */
public final class WorkerRecord {
    /** The worker, as far as monitoring sees it. */
    public interface Occupant {
        boolean isRunningTask();
    }

    /** Unused elements on both sides keep other threads' data off the counters' cache line. */
    private static final int PADDING = 8;

    private final AtomicLongArray endings = new AtomicLongArray(PADDING + Ending.values().length + PADDING);
    final @Nullable WorkerRecord older;
    volatile @Nullable Occupant occupant;

    WorkerRecord(@Nullable WorkerRecord older) {
        this.older = older;
    }

    /** One writer, so no atomic instruction; opaque, so that a reader never sees half a long. */
    public void count(Ending ending) {
        endings.setOpaque(index(ending), endings.getPlain(index(ending)) + 1);
    }

    long get(Ending ending) {
        return endings.get(index(ending));
    }

    @SuppressWarnings("EnumOrdinal")
    private static int index(Ending ending) {
        return PADDING + ending.ordinal();
    }
}
