package dev.baton.executor.internal.monitor;

import dev.baton.executor.internal.backlog.Backlog;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * The depth of the backlog, for every event of a recording, and its peak. Some queues walk over all their elements to give their size,
 * so a deep one that is not ours is asked only as often as costs a few steps an event, and tracked in between.
 *
 * <p>The fields are plain: a lost update leaves the estimate off by one until the next count.
 */
final class QueueDepth {
    private static final int STEPS_PER_EVENT = 8;
    private static final int SHALLOW = 64;
    private static final int DEEP = 1024;

    private final Backlog backlog;
    private int estimate;
    private int eventsUntilCount;

    private int queueingsBelowPeak;
    private final AtomicInteger peak = new AtomicInteger();

    QueueDepth(Backlog backlog) {
        this.backlog = backlog;
    }

    /** Returns the depth after an event that changed it by {@code change}. */
    int after(int change) {
        if (backlog.isPlain()) {
            return backlog.size();
        }
        int depth = estimate + change;
        if (depth < SHALLOW || --eventsUntilCount < 0) {
            depth = backlog.size();
            eventsUntilCount = depth / STEPS_PER_EVENT;
        }
        estimate = depth;
        return depth;
    }

    /** Notes a queued task. Counts the backlog only if enough have come since the last count to pass the peak. */
    void trackPeak() {
        if (--queueingsBelowPeak < 0) {
            int depth = backlog.size();
            int headroom = peak.accumulateAndGet(depth, Math::max) - depth;
            queueingsBelowPeak = backlog.isPlain() || depth < DEEP ? headroom : Math.max(headroom, depth / SHALLOW);
        }
    }

    int peak() {
        return peak.accumulateAndGet(backlog.size(), Math::max);
    }
}
