package dev.baton.queues;

import dev.baton.sync.internal.Backoff;
import dev.baton.sync.internal.Parker;
import java.util.function.LongSupplier;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * Holds a barging {@link End} back for a moment, so that it passes elements in runs instead of one at a time.
 *
 * <p>This is purely for speed. It needs no lock, reads its fields as hints, and every delay ends by itself.
 */
final class Pace {
    /** An end that finds fewer turns than this is working on the cache lines that the opposite end is still writing. */
    private static final int CLOSE_BEHIND = 128;

    /** The pause per slot of distance wanted: about what an operation takes. */
    private static final int NANOS_PER_SLOT = 25;

    /** Fewer elements than this between two waits are a trickle, if they pass slowly. */
    private static final int SHORTEST_RUN = 16;

    /** Consumers that are faster than this lose more by ending a nap than by the producer's spinning. */
    private static final long SLOW_STEP_NANOS = 400;

    private static final long NAP_NANOS = 200_000;
    private static final ToLongFunction<End> CURRENT_LIMIT = End::currentLimit;
    private static final Predicate<End> SEES_SHORT_RUN = Pace::seesShortRun;

    private final End end;

    // Each keeps the score of whether its kind of delay has been paying off.
    private final Backoff pauses = new Backoff();
    private final Backoff naps = new Backoff();
    private final Backoff yields = new Backoff();

    private long countAtLastWait = -SHORTEST_RUN;
    private long timeOfLastWait;

    /** Volatile only so that the opposite end sees it soon: a missed unpark leaves the nap to run its length. */
    private volatile @Nullable Thread napper;

    Pace(End end) {
        this.end = end;
    }

    /** Lets the opposite end get ahead if it is only just in front. A single turn is no sign of a stream. */
    void keepDistance(int capacity, long limitNanos) {
        long turns = end.turnsInSight();
        int distance = Math.min(CLOSE_BEHIND, capacity / 4);
        if (turns > 1 && turns < distance) {
            pauses.letAdvance(end, CURRENT_LIMIT, Math.min(limitNanos, (long) distance * NANOS_PER_SLOT));
        }
    }

    /**
     * On one processor, yields in place of a spin, as long as that brings short runs. A long run pays for a park, and
     * yielding among several threads at one end only adds switches.
     */
    void yieldToPartner(long limitNanos) {
        yields.yieldUntil(end, SEES_SHORT_RUN, limitNanos);
    }

    /**
     * Notes a wait, and returns whether to nap through it. Slow consumers free a full queue a slot at a time, and a
     * spin or a wake-up for each would take a core from them. The elements lose little by the nap, since they would
     * only wait behind the others. Consumers, whose lead is 0, never nap: that would delay elements.
     */
    boolean wantsNap(LongSupplier clock, long limitNanos) {
        if (end.lead() < 2 * SHORTEST_RUN) {
            return false;
        }
        long run = end.count - countAtLastWait;
        long now = clock.getAsLong();
        boolean trickles = run < SHORTEST_RUN && now - timeOfLastWait >= run * SLOW_STEP_NANOS;
        countAtLastWait += run;
        timeOfLastWait = now;
        return trickles && naps.isWorthTrying(limitNanos);
    }

    /** Parks until the queue is half empty, or for {@value #NAP_NANOS} ns. For one thread at a time. */
    void nap(Object blocker, long limitNanos) {
        napper = Thread.currentThread();
        try {
            // Consumers that got there before the write above did not see whom to unpark.
            if (!isHalfEmpty()) {
                Parker.parkNanos(blocker, Math.min(limitNanos, NAP_NANOS));
            }
        } finally {
            napper = null;
        }
        long turns = end.turnsInSight();
        naps.learn(turns >= SHORTEST_RUN / 2 && turns < end.lead());
    }

    void endNapIfHalfEmpty() {
        Thread thread = napper;
        if (thread != null && isHalfEmpty()) {
            napper = null;
            Parker.unpark(thread);
        }
    }

    private static boolean seesShortRun(End end) {
        long turns = end.turnsInSight();
        return turns > 0 && turns < SHORTEST_RUN;
    }

    private boolean isHalfEmpty() {
        return end.turnsInSight() >= end.lead() / 2;
    }
}
